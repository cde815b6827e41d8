"""Distance along one line, and moving on it."""

from typing import Annotated

from rulezero import limits
from rulezero.engine.rules.forms import Arg, Form, Order
from rulezero.engine.rules.scope import character
from rulezero.engine.state.sums import Sum, total
from rulezero.errors import Reason, Refusal
from rulezero.games.exalted1.book import FREE, FULL_RUN, MOVES, book
from rulezero.games.exalted1.conditions import AT_EASE, DISTANCE, MOVED, PRONE
from rulezero.games.exalted1.contexts import About
from rulezero.games.exalted1.dice.pools import rating
from rulezero.games.exalted1.health.track import wound_penalty
from rulezero.games.exalted1.records import USUAL, Pacing
from rulezero.games.exalted1.sheet.sheet import Actor, Character
from rulezero.names import count
from rulezero.remedies import ByTyping

ARMS_LENGTH = 1


def _lameness(about: About) -> int:
    """The column of the movement table: -0, -1, -2, or worse."""
    return min(3, wound_penalty(about))


@book.point
def run_yards(about: About) -> Sum:
    """A turn's run."""
    return Sum(rating(about, "dexterity")).plus("running", 12).plus("wounds", -4 * _lameness(about))


@book.point
def sprint_yards(about: About) -> Sum:
    """How far a character goes by spending an action on it. Ruling: never less than a run."""
    dexterity = about.subject.traits.dexterity
    whole = total(f"(3 x Dexterity {dexterity})", 3 * dexterity).plus("sprinting", 20)
    hurt = whole.plus("wounds", whole * (10 - 3 * _lameness(about)) // 10 - whole)
    return hurt.at_least(run_yards(about), "a run")


@book.point
def move_yards(about: About) -> Sum:
    """How far a character can go in a turn and still act."""
    return total("a run", run_yards(about)) if FULL_RUN(about) else total("half a run", run_yards(about) // 2)


@book.step
def yards_left(me: Character, sprinting: bool = False) -> int:
    if me.status.has(AT_EASE):
        return 2 * limits.VALUE
    most = 0 if me.status.has(PRONE) else sprint_yards(me) if sprinting else move_yards(me)
    return max(0, most - me.status.value(MOVED))


@book.step
def position(me: Character) -> int:
    return me.status.position


@book.procedure
def distance(me: Actor, other: Actor) -> int:
    """In yards: as the GM has stated it, or else along the line."""
    pair = tuple(sorted((me.id, other.id)))
    stated = [each.value for each in me.scene.all(DISTANCE) if (each.source, each.label) == pair]
    return stated[0] if stated else abs(position(me) - position(other))


@book.step
def _set_position(me: Character, place: int) -> None:
    me.update(position=max(-limits.VALUE, min(limits.VALUE, place)))


@book.procedure
def relocate(me: Actor, place: int) -> None:
    """Any distance that the GM stated for this character lapses."""
    _set_position(me, place)
    for stated in me.scene.all(DISTANCE):
        if me.id in (stated.source, stated.label):
            me.scene.remove(DISTANCE, stated.source, stated.label)


@book.procedure
def travel(me: Actor, place: int, yards: int) -> bool:
    """Cover so many yards by one's own power, ending at `place`. Replies with whether the move was made."""
    relocate(me, place)
    me.put(MOVED(value=yards + sum(each.value for each in me.all(MOVED))))
    me.say(f"{me} moves {count(yards, 'yard')}, to {place}.", f"{me} moves.")
    return True


@book.procedure
def approach(me: Actor, other: Actor, most: int) -> bool:
    """Go up to someone, or `most` yards of the way."""
    gap, here, there = distance(me, other), position(me), position(other)
    yards = min(most, gap - ARMS_LENGTH)
    return travel(me, there + (gap - yards) * (1 if here > there else -1), yards)


class Heading(Form, frozen=True):
    toward: Annotated[str, character("whom to go up to")] = ""
    away: Annotated[str, character("whom to go away from", positional=False)] = ""
    to: Annotated[int | None, Arg("a place on the line", low=-limits.VALUE)] = None
    yards: Annotated[int, Arg("the most yards to go", low=1)] = 0


class Move(Order, frozen=True):
    heading: Heading = Heading()

    typed_like = "move NAME, move away NAME, or move to PLACE"


class Sprint(Order, frozen=True):
    heading: Heading = Heading()
    pacing: Pacing = USUAL


@book.procedure
def _go(me: Actor, heading: Heading, sprinting: bool) -> bool:
    left = yards_left(me, sprinting) or heading.yards or int(move_yards(me))  # With none left, the GM has allowed it.
    most, here = min(left, heading.yards or left), position(me)
    if heading.toward:
        return approach(me, me.scene[heading.toward], most)
    if heading.to is None:
        most = min(most, heading.yards or int((sprint_yards if sprinting else move_yards)(me)))
        step = most if here > position(me.scene[heading.away]) else -most
    else:
        step = max(-most, min(most, heading.to - here))
    return travel(me, here + step, abs(step))


@book.action(FREE, MOVES)
def move(me: Actor, order: Move) -> bool:
    """Move, as far as leaves the turn's action free."""
    return _go(me, order.heading, False)


@book.action(MOVES)
def sprint(me: Actor, order: Sprint) -> bool:
    """Spend an action on moving further."""
    return _go(me, order.heading, True)


@book.forbids(move, sprint)
def _going_nowhere(me: Actor, order: Move | Sprint) -> str | None:
    heading = order.heading
    if bool(heading.toward) + bool(heading.away) + (heading.to is not None) != 1 or me.id in (
        heading.toward,
        heading.away,
    ):
        raise Refusal(
            Reason(
                "Say where to, in one way: toward someone, away from someone, or to a place.",
                ByTyping("Like", "NAME, away NAME, or to PLACE"),
            )
        )
    if heading.to == position(me) or (heading.toward and distance(me, me.scene[heading.toward]) <= ARMS_LENGTH):
        raise Refusal(f"{me} is already there.")
    if yards_left(me, isinstance(order, Sprint)):
        return None
    return f"{me} is prone, and must rise first." if me.has(PRONE) else f"{me} has no more movement this turn."
