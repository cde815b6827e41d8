"""Places on the morality grid: reading them from a sheet, and drawing a path among them."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Literal, get_args

from msgspec import Struct

from rulezero.authoring import Table

EDGE = 4
Standing = Literal["allied", "friendly", "neutral", "wary", "hostile"]
STANDINGS: tuple[Standing, ...] = get_args(Standing)


class Spot(Struct, frozen=True):
    """A position, or a step from one to another. Vice and responsibility are below 0."""

    virtue: int = 0
    dogma: int = 0
    because: str = ""

    def then(self, step: "Spot") -> "Spot":
        return Spot(self.virtue + step.virtue, self.dogma + step.dogma, step.because)

    def distance(self, other: "Spot") -> int:
        return max(abs(self.virtue - other.virtue), abs(self.dogma - other.dogma))

    @property
    def on_grid(self) -> bool:
        return self.distance(MIDDLE) <= EDGE

    def __str__(self) -> str:
        axes = (("virtue", "vice", self.virtue), ("dogma", "responsibility", self.dogma))
        return ", ".join(f"{high if at > 0 else low} {abs(at)}" for high, low, at in axes if at) or "the middle"


MIDDLE = Spot()


class Regard(Struct, frozen=True):
    """What a being, an item or a place does to someone of one standing."""

    standing: str
    dice: int = 0
    note: str = ""

    def __str__(self) -> str:
        dice = f"{self.dice:+} {'die' if abs(self.dice) == 1 else 'dice'}" * bool(self.dice)
        return ". ".join(filter(None, (f"{self.standing}{', ' * bool(dice)}{dice}", self.note.rstrip("."))))


def _spot(table: Table, most: int) -> Spot:
    virtue, vice, dogma, responsibility = (
        table.number(name, 0, -most, most) for name in ("virtue", "vice", "dogma", "responsibility")
    )
    spot = Spot(virtue - vice, dogma - responsibility, table.text("because", ""))
    table.finish()
    return spot


def read_position(table: Table, name: str) -> Spot | None:
    if not (spot := _spot(table.table(name), EDGE)).on_grid:
        table.fail(f"{name} is at {spot}, but each axis ends at {EDGE}.")
    return spot


def read_moves(table: Table, name: str) -> tuple[Spot, ...]:
    written = enumerate(table.items(name), start=1)
    moves = tuple(_spot(Table(each, f"{table.place}: move {n}"), 2 * EDGE) for n, each in written)
    for n, spot in enumerate(path(_spot(table.table("grid"), EDGE), moves)):
        if not spot.on_grid:
            table.fail(f"move {n} ends at {spot}, but each axis ends at {EDGE}. Make it shorter.")
    return moves


def read_regard(owner: Table, name: str) -> tuple[Regard, ...]:
    """For each standing, a number of dice, a note, or a table of both."""
    table, found = owner.table(name), []
    for standing in filter(table.has, STANDINGS):
        if isinstance(written := table.get(standing), Mapping):
            both = table.table(standing)
            found.append(Regard(standing, both.number("dice", 0), both.text("note", "")))
            both.finish()
        elif isinstance(written, str) and not written.strip().lstrip("+-").isdecimal():
            found.append(Regard(standing, note=table.text(standing)))
        else:
            found.append(Regard(standing, table.number(standing)))
    table.finish()
    if not owner.has("grid") and not owner.has("moves"):
        owner.fail(f"{name} needs a position to go by. Add one, like grid = {{ virtue = 4, dogma = 3 }}.")
    return tuple(found)


def path(start: Spot, moves: Sequence[Spot]) -> list[Spot]:
    return list(accumulate(moves, Spot.then, initial=start))


def drawn(spots: Sequence[Spot]) -> tuple[tuple[str, ...], ...]:
    """Virtue is up and dogma is left. Each earlier stop bears its number, and the last is @."""
    marks = {(each.virtue, each.dogma): str(n) for n, each in enumerate(spots)}
    marks[spots[-1].virtue, spots[-1].dogma] = "@"
    axis = range(EDGE, -EDGE - 1, -1)
    rows = []
    for virtue in axis:
        left, right = {EDGE: ("virtue", ""), 0: ("dogma", "responsibility"), -EDGE: ("vice", "")}.get(virtue, ("", ""))
        cells = (marks.get((virtue, dogma), "." if virtue and dogma else "+") for dogma in axis)
        rows.append((left, *cells, right))
    return tuple(rows)
