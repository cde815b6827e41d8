"""Attributes, Abilities, Virtues, and the kinds of being."""

from collections.abc import Mapping
from typing import Literal, get_args

from rulezero.engine.sheets import Trait
from rulezero.games.exalted2.book import book

PHYSICAL = ("strength", "dexterity", "stamina")
ATTRIBUTES = (*PHYSICAL, "charisma", "manipulation", "appearance", "perception", "intelligence", "wits")
ABILITIES = (
    *("archery", "martial_arts", "melee", "thrown", "war"),
    *("integrity", "performance", "presence", "resistance", "survival"),
    *("craft", "investigation", "lore", "medicine", "occult"),
    *("athletics", "awareness", "dodge", "larceny", "stealth"),
    *("bureaucracy", "linguistics", "ride", "sail", "socialize"),
)
VIRTUES = ("compassion", "conviction", "temperance", "valor")

Exalt = Literal["solar", "abyssal", "infernal", "lunar", "sidereal", "dragon-blooded", "alchemical"]
Mortal = Literal["heroic-mortal", "mortal", "extra"]
Kind = Literal[Exalt, "spirit", Mortal]
EXALTS, MORTALS, KINDS = get_args(Exalt), get_args(Mortal), get_args(Kind)


def _starting_willpower(ratings: Mapping[str, int]) -> int:
    return sum(sorted(ratings[virtue] for virtue in VIRTUES)[-2:])


for _group, _names, _default in (("Attributes", ATTRIBUTES, 1), ("Abilities", ABILITIES, 0), ("Virtues", VIRTUES, 1)):
    for _name in _names:
        book.trait(Trait(_name, _group, _default))
book.trait(Trait("willpower", "Advantages", _starting_willpower))
book.trait(Trait("essence", "Advantages", 1, least=1))

_SOLAR_CASTES = ("dawn", "zenith", "twilight", "night", "eclipse")
_ABYSSAL_CASTES = ("dusk", "midnight", "daybreak", "day", "moonshadow")
CASTES: dict[str, dict[str, tuple[str, ...]]] = {
    "solar": {caste: ABILITIES[5 * n : 5 * n + 5] for n, caste in enumerate(_SOLAR_CASTES)},
    "abyssal": {caste: ABILITIES[5 * n : 5 * n + 5] for n, caste in enumerate(_ABYSSAL_CASTES)},
    "dragon-blooded": {
        "air": ("linguistics", "lore", "occult", "stealth", "thrown"),
        "earth": ("awareness", "craft", "integrity", "resistance", "war"),
        "fire": ("athletics", "dodge", "melee", "presence", "socialize"),
        "water": ("bureaucracy", "investigation", "larceny", "martial_arts", "sail"),
        "wood": ("archery", "medicine", "performance", "ride", "survival"),
    },
    "sidereal": {
        "journeys": ("resistance", "ride", "sail", "survival", "thrown"),
        "serenity": ("craft", "dodge", "linguistics", "performance", "socialize"),
        "battles": ("archery", "athletics", "melee", "presence", "war"),
        "secrets": ("investigation", "larceny", "lore", "occult", "stealth"),
        "endings": ("awareness", "bureaucracy", "integrity", "martial_arts", "medicine"),
    },
}
"""The Abilities of each caste or aspect, for the kinds of Exalt that have them."""
