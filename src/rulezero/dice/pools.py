"""Dice whose faces map to named tallies, pools of them, and rolls that are read one tally at a time."""

from collections.abc import Callable, Iterable, Sequence
from random import Random

from msgspec import Struct

from rulezero import limits
from rulezero.errors import InputError

Known = tuple[tuple[str, int], ...]
"""The tallies of a roll that have been read so far."""


class Die(Struct, frozen=True, cache_hash=True):
    """Equally likely faces, and what each adds to each tally. The first tally is the die's total."""

    faces: tuple[str, ...]
    tallies: tuple[tuple[str, tuple[int, ...]], ...] = ()

    @staticmethod
    def numbered(sides: int) -> "Die":
        return Die(tuple(str(face) for face in range(1, sides + 1)))

    def tallying(self, tally: str, values: Iterable[int]) -> "Die":
        """This die with one more tally, or with new values for one that it has: a value for each face."""
        row = tuple(values)
        if len(row) != len(self.faces):
            raise ValueError(f'the tally "{tally}" needs {len(self.faces)} values, one for each face')
        return Die(self.faces, tuple((dict(self.tallies) | {tally: row}).items()))

    def values(self, tally: str) -> tuple[int, ...]:
        return dict(self.tallies).get(tally) or (0,) * len(self.faces)

    def __str__(self) -> str:
        return f"d{len(self.faces)} counting {', '.join(name for name, _ in self.tallies)}"


class Pool(Struct, frozen=True, cache_hash=True):
    """So many dice of each kind. A kind may be there 0 times, so that an empty pool still has its tallies."""

    groups: tuple[tuple[Die, int], ...]

    def __post_init__(self) -> None:
        if self.size > limits.DICE:
            raise InputError(f"a pool of {self.size} dice is past the limit of {limits.DICE}. Use a smaller one.")

    @staticmethod
    def of(die: Die, count: int) -> "Pool":
        return Pool(((die, max(0, int(count))),))

    @property
    def size(self) -> int:
        return sum(count for _, count in self.groups)

    @property
    def dice(self) -> list[Die]:
        return [die for die, count in self.groups for _ in range(count)]

    @property
    def tallies(self) -> list[str]:
        return list(dict.fromkeys(name for die, _ in self.groups for name, _ in die.tallies))

    def throw(self, generator: Random) -> list[int]:
        """A face index for each die. Only `random()` is promised to stay the same from one Python to the next."""
        return [int(generator.random() * len(die.faces)) for die in self.dice]

    def count(self, faces: Sequence[int], tally: str) -> int:
        return sum(die.values(tally)[face] for die, face in zip(self.dice, faces, strict=True))


class Roll:
    """What a rule sees of a roll: `roll["successes"]`. A tally that no rule reads is never worked out or asked for."""

    __slots__ = ("_known", "_pool", "_read")

    def __init__(self, pool: Pool, read: Callable[[str, Known], int]) -> None:
        self._pool = pool
        self._read = read
        self._known: dict[str, int] = {}

    def __getitem__(self, tally: str) -> int:
        if tally not in self._known:
            if tally not in self._pool.tallies:
                raise KeyError(f'these dice have no tally "{tally}", only {", ".join(self._pool.tallies)}')
            self._known[tally] = self._read(tally, tuple(self._known.items())) if self._pool.size else 0
        return self._known[tally]
