"""The actions that are neither attacks nor movement: aim, guard, abort, rise, draw, tasks and coordination."""

from typing import Annotated

from msgspec.structs import replace

from rulezero.engine.forms import Arg, Form, Order, character
from rulezero.engine.terms import Term
from rulezero.errors import Refusal
from rulezero.games.exalted2.book import ALONE, COMPOUND, PREPARES, REFLEXIVE, UNSEEN, book
from rulezero.games.exalted2.clinches import ClinchOrder
from rulezero.games.exalted2.conditions import (
    AIMING,
    BROKEN_AIM,
    ENGROSSED,
    FATIGUED,
    GUARDING,
    LEADING,
    OUTMANEUVERED,
    PRONE,
    WIELDING,
)
from rulezero.games.exalted2.contexts import About
from rulezero.games.exalted2.flurries import Flurry
from rulezero.games.exalted2.health import boxes, make_stable, marked, plight, will_die
from rulezero.games.exalted2.materials import fatigue_value
from rulezero.games.exalted2.movement import ARMS_LENGTH, distance
from rulezero.games.exalted2.records import PLAIN, AttackOrder, Boost, Check, Timing, weapons_of
from rulezero.games.exalted2.rolls import attempt
from rulezero.games.exalted2.sheet import Actor, Character, Scene
from rulezero.games.exalted2.ticks import TurnStarts, may_abort
from rulezero.games.exalted2.turns import KEEPS_AIM, WHILE_HELD, act, rehearse, tags_of, why_not
from rulezero.names import count, listing, pick, title


class Aim(Order, frozen=True):
    target: Annotated[str, character("whom to aim at")]


class Guard(Order, frozen=True):
    pass


class Abort(Order, frozen=True):
    action: Annotated[Order | None, Arg("what to do instead", positional=True)] = None


class Rise(Order, frozen=True):
    pass


class Draw(Order, frozen=True):
    weapon: Annotated[str, Arg("the weapon", positional=True, options=weapons_of)]


class Task(Form, frozen=True):
    focus: Annotated[bool, Arg("keep all the dice and have no DV, in place of -2 dice and -1 DV")] = False
    boost: Boost = PLAIN


class Misc(Order, frozen=True):
    roll: Annotated[str, Arg("the roll, if any, like strength+athletics", positional=True, word=True)] = ""
    difficulty: Annotated[int, Arg("the successes needed", low=1)] = 1
    task: Task = Task()


class FreeCheck(Order, frozen=True):
    roll: Annotated[str, Arg("the roll, like wits+awareness or valor", positional=True, word=True)]
    difficulty: Annotated[int, Arg("the successes needed", low=1)] = 1
    boost: Boost = PLAIN


class Stabilize(Order, frozen=True):
    patient: Annotated[str, character("who is dying")]
    task: Task = Task()


class Fatigue(Order, frozen=True):
    boost: Boost = PLAIN


class Coordinate(Order, frozen=True):
    target: Annotated[str, character("whom to attack together")]
    group: Annotated[tuple[str, ...], character("the others in the group", positional=False, keyword="with")]
    boost: Boost = PLAIN


@book.action(ALONE, KEEPS_AIM)
def aim(me: Actor, order: Aim) -> Timing:
    """Study a target: +1 die on the attack for each tick, up to 3."""
    renewed = me.has(AIMING)
    if not me.has(AIMING, order.target):
        me.remove(AIMING)
        me.add(AIMING(source=order.target))
    me.say(f"{me} aims at {me.scene[order.target]}.")
    return Timing(3, 0 if renewed else 1)  # Renewing refreshes nothing, so the first aim's penalty stays.


@book.forbids(aim)
def _aims_at_self(me: Actor, order: Aim) -> str | None:
    return f"Name a target other than {me}." if order.target == me.id else None


@book.action(ALONE)
def guard(me: Actor, order: Guard) -> Timing:
    """Wait at full DV, able to abort into another action on any tick."""
    me.put(GUARDING())
    me.say(f"{me} guards.")
    return Timing(3, 0)


