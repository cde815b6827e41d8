"""What a character can add to a roll or a defense, with its price."""

from collections.abc import Sequence

from msgspec.structs import replace

from rulezero import limits
from rulezero.authoring import LEFT_OUT, Fit, Fits, Form, Order, Refusal, count, title
from rulezero.games.exalted.screen import names_a_roll, own_additions
from rulezero.games.exalted2 import bans
from rulezero.games.exalted2.book import book
from rulezero.games.exalted2.combat.attacks import attack_check
from rulezero.games.exalted2.combat.counterattacks import Counterattack
from rulezero.games.exalted2.combat.damage import Charms
from rulezero.games.exalted2.combat.defense import LateDefense, dodge_ability
from rulezero.games.exalted2.combat.social import MentalDefense, Persuade, mental_check
from rulezero.games.exalted2.conditions import CHARM_USED, SHAPING
from rulezero.games.exalted2.contexts import About, AboutRoll
from rulezero.games.exalted2.dice.boosts import DEFENDING, ROLLING, can_pay, may_spend_willpower, may_stunt, offer
from rulezero.games.exalted2.dice.checks import FATIGUE_ROLL, Fatigue, FreeCheck, Misc, named_check
from rulezero.games.exalted2.magic.excellencies import AboutExcellency, dice_cap, excellency_cost, excellency_trait
from rulezero.games.exalted2.magic.motes import RESERVES
from rulezero.games.exalted2.magic.sorcery import Cast, shaped_spell, spell_check
from rulezero.games.exalted2.records import PLAIN, AttackOrder, Boost, Check, Defense
from rulezero.games.exalted2.screen.orders import charm_prices
from rulezero.games.exalted2.sheet.sheet import Character, Scene
from rulezero.games.exalted2.turns.acting import is_won, rehearse
from rulezero.games.exalted2.war.command import SPLIT_ROLL, Split
from rulezero.games.exalted2.war.orders import DISENGAGE_ROLL, Disengage
from rulezero.kit.fits import AT_THE_FRONT, left_out_unless

_MAY_NOT_ROLL = (FreeCheck, Misc, Cast, Persuade)
_FIXED_ROLLS: dict[type[Form], Check] = {Fatigue: FATIGUE_ROLL, Split: SPLIT_ROLL, Disengage: DISENGAGE_ROLL}


def _ordered_roll(me: Character, order: Order) -> Check | None:
    match order:
        case FreeCheck(roll) | Misc(roll):
            return named_check(me, roll, 1) if names_a_roll(me, roll) else None
        case Cast():
            spell = shaped_spell(me)
            if spell and spell.weapon:
                return attack_check(me.subject, AttackOrder(""), spell.weapon)
            return spell_check(spell, order) if spell and (spell.roll or spell.static) else None
    try:
        with me.rehearsal():
            return _FIXED_ROLLS.get(type(order)) or rehearse(order, me)
    except Refusal:
        if not isinstance(order, AttackOrder):
            raise
        # As with a weapon that has yet to be put in the off hand.
        return attack_check(me.subject, order, me.subject.arsenal().get(order.weapon) or About(me).weapon)


def _rolls(me: Character, whole: Form) -> list[Check]:
    """Each roll that the form could be for. There is none if that is not known."""
    weapon = About(me).weapon
    match whole:
        case Defense():
            dodge = Check(name="dodge", attribute="dexterity", ability=dodge_ability(me), reflexive=True)
            return [dodge, replace(dodge, name="parry", ability=weapon.ability, weapon=weapon)]
        case MentalDefense():
            return [mental_check(me.subject, MentalDefense(using)) for using in ("dodge", "parry")]
        case Counterattack():
            return [attack_check(me.subject, AttackOrder(""), weapon)]
        case Order() if roll := _ordered_roll(me, whole):
            return [replace(roll, boost=PLAIN)]
    return []


