"""garrowolf/abilities"""

from typing import Annotated

from rulezero.authoring import Field, Trait
from rulezero.games import exalted1 as ex
from rulezero.packs.garrowolf import pack

rule = pack.rule(
    "abilities",
    "A new list of Abilities: Athletics dodges, Melee covers every hand weapon, and six Abilities are new or renamed.",
    """Dodge is part of Athletics. Thrown and martial-arts weapons are part of Melee. Bureaucracy is dropped for
    Socialize and Craft, and Larceny for the new Subterfuge, Stealth and Socialize. Animal Ken replaces Ride and trains
    animals. Travel replaces Sail, and takes navigation, shelter, Survival's hardship Charms and languages; most
    Linguistics Charms go to Lore. Sorcery replaces Occult. Lore is only letters, stories and knowledge, and poisons go
    to Medicine. Theurgy is for spirits, their Charms and Lore's Essence Charms. Tactics manages armies.""",
    rulings=[
        "Survival stays.",
        "A merged Ability has the highest rating of its sources, and the sheet reports the dots that are set free.",
        "Bureaucracy's rating goes to Socialize, Larceny's to Subterfuge, and that of Linguistics to Travel.",
        "A sheet is converted as it is read, so that one sheet serves under both sets of rules.",
        "A Charm follows its Ability, and one of Linguistics goes to Lore, unless it has a `house_ability`.",
    ],
)
NEW = ("subterfuge", "animal_ken", "travel", "sorcery", "theurgy", "tactics")
_HEIRS = {
    "dodge": "athletics",
    "thrown": "melee",
    "bureaucracy": "socialize",
    "larceny": "subterfuge",
    "ride": "animal_ken",
    "sail": "travel",
    "linguistics": "travel",
    "occult": "sorcery",
}
for _name in NEW:
    rule.trait(Trait(_name, "Abilities"))
for _name, _heir in _HEIRS.items():
    rule.retires(_name, _heir)


_KEPT = [each for caste in ex.CASTES.values() for each in caste if each not in _HEIRS]
_Ability = Annotated[str, Field(choices=(*_KEPT, *NEW))]
MOVED_TO = rule.entry("house_ability", "The Ability that a Charm has moved to.", _Ability, "", "charm")


@rule.adjusts(ex.charm_ability)
def charms_move(about: ex.AboutCharm, ability: str) -> str:
    """A Charm follows its Ability, or goes to its `house_ability`. Those of Linguistics go to Lore."""
    moved = MOVED_TO(about.charm)
    if not moved and about.charm.ability == "linguistics":
        moved = "lore"
    return about.subject.traits.heir(moved) or ability


@rule.adjusts(ex.weapon_ability)
def every_hand_weapon(about: ex.About, ability: str) -> str:
    """Martial-arts weapons are used with Melee."""
    martial = about.weapon.ability in ("martial_arts", "hard_style", "soft_style")
    return "melee" if martial and not about.weapon.natural else ability
