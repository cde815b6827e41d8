"""Beginning a fight, which makes its slots, and joining or leaving one."""

from rulezero.dice.pools import TOTAL, Die, Pool
from rulezero.engine.rules.events import FightBegan
from rulezero.engine.state.sheets import TraitName
from rulezero.engine.state.status import ROLL_END
from rulezero.games.genesys.book import FIGHT_END, book
from rulezero.games.genesys.combat.ranges import relocate, whereabouts
from rulezero.games.genesys.conditions import ACTED, GRANTED, PREPARED, SLOT, SPREAD_OUT, SUSTAINING
from rulezero.games.genesys.contexts import About, AboutResult
from rulezero.games.genesys.dice.checks import net_successes, throw
from rulezero.games.genesys.health.thresholds import standing
from rulezero.games.genesys.records import Check
from rulezero.games.genesys.sheet.sheet import Actor, Character, Scene
from rulezero.games.genesys.turns.slots import carry_on, clear_fight, let_lapse, place_of, places, swap

_ROLLED = book.condition("rolled", "On the scene: an initiative result, until all of them are in.", until=FIGHT_END)


@book.point
def initiative_skill(about: About) -> TraitName:
    """Cool for someone who is ready for the fight, and otherwise Vigilance."""
    return "cool" if about.subject.prepared or about.status.has(PREPARED) else "vigilance"


@book.point
def initiative_difficulty(about: About) -> int:
    """The Difficulty dice of the check for initiative."""
    return 0


@book.point
def initiative(about: AboutResult) -> int:
    """What the slots are sorted by first, highest first: the check's successes."""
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
    """The maneuvers that the check for initiative gives before the first round: one, for a Triumph."""
    return min(1, about.triumphs)


@book.step
def _roll_initiative(me: Character) -> tuple[int, int, int]:
    skill = initiative_skill(me)
    about, _ = throw(me, Check(name="initiative", skill=skill, difficulty=initiative_difficulty(me)))
    result = int(initiative(about)), int(initiative_tiebreak(about)), int(wins_initiative_ties(me))
    if (maneuvers := opening_maneuvers(about)) > 0:
        me.put(GRANTED(value=maneuvers))
        me.say(f"{me} may take a maneuver before the first round.", public=True)
    me.end(ROLL_END)
    return result


@book.step
def _enter_result(scene: Character, who: str, side: str, result: tuple[int, ...]) -> None:
    """Keep the results in order. A dead heat between sides is settled by lot."""
    rolled = list(scene.status.all(_ROLLED))
    index = sum(each.data > result for each in rolled)
    tied = [each for each in rolled if each.data == result]
    if any(each.label != side for each in tied):
        index += scene.roll("a tie in initiative", Pool.of(Die.plain(len(tied) + 1), 1))[TOTAL] - 1
    else:
        index += len(tied)
    rolled.insert(index, _ROLLED(source=who, label=side, data=result))
    scene.update(effects=(*(each for each in scene.status.effects if each.kind != _ROLLED.kind), *rolled))


@book.step
def _take_best(scene: Character) -> str:
    best = scene.status.all(_ROLLED)[0].source
    scene.remove(_ROLLED, best)
    return best


@book.procedure
def _roll_for_slot(me: Actor) -> None:
    _enter_result(me.scene, me.id, me.subject.side, _roll_initiative(me))


def _squad(me: Actor) -> list[Actor]:
    return [each for each in me.scene if each.subject.squad == me.subject.squad] if me.subject.squad else [me]


@book.procedure
def _seat_best(scene: Scene, taken: int) -> int:
    """Give the next slots to whoever has the best result left, and reply with how many are then taken."""
    members = _squad(scene[_take_best(scene)])
    for slot, each in enumerate(members, start=taken + 1):
        each.put(SLOT(value=slot))
    return taken + len(members)


@book.procedure
def begin_fight(scene: Scene) -> None:
    """A squad rolls once, and has a slot for each member, one after another. The fallen have the last slots."""
    scene.elapse(1)
    for holder in (scene, *scene):
        clear_fight(holder)
    if len({whereabouts(each)[0] for each in scene}) > 1:
        scene.put(SPREAD_OUT())
    fighting = scene.those(standing) if len(scene.sides(standing)) > 1 else ()
    leaders = {(each.subject.squad, "" if each.subject.squad else each.id): each for each in reversed(fighting)}
    rolling, taken = [each for each in fighting if each in leaders.values()], 0
    # The hidden come last, so that they change no lot among those in view.
    for leader in sorted(rolling, key=lambda me: me.hidden and all(each.hidden for each in _squad(me))):
        _roll_for_slot(leader)
    for _ in rolling:
        taken = _seat_best(scene, taken)
    for each in scene:
        each.remove(PREPARED)
        if not each.has(SLOT):
            each.put(SLOT(value=(taken := taken + 1)))
    scene.announce(FightBegan())
    carry_on(scene, True)


@book.procedure
def join_fight(me: Actor) -> None:
    """A newcomer adds a slot for their side: right after those of their squad, or else at the end of the order."""
    clear_fight(me)
    if not (order := places(me.scene)):
        return
    mates = [place for each, place in order if each in _squad(me) and each.subject.side == me.subject.side]
    after = (mates or [order[-1][1]])[-1]
    for each, place in order:
        if place.slot > after.slot:
            each.put(SLOT(value=place.slot + 1))
    me.put(SLOT(value=after.slot + 1))
    if mates and after.acted:
        me.put(ACTED())


@book.procedure
def leave_fight(me: Actor) -> None:
    """The side loses its last slot, among those that have been used this round or those that have not.

    A hidden character takes their own slot with them, since the players have seen none of it.
    """
    if (mine := place_of(me)) and not me.hidden:
        for each, place in places(me.scene):
            if each.subject.side == me.subject.side and place.acted == mine.acted and place.slot > mine.slot:
                swap(me, each)
    let_lapse(me, me.all(SUSTAINING))
    me.remove(SUSTAINING)
    relocate(me, whereabouts(me)[0])
    clear_fight(me)