def _amounts(me: Character, roll: Check, second: bool, steps: tuple[int, ...]) -> dict[int, str]:
    """Each amount of the First or the Second Excellency that can be paid for, with its price."""
    amounts = {}
    cap = dice_cap(AboutRoll(me, roll)) if bans.DICE_CAP(me) else limits.DICE
    for amount in range(1, cap // (2 if second else 1) + 1):
        boosted = replace(roll, boost=Boost(second=amount) if second else Boost(first=amount))
        if not can_pay(me, boosted, steps):
            break
        bought = count(amount, "success", "successes") if second else count(amount, "die", "dice")
        amounts[amount] = f"{bought}, {count(max(0, excellency_cost(AboutExcellency(me, boosted))), 'mote')}"
    return amounts


def _excellency(me: Character, rolls: Sequence[Check], second: bool, steps: tuple[int, ...]) -> Fit:
    usable = [(roll, amounts) for roll in rolls if (amounts := _amounts(me, roll, second, steps))]
    if not usable:
        return LEFT_OUT
    traits = dict.fromkeys(title(excellency_trait(AboutRoll(me, roll))) for roll, _ in usable)
    label = f"{'Second' if second else 'First'} {' or '.join(traits)} Excellency"
    if len(usable) < len(rolls):
        label += f", for a {usable[0][0].name}"
    return Fit(label, max((amounts for _, amounts in usable), key=len), front=True)


@book.fits(Boost)
def what_can_be_added(me: Character, scene: Scene, whole: Form) -> Fits:
    """A question has already left out what cannot be used, so only an order's Charms are narrowed here."""
    is_order, defending = isinstance(whole, Order), isinstance(whole, Defense | MentalDefense)
    if is_order and is_won(scene):
        me.remove(CHARM_USED)  # So that choosing another leads to the refusal that says how to lift the limit.
    rolls, steps = _rolls(me, whole), DEFENDING if defending else ROLLING
    if not (rolls or isinstance(whole, _MAY_NOT_ROLL)):
        return _for_any_roll(me)
    traits = [trait for roll in rolls for trait in (roll.attribute, roll.ability)]
    fits = own_additions(me, RESERVES, traits, "+1 DV" if defending else "+1 success")
    with me.rehearsal():
        if isinstance(whole, Cast):
            me.remove(SHAPING)  # As it will be by the time that anything is paid for.
        charms = list(me.subject.charms)
        if is_order:
            takes_charms = rolls and not (isinstance(whole, Cast) and bans.CHARMS_IN_CASTING(me))
            charms = list(offer(me, tuple(rolls), steps)[0]["charms"]) if takes_charms else []
        fits["charms"] = Fit(choices=charm_prices(me, charms))
        fits["first"] = _excellency(me, rolls, False, steps)
        fits["second"] = _excellency(me, rolls, True, steps)
    takes_any = bool(rolls) or isinstance(whole, FreeCheck)
    stunts, willing = takes_any and may_stunt(me), takes_any and may_spend_willpower(me)
    return fits | left_out_unless(
        stunt=stunts, motivated=stunts and me.subject.motivation, modifier=takes_any, willpower=willing, virtue=willing
    )


def _for_any_roll(me: Character) -> Fits:
    """Where the roll is not known, as with a house rule's own."""
    known = {number for numbers in me.subject.excellencies.values() for number in numbers}
    charms = Fit(choices=charm_prices(me, [name for name, each in me.subject.charms.items() if not each.stands_alone]))
    fits = own_additions(me, RESERVES, None, "+1 success") | {
        "charms": charms,
        "first": AT_THE_FRONT,
        "second": AT_THE_FRONT,
    }
    return fits | left_out_unless(
        stunt=may_stunt(me), motivated=me.subject.motivation, first=1 in known, second=2 in known
    )


@book.fits(LateDefense, Charms)
def late_charms(me: Character, scene: Scene, whole: Form) -> Fits:
    motes = excellency_cost(AboutExcellency(me, Check(name="", attribute="dexterity"), third=True))
    third = Fit(f"Third Excellency ({count(max(0, motes), 'mote')})", front=True)
    return {"charms": Fit("Charms", charm_prices(me, me.subject.charms)), "third": third}
