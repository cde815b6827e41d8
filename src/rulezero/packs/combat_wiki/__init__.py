"""Six house rules for Exalted Second Edition combat, from a campaign wiki."""

from rulezero.packs.combat_wiki import (  # noqa: F401
    flat_excellency_defense,
    flurry_floor,
    pull_killing_blow,
    ready_action,
    regain_needs_damage,
    speed_floor,
)
from rulezero.packs.combat_wiki.definition import pack

__all__ = ["pack"]
