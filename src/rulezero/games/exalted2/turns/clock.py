"""Time in a fight: who acts when, DV refreshing, and what is judged as a tick ends.

The lab pays for every step, so each pass over the characters is one step that does its work and reports on them too.
"""

from typing import NamedTuple

from msgspec.structs import replace

from rulezero.engine.rules.events import MINUTE, TurnBegan
from rulezero.engine.rules.handles import Event
from rulezero.engine.rules.points import private_point
from rulezero.engine.state.status import Effect
from rulezero.games.exalted2.book import NEXT_TURN, REFRESH, SOURCE_ACTS, TICK_END, book
from rulezero.games.exalted2.conditions import (
    AIMING,
    AT_EASE,
    AT_WAR,
    BLEEDING,
    CHARM_USED,
    DASHING,
    DOSE_DUE,
    DV_PENALTY,
    FRESH_LOSSES,
    FRESH_WOUNDS,
    GUARDING,
    HELD,
    LEADING,
    MOVING,
    RUNNING,
    SHOVED,
    SIDELINED,
    TOLERATED,
    TURN_OWED,
    UNREFRESHED,
)
from rulezero.games.exalted2.contexts import About
from rulezero.games.exalted2.health.track import Plight, plight, standing, will_stand, wound
from rulezero.games.exalted2.sheet.sheet import Actor, Character, Scene
from rulezero.names import count

OWED, DUE, ABORTING, WAITING, OUT = "owed a turn", "due", "may abort", "waiting", "out of the order"


class TickBegins(Event, frozen=True):
    """The clock has moved on, to a tick on which something happens. Those in `moving` are on their way somewhere."""

    moving: tuple[str, ...] = ()


class Expired(Event, frozen=True):
    """An effect's time is up, or it lasted until this turn. `skipping` is true while the calendar moves on."""

    actor: str
    effect: Effect
    skipping: bool = False


class Sidelined(Event, frozen=True):
    """A character can no longer act: `why` is their plight, or "gone" if they have left."""

    actor: str
    why: str


class Change(NamedTuple):
    actor: str
    before: str
    now: Plight


@book.quiet_point
def turn_order(about: About) -> int | None:
    """The ticks until a character acts, or nothing for one who is out of the order."""
    status = about.status
    if plight(about) or status.has(SIDELINED) or status.has(AT_EASE):
        return None
    return None if status.wait and (status.has(HELD, pending=True) or not will_stand(about)) else status.wait


@private_point
def is_due(about: About) -> bool:
    """Whether a character has yet to act on this tick."""
    return turn_order(about) == 0


@book.quiet_point
def may_abort(about: About) -> bool:
    """Whether a character could break off what they are doing on this tick, for which the clock then waits."""
    status = about.status
    return not plight(about) and status.wait > 0 and (status.has(GUARDING) or status.has(AIMING))


