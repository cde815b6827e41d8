"""Soak and hardness."""

from rulezero.engine.state.sums import Sum, Term, total
from rulezero.games.exalted2.book import book
from rulezero.games.exalted2.contexts import About, AboutBlow
from rulezero.games.exalted2.gear.materials import (
    armor_bashing_soak,
    armor_lethal_soak,
    bonus_of,
)
from rulezero.games.exalted2.magic.anima import anima_soak
from rulezero.games.exalted2.magic.charms import charm_terms
from rulezero.games.exalted2.magic.excellencies import rating
from rulezero.games.exalted2.war.units import average, massed

PIERCING = book.option("piercing", "half", "Piercing halves armor, or ignores 4 of it and leaves 2.", ("half", "four"))
ARMOR_ROUNDS_UP = book.option("unit_armor_rounds_up", True, "A third of the members' soak rounds up for unit armor.")


def _worn(about: About, damage_type: str) -> Sum:
    return (armor_bashing_soak if damage_type == "bashing" else armor_lethal_soak)(about)


def _soak(about: About, natural: Term, damage_type: str) -> Sum:
    own = Sum(natural).including(*_worn(about, damage_type).terms, *charm_terms(about, "soak"))
    return own.plus("the unit", unit_armor(about)) if massed(about) else own


@book.point
def unit_armor(about: About) -> Sum:
    """What a unit adds to its commander's soak."""
    return total("a third of the members' lethal soak", (average(about, lethal_soak) + 2 * ARMOR_ROUNDS_UP(about)) // 3)


@book.point
def natural_lethal_soak(about: About) -> int:
    """The lethal soak that a body gives."""
    return 0 if about.subject.mortal else about.subject.traits.stamina // 2


@book.point
def bashing_soak(about: About) -> Sum:
    """Soak against bashing damage."""
    return _soak(about, rating(about, "stamina"), "bashing")


@book.point
def lethal_soak(about: About) -> Sum:
    """Soak against lethal damage."""
    return _soak(about, Term("natural soak", natural_lethal_soak(about)), "lethal")


@book.point
def aggravated_soak(about: About) -> Sum:
    """Soak against aggravated damage."""
    return _soak(about, Term("natural soak", 0), "aggravated")


SOAKS = {"bashing": bashing_soak, "lethal": lethal_soak, "aggravated": aggravated_soak}


@book.point
def soak(about: AboutBlow) -> Sum:
    """The soak that meets one blow."""
    whole = SOAKS[about.blow.damage_type](about)
    if about.subject.solar_caste == "zenith":
        whole = whole.plus("anima", anima_soak(about))
    armor = min(whole, _worn(about, about.blow.damage_type))
    if about.blow.piercing:
        left = armor // 2 if PIERCING(about) == "half" else max(min(armor, 2), armor - 4)
        return whole.plus("pierced", left - armor)
    return whole.plus("armor doubled", armor) if about.attack.weapon.doubles_armor else whole


def _hardness(about: About, rated: int) -> Sum:
    armor = about.armor
    worn = Sum().plus(armor.name, rated).plus(armor.material, bonus_of(about, armor, "hardness"))
    return max([worn, *(Sum(term) for term in charm_terms(about, "hardness"))])


@book.point
def bashing_hardness(about: About) -> Sum:
    """Raw bashing damage of this much or less does nothing. Only the best source counts."""
    return _hardness(about, about.armor.bashing_hardness)


@book.point
def lethal_hardness(about: About) -> Sum:
    """Raw lethal or aggravated damage of this much or less does nothing. Only the best source counts."""
    return _hardness(about, about.armor.lethal_hardness)


HARDNESSES = {"bashing": bashing_hardness, "lethal": lethal_hardness, "aggravated": lethal_hardness}


@book.point
def hardness(about: AboutBlow) -> Sum:
    """The hardness that meets one blow."""
    return HARDNESSES[about.blow.damage_type](about)
