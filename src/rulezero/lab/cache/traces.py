"""What the rules have been seen to do, in the arrays that the walker follows.

A trace is one run of a point, a step or a procedure: what it read, called, threw and wrote. The traces of one call make
a tree, which branches wherever a value came out otherwise. That is sound only because rules are pure.
"""

from bisect import bisect, insort
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from struct import pack_into
from typing import Any

import numpy as np

from rulezero.lab.cache import kernel
from rulezero.lab.cache.kernel import ASK, ASKED, BIT, BITS, CALL_WIDTH, ENTRY, ROOT, STOP, WIDTH, WORDS
from rulezero.lab.cache.memory import Memory

_ALL_BITS = 2**BITS - 1


@dataclass(slots=True, eq=False)
class Call:
    """A point, a step or a procedure with its arguments. Replies are numbered together for all calls of one `owner`."""

    id: int
    sort: str
    what: tuple[Any, ...]
    owner: Hashable
    holder: int
    callers: set["Call"]
    slots: int = 0
    """A bit for each slot that it is known to depend on, after one for dice."""
    reply: int = 0
    """Known only of a call that depends on nothing. Its callers take it on trust, and have no instruction for it."""
    bit: int = 0
    is_plain: bool = False
    """Whether it needs a real status."""
    inlined: frozenset[object] = frozenset()
    """The substeps that are traced as parts of it."""


class Traces(Memory):
    def __init__(self, results: int = 0) -> None:
        super().__init__(results)
        self.known: dict[Hashable, Call] = {}
        self.by_id: list[Call] = []
        self.replies: list[Any] = [None, None, False]
        self._numbers: dict[Hashable, int] = {}
        self._ranked: dict[Hashable, list[int]] = {}
        self._starts: list[int] = []
        self._histories: list[tuple[int, ...]] = []
        self._branches: dict[int, int] = {}
        """Where a trace goes on, by an instruction and a value in one number. The walker's `edges` are the same."""
        self.size = ENTRY
        self.append(instruction(ASK) + instruction(STOP))
        self.core[kernel.TOP] = kernel.STACK

    def new_call(self, sort: str, what: tuple[Any, ...], owner: Hashable, holder: int = 0) -> Call:
        call = self.known[what] = Call(len(self.by_id), sort, what, owner, holder, set())
        self.by_id.append(call)
        if len(self.calls) < len(self.by_id) * CALL_WIDTH:
            self.make_room("calls", len(self.by_id) * CALL_WIDTH)
        return call

    def number(self, key: Hashable, reply: object) -> int:
        """That of a reply, for which any other with the same key can stand."""
        number = self._numbers.setdefault(key, len(self.replies))
        if number == len(self.replies):
            self.replies.append(reply)
        return number

    def pair(self, one: object, other: object) -> int:
        """Give two replies numbers that differ in the last bit."""
        self.replies += [None] * (len(self.replies) % 2) + [one, other]
        return len(self.replies) - 2

    def rank(self, owner: Hashable, number: int, is_raised: bool) -> None:
        """Place a reply among its owner's others, for a poll."""
        self.make_room("ranks", len(self.replies))
        if is_raised:
            self.ranks[number] = kernel.RAISED
        elif number != kernel.NONE and not self.ranks[number]:
            insort(ranked := self._ranked.setdefault(owner, []), number, key=self.replies.__getitem__)
            self.arrays["ranks"][ranked] = np.arange(len(ranked)) + kernel.RAISED + 1

    def append(self, instructions: list[int]) -> int:
        start, self.size = self.size, self.size + len(instructions)
        if self.size > len(self.code):
            self.make_room("code", self.size)
        pack_into(f"{len(instructions)}I", self.code, 4 * start, *instructions)
        return start

    def keep(self, call: Call, instructions: list[int], history: list[int], at: int, value: int) -> int:
        """Add a trace from where it left the known ones. `history` has all the values that it was given."""
        start = self.append(instructions)
        if len(instructions) > WIDTH:
            self._starts.append(start)
            self._histories.append(tuple(history))
        if not at:
            self.calls[call.id * CALL_WIDTH + ROOT] = start
            return start
        self._branches[at << 32 | value] = start
        if len(self._branches) * 8 > len(self.edges):
            self.replace("edges", np.zeros(4 * len(self.edges), np.uint32))
            for key, known in self._branches.items():
                self._link(*divmod(key, 1 << 32), known)
        self._link(at, value, start)
        return start

    def _link(self, at: int, value: int, start: int) -> None:
        edges, place = self.edges, kernel.edge(self.edges, at, value)
        edges[place], edges[place + 1], edges[place + 2] = at, value, start

    def onward(self, call: Call, at: int, value: int) -> int:
        """Where a trace goes on from an instruction for a value, or from 0 where it starts. 0 if none does yet."""
        if not at:
            return int(self.calls[call.id * CALL_WIDTH + ROOT])
        return at + WIDTH if value == self.code[at + 2] else self._branches.get(at << 32 | value, 0)

    def history(self, at: int, value: int) -> list[int]:
        """The values that lead to an instruction, and then its own."""
        return [*self._histories[bisect(self._starts, at) - 1][: self.code[at + 3]], value]

    def seat(self, slots: int) -> None:
        before, self.core[kernel.SLOTS] = self.core[kernel.SLOTS], slots
        self.make_room("state", 2 * slots)
        self.make_room("memos", (slots + 1) * WORDS)
        self.arrays["state"][before:] = 0
        self.arrays["memos"][(before + 1) * WORDS :] = _ALL_BITS

    def drop(self, call: Call) -> None:
        """Forget a call's traces, and those that took its reply on trust. No walk that is under way may go on."""
        was_trusted, call.reply = call.reply, 0
        self.calls[call.id * CALL_WIDTH + ROOT] = 0
        self.arrays["memos"][:WORDS] = 0
        while was_trusted and call.callers:
            self.drop(call.callers.pop())

    def depend(self, call: Call, slots: int) -> None:
        if slots := slots & ~call.slots:
            call.slots |= slots
            if call.bit:
                self._watch(call.bit, slots)
            for each in call.callers:
                self.depend(each, slots)

    def _watch(self, bit: int, slots: int) -> None:
        for slot in slots_in(slots):
            self.memos[(slot + 1) * WORDS + (bit >> 6)] &= ~(1 << (bit & 63))

    def choose_memos(self) -> None:
        """Give the bits to the calls that have most often changed nothing."""
        asked = self.arrays["calls"][ASKED::CALL_WIDTH][: len(self.by_id)]
        self.arrays["memos"][WORDS:] = _ALL_BITS
        self.arrays["memos"][:WORDS] = 0
        self.arrays["calls"][BIT::CALL_WIDTH] = 0
        for call in self.by_id:
            call.bit = 0
        bits = [bit for bit in range(1, 64 * WORDS) if bit % 64 < BITS]
        for bit, id in zip(bits, asked.argsort()[::-1].tolist(), strict=False):
            call = self.by_id[id]
            call.bit = self.calls[id * CALL_WIDTH + BIT] = bit
            self._watch(bit, call.slots)


def instruction(operation: int, a: int = 0, b: int = 0) -> list[int]:
    return [operation, a, b, 0, 0, 0]


def slots_in(bits: int) -> Iterator[int]:
    while bits > 1:
        bits ^= 1 << (highest := bits.bit_length() - 1)
        yield highest - 1
