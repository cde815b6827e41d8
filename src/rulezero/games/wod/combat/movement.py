"""Speed, and places along the line."""

from rulezero.engine.rules.forms import Order
from rulezero.engine.state.sums import Sum, total
from rulezero.errors import Reason, Refusal
from rulezero.games.wod.book import book
from rulezero.games.wod.conditions import AIMING, BOUND, MOVED, PRONE
from rulezero.games.wod.contexts import About
from rulezero.games.wod.gear.stats import armor_speed_penalty
from rulezero.games.wod.health.track import wound_penalty
from rulezero.games.wod.sheet.sheet import Actor, Character
from rulezero.kit.actions import REFLEXIVE
from rulezero.kit.line import SAY_WHERE, Heading, LineInYards, forget_distances, state_distance, stated_distance
from rulezero.names import count
from rulezero.remedies import ByCommand, ByField


class Move(Order, frozen=True):
    heading: Heading = Heading()


class Run(Order, frozen=True):
    heading: Heading = Heading()


_LINE = LineInYards(book, About)
place, distance = _LINE.place, _LINE.distance


@book.point
def species_factor(about: About) -> int:
    """The part of Speed that comes from being of one species."""
    return 5


@book.point
def speed(about: About) -> Sum:
    """The yards of a move, unhurt and as equipped."""
    traits = about.subject.traits
    base = total("Strength", traits.strength).plus("Dexterity", traits.dexterity).plus("species", species_factor(about))
    return base.plus(about.armor.name or "armor", -armor_speed_penalty(about)).at_least(0, firm=True)


@book.point
def current_speed(about: About) -> Sum:
    """The yards of a move in the character's present state."""
    return total("Speed", speed(about)).plus("wounds", -wound_penalty(about)).at_least(0, firm=True)


@book.point
def running_speed(about: About) -> int:
    """The yards of a run or a charge."""
    return 2 * current_speed(about)


@book.point
def close_range(about: About) -> int:
    """The yards within which a blow can land, and Defense counts against a gun."""
    return 2


@book.quiet_point
def position(about: About) -> int:
    """A character's place on the line, in yards."""
    return about.status.position


def seen_from(me: Actor, other: Actor) -> int:
    """Where another is on the line, or would be at the distance that the GM has stated."""
    if (yards := stated_distance(me, other)) is not None:
        return position(me) + (yards if position(other) >= position(me) else -yards)
    return position(other)


def _after_moving(me: Actor, other: Actor, mark: int) -> None:
    """A stated distance follows a move that was measured by it. Any other no longer holds."""
    follows = stated_distance(me, other) is not None
    forget_distances(me)
    if follows:
        state_distance(me, other, max(1, abs(mark - position(me))))


def _most_yards(me: Character, running: bool) -> int:
    if me.has(BOUND) or me.has(PRONE):
        me.refuse(
            f"{me} is bound, and cannot move."
            if me.has(BOUND)
            else Reason(f"{me} is prone, and cannot move.", ByCommand("First", "stand"))
        )
    if me.has(MOVED):
        me.refuse(f"A character moves once a turn, and {me} has no move left until their next one starts.")
    return max(0, running_speed(me) if running else current_speed(me))


def _arrive(me: Character, place: int, verb: str) -> None:
    me.say(f"{me} {verb} {count(abs(place - me.status.position), 'yard')}, to {place}.", f"{me} {verb}.")
    me.update(position=place)
    me.put(MOVED())
    me.remove(AIMING)


@book.step
def _approach(me: Character, place: int, whom: str, charging: bool) -> bool:
    gap = place - me.status.position
    if (needed := abs(gap) - close_range(me)) <= 0:
        return False
    if needed > (most := _most_yards(me, charging)):
        too_far = charging or needed > running_speed(me)
        fix = ByCommand("To get closer", "run", whom) if too_far else ByField("To get there", "charge", 'add "charge"')
        me.refuse(
            Reason(f"{me} needs {count(needed, 'yard')} to reach {whom}, and can cover {most}.", fix, public=True)
        )
    yards = max(needed, min(most, abs(gap) - 1))
    _arrive(me, me.status.position + (yards if gap > 0 else -yards), "charges" if charging else "moves")
    return True


def close_in(me: Actor, target: Actor, charging: bool) -> None:
    """Get within reach, as part of an attack."""
    if _approach(me, mark := seen_from(me, target), str(target), charging):
        _after_moving(me, target, mark)


@book.step
def _go(me: Character, heading: Heading, mark: int, running: bool) -> None:
    gap = mark - me.status.position
    most = _most_yards(me, running)
    yards = (heading.yards or most) if heading.to is None else abs(gap)
    if yards > most:
        me.refuse(f"{me} can {'run' if running else 'move'} {count(most, 'yard')} in a turn, not {yards}.")
    if heading.toward:
        yards = min(yards, abs(gap) - 1)
    if yards <= 0:
        raise Refusal(f"{me} is already there." if most else f"{me} has no Speed left.")
    forward = (gap > 0) != bool(heading.away)
    _arrive(me, me.status.position + (yards if forward else -yards), "runs" if running else "moves")


def _travel(me: Actor, heading: Heading, running: bool) -> None:
    if heading.ways() != 1:
        raise Refusal(SAY_WHERE)
    other = me.scene[heading.toward or heading.away or me.id]
    mark = seen_from(me, other) if heading.to is None else heading.to
    _go(me, heading, mark, running)
    _after_moving(me, other, mark)


@book.action(REFLEXIVE)
def move(me: Actor, order: Move) -> None:
    """Move up to Speed, before or after the turn's action."""
    _travel(me, order.heading, running=False)


@book.action()
def run(me: Actor, order: Run) -> None:
    """Move up to twice Speed, as the turn's action."""
    _travel(me, order.heading, running=True)
