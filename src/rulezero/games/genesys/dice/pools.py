"""Building a pool: the dice that are added, upgraded, downgraded and removed, in that order."""

from rulezero.engine.state.sums import Sum, Term
from rulezero.games.genesys.book import book
from rulezero.games.genesys.conditions import AIMING, GUARDED, HINDERED, NEXT_CHECK, UNFAZED
from rulezero.games.genesys.contexts import AboutRoll, AboutTrait, hurts, spells_on
from rulezero.games.genesys.dice.dice import Dice, regraded
from rulezero.games.genesys.gear.equipment import rated, wear
from rulezero.games.genesys.health.thresholds import disoriented
from rulezero.games.genesys.records import ABILITY, BOOST_DIE, DIFFICULTY, DIFFICULTY_UPGRADE, SETBACK, UPGRADE
from rulezero.games.genesys.sheet.skills import linked_characteristic, ratings
from rulezero.games.genesys.sheet.traits import CLOSE_SKILLS, UNSPLIT
from rulezero.names import title

DECREASE = book.option(
    "decrease", "first", "A decrease in difficulty comes before upgrades, or removes dice after.", ("first", "last")
)
CURSE_TAKES_PROFICIENCY = book.option(
    "curse_takes_proficiency", True, "With no Ability die left to remove, a Proficiency die goes instead."
)
CALLED = "called shot"
_DECLARED, _INJURY = "declared", "Critical Injury"
_HARDER = {
    "addled": ("intellect", "cunning"),
    "shaken": ("presence", "willpower"),
    "wrenched": ("brawn", "agility"),
}
_LIMB_SKILLS = {
    "arm": (*CLOSE_SKILLS, *UNSPLIT, "ranged", "gunnery", "athletics", "mechanics", "medicine", "skulduggery"),
    "leg": ("athletics", "coordination", "riding", "stealth"),
}


def _given(about: AboutRoll, kind: str) -> Sum:
    """What the check brings with it, and what has been waiting for the character's next."""
    waiting = [each for each in about.status.all(NEXT_CHECK) if each.label == kind]
    earlier = [Term("assisted" if each.source else "from earlier", each.value) for each in waiting]
    return Sum().including(*(Term(t.label, t.value) for t in about.roll.terms if t.kind == kind), *earlier)


def _using(about: AboutRoll) -> str:
    return about.roll.characteristic or linked_characteristic(AboutTrait(about, about.skill))


def _ratings(about: AboutRoll) -> list[Term]:
    """The characteristic and the ranks, the lower first. Two weapons use the worse of each."""
    using = _using(about)
    pair = ratings(about, about.skill, using)
    if not about.roll.second_skill:
        terms = Term(title(using), pair[0]), Term(title(about.skill), pair[1])
    else:
        other = ratings(about, about.roll.second_skill)
        terms = Term("lower characteristic", min(pair[0], other[0])), Term("lower skill", min(pair[1], other[1]))
    return list(terms if terms[0].value < terms[1].value else terms[::-1])


def _aims(about: AboutRoll, called: bool) -> int:
    aim = about.status.get(AIMING)
    return aim.value if aim and about.roll.attack and (aim.label == CALLED) == called else 0


@book.point
def dice_pool(about: AboutRoll) -> Sum:
    """The Ability and Proficiency dice of any check together: the higher of characteristic and ranks, and any added."""
    pool = Sum(_ratings(about)[1]).including(*_given(about, ABILITY).terms)
    pool = pool.plus(_DECLARED, max(0, about.roll.boost.modifier))
    return pool.plus("augment spell", bool(spells_on(about.status, "augment")))


@book.point
def proficiency_dice(about: AboutRoll) -> Sum:
    """How many of the pool's dice start as Proficiency dice: the lower of characteristic and ranks."""
    return Sum(_ratings(about)[0])


@book.point
def aim_boost(about: AboutRoll) -> int:
    """The Boost dice that aiming gives an attack."""
    return _aims(about, called=False)


@book.point
def called_shot_setback(about: AboutRoll) -> int:
    """The Setback dice of a called shot: 2, or 1 after aiming twice."""
    return 3 - aims if (aims := _aims(about, called=True)) else 0


@book.point
def boost_dice(about: AboutRoll) -> Sum:
    """The Boost dice that are added to a check."""
    dice = _given(about, BOOST_DIE).plus(_DECLARED, max(0, about.roll.boost.boost))
    if about.roll.attack:
        dice = dice.plus("aim", aim_boost(about)).plus("Accurate", rated(about, about.weapon, "accurate"))
    return dice


