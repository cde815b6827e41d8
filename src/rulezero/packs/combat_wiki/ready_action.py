"""combat-wiki/ready-action"""

import re
from collections.abc import Callable
from typing import Annotated, NamedTuple

from rulezero.authoring import Arg, ByCommand, ByField, Event, Order, Reason, Refusal, Sum
from rulezero.games import exalted2 as ex
from rulezero.packs.combat_wiki.definition import pack

rule = pack.rule(
    "ready-action",
    "A character can hold one action ready, to go off just before a stated event. (A draft.)",
    """Waiting lasts as long as the character likes, at DV -2. When the event comes the action must be taken, and costs
    1 more DV than usual. One readied action never sets off another. Giving up means acting on the next tick.""",
    rulings=[
        'A condition like "NAME moves", "attacks", "casts" or "acts" fires by itself. The GM judges any other.',
        "Once it fires, its own DV penalty replaces the 2 for waiting, and the wait for its Speed starts there.",
        "Whoever was interrupted carries on, or chooses again if their action has become impossible.",
        "Wounds and penalties from this tick count at once for the two characters, since one came before the other.",
        "Of two with one trigger, the one readied first goes first.",
        "An action that is impossible when its event comes stays readied.",
    ],
)

READIED = rule.condition("readied", "Is out of the tick order, waiting.", until=ex.FIGHT_END)
QUEUE = rule.condition("readied-queue", "Who is waiting for what, in order.", until=ex.FIGHT_END)
FIRING = rule.condition("firing", "Is taking a readied action.", until=ex.ACTION_END)

ANYONE, ANY_ACTION = "*", "acts"
_VERBS = {"move": ex.MOVES, "attack": ex.ATTACKS, "cast": ex.CASTS, "act": ANY_ACTION, "takes any action": ANY_ACTION}


class Ready(Order, frozen=True):
    action: Annotated[Order, Arg("the action to hold ready", positional=True)]
    when: Annotated[str, Arg('"NAME moves", "attacks", "casts" or "acts", or anything else for the GM to judge')]

    typed_like = "ready attack Bill when Bill moves"


class Fire(Order, frozen=True):
    pass


class Plan(NamedTuple):
    """`who` and `does` are empty where the GM judges the condition."""

    action: str
    when: str
    who: str
    does: str


class Triggered(Event, frozen=True):
    actor: str
    by: str


@rule.quiet_point
def is_ready(about: ex.About) -> bool:
    """Whether a character has an action readied. One who acted while this rule was off no longer has."""
    return about.status.has(READIED) and any(
        each.label == rule.id for each in about.status.all(ex.STANCE, pending=True)
    )


@rule.adjusts(ex.shown_states)
def shows_the_plan(about: ex.About, states: tuple[str, ...]) -> tuple[str, ...]:
    return (*states, *(f"ready: {each.label}" for each in about.status.all(READIED) if is_ready(about)))


def _watched(me: ex.Actor, when: str) -> tuple[str, str]:
    names = {each.subject.name.casefold(): each.id for each in me.scene} | {"anyone": ANYONE}
    match = re.fullmatch(rf"(.+?) ({'|'.join(_VERBS)})s?", when.casefold().strip(". "))
    if not match:
        return "", ""
    meant = [names[match[1]]] if match[1] in names else [id for name, id in names.items() if match[1] in name.split()]
    squads = {me.scene[id].subject.squad for id in meant if id in me.scene} - {""}
    is_renumbered = any(each.hidden and each.subject.squad in squads for each in me.scene)  # A player may mean another.
    return (meant[0], _VERBS[match[2]]) if len(meant) == 1 and not is_renumbered else ("", "")


def _for_the_card(me: ex.Actor, action: Order) -> str:
    """Without a target who is one of a squad, since the players may know them by another number."""
    target = getattr(action, "target", "")
    is_numbered = target in me.scene and me.scene[target].subject.squad
    return me.name_of(action) if is_numbered else me.spell(action)


@rule.action(ex.ALONE, ex.TACTICAL)
def ready(me: ex.Actor, order: Ready) -> ex.Timing:
    """Hold an action ready. To give up, abort."""
    plan = Plan(me.spell(order.action), order.when, *_watched(me, order.when))
    _stop_waiting(me)
    me.add(READIED(label=f"{_for_the_card(me, order.action)} when {plan.when}"))
    me.add(ex.STANCE(label=rule.id, pending=True))
    me.scene.add(QUEUE(source=me.id, data=plan))
    judged = "" if plan.who else " The GM will be asked before each action, or can fire it."
    listed = ex.Timing(1, 2)
    penalty = ex.felt_dv_penalty(me, ready.name, ex.priced(me, ready.name, listed).dv)
    waits = f"waits at DV {-penalty:+}" if penalty else "waits"
    me.say(f"{me} {waits}, ready to {plan.action} when {plan.when}.{judged}", f"{me} waits, ready.")
    return listed