@book.action(REFLEXIVE, COMPOUND)
def abort(me: Actor, order: Abort) -> None:
    """Break off a guard or an aim and act on this tick, with no DV refresh."""
    if order.action is None or tags_of(me, order.action) & {REFLEXIVE} or isinstance(order.action, Aim | Guard):
        raise Refusal("Abort into an action that takes time, other than aim or guard: abort attack NAME.")
    first = order.action.actions[0] if isinstance(order.action, Flurry) else order.action
    if me.has(AIMING) and not (isinstance(first, AttackOrder | ClinchOrder) and me.has(AIMING, first.target)):
        me.add(BROKEN_AIM())
        me.remove(AIMING)
    if reason := why_not(me, order.action):
        raise Refusal(reason)
    me.say(f"{me} aborts the {'guard' if me.has(GUARDING) else 'aim'}.")
    me.remove(GUARDING)
    act(me, order.action)


@book.forbids(abort)
def _nothing_to_abort(me: Actor, order: Abort) -> str | None:
    return None if may_abort(me) else f"{me} is not partway through anything that can be aborted."


@book.action(PREPARES)
def rise(me: Actor, order: Rise) -> Timing:
    """Get up from prone."""
    me.remove(PRONE)
    me.say(f"{me} rises.")
    return Timing(5, 1)


@book.forbids(rise)
def _not_prone(me: Actor, order: Rise) -> str | None:
    return None if me.has(PRONE) else f"{me} is not prone."


@book.action(PREPARES)
def draw(me: Actor, order: Draw) -> Timing:
    """Ready another weapon."""
    _wield(me, order.weapon)
    me.say(f"{me} readies the {order.weapon}.")
    return Timing(5, 1)


@book.step
def _wield(me: Character, weapon: str) -> None:
    me.remove(WIELDING)
    if About(me).weapon.name != weapon:
        me.add(WIELDING(label=weapon))


@rehearse.register
def _(order: Draw, me: Character) -> None:
    if About(me).weapon.name == order.weapon:
        raise Refusal(f"{me} already has the {order.weapon} in hand.")
    _wield(me, order.weapon)


def _named_check(me: Actor | Character, roll: str, difficulty: int) -> Check:
    traits = me.run.rules.traits
    first, *rest = [pick("trait", name, traits) for name in roll.split("+")]
    if len(rest) > 1 or (rest and (traits[first].group, traits[rest[0]].group) != ("Attributes", "Abilities")):
        raise Refusal(f'A roll is one trait, or an Attribute and an Ability, like wits+awareness; not "{roll}".')
    ability = rest[0] if rest else ""
    agile = first == "dexterity" and ability in ("athletics", "dodge", "stealth")
    name = " + ".join(map(title, (first, *rest)))
    return Check(name=name, attribute=first, ability=ability, difficulty=difficulty, agile=agile)


def _as_task(check: Check, task: Task) -> Check:
    return replace(check, boost=task.boost, dice=() if task.focus else (Term("divided attention", -2),))


def _task_timing(me: Actor, task: Task) -> Timing:
    if task.focus:
        me.add(ENGROSSED(pending=True))
    return Timing(5, 0 if task.focus else 1)


def _try(me: Actor, check: Check) -> bool:
    result = attempt(me, check).successes
    passed = result >= check.difficulty
    against = f"{count(result, 'success', 'successes')} against difficulty {check.difficulty}"
    me.say(f"{against}: {me} {f'succeeds, with a threshold of {result - check.difficulty}' if passed else 'fails'}.")
    return passed


@book.action()
def misc(me: Actor, order: Misc) -> Timing:
    """Do anything else that takes an action, with or without a roll."""
    me.say(f"{me} takes a miscellaneous action.")
    if order.roll:
        _try(me, _as_task(_named_check(me, order.roll, order.difficulty), order.task))
    return _task_timing(me, order.task)


@rehearse.register
def _(order: Misc, me: Character) -> Check | None:
    return _as_task(_named_check(me, order.roll, order.difficulty), order.task) if order.roll else None


