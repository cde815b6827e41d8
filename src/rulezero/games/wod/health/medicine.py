"""Medicine: stopping the bleeding, first aid, and a hospital's care."""

from typing import Annotated, Literal

from rulezero.engine.rules.events import DAY, HOUR, MINUTE
from rulezero.engine.rules.forms import Order
from rulezero.engine.rules.scope import character
from rulezero.errors import Reason, Refusal
from rulezero.games.wod.book import ROLLS, TENDS, TURN, book
from rulezero.games.wod.conditions import BANDAGED, BLED, FAINTED, STABLE, TENDING, TREATED
from rulezero.games.wod.contexts import About, AboutLayer
from rulezero.games.wod.dice.checks import AboutProgress, Helpers, progress, with_help
from rulezero.games.wod.dice.rolls import attempt
from rulezero.games.wod.health.recovery import bleed
from rulezero.games.wod.health.track import marks, mend, plight, store, track, undead, wound_types, wounds_of
from rulezero.games.wod.records import PLAIN, Boost, Check, Result
from rulezero.games.wod.sheet.creatures import spoken
from rulezero.games.wod.sheet.sheet import Actor, Character
from rulezero.games.wod.turns.turn import fighting
from rulezero.remedies import ByCommand

Treatment = Literal["stopping the bleeding", "first aid", "hospital care"]


class Treat(Order, frozen=True):
    patient: Annotated[str, character("whom to treat")]
    helpers: Helpers = ()
    boost: Boost = PLAIN


class Stabilize(Treat, frozen=True):
    pass


class FirstAid(Treat, frozen=True):
    pass


class Hospital(Treat, frozen=True):
    pass


class AboutTreatment(About, frozen=True):
    """A character giving a `treatment`."""

    treatment: Treatment


@book.point
def treatment_turns(about: AboutTreatment) -> int:
    """The turns, at 20 to a minute, that one roll of Medicine takes."""
    return (HOUR if about.treatment == "hospital care" else MINUTE) // TURN


@book.point
def stabilizing_successes(about: About) -> int:
    """The successes on one roll that stop a patient's bleeding."""
    return 1


@book.point
def first_aid_goal(about: About) -> int:
    """The successes that first aid on a patient needs."""
    return about.wounds


@book.point
def first_aid_healing(about: About) -> int:
    """The bashing that first aid heals."""
    return 1


@book.point
def first_aid_hours(about: About) -> int:
    """The hours until first aid can help a patient again."""
    return DAY // HOUR


@book.point
def hospital_goal(about: AboutLayer) -> int:
    """The successes that make a wound one layer lighter. At 0 a hospital cannot."""
    return {"bashing": 0, "lethal": 5}.get(about.damage_type, 10)


@book.step
def _tend(me: Character, patient: str, treatment: Treatment, turns: int) -> bool:
    """Spend a turn of a fight on it. True once there have been enough for the roll."""
    spent = 1 + sum(each.value for each in me.all(TENDING) if (each.source, each.label) == (patient, treatment))
    me.remove(TENDING)
    if spent < turns:
        me.add(TENDING(source=patient, label=treatment, value=spent))
        me.say(f"{me} spends turn {spent} of {turns} on {treatment}. The roll comes with the last, or after the fight.")
    return spent >= turns


def _treat(me: Actor, order: Treat, treatment: Treatment) -> tuple[Result, int] | None:
    """The roll, if it is time for it, and the seconds that it took beyond any turns of a fight."""
    patient, turns = me.scene[order.patient], max(1, treatment_turns(AboutTreatment(me, treatment)))
    if plight(patient) == "dead":
        raise Refusal(Reason(f"{patient} is dead, and past Medicine.", public=True))
    if undead(patient):
        me.refuse(
            Reason(
                f"{patient} heals only by spending {patient.subject.energy or 'energy'}.",
                ByCommand("To do so", "regenerate", by=str(patient)),
            )
        )
    if (in_turns := fighting(me.scene)) and not _tend(me, patient.id, treatment, turns):
        return None
    me.remove(TENDING)
    with me.confronting(patient):
        me.say(f"{me} spends {spoken(turns * TURN)} on {treatment} for {patient}.", public=True)
    attribute = "intelligence" if treatment == "hospital care" else "dexterity"
    check = Check(name=treatment, attribute=attribute, skill="medicine", boost=order.boost, extras=order.extras)
    return attempt(me, with_help(me, check, order.helpers)), 0 if in_turns else turns * TURN


