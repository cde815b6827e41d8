"""Join Battle, and the beginning and end of a fight."""

from msgspec.structs import replace

from rulezero.engine.rules.events import Ended, FightBegan
from rulezero.engine.state.sums import Sum, total
from rulezero.games.exalted2.book import (
    ACTION_END,
    ATTACK_MADE,
    ATTACK_MET,
    FIGHT_END,
    REFRESH,
    SOURCE_ACTS,
    TICK_END,
    book,
)
from rulezero.games.exalted2.conditions import AT_EASE, LEADING, REACTION_COUNT, SIDELINED, TURN_OWED
from rulezero.games.exalted2.contexts import About, AboutJoin
from rulezero.games.exalted2.dice.boosts import offer_boost
from rulezero.games.exalted2.dice.rolls import attempt, skill, untrained
from rulezero.games.exalted2.health.track import plight
from rulezero.games.exalted2.records import Check, Result
from rulezero.games.exalted2.sheet.sheet import Actor, Character, Scene
from rulezero.games.exalted2.turns.clock import (
    carry_on,
    draw_consequence,
    in_ticks,
    refresh,
    review,
    set_wait,
    sideline,
    take_hold,
    turn_order,
)
from rulezero.games.exalted2.war.battle import may_be_war, sound_the_horns
from rulezero.games.exalted2.war.units import magnitude, massed
from rulezero.markers import floored, same_as

_JOINING = book.condition("joining", "A Join Battle roll, until all of them are in.")


@book.point
def join_battle_pool(about: About) -> Sum:
    """The dice for Join Battle, or for a unit's Join War."""
    if massed(about):
        return skill(about, "wits", "war").including(untrained(about, "war")).plus("Magnitude", -magnitude(about))
    return skill(about, "wits", "awareness").including(untrained(about, "awareness"))


@book.point
def first_tick(about: AboutJoin) -> Sum:
    """The ticks until a character who has joined battle acts."""
    if about.botch:
        return total("botch", 6)
    return (
        total("reaction count", about.reaction_count)
        .plus("successes", -about.successes)
        .at_least(0, firm=True)
        .at_most(6, firm=True)
    )


@book.step
def roll_join_battle(me: Character) -> Result:
    check = Check(name="Join Battle", attribute="wits", ability="awareness", reflexive=True, pool=join_battle_pool)
    return attempt(me, offer_boost(me, replace(check, name="Join War", ability="war") if massed(About(me)) else check))


@book.step
def take_place(me: Character, result: Result, reaction_count: int) -> None:
    _wait_for(me, floored(first_tick(AboutJoin(me, result.successes, result.botch, reaction_count))))


@book.step
def _wait_for(me: Character, ticks: int) -> None:
    set_wait(me, ticks)
    if not me.status.wait:
        me.put(TURN_OWED())
    me.say(f"{me} acts {in_ticks(same_as(me.status.wait, ticks))}.", public=True)


@book.step
def end_fight(me: Character, at_ease: bool) -> None:
    """Clear all that belongs to one fight. What lasts for the scene goes on."""
    take_hold(me)
    for moment in (ATTACK_MADE, ATTACK_MET, ACTION_END, TICK_END, REFRESH, SOURCE_ACTS, FIGHT_END):
        me.end(moment)
    for why in ("held", "inactive"):
        me.remove(SIDELINED, label=why)
    me.remove(LEADING)
    me.remove(AT_EASE)
    if at_ease:
        me.add(AT_EASE())
    me.update(wait=0)


@book.procedure
def _roll_for(me: Actor, mates: tuple[Actor, ...]) -> None:
    """The result is kept on the characters and not in `begin_fight`, which would have a path for each combination."""
    result = roll_join_battle(me)
    for each in (me, *mates):
        each.put(_JOINING(value=result.successes, data=(int(result.botch),)))


@book.step
def _joined_with(me: Character) -> int:
    return me.status.value(_JOINING)


@book.procedure
def _reaction_count(scene: Scene) -> int:
    return max(scene.gather(_joined_with), default=0)


@book.step
def _fall_in(me: Character, reaction_count: int) -> None:
    if rolled := me.status.get(_JOINING):
        me.remove(_JOINING)
        take_place(me, Result(rolled.value, bool(rolled.data[0])), reaction_count)


@book.procedure
def begin_fight(scene: Scene) -> None:
    """A squad rolls once, and all of it starts on one tick."""
    for holder in (scene, *scene):
        end_fight(holder, False)
    for each in scene:
        draw_consequence(each, review(each))
    if may_be_war(scene):
        sound_the_horns(scene)
    squads: dict[object, list[Actor]] = {}
    for each in (each for each in scene if not plight(each)):
        squads.setdefault((each.subject.side, each.subject.squad) if each.subject.squad else each.id, []).append(each)
    for first, *others in squads.values():
        _roll_for(first, tuple(others))
    best = _reaction_count(scene)
    scene.put(REACTION_COUNT(value=best))
    scene.gather(_fall_in, best)
    scene.announce(FightBegan())
    carry_on(scene)


@book.procedure
def latecomers_wait(me: Actor) -> int:
    """Roll Join Battle against the reaction count that the fight began with, and reply with the ticks that it gives."""
    result, reaction_count = roll_join_battle(me), sum(each.value for each in me.scene.all(REACTION_COUNT))
    return max(0, first_tick(AboutJoin(me, result.successes, result.botch, reaction_count)))


@book.procedure
def join_battle(me: Actor) -> None:
    """A latecomer rolls against the reaction count that the fight began with."""
    counts = me.scene.all(REACTION_COUNT)
    me.remove(AT_EASE)
    if not counts:
        me.add(AT_EASE())
    elif not plight(me):
        refresh(me)
        take_place(me, roll_join_battle(me), counts[0].value)


@book.procedure
def arrive(me: Actor) -> None:
    """A newcomer takes the place of any of their squad who is in the order, and otherwise joins battle."""
    if me.scene.has(REACTION_COUNT):
        sound_the_horns(me.scene)
    squad = (me.subject.side, me.subject.squad)
    mates = [
        each
        for each in me.scene
        if each is not me and me.subject.squad and (each.subject.side, each.subject.squad) == squad
    ]
    waits = [wait for each in mates if (wait := turn_order(each)) is not None]
    if not waits or plight(me):
        return join_battle(me)
    me.remove(AT_EASE)
    return _wait_for(me, waits[-1])


@book.procedure
def leave_battle(me: Actor) -> None:
    sideline(me, "gone")
    end_fight(me, True)


@book.reaction
def the_fight_is_over(scene: Scene, event: Ended) -> None:
    for holder in (scene, *scene) if event.span == "scene" else ():
        end_fight(holder, holder is not scene)
