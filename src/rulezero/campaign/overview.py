"""The fight at a glance: the order, everyone's health and conditions, and who has won."""

from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct

from rulezero.campaign.world import Stage
from rulezero.engine.common import MODIFIER
from rulezero.engine.game import Box, Glance
from rulezero.engine.handles import Character
from rulezero.engine.play import Play
from rulezero.engine.ruleset import Ruleset
from rulezero.engine.sheets import Panel, Sheet
from rulezero.engine.status import Effect, Status
from rulezero.engine.trace import show, words
from rulezero.names import count


class Row(Struct, frozen=True):
    """One character. `acts` is the time of their next action, or None if they are out of the order."""

    name: str
    side: str
    acts: int | None
    health: tuple[Box, ...]
    numbers: dict[str, str]
    conditions: tuple[str, ...]
    squad: str = ""


class Overview(Struct, frozen=True):
    """`rows` are in the order of play. `up` is whoever a command with no name is for."""

    title: str
    time: int
    time_unit: str
    up: str | None
    rows: tuple[Row, ...]
    reserve: tuple[str, ...]
    result: str | None
    panels: tuple[Panel, ...]
    date: str


def result(run: Play) -> str | None:
    """How the fight has ended, if it has."""
    standing = run.scene.sides(run.rules.game.standing)
    if len(standing) > 1 or len({sheet.side for sheet in run.sheets.values()}) < 2:
        return None
    return f"The fight is over: {f'the winning side is {min(standing)}' if standing else 'nobody is left standing'}."


def _condition(stage: Stage, effect: Effect) -> str:
    kind, unit = stage.rules.kinds.get(effect.kind), stage.rules.game.time_unit
    left = f" for {count(effect.left, unit)}" if effect.left else ""
    if kind is MODIFIER:
        short = {point.name: name for name, point in stage.rules.game.shorthands.items()}
        name = str(effect.data[0])
        return f"{effect.value:+} {words(short.get(name, name))} ({effect.label}){left}"
    if kind is None or not kind.shown:
        return ""
    source = stage.world.members.get(effect.source)
    text = kind.shown.format(source=source and source.name, label=effect.label, value=effect.value)
    return text + left


def _conditions(stage: Stage, status: Status) -> list[str]:
    now, soon = ([_condition(stage, each) for each in status.effects if each.pending == pending] for pending in (0, 1))
    coming = ", ".join(dict.fromkeys(filter(None, soon)))
    return [*now, coming and f"next {stage.rules.game.time_unit}: {coming}"]


class _Seen(NamedTuple):
    status: Status
    glance: Glance
    numbers: dict[str, str]
    rank: tuple[int, Any]


@lru_cache(maxsize=16)
def _last_seen(rules: Ruleset, sheets: tuple[Sheet, ...]) -> dict[str, _Seen]:
    """Most commands leave most characters as they were."""
    return {}


def _seen(me: Character[Any]) -> _Seen:
    rules = me.run.rules
    glance, place = rules.game.glance(me), rules.game.turn_order(me)
    shown = [each for each in rules.resources.values() if each.heading]
    numbers = dict(glance.numbers) | {each.heading: str(each.left(me)) if each.maximum(me) else "" for each in shown}
    return _Seen(me.status, glance, numbers, (0, place) if place is not None else (1, not rules.game.standing(me)))


def overview(stage: Stage) -> Overview:
    world, game, run = stage.world, stage.rules.game, stage.look()
    known, ranked = _last_seen(stage.rules, tuple(stage.sheets.values())), []
    for id, sheet in stage.sheets.items():
        me = run.character(id, world.statuses.get(id, Status()))
        if id not in known or known[id].status != me.status:
            known[id] = _seen(me)
        _, glance, numbers, rank = known[id]
        conditions = [*glance.states, *_conditions(stage, me.status)]
        ruled = {**world.members[id].ratings, **world.members[id].overrides}
        conditions += [f"{words(name)} = {show(value)} (GM)" for name, value in ruled.items()]
        acts = None if glance.wait is None else world.clock + glance.wait
        shown = tuple(dict.fromkeys(filter(None, conditions)))
        ranked.append((rank, Row(sheet.name, sheet.side, acts, glance.health, dict(numbers), shown, sheet.squad)))
    rows = tuple(row for _, row in sorted(ranked, key=lambda pair: pair[0]))
    first = run.scene.first(game.turn_order)
    up = first.subject.name if first else None
    reserve = stage.scope().absent
    panels = filter(None, (run.within(b.id, panel, run.scene) for b in stage.rules.books for panel in b.scene_panels))
    title, date = world.fight.title, str(world.date)
    return Overview(title, world.clock, game.time_unit, up, rows, reserve, result(run), tuple(panels), date)
