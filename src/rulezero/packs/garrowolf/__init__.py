"""Garrowolf's house rules for Exalted First Edition."""

# The order of these imports is the order of the rules.
# ruff: noqa: F401, I001
from rulezero.packs.garrowolf import split_pool, connected_actions, no_dice_minimum, health_levels, flat_damage
from rulezero.packs.garrowolf import fixed_initiative, held_actions, reverse_initiative, reach, combat_perception
from rulezero.packs.garrowolf import bypass_armor, stances, composure, abilities, castes, martial_styles
from rulezero.packs.garrowolf import two_essences, focus_essence, gm_virtues, foci, glyphs, mortal_start
from rulezero.packs.garrowolf.definition import pack

__all__ = ["pack"]
