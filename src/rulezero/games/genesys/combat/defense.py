"""What a target puts in an attack's way: the base difficulty, defense, and Adversary."""

from typing import NamedTuple

from rulezero.engine.state.sums import Sum, Term, total
from rulezero.games.genesys.book import Band, book
from rulezero.games.genesys.conditions import COVER, DEFENSE_GONE, DEFENSE_UP, EXPOSED, GUARDED
from rulezero.games.genesys.contexts import About, AboutDefense, spells_on
from rulezero.games.genesys.gear.equipment import armor_defense, in_hand, rated
from rulezero.games.genesys.gear.items import Quality, Weapon
from rulezero.games.genesys.records import BOOST_DIE, DIFFICULTY_UPGRADE, SETBACK
from rulezero.games.genesys.sheet.sheet import Character, Sheet
from rulezero.names import title


class Obstacle(NamedTuple):
    """`challenge` of the `difficulty` dice are Challenge dice."""

    difficulty: int
    challenge: int
    terms: tuple[Term, ...]


def _from_gear(about: About, quality: Quality) -> Sum:
    added = sum(rated(about, each, quality) for each in in_hand(about))
    return Sum().plus(about.armor.name, armor_defense(about)).plus(title(quality), added)


@book.point
def melee_defense(about: About) -> Sum:
    """Melee defense as a sheet gives it: from armor, and Defensive weapons in hand."""
    return _from_gear(about, "defensive")


@book.point
def ranged_defense(about: About) -> Sum:
    """Ranged defense as a sheet gives it: from armor, and Deflection weapons in hand."""
    return _from_gear(about, "deflection")


@book.point
def defense_cap(about: About) -> int:
    """The most that defense can be."""
    return 4


@book.point
def guarded_defense(about: About) -> int:
    """The melee defense that a guarded stance provides."""
    return 1


@book.point
def defense(about: AboutDefense) -> Sum:
    """The Setback dice of a target's defense: the best source that provides it, and all that increase it."""
    status, plain, kind = about.status, About(about), "melee" if about.is_melee else "ranged"
    if status.has(DEFENSE_GONE):
        return total("canceled", 0)
    listed = melee_defense if about.is_melee else ranged_defense
    value = total(f"{kind} defense", listed(plain))
    sources = [Term("barrier spell", int(each.data[0])) for each in spells_on(status, "barrier", "add defense")]
    if about.is_melee and status.has(GUARDED):
        sources.append(Term("guarded stance", guarded_defense(plain)))
    if not about.is_melee:
        sources += [Term("cover", each.value or 1) for each in status.all(COVER)]
    if best := max(sources, key=lambda term: term.value, default=None):
        worn = value if listed.name in about.subject.fixed else armor_defense(plain)
        value = value.plus(f"{best.label} beyond armor" if worn else best.label, max(0, best.value - worn))
    value = value.plus("Advantage", sum(each.value for each in status.all(DEFENSE_UP) if each.label == kind))
    return value.at_most(defense_cap(plain), firm=True)


@book.point
def base_difficulty(about: AboutDefense) -> int:
    """The Difficulty and Challenge dice that an attack on this target starts from."""
    return about.usual


@book.point
def base_challenge(about: AboutDefense) -> int:
    """How many of an attack's base difficulty dice are Challenge dice."""
    return 0


@book.point
def upgrades_against(about: AboutDefense) -> Sum:
    """How often the difficulty of an attack on this target is upgraded."""
    return Sum().plus("Adversary", about.subject.traits.adversary)


@book.point
def boost_against(about: AboutDefense) -> Sum:
    """The Boost dice that a target gives to an attack on them."""
    exposed = about.is_melee and about.status.has(EXPOSED, about.attacker.id)
    return Sum().plus("prone target", about.is_melee and about.prone).plus("target shot while engaged", exposed)


@book.point
def setback_against(about: AboutDefense) -> Sum:
    """The Setback dice that a target gives to an attack on them, defense among them."""
    return Sum().plus("defense", max(0, defense(about))).plus("prone target", about.prone and not about.is_melee)


@book.step
def obstacle(me: Character, attacker: Sheet, weapon: Weapon, band: Band, usual: int) -> Obstacle:
    about = AboutDefense(me, attacker, weapon, band, usual, weapon.melee)
    sums = {
        BOOST_DIE: boost_against(about),
        SETBACK: setback_against(about),
        DIFFICULTY_UPGRADE: upgrades_against(about),
    }
    terms = tuple(Term(term.label, term.value, kind) for kind, each in sums.items() for term in each.terms)
    return Obstacle(int(base_difficulty(about)), int(base_challenge(about)), terms)
