"""What the GM can do by hand, on nobody's tick: damage, healing, motes, places, and time."""

from typing import Annotated, Literal

from rulezero import limits
from rulezero.engine.costs import spend
from rulezero.engine.events import Wounded
from rulezero.engine.forms import Arg, Order, character
from rulezero.errors import InputError, Refusal
from rulezero.games.exalted.reading import damage_code
from rulezero.games.exalted.wounds import DamageType
from rulezero.games.exalted2.book import book
from rulezero.games.exalted2.conditions import DISTANCE, IN_PERSON, LINGERING, SHOT
from rulezero.games.exalted2.damage import soaked
from rulezero.games.exalted2.health import Means, mend, wound
from rulezero.games.exalted2.motes import WILLPOWER, regain_motes, regain_willpower, spend_motes
from rulezero.games.exalted2.movement import relocate
from rulezero.games.exalted2.rolls import throw
from rulezero.games.exalted2.sheet import Actor, Character, Scene
from rulezero.games.exalted2.soak import HARDNESSES, SOAKS
from rulezero.games.exalted2.ticks import (
    in_ticks,
    is_due,
    run_clock,
    set_wait,
    turn_order,
)
from rulezero.games.exalted2.units import shielded
from rulezero.games.exalted2.war import bleed, mend_unit
from rulezero.names import count, listing

Typed = Annotated[Literal["", "bashing", "lethal", "aggravated"], Arg("the type, in full", True, noun="type of damage")]
Who = Annotated[str, character("whom")]
InPerson = Annotated[bool, Arg("it is for a commander, and not for their unit")]


class Damage(Order, frozen=True):
    who: Who
    amount: Annotated[str, Arg("levels and their type, like 3L, 2B or 1A", positional=True, word=True)]
    of: Typed = ""
    raw: Annotated[bool, Arg("it is raw damage, to be soaked and rolled")] = False
    in_person: InPerson = False


class Heal(Order, frozen=True):
    who: Who
    amount: Annotated[str, Arg('levels, like 3, 2L or "all"; the lightest go first', positional=True, word=True)]
    of: Typed = ""
    magic: Annotated[bool, Arg("it is done by magic, which heals what treatment cannot")] = False
    in_person: InPerson = False


class Points(Order, frozen=True):
    who: Who
    amount: Annotated[int, Arg("how many", positional=True, low=1)]
    of: Annotated[Literal["motes", "willpower"], Arg("of what", positional=True, noun="resource")] = "motes"


class Spend(Points, frozen=True):
    pass


class Regain(Points, frozen=True):
    pass


class Restock(Order, frozen=True):
    who: Who


class Place(Order, frozen=True):
    who: Who
    yards: Annotated[int, Arg("the place on the line", positional=True, low=-limits.VALUE)]


class Distance(Order, frozen=True):
    who: Who
    other: Annotated[str, character("from whom")]
    yards: Annotated[int, Arg("how far apart they are", positional=True)]


class Delay(Order, frozen=True):
    who: Who
    ticks: Annotated[int, Arg("the ticks from now", positional=True, high=limits.LIST_LENGTH)]


class Next(Order, frozen=True):
    ticks: Annotated[int | None, Arg("the most ticks to go on by", positional=True, low=1, high=limits.LIST_LENGTH)] = (
        None
    )


def _levels(text: str) -> tuple[int, DamageType]:
    code = damage_code(text)
    if code is None or code[0] < 1 or code[2]:
        raise InputError(f'damage is a number and a type, like 3L, 2B or 1A; not "{text}".')
    return code[0], code[1]


@book.step
def _through_soak(me: Character, amount: int, damage_type: DamageType) -> int:
    hardness, soak = HARDNESSES[damage_type](me), SOAKS[damage_type](me)
    me.say(f"Raw damage {amount} {damage_type} against {f'hardness {hardness} and ' * bool(hardness)}soak {soak}.")
    return throw(me, "damage", soaked(amount, hardness, soak, minimum=1), damage=True)["successes"]


@book.procedure
def hurt(me: Actor, amount: int, damage_type: DamageType, raw: bool = False, in_person: bool = False) -> int:
    """Damage from no attack, felt at once. A commander's unit takes it unless `in_person`. Replies with the levels."""
    if apart := in_person and shielded(me):
        me.add(IN_PERSON(label="hurt"))
    amount = _through_soak(me, amount, damage_type) if raw else amount
    if shielded(me):
        return bleed(me, amount, damage_type)
    if levels := wound(me, amount, damage_type, True):
        me.scene.announce(Wounded(me.id, levels, damage_type))
    if apart:
        me.remove(IN_PERSON, label="hurt")
    return levels


