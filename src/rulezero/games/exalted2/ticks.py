"""Time: Join Battle, who acts when, DV refreshing, and what is judged as a tick ends."""

from msgspec.structs import replace

from rulezero.engine.handles import Event
from rulezero.engine.terms import Sum, total
from rulezero.games.exalted2.book import ACTION_END, REFRESH, SCENE_END, SOURCE_ACTS, TICK_END, book
from rulezero.games.exalted2.boosts import offer_boost
from rulezero.games.exalted2.conditions import (
    AIMING,
    BLEEDING,
    DASHING,
    DV_PENALTY,
    FRESH_WOUNDS,
    GUARDING,
    HELD,
    LEADING,
    MOVING,
    REACTION_COUNT,
    RUNNING,
    SHOVED,
    SIDELINED,
)
from rulezero.games.exalted2.contexts import About, AboutJoin
from rulezero.games.exalted2.health import Plight, plight, standing, will_stand, wound
from rulezero.games.exalted2.records import Check, Result
from rulezero.games.exalted2.rolls import attempt, skill, untrained
from rulezero.games.exalted2.sheet import Actor, Character, Scene
from rulezero.names import count

FULL_AIM = 3
_INACTIVE_SPEED = 5


class TickBegins(Event, frozen=True):
    """The clock has moved on, to a tick on which something happens."""


class TurnStarts(Event, frozen=True):
    actor: str


class Sidelined(Event, frozen=True):
    """A character can no longer act: `why` is their plight, or "gone" if they have left."""

    actor: str
    why: str


@book.quiet_point
def turn_order(about: About) -> int | None:
    """The ticks until a character acts, or nothing for one who is out of the order."""
    status = about.status
    if (
        plight(about)
        or status.has(SIDELINED)
        or (status.wait and (status.has(HELD, pending=True) or not will_stand(about)))
    ):
        return None
    return status.wait


@book.quiet_point
def is_due(about: About) -> bool:
    """Whether a character has yet to act on this tick."""
    return turn_order(about) == 0


@book.quiet_point
def may_abort(about: About) -> bool:
    """Whether a character could break off what they are doing on this tick, for which the clock then waits."""
    status = about.status
    return not plight(about) and status.wait > 0 and (status.has(GUARDING) or status.has(AIMING))


@book.quiet_point
def next_due(about: About) -> int | None:
    """The ticks until anything happens to a character."""
    status = about.status
    timers = [effect.left for effect in status.effects if effect.left]
    return min([*timers, *filter(None, [turn_order(about), int(status.has(MOVING))])], default=None)


@book.point
def join_battle_pool(about: About) -> Sum:
    """The dice for Join Battle."""
    return skill(about, "wits", "awareness").including(untrained(about, "awareness"))


@book.point
def first_tick(about: AboutJoin) -> Sum:
    """The ticks until a character who has joined battle acts."""
    if about.botch:
        return total("botch", 6)
    return total("reaction count", about.reaction_count).plus("successes", -about.successes).at_least(0).at_most(6)


@book.step
def roll_join_battle(me: Character) -> Result:
    check = Check(name="Join Battle", attribute="wits", ability="awareness", reflexive=True, pool=join_battle_pool)
    return attempt(me, offer_boost(me, check))


@book.step
def take_place(me: Character, result: Result, reaction_count: int) -> None:
    me.update(wait=max(0, int(first_tick(AboutJoin(me, result.successes, result.botch, reaction_count)))))
    if not me.status.wait:
        refresh(me)
    me.say(f"{me} acts {in_ticks(me.status.wait)}.")


def in_ticks(wait: int) -> str:
    return f"in {count(wait, 'tick')}" if wait else "on this tick"


@book.procedure
def begin_fight(scene: Scene) -> None:
    for holder in (scene, *scene):
        end_scene(holder)
    judge(scene)
    rolls = [(each, roll_join_battle(each)) for each in scene if not plight(each)]
    best = max((result.successes for _, result in rolls), default=0)
    scene.put(REACTION_COUNT(value=best))
    for each, result in rolls:
        take_place(each, result, best)
    carry_on(scene)


@book.procedure
def join_battle(me: Actor) -> None:
    """A latecomer rolls against the reaction count that the fight began with."""
    if not plight(me):
        refresh(me)
        take_place(me, roll_join_battle(me), sum(effect.value for effect in me.scene.all(REACTION_COUNT)))


@book.procedure
def leave_battle(me: Actor) -> None:
    _sideline(me, "gone")
    end_scene(me)


@book.step
def end_scene(me: Character) -> None:
    me.take_hold()
    for event in (ACTION_END, TICK_END, REFRESH, SOURCE_ACTS, SCENE_END):
        me.end(event)
    for why in ("held", "inactive"):
        me.remove(SIDELINED, label=why)
    me.update(wait=0)


