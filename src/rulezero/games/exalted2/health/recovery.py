"""What time restores and wears down: wounds, motes, Willpower, channels, and every timer."""

from rulezero.engine.rules.events import HOUR, Ease, TimePassed, TurnBegan
from rulezero.engine.rules.game import Clock, time_left
from rulezero.games.exalted.rest import declare_rest, keep_time_rested, seconds_to_heal, time_rested
from rulezero.games.exalted2.book import book
from rulezero.games.exalted2.conditions import AT_EASE, FATIGUED, MENDING, TURN_OWED, WEARY
from rulezero.games.exalted2.contexts import About
from rulezero.games.exalted2.dice.rolls import throw
from rulezero.games.exalted2.health.track import dead, healable, healing_hours, mend, plight, standing
from rulezero.games.exalted2.magic.excellencies import rating
from rulezero.games.exalted2.magic.motes import RESERVES
from rulezero.games.exalted2.sheet.sheet import Actor, Character, Scene
from rulezero.games.exalted2.turns.clock import (
    Expired,
    begin_turn,
    judge_one,
    pass_ticks,
    refresh,
    take_hold,
)
from rulezero.names import count

IDLE_SPEED = 5
"""Ruling: while time passes, a character has a turn as often as one who takes miscellaneous actions."""


class AboutRest(About, frozen=True):
    """A character who is "active", "resting" or "asleep"."""

    ease: Ease


motes_per_hour, night_hours, morning_dice, story_willpower, _recover = declare_rest(
    book, About, AboutRest, RESERVES, rating, throw, dead, FATIGUED, WEARY
)


@book.point
def healing_pace(about: AboutRest) -> int:
    """How fast wounds heal, as a percentage of the pace at rest: 50 while active, and otherwise 100."""
    return 50 if about.ease == "active" and standing(about) else 100


def _mending(me: Character) -> bool:
    return any(healable(me.status, "rest"))


@book.step
def _heal(me: Character, seconds: int, ease: Ease) -> int:
    """Heal what so much time heals, and reply with the levels. What is too short for the next counts toward it."""
    if not _mending(me) or plight(me) in ("dying", "dead"):
        return 0
    rested = seconds * max(0, healing_pace(AboutRest(me, ease))) + time_rested(me, MENDING)
    me.remove(MENDING)
    healed = 0
    while _mending(me):
        needed = max(0, healing_hours(me)) * HOUR * 100  # The pace is a percentage.
        if rested < needed:
            break
        rested -= needed
        healed += mend(me, 1, None, "rest")
    if _mending(me) and rested:
        keep_time_rested(me, MENDING, rested)
    return healed


@book.step
def _next_timer(me: Character, most: int) -> int:
    return min([most, *time_left(me)])


@book.procedure
def live_through(me: Actor, seconds: int, ease: Ease) -> None:
    """Time goes from one timer to the next, since each may wound, or start another. A tick is a second."""
    take_hold(me)
    left, healed = seconds, 0
    while left:
        judge_one(me)
        span = _next_timer(me, left)
        left -= span
        healed += _heal(me, span, ease)
        for effect in pass_ticks(me, span):
            me.scene.announce(Expired(me.id, effect, skipping=True))
    if healed:
        me.say(f"{me} heals {count(healed, 'level')}.")
    judge_one(me)


@book.step
def _next_change(me: Character, ease: Ease) -> int | None:
    """The seconds until a timer runs out, the wait ends or a level heals."""
    due = [*time_left(me), me.status.wait]
    if _mending(me) and plight(me) not in ("dying", "dead") and (pace := healing_pace(AboutRest(me, ease))) > 0:
        due.append(max(1, seconds_to_heal(healing_hours(me), time_rested(me, MENDING), pace)))
    return min(filter(None, due), default=None)


@book.step
def _next_turn(me: Character, date: int) -> int:
    """The seconds until a character's next turn, while time passes."""
    if me.status.has(AT_EASE):
        return -date % IDLE_SPEED + 1
    return ((me.status.wait or -date) - 1) % IDLE_SPEED + 1


@book.step
def _gets_turn(me: Character) -> bool:
    return not plight(me) and not me.status.wait


@book.procedure
def _idle_turn(me: Actor) -> None:
    """Only the turn that a character was waiting for ends what waited with them. Doses go by their timers."""
    if not _gets_turn(me):
        return
    if me.has(TURN_OWED):
        begin_turn(me)
    else:
        refresh(me)
        me.scene.announce(TurnBegan(me.id))
    take_hold(me)
    judge_one(me)


CLOCK = Clock(
    unit_seconds=lambda me: 1,
    units_per_turn=IDLE_SPEED,
    next_turn=_next_turn,
    idle_turn=_idle_turn,
    live_through=live_through,
    next_change=_next_change,
)


@book.reaction
def time_passes(scene: Scene, event: TimePassed) -> None:
    for each in scene:
        _recover(each, event.seconds, event.ease)