@book.action(gm=True)
def damage(scene: Scene, order: Damage) -> None:
    """Deal damage, which is felt at once."""
    hurt(scene[order.who], *_levels(order.amount + order.of[:1]), order.raw, order.in_person)


@book.action(gm=True)
def heal(scene: Scene, order: Heal) -> None:
    """Heal levels of damage."""
    who, amount = scene[order.who], order.amount.lower() + order.of[:1]
    means: Means = "magic" if order.magic else "treatment"
    untyped = amount == "all" or (amount.isascii() and amount.isdecimal())
    levels, damage_type = (limits.VALUE if amount == "all" else int(amount), None) if untyped else _levels(amount)
    if not order.in_person and (healed := mend_unit(who, levels)):
        return scene.say(f"{who}'s unit heals {count(healed, 'level')}.")
    healed = mend(who, levels, damage_type, means)
    if not healed and not order.magic and any("magic" in each.source for each in who.all(LINGERING)):
        raise Refusal(f'{who} has no such damage that treatment can heal. If it is done by magic, add "magic".')
    if not healed:
        raise Refusal(f"{who} has no such damage to heal.")
    return scene.say(f"{who} heals {count(healed, 'level')}.")


@book.step
def _spend(me: Character, order: Spend) -> None:
    if order.of == "motes":
        spend_motes(me, order.amount)
    else:
        spend(me, WILLPOWER, order.amount)
    me.say(f"{me} spends {count(order.amount, 'mote') if order.of == 'motes' else f'{order.amount} Willpower'}.")


@book.action(gm=True)
def spend_(scene: Scene, order: Spend) -> None:
    """Spend motes or Willpower on something that the GM resolves."""
    _spend(scene[order.who], order)


@book.step
def _regain(me: Character, order: Regain) -> None:
    before = me.status
    (regain_motes if order.of == "motes" else regain_willpower)(me, order.amount, "the GM")
    if me.status == before:
        raise Refusal(f"{me} has no {order.of} to regain. Committed motes return only once they are released.")


@book.action(gm=True)
def regain(scene: Scene, order: Regain) -> None:
    """Give back motes or Willpower."""
    _regain(scene[order.who], order)


@book.action(gm=True)
def place(scene: Scene, order: Place) -> None:
    """Put a character somewhere on the line."""
    relocate(scene[order.who], order.yards)
    scene.say(f"{scene[order.who]} is at {order.yards}.")


@book.action(gm=True)
def distance(scene: Scene, order: Distance) -> None:
    """State the distance between two characters, until one of them moves."""
    if order.who == order.other:
        raise Refusal("Name two different characters.")
    first, second = sorted((order.who, order.other))
    scene.put(DISTANCE(source=first, label=second, value=order.yards))
    scene.say(f"{scene[first]} and {scene[second]} are {count(order.yards, 'yard')} apart.")


@book.action(gm=True)
def delay(scene: Scene, order: Delay) -> None:
    """Set when a character next acts."""
    who = scene[order.who]
    if turn_order(who) is None:
        raise Refusal(f"{who} is out of the tick order.")
    set_wait(who, order.ticks)
    scene.say(f"{who} acts {in_ticks(order.ticks)}.", public=True)


@book.action(gm=True)
def next_(scene: Scene, order: Next) -> None:
    """End the tick, and go on to whoever acts next. The clock waits for this only while someone could abort."""
    if due := scene.those(is_due):
        scene.refuse(f"{listing(map(str, due))} must act on this tick first. `actions` lists what they can do.")
    for each in due:
        set_wait(each, 1)
    run_clock(scene, order.ticks or (None if scene.first(turn_order) else 1))


@book.action(gm=True)
def restock(scene: Scene, order: Restock) -> None:
    """Give back all of a character's arrows and thrown weapons."""
    who = scene[order.who]
    if not who.has(SHOT):
        raise Refusal(f"{who} has shot and thrown nothing that is counted.")
    who.remove(SHOT)
    scene.say(f"{who} has all their arrows and thrown weapons again.")
