"""A status as one integer, with a lane of bits for each field and for each kind of effect.

What a rule has read of a status is then a mask, and what it has changed is a mask and some bits. So a status that is
new only in parts that a rule ignores costs that rule one `&`.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Hashable
from typing import Any

from rulezero.engine.state.status import Effect, Status


class DerivedPart(ABC):
    """Something that follows from a status, and can be a part of it to whatever reads nothing more."""

    @abstractmethod
    def of(self, code: int) -> Hashable: ...


StatusPart = str | tuple[str, str] | DerivedPart
"""A field of a status, or the effects of one "kind", that last "until" one event, or that are "pending" or "timed"."""

EVERYTHING = frozenset[StatusPart](Status.__struct_fields__)
PENDING, TIMED = ("pending", ""), ("timed", "")
_FIELDS = [name for name in Status.__struct_fields__ if name != "effects"]
_WIDTH = 24
_FULL = (1 << _WIDTH) - 1


class _Lane:
    """Numbers the `values` of one part, from a fresh status's, and keeps each number's `bits`."""

    def __init__(self, part: Any, place: int, fresh: object) -> None:
        self.part = part
        self.shift = place * _WIDTH
        self.mask = _FULL << place * _WIDTH
        self.values: list[Any] = [fresh]
        self.bits = {fresh: 0}


class Projection:
    """Gives one key to all the codes that agree on some parts."""

    __slots__ = ("_derived", "mask", "parts")

    def __init__(self, parts: frozenset[StatusPart], mask: int) -> None:
        self.parts, self.mask = parts, mask
        self._derived = [each for each in parts if isinstance(each, DerivedPart)]

    def key(self, code: int) -> Hashable:
        key: Hashable = code & self.mask
        for each in self._derived:
            key = (key, each.of(code))
        return key


class StatusCodes(dict[Status, int]):
    """The codes of one character's statuses. A fresh one's is 0."""

    def __init__(self) -> None:
        self._fields = [_Lane(name, place, getattr(Status(), name)) for place, name in enumerate(_FIELDS)]
        self._kinds: dict[str, _Lane] = {}
        self._masks: dict[StatusPart, int] = defaultdict(int, {lane.part: lane.mask for lane in self._fields})
        self._views: dict[frozenset[StatusPart], Projection] = {}
        self._statuses: dict[int, Status] = {}

    def __missing__(self, status: Status) -> int:
        kinds: dict[str, tuple[Effect, ...]] = {}
        for effect in status.effects:
            kinds[effect.kind] = (*kinds.get(effect.kind, ()), effect)
        code = 0
        for lane in self._fields:
            code |= self._bits(lane, getattr(status, lane.part))
        for kind, effects in kinds.items():
            if kind not in self._kinds:
                self._kinds[kind] = _Lane(("kind", kind), len(self._fields) + len(self._kinds), ())
                self._kinds = dict(sorted(self._kinds.items()))
            code |= self._bits(self._kinds[kind], effects)
        self[status] = code
        return code

    def _bits(self, lane: _Lane, value: Any) -> int:
        if (bits := lane.bits.get(value)) is None:
            bits = lane.bits[value] = len(lane.values) << lane.shift
            lane.values.append(value)
            if isinstance(lane.part, tuple):
                for effect in value:
                    for part in ("effects", lane.part, ("until", effect.until)):
                        self._take_in(part, lane)
                    if effect.pending:
                        self._take_in(PENDING, lane)
                    if effect.left is not None:
                        self._take_in(TIMED, lane)
        return bits

    def _take_in(self, part: StatusPart, lane: _Lane) -> None:
        """A part covers the whole lane of any kind that has had an effect in it. Keys from before still hold."""
        if not self._masks[part] & lane.mask:
            self._masks[part] |= lane.mask
            for view in self._views.values():
                if part in view.parts:
                    view.mask |= lane.mask

    def status(self, code: int) -> Status:
        if (status := self._statuses.get(code)) is None:
            fields = {lane.part: lane.values[code >> lane.shift & _FULL] for lane in self._fields}
            effects = [each for lane in self._kinds.values() for each in lane.values[code >> lane.shift & _FULL]]
            status = self._statuses[code] = Status(effects=tuple(effects), **fields)
            self[status] = code
        return status

    def view(self, parts: frozenset[StatusPart] = frozenset()) -> Projection:
        if parts not in self._views:
            view = self._views[parts] = Projection(parts, 0)
            for part in parts:
                view.mask |= self._masks[part]
        return self._views[parts]

    def differences(self, one: int, other: int) -> tuple[list[StatusPart], int]:
        """The parts in which two codes differ, and their mask."""
        changed = one ^ other
        lanes = [lane for lane in (*self._fields, *self._kinds.values()) if changed & lane.mask]
        return [lane.part for lane in lanes], sum([lane.mask for lane in lanes])
