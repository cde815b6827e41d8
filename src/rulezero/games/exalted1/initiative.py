"""Initiative, the order of a round, and the passing of the turn from one character to the next."""

from collections.abc import Sequence
from typing import Literal

from rulezero.dice.pools import TOTAL, Die, Pool
from rulezero.engine.rules.events import Ended, FightBegan, TurnBegan
from rulezero.engine.rules.points import private_point
from rulezero.engine.rules.ruleset import rules_of
from rulezero.engine.state.status import ACTION_END, ROLL_END, TURN_START
from rulezero.engine.state.sums import Sum, total
from rulezero.games.exalted1.book import (
    ATTACK_MADE,
    ATTACK_MET,
    DEFENSE_MADE,
    FIGHT_END,
    ROUND_END,
    SLOWING_WOUNDS,
    book,
)
from rulezero.games.exalted1.charms import charm_terms
from rulezero.games.exalted1.conditions import (
    ABORTED,
    ACTING,
    AT_EASE,
    BEGUN,
    FIGHTING,
    GRANTED,
    HOLDING,
    INITIATIVE,
    PLACE,
    WAITED,
)
from rulezero.games.exalted1.contexts import About
from rulezero.games.exalted1.health import plight, slip_away, standing, wound_penalty
from rulezero.games.exalted1.pools import traits_of, weapon_speed
from rulezero.games.exalted1.sheet import Actor, Character, Scene
from rulezero.kit.lots import draw_lot
from rulezero.markers import bare
from rulezero.names import listing

Phase = Literal["acting", "up", "waiting", "holding", "done", "out", "at ease"]
_RANKS = {"acting": 0, "up": 1, "waiting": 1, "holding": 2, "done": 3}


@book.point
def reaction_speed(about: About) -> Sum:
    """Dexterity + Wits, which also breaks a tie of initiative."""
    return traits_of(about, "dexterity", "wits", fighting=True)


@book.point
def base_initiative(about: About) -> Sum:
    """What is added to the initiative die, unhurt."""
    base = Sum(*reaction_speed(about).terms).plus("weapon Speed", weapon_speed(about))
    return base.including(*charm_terms(about, "initiative"))


@book.point
def initiative_die(about: About) -> int:
    """The sides of the initiative die."""
    return 10


class AboutInitiative(About, frozen=True):
    """A character whose initiative die shows `rolled`."""

    rolled: int


@book.point
def initiative(about: AboutInitiative) -> Sum:
    """A character's count."""
    count = total("die", about.rolled).including(*base_initiative(about).terms)
    return count.plus("wounds", -wound_penalty(about)) if SLOWING_WOUNDS(about) else count


@book.point
def rerolls_initiative(about: About) -> bool:
    """Whether initiative is rolled anew for every round."""
    return True


@book.point
def highest_first(about: About) -> bool:
    """Whether a round runs from the best initiative to the worst."""
    return True


@book.quiet_point
def phase(about: About) -> Phase:
    """Where a character is in the round. One who is "up" has yet to do anything, and one who is "acting" has begun."""
    status = about.status
    if status.has(AT_EASE):
        return "at ease"
    if not status.has(INITIATIVE) or plight(about):
        return "out"
    if status.wait:
        return "done"
    return (
        "holding"
        if status.has(HOLDING)
        else "acting"
        if status.has(ACTING)
        else "up"
        if status.has(BEGUN)
        else "waiting"
    )


@book.quiet_point
def precedence(about: About) -> tuple[int, int, int] | None:
    """The count, and then what breaks a tie of it. The greater is the better."""
    count = about.status.get(INITIATIVE)
    return (count.value, int(reaction_speed(about)), int(count.data[0]) if count.data else 0) if count else None


@book.quiet_point
def turn_order(about: About) -> tuple[int, int, int, int] | None:
    """Who acts sooner sorts first."""
    if (rank := _RANKS.get(phase(about))) is None:
        return None
    place, house_ruled = about.status.get(PLACE), precedence in rules_of(about).amendments
    best = (place.value, 0, 0) if place and not house_ruled else precedence(about)
    if best is None:
        return None
    sign = -1 if highest_first(about) else 1
    return rank, sign * best[0], sign * best[1], sign * best[2]


@private_point
def unranked(about: About) -> bool:
    """Whether a character in a fight has yet to roll initiative."""
    return not (about.status.has(INITIATIVE) or about.status.has(AT_EASE)) and standing(about)


@book.step
def roll_initiative(me: Character) -> int:
    rolled = me.roll("initiative", Pool.of(Die.plain(max(1, min(100, initiative_die(me)))), 1))[TOTAL]
    count = bare(initiative(AboutInitiative(me, rolled)))
    me.put(INITIATIVE(value=count))
    me.say(f"{me.subject.squad or me} has initiative {count}.")
    return count


@book.step
def _roll_off(me: Character, among: int) -> int:
    return me.roll("the roll-off", Pool.of(Die.plain(among), 1))[TOTAL]


@book.procedure
def _break_tie(scene: Scene, tied: tuple[tuple[Actor, ...], ...], count: int) -> None:
    """Ruling: one die, with a face for each, picks who goes first. It is as fair as rolling until the faces differ."""

    def roll(among: Sequence[tuple[Actor, ...]]) -> int:
        names = [f"{n} for {group[0].subject.squad or group[0]}" for n, group in enumerate(among, start=1)]
        scene.say(f"Initiative is tied: {listing(names)}.")
        return _roll_off(among[0][0], len(among)) - 1

    left = list(tied)
    while left[1:]:
        left.remove(first := draw_lot(left, lambda group: all(each.hidden for each in group), roll))
        for each in first:
            each.put(INITIATIVE(value=count, data=(len(left),)))


