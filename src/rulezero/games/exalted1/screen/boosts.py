"""What a character can add to a roll or a defense, with its price."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from rulezero import limits
from rulezero.authoring import LEFT_OUT, Fit, Fits, Form, Order, count
from rulezero.engine.rules.forms import forms_in
from rulezero.games.exalted.screen import names_a_roll, own_additions
from rulezero.games.exalted1 import bans
from rulezero.games.exalted1.book import book
from rulezero.games.exalted1.combat.defense import guard_roll
from rulezero.games.exalted1.contexts import About, AboutRoll, AboutWeapon
from rulezero.games.exalted1.dice.boosts import channel_virtue, dice_cap, lacks_time, may_stunt, pay, usable
from rulezero.games.exalted1.dice.checks import FATIGUE_ROLL, Fatigue, FreeCheck, Misc, Task, named_check
from rulezero.games.exalted1.dice.pools import any_attack, attack_pool
from rulezero.games.exalted1.magic.motes import RESERVES
from rulezero.games.exalted1.records import PLAIN, AttackOrder, Boost, Check, Defense
from rulezero.games.exalted1.screen.orders import charm_prices
from rulezero.games.exalted1.sheet.sheet import Character, Charm, Scene
from rulezero.games.exalted1.turns.acting import planned_roll
from rulezero.kit.fits import AT_THE_FRONT, left_out_unless


def _rolls(me: Character, scene: Scene, whole: Form) -> list[Check]:
    """Each roll that the form could be for. There is none if that is not known."""
    about = About(me)
    match whole:
        case Defense():
            return [guard_roll(about, kind, about.in_hand) for kind in ("dodge", "parry")]
        case AttackOrder():
            weapon = me.subject.arsenal().get(whole.weapon, about.in_hand)
            if whole.thrown and not weapon.ranged:
                weapon = replace(weapon, ability="thrown", ranged=True)
            return [
                replace(any_attack(AboutWeapon(me, weapon)), attribute="dexterity", pool=attack_pool, weapon=weapon)
            ]
        case FreeCheck(roll) | Misc(roll):
            is_free = isinstance(whole, FreeCheck)
            return [named_check(scene[me.id], roll, Task(), is_free)] if names_a_roll(me, roll) else []
        case Fatigue():
            return [FATIGUE_ROLL]
        case Order() if planned := planned_roll(whole, scene[me.id]):
            return [replace(planned, boost=PLAIN)]
    return []


def _charms_for(me: Character, roll: Check) -> list[str]:
    names = usable(me, "roll", (roll.ability,))
    return [name for name in names if not lacks_time(me, me.subject.charms[name], roll)]


def _dice_to_buy(me: Character, rolls: Sequence[Check], charms: Sequence[Charm]) -> Fit:
    """Each amount that can be paid for. Its price is given if the Charms do not differ in it."""
    most = 0
    for charm in charms:
        for roll in rolls:
            cap = dice_cap(AboutRoll(me, roll)) if bans.DICE_CAP(me) else limits.DICE
            while most < cap:
                boosted = replace(roll, boost=Boost(charms=(charm.name,), dice=most + 1))
                if me.objection(partial(pay, me, boosted, trial=True)):
                    break
                most += 1

    def words(dice: int) -> str:
        prices = {each.motes + dice * each.motes_per_die for each in charms}
        return ", ".join([count(dice, "die", "dice"), *(count(each, "mote") for each in prices if len(prices) == 1)])

    return Fit(choices={dice: words(dice) for dice in range(1, most + 1)}, front=True)


@book.fits(Boost)
def what_can_be_added(me: Character, scene: Scene, whole: Form) -> Fits:
    """A question has already left out what cannot be used. In an order, dice are offered once their Charm is chosen."""
    rolls = _rolls(me, scene, whole)
    is_known = bool(rolls) or isinstance(whole, FreeCheck | Misc)
    fits = own_additions(me, RESERVES, [each.ability for each in rolls] if is_known else None, "+1 success")
    if is_known and isinstance(whole, Order):
        charms = [name for roll in rolls for name in _charms_for(me, roll)]
        chosen = next(each for each in forms_in(whole) if isinstance(each, Boost)).declared
    else:
        charms = list(me.subject.charms)
        chosen = tuple(usable(me, "defense", tuple(each.ability for each in rolls)))
    by_the_die = [each for name, each in me.subject.charms.items() if name in chosen and each.motes_per_die]
    fits["charms"] = Fit(choices=charm_prices(me, charms))
    fits["dice"] = _dice_to_buy(me, rolls, by_the_die) if is_known else AT_THE_FRONT
    if not any(each.motes_per_die for each in me.subject.charms.values()):
        fits["dice"] = LEFT_OUT
    virtues = fits["virtue"].choices or {}
    if all(me.objection(partial(channel_virtue, me, each)) for each in virtues):
        fits["virtue"] = LEFT_OUT
    takes_any = bool(rolls) or not isinstance(whole, Misc)
    stunts = takes_any and may_stunt(me)
    return fits | left_out_unless(stunt=stunts, modifier=takes_any, willpower=takes_any, virtue=takes_any)
