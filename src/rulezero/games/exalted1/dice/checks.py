"""Rolls that are no attack: checks, opposed and extended rolls, other dice actions, and fatigue."""

from typing import Annotated

from msgspec.structs import replace

from rulezero.engine.rules.forms import Arg, Form, Order
from rulezero.engine.rules.game import Trial, Verdict
from rulezero.engine.rules.ruleset import rules_of
from rulezero.engine.rules.scope import character
from rulezero.engine.state.sums import Term
from rulezero.errors import Reason, Refusal
from rulezero.games.exalted1.book import UNSEEN, book
from rulezero.games.exalted1.conditions import BUSY, FATIGUED, PROGRESS
from rulezero.games.exalted1.contexts import About
from rulezero.games.exalted1.dice.boosts import offer_boost
from rulezero.games.exalted1.dice.rolls import attempt
from rulezero.games.exalted1.records import PLAIN, USUAL, Boost, Check, Pacing
from rulezero.games.exalted1.sheet.sheet import Actor, Character
from rulezero.games.exalted1.turns.acting import planned_roll
from rulezero.kit.actions import REFLEXIVE
from rulezero.names import count, key, pick, title
from rulezero.remedies import ByField


class Task(Form, frozen=True):
    difficulty: Annotated[int, Arg("the successes needed", low=1)] = 1
    external: Annotated[int, Arg("successes lost")] = 0
    goal: Annotated[int, Arg("make it an extended roll, which adds up to so many successes", low=1)] = 0
    against: Annotated[str, character("make it an opposed roll, against this character", positional=False)] = ""
    their: Annotated[str, Arg("what the other rolls, if not the same", word=True)] = ""
    boost: Boost = PLAIN


class Misc(Order, frozen=True):
    roll: Annotated[str, Arg("the roll, if any, like strength+athletics", positional=True, word=True)] = ""
    easy: Annotated[bool, Arg("it counts as an action, but needs no roll")] = False
    task: Task = Task()
    pacing: Pacing = USUAL


class FreeCheck(Order, frozen=True):
    roll: Annotated[str, Arg("the roll, like wits+awareness or valor", positional=True, word=True)]
    task: Task = Task()


class Fatigue(Order, frozen=True):
    boost: Boost = PLAIN


def named_check(me: Actor, roll: str, task: Task, reflexive: bool) -> Check:
    """A trait that a house rule has retired is rolled as its heir."""
    traits = rules_of(me).traits
    named = [
        pick("trait", heir if (heir := me.subject.traits.heir(key(n))) in traits else n, traits)
        for n in roll.split("+")
    ]
    if len(named) > 2:
        raise Refusal(f'A roll is one trait or two, like wits+awareness; not "{roll}".')
    first, *rest = sorted(named, key=lambda name: traits[name].group == "Abilities")
    ability = rest[0] if rest else ""
    return Check(
        name=" + ".join(map(title, (first, *rest))),
        attribute=first,
        ability=ability,
        kind="reflex" if reflexive else "action",
        boost=task.boost,
        difficulty=task.difficulty,
        agile=first == "dexterity" and ability in ("athletics", "dodge"),
        successes=(Term("penalty", -task.external),) * bool(task.external),
    )


def _extend(me: Actor, roll: Check, rolled: int, botched: bool, goal: int) -> None:
    """Ruling: a roll that misses its difficulty adds nothing, and a botch loses all that was gained."""
    so_far = sum(each.value for each in me.all(PROGRESS) if each.label == roll.name)
    so_far = 0 if botched else so_far + rolled * (rolled >= roll.difficulty)
    me.remove(PROGRESS, label=roll.name)
    if 0 < so_far < goal:
        me.add(PROGRESS(label=roll.name, value=so_far))
    verdict = "succeeds" if so_far >= goal else "is not there yet"
    me.say(f"{so_far} of {count(goal, 'success', 'successes')}: {me} {verdict}.", f"{me} {verdict}.")


def _try(me: Actor, roll: Check, task: Task) -> bool:
    if task.against == me.id or (task.against and task.goal) or (task.their and not task.against):
        raise Refusal(
            Reason(
                "An opposed roll is against another character, and has no goal.",
                ByField("Say whom", "against", "against NAME their wits+lore"),
            )
        )
    other = me.scene[task.against] if task.against else None
    theirs = other and named_check(other, task.their or f"{roll.attribute}+{roll.ability}".strip("+"), Task(), True)
    result = attempt(me, roll)
    rolled = result.successes
    if other and theirs:
        opposing = attempt(other, offer_boost(other, theirs)).successes
        verdict = "It is a tie" if rolled == opposing else f"{me if rolled > opposing else other} wins"
        me.say(f"{verdict}, {rolled} to {opposing}.", f"{verdict}.")
    elif task.goal:
        _extend(me, roll, rolled, result.botch, task.goal)
    else:
        verdict = f"{me} {'succeeds' if rolled >= roll.difficulty else 'fails'}."
        me.say(f"{count(rolled, 'success', 'successes')} against difficulty {roll.difficulty}: {verdict}", verdict)
    return rolled >= roll.difficulty


@book.action()
def misc(me: Actor, order: Misc) -> None:
    """Take any other dice action, with a roll or without."""
    if order.roll and not order.easy:
        _try(me, named_check(me, order.roll, order.task, False), order.task)
    else:
        me.say(f"{me} takes an action that needs no roll.", public=True)


@planned_roll.register
def _(order: Misc, me: Actor) -> Check | None:
    if order.task != Task() and (order.easy or not order.roll):
        raise Refusal("An action with no roll takes nothing that is added to one. Name the roll, like wits+lore.")
    return replace(named_check(me, order.roll, order.task, False), easy=order.easy) if order.roll else None


@book.action(REFLEXIVE, UNSEEN)
def check(me: Actor, order: FreeCheck) -> None:
    """Make any roll, in a fight or out of one. It takes no action."""
    _try(me, named_check(me, order.roll, order.task, True), order.task)


@planned_roll.register
def _(order: FreeCheck, me: Actor) -> Check:
    return named_check(me, order.roll, order.task, True)


@book.point
def fatigue_value(about: About) -> int:
    """The difficulty of a roll against tiring in armor."""
    return about.armor.fatigue


@book.action(REFLEXIVE, UNSEEN)
def fatigue(me: Actor, order: Fatigue) -> None:
    """Roll against tiring in armor, when the GM calls for it. Each failure costs a die until a rest."""
    roll = Check(name="fatigue", attribute="stamina", ability="endurance", kind="reflex", boost=order.boost)
    if not _try(me, replace(roll, difficulty=fatigue_value(me)), Task()):
        me.put(FATIGUED(value=1 + sum(effect.value for effect in me.all(FATIGUED))))


@book.forbids(fatigue)
def _tireless(me: Actor, order: Fatigue) -> str | None:
    return None if fatigue_value(me) > 0 else f"{me}'s armor has no fatigue value, so there is nothing to roll."


@book.step
def attempt_trial(me: Character, trial: Trial) -> Verdict:
    """A roll that a house rule calls for. Within that rule's own dice action, it suffers what actions do."""
    attribute, ability = (*trial.traits, "")[:2]
    roll = Check(
        name=trial.name,
        attribute=attribute,
        ability=ability,
        kind="action" if me.status.has(BUSY) else "reflex",
        difficulty=1 if trial.difficulty is None else trial.difficulty,
        dice=(Term(trial.name, trial.dice),),
    )
    result = attempt(me, offer_boost(me, roll))
    return Verdict(result.successes, result.successes >= roll.difficulty and not result.botch, "botch" * result.botch)
