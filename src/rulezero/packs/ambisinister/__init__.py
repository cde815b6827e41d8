"""Ambisinister's house rules for Exalted Second Edition."""

from rulezero.packs.ambisinister import clinch, described_knockback, harry, materials, min_damage  # noqa: F401
from rulezero.packs.ambisinister.definition import pack

__all__ = ["pack"]
