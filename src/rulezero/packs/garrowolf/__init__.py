"""Garrowolf's house rules for Exalted First Edition."""

from rulezero.authoring import Pack

pack = Pack(
    "garrowolf",
    "exalted1",
    credit="Garrowolf",
    notes="""A grittier Exalted of lower power, in which heroes earn their way to the epic and play follows from the
    consequences of what they do. Each region has a model in history: Japan for the Dragon-Blooded, the Norse for the
    North, the Celts for the East, Sumer and Akkad for the South, and Phoenicia for the West. Wizards keep towers.
    The Dragon-Blooded are uncommon, and a third of them live outside the Empire. Lunars may be Solars whom the Wyld
    changed.""",
)

# Each module adds its rule to the pack, so this is the order of the rules.
from rulezero.packs.garrowolf import (  # noqa: E402, F401, I001
    split_pool,
    connected_actions,
    no_dice_minimum,
    health_levels,
    flat_damage,
    fixed_initiative,
    held_actions,
    reverse_initiative,
    reach,
    combat_perception,
    bypass_armor,
    stances,
    composure,
    abilities,
    castes,
    martial_styles,
    two_essences,
    focus_essence,
    gm_virtues,
    foci,
    glyphs,
    mortal_start,
)
