"""Ambisinister's house rules for Exalted Second Edition."""

from rulezero.authoring import Pack

pack = Pack("ambisinister", "exalted2", credit="Ambisinister")

# Each module adds its rule to the pack, so this is the order of the rules.
from rulezero.packs.ambisinister import (  # noqa: E402, F401
    augmented_spells,
    bonus_points,
    cast_speed,
    clinch,
    commander_actions,
    described_knockback,
    eclipse_anima,
    harry,
    mass_combat,
    materials,
    min_damage,
    personally_engage,
    poison_tags,
    poison_treatment,
    twilight_anima,
    zenith_anima,
)
