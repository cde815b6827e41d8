"""What the GM can do by hand, on nobody's turn: damage, healing, motes, places, and the order."""

from typing import Annotated, Literal

from rulezero import limits
from rulezero.engine.costs import spend
from rulezero.engine.events import Wounded
from rulezero.engine.forms import Arg, Order, character
from rulezero.errors import InputError, Refusal
from rulezero.games.exalted.reading import damage_code
from rulezero.games.exalted.wounds import DamageType
from rulezero.games.exalted1.book import book
from rulezero.games.exalted1.conditions import DISTANCE, FIGHTING, INITIATIVE
from rulezero.games.exalted1.damage import SOAKS
from rulezero.games.exalted1.health import mend, wound
from rulezero.games.exalted1.initiative import begin_turn, end_turn, next_round, phase
from rulezero.games.exalted1.motes import WILLPOWER, regain_motes, regain_willpower, spend_motes
from rulezero.games.exalted1.movement import relocate
from rulezero.games.exalted1.rolls import throw
from rulezero.games.exalted1.sheet import Actor, Character, Scene
from rulezero.names import count

Typed = Annotated[Literal["", "bashing", "lethal", "aggravated"], Arg("the type, in full", True, noun="type of damage")]
Who = Annotated[str, character("whom")]


class Damage(Order, frozen=True):
    who: Who
    amount: Annotated[str, Arg("levels and their type, like 3L, 2B or 1A", positional=True, word=True)]
    of: Typed = ""
    raw: Annotated[bool, Arg("it is raw damage, to be soaked")] = False


class Heal(Order, frozen=True):
    who: Who
    amount: Annotated[str, Arg('levels, like 3, 2L or "all"; the lightest go first', positional=True, word=True)]
    of: Typed = ""


class Points(Order, frozen=True):
    who: Who
    amount: Annotated[int, Arg("how many", positional=True, low=1)]
    of: Annotated[Literal["motes", "willpower"], Arg("of what", positional=True, noun="resource")] = "motes"


class Spend(Points, frozen=True):
    pass


class Regain(Points, frozen=True):
    pass


class Place(Order, frozen=True):
    who: Who
    yards: Annotated[int, Arg("the place on the line", positional=True, low=-limits.VALUE)]


class Distance(Order, frozen=True):
    who: Who
    other: Annotated[str, character("from whom")]
    yards: Annotated[int, Arg("how far apart they are", positional=True)]


class Initiative(Order, frozen=True):
    who: Who
    count: Annotated[int, Arg("the count", positional=True, low=-limits.LIST_LENGTH, high=limits.LIST_LENGTH)]


class Next(Order, frozen=True):
    pass


def _levels(text: str) -> tuple[int, DamageType]:
    code = damage_code(text)
    if code is None or code[0] < 1 or code[2]:
        raise InputError(f'damage is a number and a type, like 3L, 2B or 1A; not "{text}".')
    return code[0], code[1]


@book.step
def soak_hazard(me: Character, raw: int, damage_type: DamageType) -> int:
    """Reply with the levels that raw damage from no attacker comes to. At least one die is rolled."""
    soak = int(SOAKS[damage_type](me))
    me.say(f"Raw damage {raw} {damage_type} against soak {soak}.")
    levels, dice = divmod(max(1, raw - soak), 3) if me.subject.extra else (0, max(1, raw - soak))
    return levels + (throw(me, "damage", dice, damage=True)["successes"] if dice else 0)


@book.procedure
def hurt(me: Actor, levels: int, damage_type: DamageType) -> int:
    """Damage that comes from no attack. Replies with the levels taken."""
    if taken := wound(me, levels, damage_type):
        me.scene.announce(Wounded(me.id, taken, damage_type))
    return taken


@book.action(gm=True)
def damage(scene: Scene, order: Damage) -> None:
    """Deal levels of damage, or raw damage."""
    who, (amount, damage_type) = scene[order.who], _levels(order.amount + order.of[:1])
    hurt(who, soak_hazard(who, amount, damage_type) if order.raw else amount, damage_type)


@book.action(gm=True)
def heal(scene: Scene, order: Heal) -> None:
    """Heal levels of damage."""
    who, amount = scene[order.who], order.amount.lower()
    if amount == "all":
        healed = mend(who, limits.VALUE, order.of or None)
    elif amount.isascii() and amount.isdecimal():
        healed = mend(who, int(amount), order.of or None)
    else:
        healed = mend(who, *_levels(amount))
    if not healed:
        raise Refusal(f"{who} has no such damage to heal.")
    scene.say(f"{who} heals {count(healed, 'level')}.")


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
    """Give back motes, or Willpower, as for acting out one's Nature."""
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


def _in_a_fight(scene: Scene) -> None:
    if not scene.has(FIGHTING):
        raise Refusal("No fight is running. `fight` begins a new fight.")


@book.action(gm=True)
def initiative(scene: Scene, order: Initiative) -> None:
    """Set a character's count."""
    _in_a_fight(scene)
    scene[order.who].put(INITIATIVE(value=order.count))
    scene.say(f"{scene[order.who]} has initiative {order.count}.")


@book.action(gm=True)
def next_(scene: Scene, order: Next) -> None:
    """Go on to the next turn. Anyone who has yet to act lets this one pass."""
    _in_a_fight(scene)
    for each in scene:
        if phase(each) not in ("out", "done"):
            begin_turn(each)
            end_turn(each)
    next_round(scene)