@book.action(REFLEXIVE, UNSEEN, WHILE_HELD)
def check(me: Actor, order: FreeCheck) -> None:
    """Make a reflexive roll, which takes no time."""
    _try(me, replace(_named_check(me, order.roll, order.difficulty), boost=order.boost, reflexive=True))


_SURGERY = Check(name="stabilizing", attribute="wits", ability="medicine")


@book.point
def stabilizing_difficulty(about: About) -> int:
    """The difficulty of stabilizing this dying character: 5, and 1 for each dying level lost."""
    return 5 + marked(about.status).grave - boxes(about)


@book.action()
def stabilize(me: Actor, order: Stabilize) -> Timing:
    """Stop someone from dying, with Wits + Medicine."""
    patient = me.scene[order.patient]
    me.say(f"{me} tends to {patient}.")
    if _try(me, _as_task(replace(_SURGERY, difficulty=stabilizing_difficulty(patient)), order.task)):
        make_stable(patient)
    return _task_timing(me, order.task)


@rehearse.register
def _(order: Stabilize, me: Character) -> Check:
    return _as_task(_SURGERY, order.task)


@book.forbids(stabilize)
def _not_dying(me: Actor, order: Stabilize) -> str | None:
    patient = me.scene[order.patient]
    if plight(patient) != "dying":
        return f"{patient} is not dying."
    if will_die(patient):
        return f"{patient} has just taken a mortal blow, and is past help."
    return (
        f"{patient} is out of reach. Close in first: move {patient}." if distance(me, patient) > ARMS_LENGTH else None
    )


@book.action(REFLEXIVE, UNSEEN)
def fatigue(me: Actor, order: Fatigue) -> None:
    """Roll against tiring in armor, when the GM calls for it. Each failure costs a die until a rest."""
    roll = Check(name="fatigue", attribute="stamina", ability="resistance", boost=order.boost, reflexive=True)
    if not _try(me, replace(roll, difficulty=int(fatigue_value(me)))):
        me.put(FATIGUED(value=1 + sum(effect.value for effect in me.all(FATIGUED))))


@book.forbids(fatigue)
def _tireless(me: Actor, order: Fatigue) -> str | None:
    return None if fatigue_value(me) > 0 else f"{me}'s armor has no fatigue value, so there is nothing to roll."


def _coordination(order: Coordinate, leader: str) -> tuple[tuple[str, ...], Check]:
    group = tuple(dict.fromkeys((leader, *order.group)))
    roll = Check(name="coordination", attribute="charisma", ability="war", boost=order.boost)
    return group, replace(roll, difficulty=max(1, len(group) // 2))


@book.action()
def coordinate(me: Actor, order: Coordinate) -> Timing:
    """Lead a group's attack: on the leader's next tick the target loses DV against all of them."""
    group, roll = _coordination(order, me.id)
    result, target = attempt(me, roll).successes, me.scene[order.target]
    if result >= roll.difficulty:
        me.add(LEADING(source=target.id, value=min(result, len(group)), data=group))
        names = listing(str(me.scene[each]) for each in group)
        me.say(f"On {me}'s next tick, {target} will be at DV -{min(result, len(group))} against {names}.")
    else:
        me.say(f"{me} falls short of difficulty {roll.difficulty}, and the attack is not coordinated.")
    return Timing(5, 2)


@rehearse.register
def _(order: Coordinate, me: Character) -> Check:
    return _coordination(order, me.id)[1]


@book.forbids(coordinate)
def _no_group(me: Actor, order: Coordinate) -> str | None:
    group, _ = _coordination(order, me.id)
    return (
        "A group is the leader and at least one other, none of them the target."
        if len(group) < 2 or order.target in group
        else None
    )


@book.reaction
def strike_together(scene: Scene, event: TurnStarts) -> None:
    leader = scene[event.actor]
    for plan in leader.all(LEADING):
        leader.remove(LEADING)
        if plan.source in scene:
            scene[plan.source].add(OUTMANEUVERED(source=leader.id, value=plan.value, data=plan.data))
