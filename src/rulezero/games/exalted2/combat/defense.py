"""Defense Values, and the defender's steps of an attack: 2, 5 and 6."""

from typing import Annotated, Literal

from msgspec.structs import replace

from rulezero.engine.rules.forms import Arg, Form
from rulezero.engine.rules.workings import changed_to, unchanged
from rulezero.engine.state.sheets import TraitName
from rulezero.engine.state.sums import Sum, Term, total
from rulezero.games.exalted.gear import COVER as HARD_COVER
from rulezero.games.exalted2.book import DEFENSE, SPEND, book
from rulezero.games.exalted2.conditions import (
    CONTROLLING,
    COVER,
    CRAMPED,
    DASHING,
    DV_PENALTY,
    ENGROSSED,
    HIGH_GROUND,
    OUTMANEUVERED,
    PRONE,
)
from rulezero.games.exalted2.contexts import About, AboutAttacked, AboutContest, AboutDefense, AboutRoll, AboutWeapon
from rulezero.games.exalted2.dice.boosts import DEFENDING, offer, pay
from rulezero.games.exalted2.dice.rolls import PENALTY, skill, throw
from rulezero.games.exalted2.gear.materials import mobility_penalty, weapon_defense
from rulezero.games.exalted2.health.track import plight, standing, wound_penalty
from rulezero.games.exalted2.magic.anima import anima_dv
from rulezero.games.exalted2.magic.charms import charm_terms, having, usable, use_charms
from rulezero.games.exalted2.magic.excellencies import can_use_third, dice_cap, pay_excellencies, rating
from rulezero.games.exalted2.magic.motes import reward_stunt
from rulezero.games.exalted2.records import Attack, AttackOrder, Check, Defense, Hit, charms_of
from rulezero.games.exalted2.sheet.sheet import Character
from rulezero.games.exalted2.war.units import close_rating, formed_cover, massed
from rulezero.markers import floored
from rulezero.names import count

_AFTER_THE_ROLL = (5, 6)

ROUNDING = book.option(
    "dv_rounding", "kind", "Who rounds DVs up: all but mortals, or all of Essence 2+.", ("kind", "essence")
)


class LateDefense(Form, frozen=True):
    third: Annotated[bool, Arg("add half the Ability to DV with the Third Excellency")] = False
    charms: Annotated[tuple[str, ...], Arg("Charms to use", options=charms_of, keyword="charm", noun="Charm")] = ()


class _AboutAnyAttack(AboutDefense, frozen=True):
    """A defense before cover and anything else that is particular to an attack."""


@book.point
def dodge_ability(about: About) -> TraitName:
    """The Ability that dodges."""
    return "dodge"


@book.point
def dodge_pool(about: About) -> Sum:
    """What is halved to give Dodge DV."""
    essence = about.subject.traits.essence
    return skill(about, "dexterity", dodge_ability(about)).plus("Essence", essence if essence >= 2 else 0)


@book.point_for_each(AboutWeapon)
def parry_pool(about: About) -> Sum:
    """What is halved to give Parry DV."""
    return skill(about, "dexterity", about.weapon.ability, with_weapon=True).including(*weapon_defense(about).terms)


@book.point
def dv_rounds_up(about: About) -> bool:
    """Whether half of an odd pool is rounded up."""
    return about.subject.traits.essence >= 2 if ROUNDING(about) == "essence" else not about.subject.mortal