@book.action(ROLLS, TENDS)
def stabilize(me: Actor, order: Stabilize) -> None:
    """Stop someone from bleeding out, with Dexterity + Medicine. A roll takes a minute."""
    patient = me.scene[order.patient]
    if plight(patient) != "bleeding out":
        raise Refusal(f"{patient} is not bleeding out.")
    if rolled := _treat(me, order, "stopping the bleeding"):
        if rolled[0].successes >= stabilizing_successes(patient):
            patient.remove(BLED)
            patient.put(STABLE())
            me.say(f"{patient} stops bleeding, and stays down until a box heals.", public=True)
        else:
            me.say(f"{patient} goes on bleeding.", public=True)
            bleed(patient, rolled[1])


def _gather(me: Character, treatment: Treatment, result: Result) -> int:
    so_far = sum(each.value for each in me.all(TREATED) if each.label == treatment)
    me.remove(TREATED, label=treatment)
    return progress(AboutProgress(me, so_far, result.successes, result.dramatic))


def _keep(me: Character, treatment: Treatment, gathered: int, goal: int) -> None:
    if gathered:
        me.add(TREATED(label=treatment, value=gathered))
    me.say(f"{me}'s {treatment} has {gathered} of {goal} successes.")


@book.step
def _bandage(me: Character, result: Result) -> None:
    gathered, goal = _gather(me, "first aid", result), first_aid_goal(me)
    if gathered < goal:
        _keep(me, "first aid", gathered, goal)
        return
    mend(me, first_aid_healing(me), "bashing")
    if (hours := first_aid_hours(me)) > 0:
        me.put(BANDAGED(left=hours * HOUR // TURN))


@book.action(ROLLS, TENDS)
def first_aid(me: Actor, order: FirstAid) -> None:
    """Make one roll of Dexterity + Medicine. A success for each wound heals 1 bashing, once a day."""
    patient = me.scene[order.patient]
    if not wounds_of(patient, "bashing"):
        raise Refusal(f"First aid heals only bashing damage, and {patient} has none.")
    if patient.has(BANDAGED):
        me.refuse(f"First aid helps once a day, and {patient} has had it. Let time pass first.")
    if rolled := _treat(me, order, "first aid"):
        _bandage(patient, rolled[0])


@book.step
def _worst(me: Character) -> tuple[int, int]:
    """The rank of the worst wound that a hospital can treat, and its goal. Both are 0 if there is none."""
    layers, boxes = wound_types(me), track(me)
    goals = (
        (rank, hospital_goal(AboutLayer(me, layers[rank - 1]))) for rank in range(len(layers), 0, -1) if boxes[rank]
    )
    return next((each for each in goals if each[1] > 0), (0, 0))


@book.step
def _nurse(me: Character, result: Result) -> None:
    gathered, out = _gather(me, "hospital care", result), bool(plight(me))
    while (worst := _worst(me))[0] and gathered >= worst[1]:
        (rank, goal), boxes, names = worst, list(track(me)), ("nothing", *wound_types(me))
        gathered -= goal
        boxes[rank] -= 1
        boxes[rank - 1] += 1
        if out:
            me.put(FAINTED())  # A lighter wound is not a healed box.
        store(me, boxes)
        me.say(f"One of {me}'s {names[rank]} wounds becomes {names[rank - 1]}: [{marks(tuple(boxes))}].")
    if worst[0]:
        _keep(me, "hospital care", gathered, worst[1])


@book.action(ROLLS, TENDS)
def hospital(me: Actor, order: Hospital) -> None:
    """Make one roll of Intelligence + Medicine, which takes an hour, toward making the worst wound lighter."""
    patient = me.scene[order.patient]
    if not _worst(patient)[0]:
        raise Refusal(f"{patient} has no wound that a hospital can make lighter.")
    if plight(patient) == "bleeding out":
        me.refuse(
            Reason(
                f"A hospital's roll takes an hour, and {patient} is bleeding out.",
                ByCommand("First", "stabilize", str(patient)),
            )
        )
    if rolled := _treat(me, order, "hospital care"):
        _nurse(patient, rolled[0])
