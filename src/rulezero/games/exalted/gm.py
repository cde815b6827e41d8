"""The GM's commands that are the same in both editions: motes, Willpower, places and distances."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from rulezero import limits
from rulezero.engine.rules.costs import spend
from rulezero.engine.rules.forms import Arg, Order
from rulezero.engine.rules.handles import Actor, Character, Scene
from rulezero.engine.rules.rulebook import Rulebook
from rulezero.engine.rules.scope import character
from rulezero.engine.state.status import Condition
from rulezero.errors import InputError, Refusal
from rulezero.games.exalted.gear.keys import damage_code
from rulezero.games.exalted.magic.motes import Reserves
from rulezero.games.exalted.wounds import DamageType
from rulezero.names import count

_TYPES = 'Damage here is bashing, lethal or aggravated. For wounds use "3L", and for strain or stun "3B".'
Typed = Annotated[
    Literal["", "bashing", "lethal", "aggravated"], Arg("the type, in full", True, noun="type of damage", advice=_TYPES)
]
Who = Annotated[str, character("whom")]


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


def levels_dealt(text: str) -> tuple[int, DamageType]:
    code = damage_code(text)
    if code is None or code[0] < 1 or code[2]:
        raise InputError(f'damage is a number and a type, like 3L, 2B or 1A; not "{text}".')
    return code[0], code[1]


def levels_healed(amount: str, of: Typed) -> tuple[int, DamageType | None]:
    """From "3", "2L" or "all", and any type in full. With no type, the lightest go first."""
    if amount.lower() == "all":
        return limits.VALUE, of or None
    return (int(amount), of or None) if amount.isascii() and amount.isdecimal() else levels_dealt(amount + of[:1])


def declare_gm_commands(
    book: Rulebook,
    reserves: Reserves,
    spend_motes: Callable[[Character[Any], int], object],
    relocate: Callable[[Actor[Any], int], None],
    stated_distance: Condition,
) -> None:
    @book.step
    def pay(me: Character[Any], order: Spend) -> None:
        if order.of == "motes":
            spend_motes(me, order.amount)
        else:
            spend(me, reserves.willpower, order.amount)
        me.say(f"{me} spends {count(order.amount, 'mote') if order.of == 'motes' else f'{order.amount} Willpower'}.")

    @book.action(gm=True)
    def spend_(scene: Scene[Any], order: Spend) -> None:
        """Spend motes or Willpower on something that the GM resolves."""
        pay(scene[order.who], order)

    @book.step
    def repay(me: Character[Any], order: Regain) -> None:
        before = me.status
        (reserves.regain_motes if order.of == "motes" else reserves.regain_willpower)(me, order.amount, "the GM")
        if me.status == before:
            raise Refusal(f"{me} has no {order.of} to regain. Committed motes return only once they are released.")

    @book.action(gm=True)
    def regain(scene: Scene[Any], order: Regain) -> None:
        """Give back motes or Willpower."""
        repay(scene[order.who], order)

    @book.action(gm=True)
    def place(scene: Scene[Any], order: Place) -> None:
        """Put a character somewhere on the line."""
        relocate(scene[order.who], order.yards)
        scene.say(f"{scene[order.who]} is at {order.yards}.")

    @book.action(gm=True)
    def distance(scene: Scene[Any], order: Distance) -> None:
        """State the distance between two characters, until one of them moves."""
        if order.who == order.other:
            raise Refusal("Name two different characters.")
        first, second = sorted((order.who, order.other))
        scene.put(stated_distance(source=first, label=second, value=order.yards))
        scene.say(f"{scene[first]} and {scene[second]} are {count(order.yards, 'yard')} apart.")