def _half(about: About, pool: int) -> int:
    return max(0, (pool + dv_rounds_up(about)) // 2 if pool % 2 else pool // 2)


@book.point
def dodge_dv(about: About) -> Sum:
    """Dodge DV, unhurt and as equipped."""
    half = total("half the dodge pool", _half(about, dodge_pool(about)))
    return half.plus("mobility", -mobility_penalty(about), PENALTY).at_least(0, firm=True)


@book.point_for_each(AboutWeapon)
def parry_dv(about: About) -> Sum:
    """Parry DV, unhurt and as equipped."""
    if not about.weapon.parries:
        return total(f"a {about.weapon.name} cannot parry", 0)
    half = total("half the parry pool", _half(about, parry_pool(about)))
    return half.plus("half the close rating", close_rating(about) // 2) if massed(about) else half


@book.point
def dv_modifier(about: About) -> Sum:
    """What is added to both DVs or taken from them, before they stop at 0. The book has none of its own."""
    return Sum()


@book.point
def standing_dv_penalties(about: About) -> Sum:
    """What comes off both DVs against any attack: the last action, wounds, and lying prone."""
    status = about.status
    penalties = Sum(*(Term(f"own {effect.label}", effect.value) for effect in status.all(DV_PENALTY)))
    return penalties.plus("wounds", wound_penalty(about)).plus("prone", int(status.has(PRONE)))


@book.point
def dv_penalties(about: AboutDefense) -> Sum:
    """What comes off a DV against one attack."""
    attack = about.attack
    groups = [effect.value for effect in about.status.all(OUTMANEUVERED) if attack.attacker.id in effect.data]
    return standing_dv_penalties(about).plus("onslaught", attack.onslaught).plus("coordination", max(groups, default=0))


def helpless(about: About) -> bool:
    """Whether neither DV applies, whatever is spent."""
    return bool(plight(about)) or about.status.has(ENGROSSED)


def excused(about: AboutDefense) -> bool:
    """Whether a stunt or a Charm allows a defense that would otherwise be inapplicable."""
    return bool(about.stunt or having(about, f"allows_{about.defense.using}", _as_check(about).ability))


@book.point
def can_dodge(about: AboutDefense) -> bool:
    """Whether Dodge DV applies against an attack."""
    attack, status = about.attack, about.status
    if helpless(about) or attack.unexpected or attack.undodgeable or status.has(CRAMPED):
        return False
    return not status.has(CONTROLLING) or excused(about)


@book.point
def can_parry(about: AboutDefense) -> bool:
    """Whether Parry DV applies against an attack."""
    attack, status = about.attack, about.status
    if helpless(about) or attack.unexpected or attack.unblockable or not about.weapon.parries:
        return False
    bare_handed = about.weapon.natural and (attack.damage_type != "bashing" or attack.ranged)
    return not (bare_handed or status.has(DASHING) or status.has(CONTROLLING)) or excused(about)


def _applies(about: AboutDefense) -> bool:
    using = about.defense.using
    return can_dodge(about) if using == "dodge" else using == "parry" and can_parry(about)


def hard_cover(percent: int, ranged: bool) -> int:
    return HARD_COVER.get(percent, (0, 0))[ranged]


@book.point
def shield_bonus(about: AboutAttacked) -> int:
    """The cover that a shield gives against an attack."""
    shield = about.subject.shield
    return shield.ranged if about.attack.ranged else shield.close


@book.point
def cover(about: AboutAttacked) -> int:
    """What cover adds to both DVs: the best of a shield, hard cover, and any other."""
    attack = about.attack
    hard = hard_cover(about.status.value(COVER), attack.ranged)
    return max(formed_cover(about, shield_bonus(about), hard, attack.ranged), attack.cover)


def _as_check(about: AboutDefense) -> Check:
    """A defense as the Attribute and Ability that Charms and their cap go by."""
    using = about.defense.using
    ability = dodge_ability(about) if using == "dodge" else about.weapon.ability if using == "parry" else ""
    weapon = about.weapon if using == "parry" else None
    return Check(name=using, attribute="dexterity", ability=ability, boost=about.boost, weapon=weapon, reflexive=True)


@book.point
def excellency_defense_dice(about: AboutDefense) -> int:
    """The First Excellency's dice that are rolled, each success adding to DV."""
    return about.boost.first


@book.point
def defense_pool_bonus(about: AboutDefense) -> Sum:
    """What Charms add to a defense's pool before it is halved."""
    return Sum(rating(about, _as_check(about).ability)) if about.third_excellency else Sum()


@book.point
def charm_dv_bonus(about: AboutDefense) -> Sum:
    """What Charms add to a DV: at most half the dice cap."""
    check = _as_check(about)
    bonus = Sum().plus("First Excellency", about.bought).plus("Second Excellency", about.boost.second)
    bonus = bonus.including(*charm_terms(about, "dv", check.ability))
    if added := defense_pool_bonus(about):
        pool = 0 if not _applies(about) else dodge_pool(about) if check.name == "dodge" else parry_pool(about)
        bonus = bonus.plus("Excellency, halved with the pool", _half(about, pool + added) - _half(about, pool))
    return bonus.at_most(dice_cap(AboutRoll(about, check)) // 2, "half the dice cap", firm=True) if bonus else bonus


@book.point
def final_dv(about: AboutDefense) -> Sum:
    """The DV that meets one attack."""
    using, boost = about.defense.using, about.boost
    dv = (dodge_dv(about) if using == "dodge" else parry_dv(about) if using == "parry" else Sum()).without("floor")
    if not _applies(about):
        dv = total("no defense" if using == "nothing" else f"{using} inapplicable", 0).including(
            *dv.only(PENALTY).terms
        )
    if not isinstance(about, _AboutAnyAttack):
        dv = dv.plus("cover", cover(about))
        dv = dv.plus("high ground", 0 if about.attack.ranged else about.status.value(HIGH_GROUND))
        dv = dv.plus("anima", anima_dv(about) if about.subject.solar_caste == "dawn" else 0)
    dv = dv.plus("stunt and Virtue dice", about.rolled).plus("Willpower", int(boost.willpower))
    dv = dv.including(*charm_dv_bonus(about).terms).plus("GM's modifier", boost.modifier)
    dv = dv.including(*(Term(each.label, each.value, PENALTY * (each.value < 0)) for each in dv_modifier(about).terms))
    dv = dv.including(*(Term(term.label, -term.value, PENALTY) for term in dv_penalties(about).terms))
    for charm in having(about, "ignores_dv_penalties", _as_check(about).ability)[:1]:
        dv = dv.plus(charm.name, -dv.only(PENALTY), PENALTY)
    return dv.at_least(0, firm=True)


def standing_dv(about: About, using: Literal["dodge", "parry"]) -> Sum:
    """The DV that would meet the next attack, before cover and anything particular to it."""
    sheet = about.subject
    return final_dv(
        _AboutAnyAttack(
            about,
            Attack(attacker=sheet, target=sheet, weapon=sheet.limbs[0], order=AttackOrder(sheet.id)),
            Defense(using),
        )
    )


@book.point
def net_successes(about: AboutContest) -> Sum:
    """The successes left after DV. At least one must be left to hit."""
    return total("attack successes", about.successes).plus("DV", -about.dv).at_least(0, firm=True)


def _ranked(me: Character, attack: Attack, wanted: Defense) -> list[tuple[int, Defense]]:
    """The defenses that fit an answer, with their DVs, best first."""
    choices = [wanted] if wanted.using else [replace(wanted, using=using) for using in ("dodge", "parry")]
    with me.rehearsal():
        rated = [(int(final_dv(AboutDefense(me, attack, each))), each) for each in choices]
        return sorted(rated, key=lambda pair: (-pair[0], not _applies(AboutDefense(me, attack, pair[1]))))


@book.step
def declare_defense(me: Character, attack: Attack) -> Defense:
    """Step 2. With nothing to spend, the higher DV is used unasked."""
    ranked = _ranked(me, attack, Defense())
    if not standing(me):
        return ranked[0][1]
    with me.rehearsal():
        narrowed, magic = offer(me, [_as_check(AboutDefense(me, attack, each)) for _, each in ranked], DEFENDING)
    values = ", ".join(f"{each.using} DV {dv}" for dv, each in ranked)
    question = f"defend against {attack.attacker} how?"
    asked = me.ask(
        question, ranked[0][1], narrowed, routine=not magic, topic=DEFENSE, against=attack.attacker, detail=values
    )
    if asked.weapon:
        asked = replace(asked, using=asked.using or "parry")
        weapon = me.subject.arsenal()[asked.weapon]
        if not weapon.natural and weapon != About(me).weapon:
            me.refuse(f"{me} does not have the {weapon.name} in hand. Parry with another weapon.")
    choices = [(each, _as_check(AboutDefense(me, attack, each))) for _, each in _ranked(me, attack, asked)]
    payable = [choice for choice in choices if not me.objection(lambda: pay(me, choice[1], DEFENDING))]  # noqa: B023
    defense, check = (payable or choices)[0]
    pay(me, check, DEFENDING)
    return defense


def _perfect(about: AboutDefense) -> str:
    charms = [each for each in having(about, "perfect", _as_check(about).ability) if each.step not in (7, 8)]
    return charms[0].name if charms else ""


def _outcome(usual: int, left: int) -> str:
    if change := changed_to(usual, left):
        return f"{usual} left over{change}, so {'a hit' if left > 0 else 'a miss'}"
    return f"a hit, with {left} left over" if left > 0 else "a miss"


@book.step
def defend(me: Character, attack: Attack, defense: Defense, successes: int) -> Hit:
    """Steps 5 and 6: roll any defensive dice, and subtract DV."""
    about = AboutDefense(me, attack, defense)
    if successes and not _perfect(about):
        dice = about.stunt + (me.subject.traits[about.boost.virtue] if about.boost.virtue else 0)
        rolled = throw(me, "DV from a stunt or Virtue", dice)["successes"] if dice else 0
        dice = excellency_defense_dice(about) if about.boost.first else 0
        bought = throw(me, "DV from the First Excellency", dice)["successes"] if dice > 0 else 0
        about = _after_the_roll(me, AboutDefense(me, attack, defense, rolled, bought), successes)
    if charm := _perfect(about):
        net, against, outcome = 0, charm, "a miss"
    else:
        dv = floored(final_dv(about))
        contest = AboutContest(me, attack, successes, dv)
        left = net_successes(contest)
        net, outcome = floored(left), _outcome(unchanged(net_successes, contest), left)
        against = f"{me}'s {'' if defense.using == 'nothing' else defense.using + ' '}DV {dv}"
    me.say(
        f"{count(successes, 'success', 'successes')} against {against}: {outcome}.", f"{'A hit' if net else 'A miss'}."
    )
    if not net:
        reward_stunt(me, about.stunt)
    return Hit(net, about.boost.declared if net else ())


def _after_the_roll(me: Character, about: AboutDefense, successes: int) -> AboutDefense:
    """Step 6: a defender who is about to be hit may still have something to use."""
    if not (me.subject.charms or me.subject.excellencies) or not standing(me):
        return about
    with me.rehearsal():
        check, dv = _as_check(about), final_dv(about)
    charms, third = usable(me, _AFTER_THE_ROLL, check.ability), can_use_third(me, check)
    if successes <= dv or not (charms or third):
        return about
    narrowed = {"charms": charms} if third else {"charms": charms, "third": []}
    question = f"{successes} successes beat DV {dv}. Use anything more?"
    late = me.ask(
        question,
        LateDefense(),
        narrowed,
        topic=SPEND,
        against=about.attacker,
        public="it would hit. Use anything more?",
    )
    use_charms(me, late.charms, _AFTER_THE_ROLL, check.ability)
    if late.third:
        pay_excellencies(me, check, True)
    boost = replace(about.boost, charms=about.boost.charms + late.charms)
    return replace(about, defense=replace(about.defense, boost=boost), third_excellency=late.third)
