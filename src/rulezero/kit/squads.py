"""Squads, whose members share one place in the order of play."""

from collections.abc import Iterable
from typing import Any

from rulezero.engine.rules.handles import Actor
from rulezero.engine.state.sheets import Sheet

Squad = tuple[Actor[Any], ...]


def _squad_key(sheet: Sheet) -> object:
    return (sheet.side, sheet.squad) if sheet.squad else sheet.id


def in_squads(characters: Iterable[Actor[Any]]) -> list[Squad]:
    """Anyone who is in no squad makes one alone."""
    squads: dict[object, list[Actor[Any]]] = {}
    for each in characters:
        squads.setdefault(_squad_key(each.subject), []).append(each)
    return [tuple(members) for members in squads.values()]


def squadmates(me: Actor[Any]) -> list[Actor[Any]]:
    """The other members of a character's squad."""
    if not me.subject.squad:
        return []
    return [each for each in me.scene if each.id != me.id and same_squad(me, each)]


def same_squad(one: Actor[Any], other: Actor[Any]) -> bool:
    return _squad_key(one.subject) == _squad_key(other.subject)
