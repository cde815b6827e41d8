"""Turns in which nobody acts, while the GM lets time pass."""

from rulezero.engine.rules.events import Ease, TurnBegan
from rulezero.engine.rules.game import Clock, time_left
from rulezero.engine.state.status import TURN_START
from rulezero.games.wod.book import TURN, TURN_END, book
from rulezero.games.wod.conditions import BEGUN
from rulezero.games.wod.healing import live_through, wounds_change_in
from rulezero.games.wod.rounds import fighting, stay_conscious
from rulezero.games.wod.sheet import Actor, Character
from rulezero.games.wod.wounds import dead, may_faint


@book.step
def _start_idle_turn(me: Character) -> None:
    me.end(TURN_START)


@book.procedure
def _idle_turn(me: Actor) -> None:
    if dead(me):
        return
    _start_idle_turn(me)
    me.scene.announce(TurnBegan(me.id))
    if may_faint(me) and fighting(me.scene):
        stay_conscious(me)


@book.step
def _live(me: Character, seconds: int, ease: Ease) -> None:
    """Wounds bleed and heal, at rest or not. Everyone keeps their place in the turn."""
    wait = me.status.wait
    me.end(TURN_END)
    me.pass_time(seconds // TURN)
    me.update(wait=wait)
    live_through(me, seconds, False)


@book.step
def _next_change(me: Character, ease: Ease) -> int | None:
    return min([*(turns * TURN for turns in time_left(me)), *wounds_change_in(me, False)], default=None)


CLOCK = Clock(
    unit_seconds=lambda me: TURN,
    next_turn=lambda me, date: int(me.has(BEGUN)),
    idle_turn=_idle_turn,
    live_through=_live,
    next_change=_next_change,
)
