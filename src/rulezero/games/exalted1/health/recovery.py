"""What time restores and wears down: wounds, motes, Willpower, channels, and every timer."""

from rulezero.engine.rules.events import Ease, TimePassed, TurnBegan
from rulezero.engine.rules.game import Clock, time_left
from rulezero.engine.state.status import ROUND_END, TURN_START
from rulezero.games.exalted.rest import declare_rest, keep_time_rested, seconds_to_heal, time_rested
from rulezero.games.exalted.wounds import hours_to_heal, marked, penalty_at
from rulezero.games.exalted1.book import TURN_SECONDS, book
from rulezero.games.exalted1.conditions import FATIGUED, MENDING
from rulezero.games.exalted1.contexts import About, AboutRest
from rulezero.games.exalted1.dice.pools import rating
from rulezero.games.exalted1.dice.rolls import throw
from rulezero.games.exalted1.health.track import dead, health_track, mend, plight, slip_away, standing
from rulezero.games.exalted1.magic.charms import charm_terms
from rulezero.games.exalted1.magic.motes import RESERVES
from rulezero.games.exalted1.sheet.sheet import Actor, Character, Scene
from rulezero.kit.turns import BEGUN
from rulezero.names import count

motes_per_hour, night_hours, morning_dice, story_willpower, _recover = declare_rest(
    book, About, AboutRest, RESERVES, rating, throw, dead, FATIGUED
)


@book.point
def healing_hours(about: About) -> int:
    """The hours of rest that heal the next level: bashing first, and then the deepest."""
    return hours_to_heal(health_track(about), marked(about.status), about.subject.mortal)


@book.point
def healing_pace(about: AboutRest) -> int:
    """How fast the next level heals, as a percentage of the pace at rest. A Charm cannot speed aggravated damage."""
    wounds, active = marked(about.status), about.ease == "active" and standing(about)
    if active and about.subject.mortal and not wounds.bashing and penalty_at(health_track(about), wounds.grave) >= 2:
        return 0
    charms = [term.value for term in charm_terms(about, "healing")] if wounds.bashing or wounds.lethal else []
    return (50 if active else 100) * max([1, *charms])


def _heal(me: Character, seconds: int, ease: Ease) -> int:
    """Time that is too short for the next level counts toward it."""
    rested, healed = time_rested(me, MENDING), 0
    me.remove(MENDING)
    while me.status.wounds and (pace := healing_pace(AboutRest(me, ease))) > 0:
        needed = seconds_to_heal(healing_hours(me), rested, pace)
        if needed > seconds:
            rested += seconds * pace
            break
        seconds, rested, healed = seconds - needed, 0, healed + mend(me, 1)
    if me.status.wounds and rested:
        keep_time_rested(me, MENDING, rested)
    return healed


@book.step
def live_through(me: Character, seconds: int, ease: Ease) -> None:
    """Time goes from one timer to the next, since a Charm that speeds healing may run out on the way."""
    me.end(ROUND_END)
    if turns := seconds // TURN_SECONDS:
        slip_away(me, turns)
    healed, wait, left = 0, me.status.wait, seconds
    while left:
        timers = [turns * TURN_SECONDS for turns in time_left(me)]
        left -= (span := min([left, *timers]))
        healed += _heal(me, span, ease) if me.status.wounds and not dead(me) else 0
        me.pass_time(span // TURN_SECONDS)
    me.update(wait=wait)
    if healed:
        me.say(f"{me} heals {count(healed, 'level')}.")


@book.step
def _next_change(me: Character, ease: Ease) -> int | None:
    due = [turns * TURN_SECONDS for turns in time_left(me)]
    if plight(me) == "dying":
        due.append(TURN_SECONDS)
    if me.status.wounds and not dead(me) and (pace := healing_pace(AboutRest(me, ease))) > 0:
        due.append(max(1, seconds_to_heal(healing_hours(me), time_rested(me, MENDING), pace)))
    return min(due, default=None)


@book.step
def _has_had_turn(me: Character, date: int) -> int:
    return int(me.status.has(BEGUN) or me.status.wait > 0)


@book.step
def _start_idle_turn(me: Character) -> bool:
    if plight(me):
        return False
    me.end(TURN_START)
    return True


@book.procedure
def _idle_turn(me: Actor) -> None:
    if _start_idle_turn(me):
        me.scene.announce(TurnBegan(me.id))


CLOCK = Clock(
    unit_seconds=lambda me: TURN_SECONDS,
    next_turn=_has_had_turn,
    idle_turn=_idle_turn,
    live_through=live_through,
    next_change=_next_change,
)


@book.reaction
def time_passes(scene: Scene, event: TimePassed) -> None:
    for each in scene:
        _recover(each, event.seconds, event.ease)
