"""Characteristics and skill ranks as they count now, after injuries and in a minion group."""

from typing import NamedTuple

from rulezero.authoring import Sum, title, total
from rulezero.engine.state.sheets import TraitName
from rulezero.games.genesys.book import book
from rulezero.games.genesys.conditions import HurtData
from rulezero.games.genesys.contexts import About, AboutTrait, hurts
from rulezero.games.genesys.health.thresholds import minions_left
from rulezero.games.genesys.sheet.sheet import Actor, Character
from rulezero.games.genesys.sheet.traits import CHARACTERISTICS, LINKED, UNSPLIT


@book.point
def characteristic(about: AboutTrait) -> Sum:
    """A characteristic, less 1 for each Critical Injury that impairs it, and never below 1."""
    lost = sum(1 for each in hurts(about.status, "impaired") if each.data_as(HurtData).part == about.trait)
    return total(title(about.trait), about.rating).plus("Critical Injury", -lost).at_least(1, firm=True)


@book.point
def linked_characteristic(about: AboutTrait) -> TraitName:
    """The characteristic that a skill is rolled with: the one that the sheet's custom skills give it, or else the
    book's. For a skill that a house rule adds, it is Intellect.
    """
    if about.trait in CHARACTERISTICS:
        return about.trait
    return dict(about.subject.links).get(about.trait) or LINKED.get(about.trait, "intellect")


@book.point
def group_ranks(about: About) -> Sum:
    """The ranks that a minion group has in each of its skills: 1 for each minion past the first, up to 5."""
    return total("minions past the first", minions_left(About(about)) - 1).at_least(0, firm=True).at_most(5, firm=True)


@book.point
def skill_ranks(about: AboutTrait) -> int:
    """The ranks in a skill, as on the sheet. Minions have their group's ranks in its skills, and no others. Ranks in
    Melee or Ranged count for both its Light and its Heavy half.
    """
    names = (about.trait, UNSPLIT[about.trait]) if about.trait in UNSPLIT else (about.trait,)
    if about.trait in CHARACTERISTICS:
        return 0
    if about.subject.kind == "minion":
        return int(group_ranks(about)) if set(names) & set(about.subject.group_skills) else 0
    return max(about.subject.traits[name] for name in names)


class Ratings(NamedTuple):
    characteristic: int
    ranks: int


def ratings(who: About | Actor | Character, skill: str, using: str = "") -> Ratings:
    """The characteristic and the ranks that a skill is rolled with."""
    about = AboutTrait(who, skill)
    linked = AboutTrait(who, using or linked_characteristic(about))
    return Ratings(int(characteristic(linked)), int(skill_ranks(about)))


def best_first(who: About | Actor | Character, *skills: str) -> list[str]:
    """Skills in the order of the pools that they give."""
    return sorted(skills, key=lambda skill: sorted(ratings(who, skill), reverse=True), reverse=True)
