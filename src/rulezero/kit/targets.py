"""Whom a character with no tactics chooses from, and picks."""

from typing import Any

from rulezero.engine.rules.handles import Actor
from rulezero.engine.rules.points import About, Procedure, private_point
from rulezero.engine.rules.ruleset import rules_of


@Procedure
def enemies_of(me: Actor[Any]) -> tuple[Actor[Any], ...]:
    """Those who are standing, or all of them if none is."""
    enemies = tuple(each for each in me.scene if each.subject.side != me.subject.side)
    return tuple(each for each in enemies if len(enemies) == 1 or rules_of(me).game.standing(each)) or enemies


@private_point
def _less_hurt(about: About[Any]) -> int:
    game = rules_of(about).game
    return -game.damage_taken(game.about(about))


@Procedure
def most_hurt(me: Actor[Any], among: tuple[Actor[Any], ...]) -> Actor[Any]:
    """A tie goes to the first."""
    return (me.scene.first(_less_hurt, among) if len(among) > 1 else None) or among[0]
