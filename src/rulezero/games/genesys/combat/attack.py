"""The attack as a command: what makes it legal, and the maneuvers that it needs first."""

from typing import Annotated

from msgspec.structs import replace

from rulezero.engine.rules.forms import Arg, Form, Order
from rulezero.engine.rules.game import Outcome
from rulezero.engine.rules.scope import character
from rulezero.engine.state.sums import Term
from rulezero.errors import Reason
from rulezero.games.genesys.book import Band, book
from rulezero.games.genesys.combat.combat_check import at_the_hardest, strike
from rulezero.games.genesys.combat.movement import close_in, steps_to
from rulezero.games.genesys.combat.ranges import at, band_between, beyond, engage, engaged_enemies
from rulezero.games.genesys.contexts import AboutWeapon
from rulezero.games.genesys.gear.equipment import (
    is_empty,
    load,
    names_in_hand,
    rated,
    take_in_hand,
    unusable,
    usual_weapon,
    weapon_named,
    weapon_range,
    weapons_of,
)
from rulezero.games.genesys.gear.items import Weapon
from rulezero.games.genesys.health.thresholds import dead
from rulezero.games.genesys.records import PLAIN, Attack, Boost
from rulezero.games.genesys.sheet.sheet import Actor, Character
from rulezero.games.genesys.turns.turn import cannot_prepare, maneuver
from rulezero.remedies import ByCommand


class AttackOrder(Order, frozen=True):
    target: Annotated[str, character("whom to attack")]
    weapon: Annotated[str, Arg("the weapon, if not the one in hand", True, weapons_of, "weapon")] = ""
    second: Annotated[str, Arg("a second one-handed weapon", options=weapons_of, noun="weapon")] = ""
    auto_fire: Annotated[bool, Arg("use Auto-fire, for one more Difficulty die")] = False
    also: Annotated[tuple[str, ...], character("others whom Auto-fire may hit", positional=False)] = ()
    strain: Annotated[bool, Arg("deal strain damage, unarmed or with a Stun Setting")] = False
    boost: Boost = PLAIN


class Plainly(Form, frozen=True):
    """Marks the lab's plain attack, which spends no symbols. One made `anywhere` is as if at short range or engaged."""

    anywhere: bool = True


def weapons_for(me: Actor, order: AttackOrder) -> list[Weapon]:
    names = (order.weapon or usual_weapon(me), order.second)
    return [weapon_named(me, name) for name in names if name]


def _is_plain(order: AttackOrder) -> bool:
    return any(isinstance(each, Plainly) for each in order.extras)


def _is_anywhere(order: AttackOrder) -> bool:
    return Plainly(anywhere=True) in order.extras


@book.step
def _chores(me: Character, weapons: tuple[Weapon, ...]) -> tuple[tuple[str, Weapon], ...]:
    """The maneuvers that weapons need before they can be used."""
    drawn = [("ready", each) for each in weapons if not each.unarmed and each.name not in names_in_hand(me)]
    return (*drawn, *(("reload", each) for each in weapons if is_empty(me, each)))


@book.step
def _unfit(me: Character, order: AttackOrder, weapons: tuple[Weapon, ...]) -> str | None:
    first = weapons[0]
    if reason := next(filter(None, (unusable(me, name) for name in (order.weapon, order.second) if name)), None):
        return reason
    if weapons[1:] and (any(each.hands > 1 for each in weapons) or (first == weapons[1] and not first.unarmed)):
        return "Attacking with two weapons takes two different ones, both one-handed."
    if (order.auto_fire or order.also) and not rated(me, first, "auto_fire"):
        return f"The {first.name} has no Auto-fire, and attacks one target."
    if order.strain and not (first.unarmed or rated(me, first, "stun_setting") or rated(me, first, "stun_damage")):
        return f"Only an unarmed attack, or a weapon with a Stun Setting, can choose strain. The {first.name} cannot."
    return None


