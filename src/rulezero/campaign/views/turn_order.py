"""The order of play as a page draws it."""

from collections.abc import Iterable

from msgspec import Struct

from rulezero.campaign.state.overview import Overview, Row
from rulezero.engine.commands.groups import together
from rulezero.engine.state.sheets import Panel


class TurnOrderItem(Struct, frozen=True):
    """A character in the order, or those of a `squad` who act together. `acts` is None for one who is out of it."""

    name: str
    ids: tuple[str, ...]
    squad: str
    side: str
    acts: int | None
    up: bool


class TurnOrder(Struct, frozen=True):
    """Who acts when, in the game's `shape`. With no `time`, it says only who is there."""

    shape: str
    time: int | None
    time_unit: str
    places: tuple[TurnOrderItem, ...]
    panels: tuple[Panel, ...]
    result: str

    @property
    def up(self) -> TurnOrderItem | None:
        return next((each for each in self.places if each.up), None)


def places(rows: Iterable[Row], up: str | None) -> tuple[TurnOrderItem, ...]:
    groups: dict[object, list[Row]] = {}
    for row in rows:
        groups.setdefault((row.squad, row.side, row.acts) if row.squad else row.id, []).append(row)
    found = []
    for first, *others in groups.values():
        names = [row.name for row in (first, *others)]
        ids = tuple(row.id for row in (first, *others))
        name = together(names) if others else first.name
        found.append(TurnOrderItem(name, ids, first.squad if others else "", first.side, first.acts, up in names))
    return tuple(found)


def turn_order_of(view: Overview, shape: str) -> TurnOrder:
    return TurnOrder(shape, view.time, view.time_unit, places(view.rows, view.up), view.panels, view.result or "")
