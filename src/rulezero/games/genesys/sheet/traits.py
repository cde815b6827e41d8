"""Characteristics, skills, and the other ratings of a sheet."""

from rulezero.authoring import Labels, Scope, Trait, title
from rulezero.games.genesys.book import book

_SKILLS = {
    "brawn": "athletics resilience brawl melee melee_light melee_heavy",
    "agility": "coordination driving piloting riding stealth ranged ranged_light ranged_heavy gunnery",
    "intellect": "alchemy astrocartography computers knowledge mechanics medicine operating arcana runes",
    "cunning": "deception perception skulduggery streetwise survival primal",
    "willpower": "coercion discipline vigilance divine",
    "presence": "charm cool leadership negotiation verse",
}
CHARACTERISTICS = tuple(_SKILLS)
LINKED = {skill: characteristic for characteristic, skills in _SKILLS.items() for skill in skills.split()}
UNSPLIT = {f"{skill}_{weight}": skill for skill in ("melee", "ranged") for weight in ("light", "heavy")}
"""The skills that some settings split in two."""
CLOSE_SKILLS = ("brawl", "melee", "melee_light", "melee_heavy")
MAGIC_SKILLS = ("arcana", "divine", "primal", "runes", "verse")
NOT_SKILLS = ("Characteristics", "Thresholds", "Other")

for _name in CHARACTERISTICS:
    book.trait(Trait(_name, "Characteristics", 1, least=1))
for _name in LINKED:
    book.trait(Trait(_name, "Skills"))
book.trait(Trait("wound_threshold", "Thresholds", lambda traits: 10 + traits.get("brawn", 1), least=1))
book.trait(Trait("strain_threshold", "Thresholds", lambda traits: 10 + traits.get("willpower", 1), least=1))
book.trait(Trait("silhouette", "Other", 1))
book.trait(Trait("adversary", "Other"))


def rollable(scope: Scope) -> Labels:
    """The options of a field that names what is rolled."""
    names = [name for name, each in scope.rules.traits.items() if each.group not in ("Thresholds", "Other")]
    return Labels({name: title(name) for name in (*names, *dict(getattr(scope.subject, "links", ())))})


def anyones(scope: Scope) -> Labels:
    """The options of a field that names what someone else rolls."""
    custom = [name for each in scope.sheets.values() for name, _ in getattr(each, "links", ())]
    return Labels(rollable(scope) | {name: title(name) for name in custom})
