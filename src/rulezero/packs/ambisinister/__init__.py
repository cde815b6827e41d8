"""Ambisinister's house rules for Exalted Second Edition."""

from rulezero.packs.ambisinister import (  # noqa: F401
    clinch,
    described_knockback,
    eclipse_anima,
    harry,
    materials,
    min_damage,
    poison_tags,
    poison_treatment,
    zenith_anima,
)
from rulezero.packs.ambisinister.definition import pack

__all__ = ["pack"]
