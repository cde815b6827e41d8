"""One table's house rules for Genesys: more attacks, a stance, grenades, stunning, and spells stored in runes."""

from rulezero.authoring import Pack

pack = Pack("sigils", "genesys")

# Each module adds its rule to the pack, so this is the order of the rules.
from rulezero.packs.sigils import defensive_stance, drawing, firing, grenades, multi_attack, stun_stagger  # noqa: E402, F401