@rule.forbids(ready)
def cannot_be_readied(me: ex.Actor, order: Ready) -> str | None:
    if isinstance(order.action, Ready | Fire) or ex.COMPOUND in ex.tags_of(me, order.action):
        return "Ready one action: not a flurry, an abort or another readying."
    if _watched(me, order.when)[0] == me.id or not order.when.strip():
        return Reason(f"{me} has to wait for something else.", ByField("Say what", "when", "when NAME moves"))
    if getattr(order.action, "target", "") == me.id:
        return f"Name a target other than {me}."
    return ex.unaffordable(me, order.action)


@rule.adjusts(ex.turn_order)
def out_of_the_order(about: ex.About, wait: int | None) -> int | None:
    return None if is_ready(about) else wait


@rule.adjusts(ex.may_abort)
def may_give_up(about: ex.About, may: bool) -> bool:
    return may or is_ready(about)


@rule.wraps(ex.barred)
def busy_waiting(other_bars: Callable[..., str | None], me: ex.Actor, tags: frozenset[str]) -> str | None:
    if ex.REFLEXIVE not in tags and is_ready(me):
        return Reason(
            f"{me} has an action readied.",
            ByCommand("To give up and act on the next tick", "abort", by=str(me)),
            rule=rule.id,
        )
    return other_bars(me, tags)


def _stop_waiting(me: ex.Actor) -> None:
    me.remove(READIED)
    me.remove(ex.STANCE, label=rule.id)
    me.scene.remove(QUEUE, source=me.id)


@rule.wraps(ex.abort)
def give_up(abort: Callable[..., None], me: ex.Actor, order: ex.Abort) -> None:
    if not is_ready(me):
        return abort(me, order)
    if order.action:
        raise Refusal("Giving up a readied action means acting on the next tick. Abort into no action.")
    _stop_waiting(me)
    ex.set_wait(me, 1)
    return me.say(f"{me} gives up waiting, and acts on the next tick.")


@rule.reaction
def lose_readiness(scene: ex.Scene, event: ex.Sidelined) -> None:
    _stop_waiting(scene[event.actor])


@rule.reaction
def watch(scene: ex.Scene, event: ex.Acting) -> bool:
    fired = False
    for waiting in () if readied_action.name in event.causes else scene.all(QUEUE):
        # Someone may have left, or acted, while this rule was off.
        if waiting.source == event.actor or waiting.source not in scene or not is_ready(scene[waiting.source]):
            continue
        me, plan = scene[waiting.source], Plan._make(waiting.data)
        if plan.who:
            met = plan.who in (ANYONE, event.actor) and plan.does in (ANY_ACTION, *event.tags)
        else:
            question = f'does {scene[event.actor]}\'s {event.action} set off {me}, who waits for "{plan.when}"?'
            met = me.confirm(question, gm=True, topic=ex.RULING)
        fired |= met and scene.announce(Triggered(me.id, event.actor))
    return fired


@rule.action(ex.REFLEXIVE, ex.UNSEEN)
def fire(me: ex.Actor, order: Fire) -> None:
    """The GM rules that a readied action's condition has been met."""
    me.scene.announce(Triggered(me.id, me.id))


@rule.forbids(fire)
def nothing_readied(me: ex.Actor, order: Fire) -> str | None:
    return None if is_ready(me) else f"{me} has no action readied. Only whoever has can fire it."


@rule.reaction
def readied_action(scene: ex.Scene, event: Triggered) -> bool:
    me = scene[event.actor]
    if not is_ready(me):
        raise Refusal(f"{me} has no action readied.")
    plan = next(Plan._make(each.data) for each in scene.all(QUEUE) if each.source == me.id)
    order = me.read(plan.action)
    try:
        reason = ex.why_not(me, order) if order else "Something that it names is gone."
    except Refusal as refusal:
        reason = refusal.told
    if reason:
        me.say(f"{me} cannot {plan.action}, and keeps waiting. {reason}")
        return False
    assert order is not None
    me.say(f"{me}'s readied action goes off.", public=True)
    _stop_waiting(me)
    me.remove(ex.DV_PENALTY, label=ready.name)
    me.add(FIRING())
    timing = ex.perform(me, order) or ex.priced(me, "readied action", ex.Timing(1, 0))
    ex.finish_action(me, "readied action", timing)
    for each in (me, scene[event.by]):
        ex.take_hold(each)
    ex.judge(scene)
    return True


@rule.adjusts(ex.dv_penalty)
def costs_one_more(about: ex.AboutAction, penalty: Sum) -> Sum:
    return penalty.plus("readied", int(about.status.has(FIRING)))
