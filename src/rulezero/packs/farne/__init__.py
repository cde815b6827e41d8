"""House rules for the World of Darkness, from a game set in the fantasy world of Farne."""

from rulezero.authoring import Pack

pack = Pack("farne", "wod", notes="For heroic fantasy in Farne, a world thick with angels and demons.")

# Each module adds its rule to the pack, so this is the order of the rules.
from rulezero.packs.farne import (  # noqa: E402, F401
    grievous_healing,
    inspire,
    morality_grid,
    no_chance_attack,
    resolve_health,
    stunts,
    weapon_defense,
    wound_layers,
)
