"""The course of a whole fight, which play, the exact method and simulation all run."""

from typing import Any

from msgspec.structs import asdict

from rulezero.engine.rules.handles import Actor, Character, Scene
from rulezero.engine.rules.points import Procedure, Step
from rulezero.engine.state.status import Status
from rulezero.lab.fight.setups import Arena
from rulezero.lab.fight.tactics import act

DRAW = ""
"""Stands for the winning side where there is none."""
JOINED = "/joined"
"""Kept beside the powers that a character used: they came in from the reserve."""
ACTIONS_EACH = 300

Fate = tuple[int, bool, bool]
"""A character's damage at the end, and whether they fell, and died."""


@Step
def _fate(me: Character[Any]) -> Fate:
    game = me.run.rules.game
    return int(game.damage_taken(me)), not game.standing(me), bool(game.dead(me))


@Procedure
def fate(me: Actor[Any]) -> Fate:
    return _fate(me)


@Step
def time_passed(clock: Character[Any]) -> int:
    return clock.status.wait


@Procedure
def winner(scene: Scene[Any]) -> str | None:
    """The last side standing, or None while the fight goes on."""
    sides = scene.sides(scene.run.rules.game.standing)
    return None if len(sides) > 1 else next(iter(sides), DRAW)


def most_actions(arena: Arena) -> int:
    """A fight that lasts this long is broken off, as a draw."""
    return ACTIONS_EACH * len(arena.sheets)


@Step
def _start_as(me: Character[Any], status: Status) -> None:
    me.update(**asdict(status))


@Procedure
def opening(scene: Scene[Any], arena: Arena) -> str | None:
    for each in scene:
        _start_as(each, arena.statuses[each.id])
    if moment := arena.setup.moment:
        _start_as(scene, moment.scene)
        scene.elapse(moment.clock)
    else:
        scene.run.rules.game.begin(scene)
    return winner(scene)


@Procedure
def turn(scene: Scene[Any], arena: Arena) -> str | None:
    """One character's action. A fight in which nobody can do anything is a draw."""
    me = scene.run.rules.game.up(scene)
    if (won := winner(scene)) is not None or me is None or not act(me, arena.moves[me.id]):
        return won or DRAW
    return winner(scene)