def _closes_in(me: Actor, order: AttackOrder, weapons: list[Weapon]) -> bool:
    touches = any(weapon_range(AboutWeapon(me, each)) == "engaged" for each in weapons)
    return touches and not _is_anywhere(order)


def out_of_range(me: Actor, target: Actor, weapon: Weapon, closing: bool = False) -> str | None:
    """Why a weapon cannot be used on a target from here, or after `closing` in from short range."""
    reach, band = weapon_range(AboutWeapon(me, weapon)), band_between(me, target)
    if beyond(band, "short" if closing else reach):
        told = "has to be engaged" if reach == "engaged" else f"reaches {reach} range"
        return Reason(
            f"{target} is {at(band)}, and {me}'s {weapon.name} {told}.",
            ByCommand("To get closer", "move", str(target), by=str(me)),
            public=True,
        )
    if weapon.skill == "gunnery" and engaged_enemies(me):
        return Reason(
            f"{me} is engaged with an enemy, and so cannot use Gunnery.", ByCommand("To disengage", "move", by=str(me))
        )
    return None


@book.action()
def attack(me: Actor, order: AttackOrder) -> Outcome:
    """Make a combat check. Readying the weapon and closing in from short range are done first, as maneuvers."""
    weapons = weapons_for(me, order)
    for chore, weapon in _chores(me, tuple(weapons)):
        if not maneuver(me):
            return Outcome(False)
        if chore == "reload":
            load(me, weapon)
        else:
            take_in_hand(me, weapon.name, next((each.name for each in weapons if each != weapon), ""))
    if _closes_in(me, order, weapons) and not close_in(me, me.scene[order.target]):
        return Outcome(False)
    if _is_anywhere(order) and weapon_range(AboutWeapon(me, weapons[0])) == "engaged":
        engage(me, me.scene[order.target])  # For no maneuver, but rules can read it.
    return carry_out(me, replace(order, weapon=weapons[0].name))


@book.forbids(attack)
def cannot_attack(me: Actor, order: AttackOrder) -> str | None:
    weapons, targets = weapons_for(me, order), [me.scene[id] for id in (order.target, *order.also)]
    if me in targets:
        return f"{me} cannot be their own target. Name someone else."
    if reason := _unfit(me, order, tuple(weapons)):
        return reason
    closing = _closes_in(me, order, weapons)
    for target in () if _is_anywhere(order) else targets:
        if dead(target):
            return Reason(f"{target} is dead. Name another target.", public=True)
        if reason := next(filter(None, (out_of_range(me, target, each, closing) for each in weapons)), None):
            return reason
    return cannot_prepare(me, maneuvers_for(me, order))


def maneuvers_for(me: Actor, order: AttackOrder) -> list[str]:
    """The maneuvers that an attack needs first."""
    weapons = weapons_for(me, order)
    needs = [f"{chore} the {weapon.name}" for chore, weapon in _chores(me, tuple(weapons))]
    return needs + (steps_to(me, me.scene[order.target]) if _closes_in(me, order, weapons) else [])


def _plain_range(weapon: Weapon) -> Band:
    return "engaged" if weapon.melee else "short"


@book.procedure
def carry_out(me: Actor, order: AttackOrder, terms: tuple[Term, ...] = ()) -> Outcome:
    """The checks of an attack whose maneuvers have been taken: by the book, just one."""
    weapons, target, anywhere = weapons_for(me, order), me.scene[order.target], _is_anywhere(order)
    attack = Attack(
        weapon=weapons[0],
        target=target.subject,
        range=_plain_range(weapons[0]) if anywhere else band_between(me, target),
        second=weapons[1] if weapons[1:] else None,
        auto_fire=order.auto_fire or bool(order.also),
        others=tuple(each for each in order.also if each != target.id),
        strain=order.strain,
        plain=_is_plain(order),
        anywhere=anywhere,
    )
    return strike(me, at_the_hardest(me, attack) if attack.others else attack, order.boost, terms)


def plain_attack(me: Actor, target: Actor) -> Outcome:
    return carry_out(me, AttackOrder(target.id, extras=(Plainly(),)))
