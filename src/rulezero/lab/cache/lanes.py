"""A status as numbers, with a lane for each field, each resource and each kind of effect.

A part has no lane until someone has had it. Most conditions never come up in a fight, so most reads cost nothing.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import Any

from rulezero.engine.state.status import Effect, Status

Part = tuple[str, str]
"""One "field", one resource that is "spent" or the effects of one "kind"; or else a group of those: the effects that
last "until" one event, or "all" that are timed, that are pending, that are effects or that are spent."""
Numbered = Iterable[tuple["Lane", int]]

WOUNDS, WAIT, POSITION = (("field", name) for name in ("wounds", "wait", "position"))
TIMED, PENDING, EFFECTS, SPENT = (("all", name) for name in ("timed", "pending", "effects", "spent"))
EVERYTHING = (WOUNDS, WAIT, POSITION, EFFECTS, SPENT)


class Lane:
    """The `values` that one part has had, by number, from a fresh status's. Each holder has a slot from `first` on."""

    __slots__ = ("first", "numbers", "part", "values")

    def __init__(self, part: Part, first: int, fresh: object) -> None:
        self.part, self.first = part, first
        self.values: list[Any] = [fresh]
        self.numbers: dict[tuple[int, Hashable], int] = {}


class Lanes:
    """`news` has each part that has gained a lane, until someone has taken note of it and emptied the list."""

    def __init__(self, holders: int) -> None:
        self.holders = holders
        self.all: list[Lane] = []
        self.by_part: dict[Part, Lane] = {}
        self.groups: dict[Part, list[Lane]] = defaultdict(list)
        self.news: list[Part] = []
        self.edits: dict[Hashable, Any] = {}
        """What each edit of a status has come to, by the lanes that it concerned."""

    def numbered(self, holder: int, status: Status) -> dict[Lane, int]:
        """The parts in which a status is not fresh."""
        return dict(self._numbered(holder, part, value) for part, value in _parts(status))

    def _numbered(self, holder: int, part: Part, value: Any) -> tuple[Lane, int]:
        if (lane := self.by_part.get(part)) is None:
            lane = self.by_part[part] = Lane(part, len(self.all) * self.holders, () if type(value) is tuple else 0)
            self.all.append(lane)
            self.news.append(part)
        if (number := lane.numbers.get((holder, value))) is None:
            number = lane.numbers[holder, value] = len(lane.values)
            lane.values.append(value)
            for group in _groups(part, value):
                if lane not in self.groups[group]:
                    self.groups[group] = sorted([*self.groups[group], lane], key=lambda each: each.part)
                    self.news.append(group)
        return lane, number


def status_of(parts: Numbered) -> Status:
    """One that is fresh but for these parts."""
    fields: dict[str, Any] = {"spent": (), "effects": ()}
    for (sort, name), value in sorted((lane.part, lane.values[number]) for lane, number in parts if number):
        if sort == "kind":
            fields["effects"] += value
        elif sort == "spent":
            fields["spent"] += ((name, value),)
        else:
            fields[name] = value
    return Status(**fields)


def _parts(status: Status) -> Iterator[tuple[Part, object]]:
    kinds: dict[str, tuple[Effect, ...]] = defaultdict(tuple)
    for effect in status.effects:
        kinds[effect.kind] += (effect,)
    yield from ((part, value) for part in (WOUNDS, WAIT, POSITION) if (value := getattr(status, part[1])))
    yield from ((("spent", name), used) for name, used in status.spent if used)
    yield from ((("kind", kind), effects) for kind, effects in kinds.items())


def _groups(part: Part, value: Any) -> Iterator[Part]:
    if part[0] == "spent":
        yield SPENT
    if part[0] != "kind":
        return
    for effect in value:
        yield from (EFFECTS, ("until", effect.until))
        if effect.pending:
            yield PENDING
        if effect.left is not None:
            yield TIMED
