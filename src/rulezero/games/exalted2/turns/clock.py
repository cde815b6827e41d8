"""Time in a fight: who acts when, DV refreshing, and what is judged as a tick ends."""

from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from rulezero.authoring import MINUTE, Effect, Event, TurnBegan, count
from rulezero.engine.rules.events import TurnEnded
from rulezero.engine.rules.points import private_point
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
from rulezero.games.exalted2.health.standing import standing
from rulezero.games.exalted2.health.track import Plight, plight, will_stand, wound
from rulezero.games.exalted2.sheet.sheet import Actor, Character, Scene
from rulezero.kit.turns import UNANNOUNCED

OWED, DUE, ABORTING, WAITING, OUT = "owed a turn", "due", "may abort", "waiting", "out of the order"
"""A character's place in the order. One who is owed a turn is due, but the turn has yet to begin."""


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


class PlightChange(NamedTuple):
    actor: str
    before: str
    now: Plight


class Review(NamedTuple):
    """A character's place in the order, or else the change in their plight that has to be followed up first."""

    place: str = OUT
    change: PlightChange | None = None


class TickNews(NamedTuple):
    """What the clock's moving on has brought a character."""

    actor: str
    expired: tuple[Effect, ...]
    moving: bool


@book.quiet_point
def turn_order(about: About) -> int | None:
    """The ticks until a character acts. Nothing, for one who cannot act, or will have fallen or be held by then."""
    status = about.status
    if plight(about) or status.has(SIDELINED) or status.has(AT_EASE):
        return None
    if status.wait and (status.has(HELD, pending=True) or not will_stand(about)):
        return None
    return status.wait


@private_point
def is_due(about: About) -> bool:
    """Whether a character has yet to act on this tick."""
    return turn_order(about) == 0


@book.quiet_point
def may_abort(about: About) -> bool:
    """Whether a character could break off on this tick, for which the clock then waits: while guarding or aiming."""
    status = about.status
    return not plight(about) and status.wait > 0 and (status.has(GUARDING) or status.has(AIMING))


@private_point
def next_due(about: About) -> int | None:
    """The ticks until anything happens to a character."""
    status = about.status
    due = status.timers()
    for dose in status.all(DOSE_DUE):
        if dose.left and not dose.until:
            due.append(ceil(dose.left / max(1, tick_seconds(about))))
    if wait := turn_order(about):
        due.append(wait)
    if status.has(MOVING):
        due.append(1)
    return min(due, default=None)


@book.point
def full_aim(about: About) -> int:
    """The most dice that aiming can add: 3."""
    return 3


@book.point
def dying_ticks(about: About) -> int:
    """The ticks between the loss of one dying level and the next: 5."""
    return 5


@book.point
def tick_seconds(about: About) -> int:
    """The seconds that a tick counts for on a poison's clock: 1, or 60 in war."""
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


def end_turn(me: Actor) -> None:
    """Announce the end of a turn that has begun."""
    if me.has(UNANNOUNCED):
        me.remove(UNANNOUNCED)
        me.scene.announce(TurnEnded(me.id))


@private_point
def _has_finished(about: About) -> bool:
    return about.status.has(UNANNOUNCED) and not is_due(about)


def _end_turns(scene: Scene) -> None:
    """A turn is over once its character is no longer due, however that came about."""
    if scene.listens(TurnEnded):
        for each in scene.those(_has_finished):
            end_turn(each)


@book.procedure
def begin_turn(me: Actor) -> None:
    if me.scene.listens(TurnEnded):
        end_turn(me)
        me.put(UNANNOUNCED())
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
            wound(me, 1, "lethal", at_once=True)
        elif effect.kind == RUNNING.kind:
            me.say(f"{me}'s {effect.label} ends.")
    return tuple(each for each in ended if each.kind != BLEEDING.kind)


def _place_in_order(me: Character) -> str:
    wait = turn_order(me)
    if wait == 0:
        return OWED if me.status.has(TURN_OWED) else DUE
    if may_abort(me):
        return ABORTING
    return OUT if wait is None else WAITING


@book.step
def _review(me: Character) -> Review:
    """Note whether a character can act, and start or stop their dying."""
    now = plight(me)
    if now != "dying":
        me.remove(BLEEDING)
    elif not me.status.has(BLEEDING):
        me.add(BLEEDING(left=max(1, dying_ticks(me))))
    marker = me.status.get(SIDELINED)
    before = marker.label if marker else ""
    if now == before:
        return Review(_place_in_order(me))
    me.remove(SIDELINED)
    if now:
        me.add(SIDELINED(label=now))
        me.remove(TURN_OWED)
        me.update(wait=0)
    if now and now != "held":
        me.say(f"{me} is {now}.", public=True)
    return Review(change=PlightChange(me.id, before, now))


