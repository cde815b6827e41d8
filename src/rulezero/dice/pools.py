"""Dice whose faces map to named tallies, pools of them, and rolls that are read one tally at a time."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Literal

from msgspec import Struct

from rulezero import limits
from rulezero.errors import InputError
from rulezero.markers import floored

Known = tuple[tuple[str, int], ...]
"""The tallies of a roll that have been read so far."""

TOTAL = "total"
"""The tally of a die that is read as its number."""


class Die(Struct, frozen=True, cache_hash=True):
    """Equally likely faces, and what each adds to each tally. The first tally is the die's total.

    A face in `follow_ups` adds another die to the roll: the one given, or with None this die again.
    """

    faces: tuple[str, ...]
    tallies: tuple[tuple[str, tuple[int, ...]], ...] = ()
    follow_ups: "tuple[tuple[int, Die | None], ...]" = ()

    @staticmethod
    def numbered(sides: int) -> "Die":
        return Die(tuple(str(face) for face in range(1, sides + 1)))

    @staticmethod
    def plain(sides: int) -> "Die":
        """A die that is read as its number: `roll["total"]`."""
        return Die.numbered(sides).tallying(TOTAL, range(1, sides + 1))

    def tallying(self, tally: str, values: Iterable[int]) -> "Die":
        """This die with one more tally, or with new values for one that it has: a value for each face."""
        row = tuple(values)
        if len(row) != len(self.faces):
            raise ValueError(f'the tally "{tally}" needs {len(self.faces)} values, one for each face')
        return Die(self.faces, tuple((dict(self.tallies) | {tally: row}).items()), self.follow_ups)

    def followed(self, faces: Iterable[int], by: "Die | None" = None) -> "Die":
        """This die, on which these faces, counted from 1, add the die `by` to the roll, or else this one again."""
        follow_ups = dict(self.follow_ups) | {face - 1: by for face in faces if 1 <= face <= len(self.faces)}
        if list(follow_ups.values()).count(None) == len(self.faces):
            raise InputError("a die that is rolled again on every face never stops. Leave it a face that does.")
        return Die(self.faces, self.tallies, tuple((face, follow_ups[face]) for face in sorted(follow_ups)))

    def after(self, face: int) -> "Die | None":
        """The die that the face at this index adds, if it adds one."""
        return next((die or self for index, die in self.follow_ups if index == face), None)

    def values(self, tally: str) -> tuple[int, ...]:
        return dict(self.tallies).get(tally) or (0,) * len(self.faces)

    def __str__(self) -> str:
        return f"d{len(self.faces)} counting {', '.join(name for name, _ in self.tallies)}"


Fallen = list[tuple[Die, int]]
"""Each die of a roll with the index of its face: the pool's dice, and then those that they added."""


class DieLook(Struct, frozen=True):
    """How a die of symbols is drawn. Its `kind` is its game's id and its name: "game/Boost"."""

    kind: str
    sides: int
    color: Literal["yellow", "green", "blue", "red", "purple", "black"]

    @property
    def name(self) -> str:
        return self.kind.partition("/")[2]


class Symbol(Struct, frozen=True):
    """What a face can show, and which of the pages' pictures stands for it."""

    name: str
    picture: Literal["burst", "chevron", "ringed-burst", "cross", "spikes", "ringed-cross"]


class Notation(ABC):
    """A game's own way to write and draw a pool and its result, for dice that show symbols."""

    looks: Mapping[Die, DieLook]
    symbols: Sequence[Symbol]

    @abstractmethod
    def symbols_on(self, face: str) -> Sequence[Symbol]: ...

    @abstractmethod
    def write_pool(self, dice: Mapping[str, int]) -> str:
        """So many dice of each name, as a pool is typed."""

    @abstractmethod
    def write_result(self, symbols: Mapping[str, int]) -> str:
        """So many symbols of each name, as `read` takes them."""

    def kinds(self, pool: "Pool") -> tuple[str, ...]:
        return tuple(map(pool.kind_of, pool.dice))

    @abstractmethod
    def name(self, pool: "Pool") -> str: ...

    @abstractmethod
    def hint(self, pool: "Pool") -> str:
        """What may be typed for a roll."""

    @abstractmethod
    def read(self, pool: "Pool", text: str) -> Mapping[str, int] | None:
        """The tallies that were typed, of which any left out is 0. None if the text is to be read as faces."""

    @abstractmethod
    def result(self, tallies: Mapping[str, int]) -> str: ...


class Pool(Struct, frozen=True, cache_hash=True):
    """So many dice of each kind. A kind may be there 0 times, so that an empty pool still has its tallies.

    The log calls it what is `written`, if that is given.
    """

    groups: tuple[tuple[Die, int], ...]
    notation: Notation | None = None
    written: str = ""

    def __post_init__(self) -> None:
        if self.size > limits.DICE:
            raise InputError(f"a pool of {self.size} dice is past the limit of {limits.DICE}. Use a smaller one.")

    @staticmethod
    def of(die: Die, count: int) -> "Pool":
        return Pool(((die, floored(count)),))

    @property
    def size(self) -> int:
        return sum([count for _, count in self.groups])

    @property
    def dice(self) -> list[Die]:
        return [die for die, count in self.groups for _ in range(count)]

    @property
    def tallies(self) -> list[str]:
        return list({name: None for die, _ in self.groups for name, _ in die.tallies})

    def kind_of(self, die: Die) -> str:
        """What a page draws a die as. One of numbers is "d10"."""
        looks = self.notation.looks if self.notation else {}
        return next((look.kind for own, look in looks.items() if own.faces == die.faces), f"d{len(die.faces)}")

    def due(self, fallen: Fallen) -> list[Die]:
        """The dice that have yet to fall, as far as is known."""
        return [*self.dice, *filter(None, (die.after(face) for die, face in fallen))][len(fallen) :]

    def throw(self, seed: str, fallen: Sequence[tuple[Die, int]] = ()) -> Fallen:
        """The rest of a roll. Only `random()` is promised to stay the same from one Python to the next.

        Each kind of die has its own generator, so that adding a die to a pool leaves the others as they fell.
        """
        thrown, generators = list(fallen), dict[str, Random]()
        while due := self.due(thrown):
            for die in due:
                kind = f"{seed}/{die.faces}/{len(thrown) < self.size}"
                generator = generators.get(kind) or generators.setdefault(kind, Random(kind))
                thrown.append((die, int(generator.random() * len(die.faces))))
        return thrown

    def count(self, fallen: Fallen, tally: str) -> int:
        return sum(die.values(tally)[face] for die, face in fallen)


class Roll:
    """What a rule sees of a roll: `roll["successes"]`. A tally that no rule reads is never worked out or asked for."""

    __slots__ = ("_known", "_pool", "_read")
    __hash__ = None  # type: ignore[assignment]  # It changes as it is read, so nothing can be kept under it.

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