def _squadmates(one: Actor, other: Actor) -> bool:
    return bool(one.subject.squad) and (one.subject.squad, one.subject.side) == (
        other.subject.squad,
        other.subject.side,
    )


@book.procedure
def _roll_for(scene: Scene, group: tuple[Actor, ...]) -> int:
    """A squad has one roll, and one who joins it late takes its count."""
    mates = [each for each in scene if each not in group and _squadmates(each, group[0])]
    effect = next((count for each in mates for count in each.all(INITIATIVE)), None)
    for each in group:
        if effect:
            each.put(effect)
        else:
            effect = INITIATIVE(value=roll_initiative(each))
    return effect.value if effect else 0


@book.procedure
def rank(scene: Scene) -> None:
    """Give a count to everyone who needs one."""
    groups: dict[object, list[Actor]] = {}
    for each in scene.those(unranked):
        groups.setdefault((each.subject.side, each.subject.squad) if each.subject.squad else each.id, []).append(each)
    counts: dict[int, list[tuple[Actor, ...]]] = {}
    for group in map(tuple, groups.values()):
        counts.setdefault(_roll_for(scene, group), []).append(group)
    for count, level in counts.items():
        speeds = [reaction_speed(group[0]) for group in level] if level[1:] else []
        for speed in dict.fromkeys(speeds):
            if speeds.count(speed) > 1:
                _break_tie(scene, tuple(g for g, its in zip(level, speeds, strict=True) if its == speed), count)
    if groups:
        settle_places(scene)


@book.step
def _take_place(me: Character, place: int) -> None:
    me.put(PLACE(value=place))
    for count in me.status.all(INITIATIVE):
        me.note(count)


@book.procedure
def settle_places(scene: Scene) -> None:
    """Turn the counts into places. The order goes by those, so the counts are seldom read again."""
    counts = {each: count for each in scene if (count := precedence(each))}
    places = {count: place for place, count in enumerate(sorted(set(counts.values())))}
    for each, count in counts.items():
        _take_place(each, places[count])


@book.step
def _close_round(me: Character) -> None:
    me.end(ROUND_END)
    me.pass_time(1)
    slip_away(me, 1)
    if rerolls_initiative(me):
        me.remove(INITIATIVE)
        me.remove(PLACE)


@book.step
def _tick(scene: Character) -> None:
    scene.end(ROUND_END)
    scene.pass_time(1)


@book.procedure
def next_round(scene: Scene) -> None:
    for each in scene:
        _close_round(each)
    _tick(scene)
    scene.elapse(1)
    scene.say("A new turn begins.", public=True)
    rank(scene)


@book.step
def _open(me: Character) -> bool:
    if me.status.has(BEGUN) or me.status.wait:
        return False
    me.end(TURN_START)
    me.add(BEGUN())
    return True


@book.step
def end_turn(me: Character) -> None:
    """What is left of a split is kept for defenses."""
    for condition in (BEGUN, ACTING, HOLDING, WAITED, GRANTED):
        me.remove(condition)
    me.update(wait=int(not me.status.has(AT_EASE)))


@book.procedure
def begin_turn(me: Actor) -> None:
    """Nothing happens to one whose turn has already begun. One who has aborted loses it at once."""
    if _open(me):
        me.scene.announce(TurnBegan(me.id))
        if me.has(ABORTED):
            end_turn(me)


@book.procedure
def _decided(scene: Scene) -> bool:
    return len({each.subject.side for each in scene}) > 1 and len(scene.sides(standing)) < 2


@book.procedure
def advance(scene: Scene, regardless: bool = False) -> Actor | None:
    """Go on to whoever acts next. Once one side is left, a new round waits until someone wants it `regardless`."""
    while first := scene.first(turn_order):
        if (now := phase(first)) == "waiting":
            begin_turn(first)
        elif now == "done" and (regardless or not _decided(scene)):
            next_round(scene)
        else:
            break
    return first


@book.procedure
def next_up(scene: Scene) -> Actor | None:
    return advance(scene, True)


@book.procedure
def settle(scene: Scene) -> None:
    """Someone whom the GM has put back on their feet needs a count."""
    rank(scene)
    advance(scene)


@book.procedure
def acts_with(me: Actor, first: Actor) -> bool:
    """Whether a character shares the count of whoever is up, and has yet to use it."""
    return _squadmates(me, first) and phase(me) == "waiting" and phase(first) != "done"


@book.step
def end_fight(me: Character, at_ease: bool) -> None:
    """Clear all that belongs to one fight. What lasts for the scene goes on."""
    for moment in (ROLL_END, ATTACK_MADE, DEFENSE_MADE, ATTACK_MET, ACTION_END) * at_ease + (ROUND_END, FIGHT_END):
        me.end(moment)
    me.remove(AT_EASE)
    if at_ease:
        me.add(AT_EASE())
    me.update(wait=0)


@book.procedure
def begin_fight(scene: Scene) -> None:
    for holder in (scene, *scene):
        end_fight(holder, False)
    scene.add(FIGHTING())
    scene.elapse(1)
    rank(scene)
    scene.announce(FightBegan())
    advance(scene)


@book.procedure
def join_fight(me: Actor) -> None:
    """Ruling: a latecomer rolls at once, and acts in the round in hand."""
    end_fight(me, not me.scene.has(FIGHTING))
    rank(me.scene)


@book.procedure
def leave_fight(me: Actor) -> None:
    end_fight(me, True)


@book.reaction
def the_fight_is_over(scene: Scene, event: Ended) -> None:
    for holder in (scene, *scene) if event.span == "scene" else ():
        end_fight(holder, holder is not scene)
