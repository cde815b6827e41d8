"""Six house rules for Exalted Second Edition combat, from a campaign wiki."""

from rulezero.authoring import Pack

pack = Pack("combat-wiki", "exalted2", credit="the combat page of a campaign wiki")

# Each module adds its rule to the pack, so this is the order of the rules.
from rulezero.packs.combat_wiki import (  # noqa: E402, F401
    flat_excellency_defense,
    flurry_floor,
    pull_killing_blow,
    ready_action,
    regain_needs_damage,
    speed_floor,
)