def _follow_up(me: Actor, change: PlightChange) -> None:
    if change.now:
        sideline(me, change.now)
    elif not me.has(AT_EASE):
        return_to_battle(me, change.before)


def judge_one(me: Actor) -> None:
    """Take a character out of the order if they have fallen, or bring them back if they have recovered."""
    if change := _review(me).change:
        _follow_up(me, change)


@book.procedure
def _begin_if_owed(me: Actor) -> None:
    if me.has(TURN_OWED) and is_due(me):  # An earlier turn's start may have judged, and begun this one.
        begin_turn(me)


@book.procedure
def judge(scene: Scene) -> frozenset[str]:
    """Take the fallen out of the order, bring back the recovered and begin turns. Replies with everyone's places."""
    _end_turns(scene)
    return _act_on(scene, scene.gather(_review))


@book.procedure
def _act_on(scene: Scene, reviews: frozenset[Review]) -> frozenset[str]:
    """Whatever this sets off is judged in its turn."""
    changes = {each.change.actor: each.change for each in reviews if each.change}
    places = frozenset(each.place for each in reviews)
    if changes:
        for each in scene:
            if each.id in changes:
                _follow_up(each, changes[each.id])
    elif OWED in places:
        for each in scene:
            _begin_if_owed(each)
    else:
        return places
    return judge(scene)


def sideline(me: Actor, why: str) -> None:
    """End what a character who can no longer act was doing, and announce it."""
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
def _close_tick(me: Character) -> Review:
    take_hold(me)
    me.end(TICK_END)
    return _review(me)


@book.step
def _open_tick(me: Character, ticks: int) -> tuple[TickNews | None, Review]:
    """The review comes at once, so that a death is told right after the loss of the last dying level."""
    _pass_long_ticks(me, ticks)
    expired = pass_ticks(me, ticks)
    moving = me.status.has(MOVING)
    news = TickNews(me.id, expired, moving) if expired or moving else None
    return news, _review(me)


@book.procedure
def _next_tick(scene: Scene, ticks: int) -> bool:
    """Move the clock on by so many ticks, and reply with whether anyone is due."""
    scene.elapse(ticks)
    opened = scene.gather(_open_tick, ticks)
    places = _act_on(scene, frozenset(review for _, review in opened))
    by_actor = {news.actor: news for news, _ in opened if news}
    news = [by_actor[each.id] for each in scene if each.id in by_actor]
    expired = [Expired(each.actor, effect) for each in news for effect in each.expired]
    moving = tuple(each.actor for each in news if each.moving)
    interrupted = [scene.announce(event) for event in (*expired, TickBegins(moving))]
    if expired or moving or any(interrupted):
        places = judge(scene)
    return DUE in places


@book.procedure
def run_clock(scene: Scene, most: int | None = None) -> None:
    """End this tick, and go on until someone is due, or for at `most` so many ticks."""
    _end_turns(scene)
    while True:
        places = _act_on(scene, scene.gather(_close_tick))
        if DUE in places:
            return
        if not (most or WAITING in places or (ABORTING in places and scene.first(turn_order))):
            return
        soonest = scene.first(next_due)
        ticks = min(filter(None, [next_due(soonest) if soonest else None, most]), default=1)
        if most is not None:
            most -= ticks
        if _next_tick(scene, ticks) or most == 0:
            return


def _is_decided(scene: Scene) -> bool:
    """Whether this tick's wounds leave one side standing where there were more, or none where there was one."""
    return len(scene.sides(will_stand)) < min(2, len(scene.sides(standing)))


@book.procedure
def carry_on(scene: Scene) -> None:
    """Once a tick's actions are done the clock runs on, unless someone might still abort on it and has reason to.

    It does not wait for a hidden character, whom the pause would give away.
    """
    places = judge(scene)
    if DUE in places:
        return
    ready = [each for each in scene.those(may_abort) if not each.hidden] if ABORTING in places else []
    if not ready or (all(map(will_stand, ready)) and _is_decided(scene)):
        run_clock(scene)


@book.procedure
def next_up(scene: Scene) -> Actor | None:
    """Who acts next. If nobody is due on this tick, the clock runs on until someone is."""
    for each in scene:
        if is_due(each):
            return each
    run_clock(scene)
    return scene.first(turn_order)
