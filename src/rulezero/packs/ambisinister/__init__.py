"""Ambisinister's house rules for Exalted Second Edition."""

from rulezero.packs.ambisinister import (  # noqa: F401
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
from rulezero.packs.ambisinister.definition import pack

__all__ = ["pack"]