@book.point
def setback_dice(about: AboutRoll) -> Sum:
    """The Setback dice that are added to a check."""
    status = about.status
    dice = _given(about, SETBACK).plus(_DECLARED, max(0, about.roll.boost.setback))
    dice = dice.plus("disoriented", disoriented(about)).plus(_INJURY, len(hurts(status, "lost limb")))
    dice = dice.plus("surroundings", 0 if status.has(UNFAZED) else status.value(HINDERED))
    if about.roll.attack:
        weapon = about.weapon
        dice = dice.plus("Inaccurate", rated(about, weapon, "inaccurate")).plus(CALLED, called_shot_setback(about))
        dice = dice.plus("guarded stance", status.has(GUARDED)).plus("prone", about.prone and weapon.melee)
        dice = dice.plus("damaged weapon", wear(about, weapon.name) == 1)
    return dice


@book.point
def injury_difficulty(about: AboutRoll) -> Sum:
    """The Difficulty dice that Critical Injuries add to a check."""
    status, using = about.status, _using(about)
    found = [each for name, linked in _HARDER.items() if using in linked for each in hurts(status, name)]
    if not about.roll.boost.other_limb:
        found += [each for each in hurts(status, "hurt limb") if about.skill in _LIMB_SKILLS[str(each.data[0])]]
    return Sum(*(Term(each.label, 1) for each in (*found, *hurts(status, "weakened"))))


def _changes(about: AboutRoll) -> tuple[Term, ...]:
    return _given(about, DIFFICULTY).plus(_DECLARED, about.roll.boost.harder).terms


@book.point
def difficulty(about: AboutRoll) -> Sum:
    """The Difficulty and Challenge dice of a check together, before any upgrade."""
    changes = [term for term in _changes(about) if term.value > 0 or DECREASE(about) == "first"]
    dice = Sum(Term("base", about.roll.difficulty), *changes).plus(_INJURY, injury_difficulty(about))
    return dice.plus("damaged weapon", about.roll.attack and wear(about, about.weapon.name) == 2)


@book.point
def upgrades(about: AboutRoll) -> Sum:
    """How often a check's own dice are upgraded."""
    boost = about.roll.boost
    return _given(about, UPGRADE).plus(_DECLARED, boost.upgrade).plus("Story Point", boost.story)


@book.point
def difficulty_upgrades(about: AboutRoll) -> Sum:
    """How often a check's difficulty is upgraded."""
    boost = about.roll.boost
    times = _given(about, DIFFICULTY_UPGRADE).plus(_DECLARED, boost.upgrade_difficulty)
    blind = (3 if about.skill in ("perception", "vigilance") else 2) if hurts(about.status, "blind") else 0
    return times.plus("Story Point", boost.counter).plus("blind", blind)


@book.point
def downgrades(about: AboutRoll) -> Sum:
    """How often a check's own dice are downgraded."""
    return Sum().plus(_DECLARED, about.roll.boost.downgrade)


@book.point
def difficulty_downgrades(about: AboutRoll) -> Sum:
    """How often a check's difficulty is downgraded."""
    return Sum().plus(_DECLARED, about.roll.boost.downgrade_difficulty)


@book.point
def ability_removed(about: AboutRoll) -> Sum:
    """The Ability dice that are removed from a check, last of all."""
    cursed = bool(spells_on(about.status, "curse"))
    return Sum().plus(_DECLARED, max(0, -about.roll.boost.modifier)).plus("curse spell", cursed)


@book.point
def difficulty_removed(about: AboutRoll) -> Sum:
    """The Difficulty dice that are removed from a check, last of all."""
    decreases = _changes(about) if DECREASE(about) == "last" else ()
    return Sum(*(Term(term.label, -term.value) for term in decreases if term.value < 0))


@book.point
def boost_removed(about: AboutRoll) -> Sum:
    """The Boost dice that are removed from a check."""
    lost = boost_dice(about) if hurts(about.status, "dulled") else 0
    return Sum().plus(_DECLARED, max(0, -about.roll.boost.boost)).plus(_INJURY, lost)


@book.point
def setback_removed(about: AboutRoll) -> Sum:
    """The Setback dice that are removed from a check."""
    return Sum().plus(_DECLARED, max(0, -about.roll.boost.setback))


def gather(about: AboutRoll) -> Dice:
    yellow, green = regraded(dice_pool(about), proficiency_dice(about), upgrades(about), downgrades(about))
    red, purple = regraded(
        difficulty(about), about.roll.challenge, difficulty_upgrades(about), difficulty_downgrades(about)
    )
    green -= max(0, ability_removed(about))
    yellow += min(0, green) if CURSE_TAKES_PROFICIENCY(about) else 0
    blue = boost_dice(about) - max(0, boost_removed(about))
    black = setback_dice(about) - max(0, setback_removed(about))
    purple -= max(0, difficulty_removed(about))
    return Dice(*(max(0, int(dice)) for dice in (yellow, green, blue, red, purple, black)))
