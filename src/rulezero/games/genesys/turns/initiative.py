"""Beginning a fight, which makes its slots, and joining or leaving one."""

from typing import NamedTuple

from rulezero.authoring import FightBegan
from rulezero.engine.language.expiry import end_roll
from rulezero.engine.rules.points import private_point
from rulezero.engine.state.sheets import TraitName
from rulezero.engine.state.status import FIGHT_END
from rulezero.games.genesys.book import book
from rulezero.games.genesys.combat.ranges import relocate, whereabouts
from rulezero.games.genesys.conditions import ACTED, GRANTED, PREPARED, SLOT, SPREAD_OUT, SUSTAINING
from rulezero.games.genesys.contexts import About, AboutResult
from rulezero.games.genesys.dice.checks import net_successes, throw
from rulezero.games.genesys.health.thresholds import standing
from rulezero.games.genesys.records import Check
from rulezero.games.genesys.sheet.sheet import Actor, Character, Scene
from rulezero.games.genesys.turns.slots import carry_on, clear_fight, let_lapse, slot_of, slots_in_order, swap
from rulezero.kit.squads import in_squads, same_squad

_ROLLED = book.condition("rolled", "An initiative result, until all of them are in.", until=FIGHT_END)


class InitiativeResult(NamedTuple):
    """The greater result has the earlier slot."""

    score: int
    tiebreak: int
    wins_ties: int


class _Entry(NamedTuple):
    """The data of `_ROLLED`: a result, how many had rolled the same before, and the place that it took among them."""

    score: int
    tiebreak: int
    wins_ties: int
    tied_before: int
    place: int

    @property
    def result(self) -> InitiativeResult:
        return InitiativeResult(self.score, self.tiebreak, self.wins_ties)


@book.point
def initiative_skill(about: About) -> TraitName:
    """The skill for initiative: Cool for someone who is ready for the fight, and otherwise Vigilance."""
    return "cool" if about.subject.prepared or about.status.has(PREPARED) else "vigilance"


@book.point
def initiative_difficulty(about: About) -> int:
    """The Difficulty dice of the check for initiative: 0, which is Simple."""
    return 0


@book.point
def initiative(about: AboutResult) -> int:
    """What the slots are sorted by, highest first: the check's net successes."""
    return net_successes(about)


@book.point
def initiative_tiebreak(about: AboutResult) -> int:
    """What sorts slots of equal initiative: the check's Advantage."""
    return about.advantage


@book.point
def wins_initiative_ties(about: About) -> bool:
    """Whether a character's slot comes before others with the same result, as a PC's does."""
    return about.subject.kind == "pc"


@book.point
def opening_maneuvers(about: AboutResult) -> int:
    """The maneuvers that the check for initiative gives before the first round: 1, if it has a Triumph."""
    return min(1, about.triumphs)


@book.step
def _roll_initiative(me: Character) -> InitiativeResult:
    skill = initiative_skill(me)
    about, _ = throw(me, Check(name="initiative", skill=skill, difficulty=initiative_difficulty(me)))
    result = InitiativeResult(int(initiative(about)), int(initiative_tiebreak(about)), int(wins_initiative_ties(me)))
    maneuvers = opening_maneuvers(about)
    if maneuvers > 0:
        me.put(GRANTED(value=maneuvers))
        me.say(f"{me} may take a maneuver before the first round.", public=True)
    end_roll(me, about)
    return result


@private_point
def _rank(about: About) -> tuple[int, ...] | None:
    """The best result is the least."""
    rolled = about.status.get(_ROLLED)
    return tuple(-each for each in rolled.data_as(_Entry).result) if rolled else None


@book.step
def _has_rolled(me: Character, result: InitiativeResult) -> bool:
    return any(each.data_as(_Entry).result == result for each in me.all(_ROLLED))


@book.step
def _draw_lot(scene: Character, places: int) -> int:
    return scene.fair_pick("a tie in initiative", places)


