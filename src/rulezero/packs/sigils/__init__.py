"""One table's house rules for Genesys: more attacks, a stance, grenades, stunning, and spells stored in runes."""

from rulezero.packs.sigils import defensive_stance, drawing, firing, grenades, multi_attack, stun_stagger  # noqa: F401
from rulezero.packs.sigils.definition import pack

__all__ = ["pack"]
