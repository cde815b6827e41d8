"""The health track as both editions draw and heal it. How damage overflows it is each edition's own."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from rulezero.authoring import Sum, total
from rulezero.engine.rules.game import Box
from rulezero.engine.rules.points import About
from rulezero.engine.rules.rulebook import Rulebook
from rulezero.engine.state.status import Status
from rulezero.kit.parts import Part, point

DamageType = Literal["bashing", "lethal", "aggravated"]
DAMAGE_TYPES: dict[str, DamageType] = {"B": "bashing", "L": "lethal", "A": "aggravated"}

FULL_TRACK = (0, -1, -1, -2, -2, -4)
EXTRA_TRACK = (-1, -3)


class Wounds(NamedTuple):
    """Levels marked. Lethal and aggravated levels past the end of the track are the steps toward death."""

    bashing: int = 0
    lethal: int = 0
    aggravated: int = 0

    @property
    def grave(self) -> int:
        return self.lethal + self.aggravated

    def plus(self, levels: int, damage_type: DamageType) -> "Wounds":
        return self._replace(**{damage_type: getattr(self, damage_type) + levels})

    def healed(self, levels: int, damage_type: DamageType | None = None) -> "Wounds":
        """Less so many levels of one type, or else of the lightest first."""
        counts = self._asdict()
        for kind in [damage_type] if damage_type else self._fields:
            gone = min(counts[kind], levels)
            counts[kind] -= gone
            levels -= gone
        return Wounds(**counts)

    def cut_to(self, most: int) -> "Wounds":
        """With no more than so many lethal and aggravated levels."""
        aggravated = min(self.aggravated, most)
        return self._replace(lethal=min(self.lethal, most - aggravated), aggravated=aggravated)

    def stored(self) -> tuple[int, ...]:
        """As a status keeps them."""
        return tuple(map(int, self)) if any(self) else ()


def marked(status: Status) -> Wounds:
    return Wounds(*status.wounds)


def penalty_at(track: Sequence[int], filled: int) -> int:
    """The penalty of the deepest level filled, as a positive number."""
    reached = track[:filled]
    return abs(reached[-1]) if reached else 0


def drawn(track: Sequence[int], wounds: Wounds) -> tuple[Box, ...]:
    labels = [f"-{abs(level)}" for level in track] + ["Inc"]
    marks = ("A" * wounds.aggravated + "L" * wounds.lethal + "B" * wounds.bashing).ljust(len(labels))
    return tuple(Box(label, mark.strip()) for label, mark in zip(labels, marks, strict=False))


def hours_to_heal(track: Sequence[int], wounds: Wounds, mortal: bool) -> int:
    """The rest that heals the next level: bashing first, and then the deepest."""
    bashing, *by_penalty = (12, 24, 168, 336, 720) if mortal else (3, 6, 48, 96, 168)
    if wounds.bashing or not wounds.grave:
        return bashing
    if wounds.grave > len(track):
        return by_penalty[-1]
    return by_penalty[min(3, penalty_at(track, wounds.grave))]


class Track(Part):
    """The points of the track that the editions agree on. `wounded` is the edition's context for a wound."""

    def __init__(self, book: Rulebook, about: type[About[Any]], wounded: type[About[Any]]) -> None:
        super().__init__(book, about)
        self.levels_taken.context = wounded

    @point
    def health_track(self, about: Any) -> tuple[int, ...]:
        """The penalty of each level before Incapacitated: 0, -1, -1, -2, -2 and -4, or for an extra -1 and -3, with any
        levels that Charms add.
        """
        levels = EXTRA_TRACK if about.subject.extra else FULL_TRACK
        added = [level for charm in about.subject.charms.values() for level in charm.health_levels]
        return tuple(sorted((*levels, *added), reverse=True))

    @point
    def levels_taken(self, about: Any) -> Sum:
        """The levels that are marked, of damage from any source: all of them."""
        return total(f"{about.damage_type} levels", about.levels)

    def boxes(self, about: Any) -> int:
        """The length of the track, with Incapacitated."""
        return len(self.health_track(about)) + 1
