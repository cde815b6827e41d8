"""What a target puts in an attack's way: the base difficulty, defense, and Adversary."""

from typing import NamedTuple

from rulezero.authoring import Sum, Term, title, total
from rulezero.games.genesys.book import Band, book
from rulezero.games.genesys.conditions import COVER, DEFENSE_GONE, DEFENSE_UP, EXPOSED, GUARDED, SpellData
from rulezero.games.genesys.contexts import About, AboutDefense, spells_on
from rulezero.games.genesys.gear.equipment import in_hand
from rulezero.games.genesys.gear.items import Quality, Weapon
from rulezero.games.genesys.gear.stats import armor_defense, rated
from rulezero.games.genesys.records import BOOST_DIE, DIFFICULTY_UPGRADE, SETBACK
from rulezero.games.genesys.sheet.sheet import Character, Sheet


class Obstacle(NamedTuple):
    """What a target adds to an attack's check. `challenge` of the `difficulty` dice are Challenge dice."""

    difficulty: int
    challenge: int
    terms: tuple[Term, ...]


def _from_gear(about: About, quality: Quality) -> Sum:
    added = sum(rated(about, each, quality) for each in in_hand(about))
    return Sum().plus(about.armor.name, armor_defense(about)).plus(title(quality), added)


@book.point
def melee_defense(about: About) -> Sum:
    """Melee defense as a sheet gives it: the armor's defense + the Defensive of the weapons in hand."""
    return _from_gear(about, "defensive")


@book.point
def ranged_defense(about: About) -> Sum:
    """Ranged defense as a sheet gives it: the armor's defense + the Deflection of the weapons in hand."""
    return _from_gear(about, "deflection")


@book.point
def defense_cap(about: About) -> int:
    """The most that defense can be: 4."""
    return 4


@book.point
def guarded_defense(about: About) -> int:
    """The melee defense that a guarded stance provides: 1."""
    return 1


@book.point
def defense(about: AboutDefense) -> Sum:
    """The Setback dice of a target's defense: the best of armor, cover, a guarded stance and a Barrier, + what weapons
    and spent Advantage add, up to the cap of 4. It is 0 once a foe's Advantage has canceled it.
    """
    status, plain = about.status, About(about)
    kind = "melee" if about.is_melee else "ranged"
    if status.has(DEFENSE_GONE):
        return total("canceled", 0)
    listed = melee_defense if about.is_melee else ranged_defense
    value = total(f"{kind} defense", listed(plain))
    barriers = spells_on(status, "barrier", "add defense")
    sources = [Term("barrier spell", SpellData.of(each).knowledge) for each in barriers]
    if about.is_melee and status.has(GUARDED):
        sources.append(Term("guarded stance", guarded_defense(plain)))
    if not about.is_melee:
        sources += [Term("cover", each.value or 1) for each in status.all(COVER)]
    if sources:
        best = max(sources, key=lambda term: term.value)
        worn = value if listed.name in about.subject.fixed else armor_defense(plain)
        value = value.plus(f"{best.label} beyond armor" if worn else best.label, max(0, best.value - worn))
    value = value.plus("Advantage", sum(each.value for each in status.all(DEFENSE_UP) if each.label == kind))
    return value.at_most(defense_cap(plain), firm=True)


@book.point
def base_difficulty(about: AboutDefense) -> int:
    """The Difficulty and Challenge dice that an attack on this target starts from: the `usual` ones for its range, or
    for its spell.
    """
    return about.usual


@book.point
def base_challenge(about: AboutDefense) -> int:
    """How many of an attack's base difficulty dice are Challenge dice: none."""
    return 0


@book.point
def upgrades_against(about: AboutDefense) -> Sum:
    """How often the difficulty of an attack on this target is upgraded: once for each rank of Adversary."""
    return Sum().plus("Adversary", about.subject.traits.adversary)


@book.point
def boost_against(about: AboutDefense) -> Sum:
    """The Boost dice that a target gives to a melee attack on them: 1 if prone, and 1 if they have shot while engaged
    with the attacker.
    """
    dice = Sum()
    if about.is_melee and about.prone:
        dice = dice.plus("prone target", 1)
    if about.is_melee and about.status.has(EXPOSED, about.attacker.id):
        dice = dice.plus("target shot while engaged", 1)
    return dice


@book.point
def setback_against(about: AboutDefense) -> Sum:
    """The Setback dice that a target gives to an attack on them: their defense, and 1 if prone and shot at."""
    dice = Sum().plus("defense", max(0, defense(about)))
    return dice.plus("prone target", 1) if about.prone and not about.is_melee else dice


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
