"""The clock of a fight: its beginning and end, each turn, and each character's part of one."""

from rulezero.engine.rules.events import FightBegan, TurnBegan
from rulezero.engine.rules.ruleset import rules_of
from rulezero.engine.state.status import TURN_START
from rulezero.games.wod.book import FIGHT_END, TURN, TURN_END, book
from rulezero.games.wod.conditions import BEGUN, DELAYING, FAINTED, FIGHT, MOVED, SURPRISED
from rulezero.games.wod.contexts import About
from rulezero.games.wod.healing import live_through
from rulezero.games.wod.order import come_late, rank, roll_order, turn_order
from rulezero.games.wod.records import Check
from rulezero.games.wod.rolls import attempt
from rulezero.games.wod.sheet import Actor, Character, Scene
from rulezero.games.wod.wounds import dead, may_faint, standing, tell_plight

REROLLS = book.option("reroll_initiative", False, "Initiative is rolled again every turn.")


@book.quiet_point
def precedence(about: About) -> tuple[int, ...] | None:
    """The order of play, with anyone who could act but has no place in it put first."""
    unplaced = rank(about) is None and standing(about) and not about.status.has(SURPRISED)
    return () if unplaced else turn_order(about)


@book.quiet_point
def passed_over(about: About) -> bool:
    """Whether a living character's own part of this turn never started."""
    return not about.status.has(BEGUN) and not dead(about)


@book.procedure
def fighting(scene: Scene) -> bool:
    """Whether turns count: a fight has begun, and no side has won it."""
    if not scene.has(FIGHT):
        return False
    return len(scene.sides(standing)) > 1 or len({each.subject.side for each in scene}) < 2


@book.step
def leave_fight(me: Character) -> None:
    for moment in (TURN_END, FIGHT_END):
        me.end(moment)
    me.remove(DELAYING)
    me.remove(MOVED)
    me.update(wait=0)


@book.procedure
def begin_fight(scene: Scene) -> None:
    for each in scene:
        leave_fight(each)
        each.put(MOVED())  # Nobody moves before their first turn.
    scene.put(FIGHT())
    roll_order(scene)
    scene.elapse(1)
    scene.announce(FightBegan())
    carry_on(scene)


@book.procedure
def join_fight(me: Actor) -> None:
    leave_fight(me)
    if me.scene.has(FIGHT) and standing(me):
        come_late(me)


@book.step
def _start(me: Character) -> bool:
    if me.has(BEGUN):
        return False
    me.add(BEGUN())
    me.end(TURN_START)
    return True


@book.step
def stay_conscious(me: Character) -> None:
    if may_faint(me) and standing(me):
        if attempt(me, Check(name="staying conscious", attribute="stamina", feels_wounds=False)).successes:
            me.say(f"{me} stays conscious.", public=True)
        else:
            me.put(FAINTED())
            tell_plight(me, "")


@book.procedure
def begin_turn(me: Actor) -> bool:
    """Start a character's own part of the turn. False if it had started already."""
    if not _start(me):
        return False
    me.scene.announce(TurnBegan(me.id))
    stay_conscious(me)
    return True


@book.step
def _next_turn(me: Character) -> None:
    me.end(TURN_END)
    me.remove(BEGUN)
    me.pass_time(1)
    live_through(me, TURN, True)


@book.procedure
def _catch_up(me: Actor) -> None:
    if passed_over(me):
        begin_turn(me)


@book.procedure
def end_turn(scene: Scene) -> None:
    """Everyone has acted. Those who could not still have their part of the turn, for whatever it sets off."""
    for each in scene:
        _catch_up(each)
    scene.elapse(1)
    for each in scene:
        _next_turn(each)
    if REROLLS(scene):
        roll_order(scene)


@book.step
def _relax(me: Character) -> None:
    """With no turns to count, each command has one to itself."""
    me.end(TURN_END)
    me.remove(MOVED)


@book.procedure
def carry_on(scene: Scene) -> None:
    """Go on until someone can act, or the fight is decided."""
    while fighting(scene):
        first = scene.first(precedence)
        if first is None and not scene.those(standing):
            return
        if first and not (place := precedence(first)):
            come_late(first)
        elif first is None or (place and place[0]):
            end_turn(scene)
        elif not begin_turn(first):
            return
        elif precedence(first) is not None:
            scene.say(f"{first} is up.")
            if not rules_of(scene).reactions.get(TurnBegan):  # Then nothing else can have changed.
                return
    for each in scene:
        _relax(each)


@book.procedure
def next_up(scene: Scene) -> Actor | None:
    first = scene.first(precedence)
    return scene.first(turn_order) if first and not precedence(first) else first
