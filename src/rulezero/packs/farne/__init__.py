"""House rules for the World of Darkness, from a game set in the fantasy world of Farne."""

from rulezero.packs.farne import (  # noqa: F401
    grievous_healing,
    inspire,
    morality_grid,
    no_chance_attack,
    resolve_health,
    stunts,
    weapon_defense,
    wound_layers,
)
from rulezero.packs.farne.definition import pack

__all__ = ["pack"]
