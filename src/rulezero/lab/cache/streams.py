"""The dice of simulated fights. Each character has a stream for each kind of roll, the same under any rules.

So a rule that changes one roll leaves the others as they fell, and two sets of rules can be compared fight by fight.
"""

from functools import lru_cache
from hashlib import blake2b
from itertools import accumulate

from rulezero.dice.odds import outcomes
from rulezero.dice.pools import Known, Pool
from rulezero.lab.cache import kernel
from rulezero.lab.cache.memory import Memory
from rulezero.markers import plain


def _key(*words: object) -> int:
    return int.from_bytes(blake2b(repr(words).encode(), digest_size=8).digest()) >> 2


@lru_cache(maxsize=65536)
def _bounds(pool: Pool, tally: str, known: Known) -> tuple[list[int], list[float], list[int]]:
    values, chances = zip(*outcomes(pool, tally, known), strict=True)
    bounds = [round(share * 2**kernel.DRAW_BITS) for share in accumulate(chances[:-1])]
    return list(values), list(chances), [*bounds, 2**62]


class Streams:
    """Keeps the streams and the throws in the walker's `dice`."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._size: int = kernel.HEAD
        self._streams: dict[tuple[str, str, str], int] = {}
        self._throws: dict[object, tuple[list[int], int]] = {}
        self.chances: dict[int, list[float]] = {}
        """Of each outcome of each throw."""

    def seed(self, seed: int) -> None:
        self._memory.dice[kernel.SEED] = _key(int(seed))

    def throw(self, who: str, name: str, pool: Pool, tally: str, known: Known) -> tuple[list[int], int]:
        """The values that a tally can take, and the place of its throw; or 0, if it has only one."""
        if (found := self._throws.get(key := (who, name, pool, tally, known))) is None:
            values, chances, bounds = _bounds(pool, tally, known)
            if (stream := (who, plain(name), tally)) not in self._streams:
                self._streams[stream] = self._add([_key(*stream), 0, 0])
            found = self._throws[key] = values, self._add([self._streams[stream], *bounds]) if values[1:] else 0
            self.chances[found[1]] = chances
        return found

    def _add(self, numbers: list[int]) -> int:
        start, self._size = self._size, self._size + len(numbers)
        self._memory.make_room("dice", self._size)
        self._memory.arrays["dice"][start : self._size] = numbers
        return start


class OneFightsDice:
    """The same dice, for a fight that is played with no traces."""

    def __init__(self, seed: int, fight: int) -> None:
        self._memory = Memory(0)
        self._streams = Streams(self._memory)
        self._streams.seed(seed)
        kernel.begin_dice(self._memory.dice, fight)

    def tally(self, who: str, name: str, pool: Pool, tally: str, known: Known) -> int:
        values, throw = self._streams.throw(who, name, pool, tally, known)
        return values[kernel.drawn(self._memory.dice, throw) if throw else 0]
