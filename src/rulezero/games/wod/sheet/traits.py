"""The Attributes, Skills and other ratings of a sheet."""

from typing import Literal

from rulezero.engine.rules.ruleset import Ruleset
from rulezero.engine.state.sheets import Trait
from rulezero.games.wod.book import book

Kind = Literal["mortal", "animal", "vampire", "werewolf", "creature"]
Virtue = Literal["", "charity", "faith", "fortitude", "hope", "justice", "prudence", "temperance"]
Vice = Literal["", "envy", "gluttony", "greed", "lust", "pride", "sloth", "wrath"]

AREAS = ("Mental", "Physical", "Social")
_ATTRIBUTES = ("intelligence wits resolve", "strength dexterity stamina", "presence manipulation composure")
_SKILLS = (
    "academics computer crafts investigation medicine occult politics science",
    "athletics brawl drive firearms larceny stealth survival weaponry",
    "animal_ken empathy expression intimidation persuasion socialize streetwise subterfuge",
)

for _noun, _groups, _least in (("Attributes", _ATTRIBUTES, 1), ("Skills", _SKILLS, 0)):
    for _area, _names in zip(AREAS, _groups, strict=True):
        for _name in _names.split():
            book.trait(Trait(_name, f"{_area} {_noun}", default=_least))
book.trait(Trait("size", "Advantages", default=5, least=1))
book.trait(Trait("morality", "Advantages", default=7))
book.trait(Trait("blood_potency", "Supernatural"))
book.trait(Trait("primal_urge", "Supernatural"))


def is_skill(trait: Trait) -> bool:
    return trait.group.endswith("Skills")


def skills(rules: Ruleset) -> list[str]:
    return [name for name, trait in rules.traits.items() if is_skill(trait)]