@private_point
def next_due(about: About) -> int | None:
    """The ticks until anything happens to a character."""
    status = about.status
    timers = [effect.left for effect in status.effects if effect.left]
    doses = [each.left for each in status.all(DOSE_DUE) if each.left and not each.until]
    timers += [-(-seconds // max(1, tick_seconds(about))) for seconds in doses]
    return min([*timers, *filter(None, [turn_order(about), int(status.has(MOVING))])], default=None)


@book.point
def full_aim(about: About) -> int:
    """The most dice that aiming can add."""
    return 3


@book.point
def dying_ticks(about: About) -> int:
    """The ticks between the loss of one dying level and the next."""
    return 5


@book.point
def tick_seconds(about: About) -> int:
    """The seconds that a tick counts for on a poison's clock: in war, a minute."""
    return MINUTE if about.status.has(AT_WAR) else 1


def in_ticks(wait: int) -> str:
    return f"in {count(wait, 'tick')}" if wait else "on this tick"


@book.step
def refresh(me: Character) -> None:
    """DV penalties end, and another Charm may be used."""
    me.end(REFRESH)


@book.step
def set_wait(me: Character, ticks: int) -> None:
    if ticks:
        me.remove(TURN_OWED)
    elif me.status.wait:
        me.put(TURN_OWED())
    me.update(wait=ticks)


@book.step
def _open_turn(me: Character) -> tuple[Effect, ...]:
    me.remove(TURN_OWED)
    if me.status.has(AIMING) and (used := me.status.all(CHARM_USED)):
        me.put(UNREFRESHED(data=tuple(each.label for each in used)))
    refresh(me)
    return tuple(me.end(NEXT_TURN))


@book.step
def _act_early(me: Character) -> tuple[Effect, ...]:
    return tuple(me.end(NEXT_TURN))


@book.procedure
def break_in(me: Actor) -> None:
    """What waited for a character's next action does not wait for the turn, if they abort into one."""
    for effect in _act_early(me):
        me.scene.announce(Expired(me.id, effect))


@book.procedure
def begin_turn(me: Actor) -> None:
    ended = _open_turn(me)
    me.scene.end(SOURCE_ACTS, me.id)
    for effect in ended:
        me.scene.announce(Expired(me.id, effect))
    me.scene.announce(TurnBegan(me.id))


@book.step
def take_hold(me: Character) -> None:
    """Wounds and penalties from this tick begin to count."""
    me.take_hold()
    me.remove(FRESH_WOUNDS)
    me.remove(FRESH_LOSSES)
    if yards := me.status.value(SHOVED):
        me.update(position=me.status.position + yards)
        me.remove(SHOVED)


def _pass_long_ticks(me: Character, ticks: int) -> None:
    """Timers lose 1 a tick. Those that are in seconds lose the rest of a long tick here."""
    timers = [each for kind in (DOSE_DUE, TOLERATED) for each in me.status.all(kind) if not each.until]
    with me.quietly():
        more = ticks * (max(1, tick_seconds(me)) - 1) if timers else 0
    if more:
        later = {each: replace(each, left=(each.left or 0) - more) for each in timers}
        me.update(effects=tuple(later.get(each, each) for each in me.status.effects))


@book.step
def pass_ticks(me: Character, ticks: int) -> tuple[Effect, ...]:
    """Count down the wait and every timer, and reply with the effects that ran out."""
    if aim := me.status.get(AIMING):
        with me.rehearsal():
            most = full_aim(me)
        me.put(replace(aim, value=min(most, aim.value + ticks)))
    if 0 < me.status.wait <= ticks:
        me.put(TURN_OWED())
    ended = me.pass_time(ticks)
    for effect in ended:
        if effect.kind == BLEEDING.kind:
            me.say(f"{me} is still dying.", public=True)
            wound(me, 1, "lethal", True)
        elif effect.kind == RUNNING.kind:
            me.say(f"{me}'s {effect.label} ends.")
    return tuple(each for each in ended if each.kind != BLEEDING.kind)


@book.step
def review(me: Character) -> Change | str:
    """Bring a character's standing up to date. Replies with any change in it, or else with their place in the order."""
    marker, now = me.status.get(SIDELINED), plight(me)
    if now != "dying":
        me.remove(BLEEDING)
    elif not me.status.has(BLEEDING):
        me.add(BLEEDING(left=max(1, dying_ticks(me))))
    before = marker.label if marker else ""
    if now == before:
        if (wait := turn_order(me)) == 0:
            return OWED if me.status.has(TURN_OWED) else DUE
        return ABORTING if may_abort(me) else OUT if wait is None else WAITING
    me.remove(SIDELINED)
    if now:
        me.add(SIDELINED(label=now))
        me.remove(TURN_OWED)
        me.update(wait=0)
    if now and now != "held":
        me.say(f"{me} is {now}.", public=True)
    return Change(me.id, before, now)


def draw_consequence(me: Actor, found: Change | str) -> None:
    match found:
        case Change(_, before, ""):
            if not me.has(AT_EASE):
                return_to_battle(me, before)
        case Change(_, _, now):
            sideline(me, now)


@book.procedure
def _begin_if_owed(me: Actor) -> None:
    if me.has(TURN_OWED) and is_due(me):  # An earlier turn's start may have judged, and begun this one.
        begin_turn(me)


@book.procedure
def _settled(scene: Scene, reviews: frozenset[Change | str]) -> frozenset[str]:
    """Act on what the reviews found. Whatever that sets off is judged in its turn."""
    if changes := {found.actor: found for found in reviews if isinstance(found, Change)}:
        for each in (each for each in scene if each.id in changes):
            draw_consequence(each, changes[each.id])
    elif OWED in reviews:
        for each in scene:
            _begin_if_owed(each)
    else:
        return frozenset(map(str, reviews))
    return judge(scene)


@book.procedure
def judge(scene: Scene) -> frozenset[str]:
    """Take the fallen out of the order, bring back the recovered and begin turns. Replies with everyone's places."""
    return _settled(scene, scene.gather(review))


def sideline(me: Actor, why: str) -> None:
    _stop(me)
    me.scene.end(SOURCE_ACTS, me.id)
    me.scene.announce(Sidelined(me.id, why))


@book.step
def _stop(me: Character) -> None:
    for condition in (AIMING, GUARDING, DASHING, MOVING, LEADING, DV_PENALTY):
        me.remove(condition)


@book.procedure
def return_to_battle(me: Actor, was: str) -> None:
    """Whoever stops being inactive acts on the next tick, with DV refreshed."""
    refresh(me)
    set_wait(me, 1)
    me.say(f"{me} is no longer {was}, and acts on the next tick.", public=True)


@book.step
def _close_tick(me: Character) -> Change | str:
    take_hold(me)
    me.end(TICK_END)
    return review(me)


@book.procedure
def end_tick(scene: Scene) -> frozenset[str]:
    """Replies with everyone's places in the order."""
    return _settled(scene, scene.gather(_close_tick))


@book.step
def _open_tick(me: Character, ticks: int) -> tuple[str, tuple[Effect, ...], bool, Change | str]:
    """The reply names the character only if something has run out, or they are on their way somewhere."""
    _pass_long_ticks(me, ticks)
    ended, underway = pass_ticks(me, ticks), me.status.has(MOVING)
    return me.id if ended or underway else "", ended, underway, review(me)


@book.procedure
def _next_tick(scene: Scene, ticks: int) -> bool:
    """Replies with whether anyone is due."""
    scene.elapse(ticks)
    opened = scene.gather(_open_tick, ticks)
    places = _settled(scene, frozenset(found for *_, found in opened))
    named = {reply[0]: reply for reply in opened}
    news = [named[each.id] for each in scene if each.id in named]
    expired = [Expired(id, effect) for id, ended, _, _ in news for effect in ended]
    moving = tuple(id for id, _, underway, _ in news if underway)
    interrupted = [scene.announce(event) for event in (*expired, TickBegins(moving))]
    return DUE in (judge(scene) if expired or moving or any(interrupted) else places)


@book.procedure
def run_clock(scene: Scene, most: int | None = None) -> None:
    """End this tick, and go on until someone is due, or for at `most` so many ticks."""
    while True:
        places = end_tick(scene)
        if DUE in places or not (most or WAITING in places or (ABORTING in places and scene.first(turn_order))):
            return
        soonest = scene.first(next_due)
        ticks = min(filter(None, [next_due(soonest) if soonest else None, most]), default=1)
        most = None if most is None else most - ticks
        if _next_tick(scene, ticks) or most == 0:
            return


@book.procedure
def carry_on(scene: Scene) -> None:
    """Once a tick's actions are done the clock runs on, unless someone might still abort on it and has reason to.

    It does not wait for a hidden character, whom the pause would give away.
    """
    places = judge(scene)
    if DUE in places:
        return
    ready = [each for each in scene.those(may_abort) if not each.hidden] if ABORTING in places else []
    if not ready or (all(map(will_stand, ready)) and len(scene.sides(will_stand)) < min(2, len(scene.sides(standing)))):
        run_clock(scene)


@book.procedure
def next_up(scene: Scene) -> Actor | None:
    if first := next((each for each in scene if is_due(each)), None):
        return first
    run_clock(scene)
    return scene.first(turn_order)