@book.step
def refresh(me: Character) -> None:
    """DV penalties end, and another Charm may be used."""
    me.end(REFRESH)


@book.step
def _source_acts(me: Character, source: str) -> None:
    me.end(SOURCE_ACTS, [source])


@book.procedure
def begin_turn(me: Actor) -> None:
    me.scene.announce(TurnStarts(me.id))
    if not me.has(AIMING):  # Renewing an aim refreshes nothing, so this waits until the action is known.
        refresh(me)
    for each in me.scene:
        _source_acts(each, me.id)


@book.step
def take_hold(me: Character) -> None:
    """Wounds and penalties from this tick begin to count."""
    me.take_hold()
    me.remove(FRESH_WOUNDS)
    if yards := me.status.value(SHOVED):
        me.update(position=me.status.position + yards)
        me.remove(SHOVED)


@book.step
def _end_tick(me: Character) -> None:
    take_hold(me)
    me.end(TICK_END)


@book.step
def pass_ticks(me: Character, ticks: int) -> None:
    if aim := me.status.get(AIMING):
        me.put(replace(aim, value=min(FULL_AIM, aim.value + ticks)))
    for ended in me.pass_time(ticks):
        if ended.kind == BLEEDING.kind:
            me.say(f"{me} is still dying.")
            wound(me, 1, "lethal", True)
        elif ended.kind == RUNNING.kind:
            me.say(f"{me}'s {ended.label} ends.")


@book.step
def _review(me: Character) -> tuple[str, Plight] | None:
    """Bring a character's standing up to date, and reply with what it was and is, if it has changed."""
    marker, now = me.status.get(SIDELINED), plight(me)
    if now != "dying":
        me.remove(BLEEDING)
    elif not me.status.has(BLEEDING):
        me.add(BLEEDING(left=_INACTIVE_SPEED))
    before = marker.label if marker else ""
    if now == before:
        return None
    me.remove(SIDELINED)
    if now:
        me.add(SIDELINED(label=now))
        me.update(wait=0)
    if now and now != "held":
        me.say(f"{me} is {now}.")
    return before, now


@book.procedure
def judge(scene: Scene) -> None:
    """Take those who can no longer act out of the order, and bring back those who can again."""
    for each in scene:
        match _review(each):
            case (before, ""):
                return_to_battle(each, before)
            case (_, now):
                _sideline(each, now)


def _sideline(me: Actor, why: str) -> None:
    for condition in (AIMING, GUARDING, DASHING, MOVING, LEADING, DV_PENALTY):
        me.remove(condition)
    for each in me.scene:
        _source_acts(each, me.id)
    me.scene.announce(Sidelined(me.id, why))


@book.step
def set_wait(me: Character, ticks: int) -> None:
    me.update(wait=ticks)


@book.procedure
def return_to_battle(me: Actor, was: str) -> None:
    """Whoever stops being inactive acts on the next tick, with DV refreshed."""
    refresh(me)
    set_wait(me, 1)
    me.say(f"{me} is no longer {was}, and acts on the next tick.")


@book.procedure
def end_tick(scene: Scene) -> None:
    for each in scene:
        _end_tick(each)
    judge(scene)


@book.procedure
def run_clock(scene: Scene, most: int | None = None) -> None:
    """End this tick, and go on until someone is due, or for at `most` so many ticks."""
    end_tick(scene)
    while not scene.those(is_due) and (scene.first(turn_order) if most is None else most):
        soonest = scene.first(next_due)
        ticks = min(filter(None, [next_due(soonest) if soonest else None, most]), default=1)
        most = None if most is None else most - ticks
        _next_tick(scene, ticks)
        if most != 0 and not scene.those(is_due):
            end_tick(scene)


@book.procedure
def _next_tick(scene: Scene, ticks: int) -> None:
    scene.elapse(ticks)
    for each in scene:
        pass_ticks(each, ticks)
    for each in scene.those(is_due):
        begin_turn(each)
    judge(scene)
    scene.announce(TickBegins())


@book.procedure
def carry_on(scene: Scene) -> None:
    """Once a tick's actions are done the clock runs on, unless someone might still abort on it and has reason to."""
    judge(scene)
    if scene.those(is_due):
        return
    waiting = scene.those(may_abort)
    if not waiting or (
        all(map(will_stand, waiting)) and len(scene.sides(will_stand)) < min(2, len(scene.sides(standing)))
    ):
        run_clock(scene)


@book.procedure
def next_up(scene: Scene) -> Actor | None:
    if not scene.those(is_due):
        run_clock(scene)
    return scene.first(turn_order)
