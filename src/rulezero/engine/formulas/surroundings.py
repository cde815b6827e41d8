"""What a formula can read beyond its subject: the other party, the distance to them, the round and the scene.

A step sees only its own character. These reach past that, through `Host.surroundings`.
"""

from collections.abc import Callable
from typing import Any

from rulezero.engine.formulas.compiler import FLAG, LIST, NUMBER, TEXT, Expression
from rulezero.engine.rules.handles import Actor, Scene
from rulezero.engine.rules.points import About, Step
from rulezero.engine.rules.ruleset import Ruleset, rules_of
from rulezero.names import key

Party = Callable[[Any, Any], str]
"""Gives the id of a character, or nothing, from a formula's context and value."""

MEANINGS = {
    "round": "The round or turn of the fight, from 1. Where time goes in ticks, the tick. It stays so after the fight.",
    "in_fight": "Whether a fight is running, which it is until the scene ends.",
    "distance": "How far off the other party is: in yards, or in range bands from 0 for engaged.",
    "allies": "How many others are standing on the subject's side.",
    "enemies": "How many are standing against it.",
    "ally_distances": "How far off each of those allies is. `count_up_to(ally_distances, 5)` are within 5.",
    "enemy_distances": "The same for enemies. `min(enemy_distances)` is the nearest.",
    "foe.": "The other party to the attack under way, as they are now. With none, all is 0 or false.",
    "scene.": "What everyone shares, such as a resource that is `shared`.",
}


def around(about: About[Any]) -> Scene[Any]:
    """The scene as it is, for a point to read. Nothing done to it lasts. A whole fight is then never solved exactly."""
    scene: Scene[Any] = about._holder.run.surroundings(about._holder)
    return scene


def distance_between(me: Actor[Any], other: Actor[Any]) -> int:
    line = rules_of(me).game.line
    return line.span(me, other).steps if line and me.id != other.id else 0


def company(me: Actor[Any], friendly: bool) -> list[Actor[Any]]:
    """The others who are standing on this side, or against it."""
    others = [each for each in me.scene.those(rules_of(me).game.standing) if each.id != me.id]
    return [each for each in others if (each.subject.side == me.subject.side) == friendly]


def nothing(expression: Expression) -> object:
    """What is read of someone who is not there."""
    return {TEXT: "", LIST: ()}.get(expression.type, 0)


def foe(about: About[Any], value: object) -> str:
    """Whom a context names beside its subject, or else the other party to the attack under way."""
    own = about.subject.id
    named = (getattr(getattr(about, name, None), "id", own) for name in ("target", "attacker"))
    return next((id for id in named if id != own), "") or around(about).run.foe_of(own)


def read_of(party: Party, theirs: Expression) -> Expression:
    """What a formula about someone else gives, as they are now."""
    work_out = Step(lambda me: theirs.compute(rules_of(me).game.about(me), None))

    def compute(about: About[Any], value: object) -> object:
        id = party(about, value)
        scene = around(about) if id else None
        return work_out(scene[id]) if scene and id in scene else nothing(theirs)

    return theirs._replace(compute=compute)


def _round(about: About[Any], value: object) -> int:
    clock: int = around(about).run.clock
    return clock if rules_of(about).game.order_shape == "wheel" else max(1, clock)


def _is_in_fight(about: About[Any], value: object) -> bool:
    return around(about).first(rules_of(about).game.turn_order) is not None


def _distance(party: Party) -> Expression:
    def compute(about: About[Any], value: object) -> int:
        scene, id = around(about), party(about, value)
        return distance_between(scene[about.subject.id], scene[id]) if id in scene else 0

    return Expression(NUMBER, compute)


def _number_of(friendly: bool) -> Expression:
    return Expression(NUMBER, lambda about, value: len(company(around(about)[about.subject.id], friendly)))


def _distances_of(friendly: bool) -> Expression:
    def compute(about: About[Any], value: object) -> tuple[int, ...]:
        me = around(about)[about.subject.id]
        return tuple(distance_between(me, each) for each in company(me, friendly))

    return Expression(LIST, compute, items=NUMBER)


def scene_names(rules: Ruleset) -> dict[str, Expression]:
    """Those that need no subject."""

    def shared(name: str) -> Expression:
        return Expression(NUMBER, lambda about, value: rules.shared[name].read(around(about)))

    return {
        "round": Expression(NUMBER, _round),
        "in_fight": Expression(FLAG, _is_in_fight),
        **{f"scene.{key(name)}": shared(name) for name in rules.shared},
    }


def surrounding_names(rules: Ruleset, party: Party) -> dict[str, Expression]:
    return scene_names(rules) | {
        "distance": _distance(party),
        "allies": _number_of(friendly=True),
        "enemies": _number_of(friendly=False),
        "ally_distances": _distances_of(friendly=True),
        "enemy_distances": _distances_of(friendly=False),
    }