@book.procedure
def _enter_result(me: Actor, result: InitiativeResult) -> None:
    """A dead heat between sides is settled by lot."""
    tied = me.scene.those(_has_rolled, result)
    is_contested = any(each.subject.side != me.subject.side for each in tied)
    place = _draw_lot(me.scene, len(tied) + 1) if is_contested else len(tied)
    me.put(_ROLLED(data=_Entry(*result, len(tied), place)))


@book.step
def _take_entry(me: Character) -> tuple[int, int]:
    [entry] = (each.data_as(_Entry) for each in me.all(_ROLLED))
    me.remove(_ROLLED)
    return entry.tied_before, entry.place


@book.procedure
def _take_best(scene: Scene) -> tuple[Actor, ...]:
    """Remove the best result that is left, and reply with those who had it, in their order."""
    entries = {_take_entry(each): each for each in scene.lowest(_rank)}
    best: list[Actor] = []
    for tied_before, place in sorted(entries):
        best.insert(place, entries[tied_before, place])
    return tuple(best)


@book.procedure
def _roll_for_slot(me: Actor) -> None:
    _enter_result(me, _roll_initiative(me))


def _squad(me: Actor) -> list[Actor]:
    return [each for each in me.scene if same_squad(me, each)] if me.subject.squad else [me]


@book.procedure
def _give_slots(scene: Scene, taken: int) -> int:
    """Give the next slots to whoever has the best result left, and reply with how many are then taken."""
    members = [member for each in _take_best(scene) for member in _squad(each)]
    for slot, each in enumerate(members, start=taken + 1):
        each.put(SLOT(value=slot))
    return taken + len(members)


def _rollers(scene: Scene) -> list[Actor]:
    """Who rolls for initiative: everyone standing, but only the first of a squad. With one side, nobody does."""
    if len(scene.sides(standing)) < 2:
        return []
    rollers = [first for first, *_ in in_squads(scene.those(standing))]
    # The hidden come last, so that they change no lot among those in view.
    return sorted(rollers, key=lambda me: me.hidden and all(each.hidden for each in _squad(me)))


@book.procedure
def begin_fight(scene: Scene) -> None:
    """A squad rolls once, and has a slot for each member, one after another. The fallen have the last slots."""
    scene.elapse(1)
    for holder in (scene, *scene):
        clear_fight(holder)
    if len({whereabouts(each).position for each in scene}) > 1:
        scene.put(SPREAD_OUT())
    for each in _rollers(scene):
        _roll_for_slot(each)
    taken = 0
    while (more := _give_slots(scene, taken)) > taken:
        taken = more
    for each in scene:
        each.remove(PREPARED)
        if not each.has(SLOT):
            taken += 1
            each.put(SLOT(value=taken))
    scene.announce(FightBegan())
    carry_on(scene, tell=True)


@book.procedure
def join_fight(me: Actor) -> None:
    """A newcomer adds a slot for their side: right after those of their squad, or else at the end of the order."""
    clear_fight(me)
    slots = slots_in_order(me.scene)
    if not slots:
        return
    mates = [slot for each, slot in slots.items() if same_squad(me, each)]
    after = mates[-1] if mates else list(slots.values())[-1]
    for each, slot in slots.items():
        if slot.number > after.number:
            each.put(SLOT(value=slot.number + 1))
    me.put(SLOT(value=after.number + 1))
    if mates and after.acted:
        me.put(ACTED())


@book.procedure
def leave_fight(me: Actor) -> None:
    """The side loses its last slot, among those that have been used this round or those that have not.

    A hidden character takes their own slot with them, since the players have seen none of it.
    """
    mine = slot_of(me)
    if mine and not me.hidden:
        for each, slot in slots_in_order(me.scene).items():
            if each.subject.side == me.subject.side and slot.acted == mine.acted and slot.number > mine.number:
                swap(me, each)
    let_lapse(me, me.all(SUSTAINING))
    me.remove(SUSTAINING)
    relocate(me, whereabouts(me).position)
    clear_fight(me)
