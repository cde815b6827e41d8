"""The walker. It knows no rule: it follows traces over flat arrays, and stops where a trace has no branch.

Numba compiles this file for a long simulation. So it has only whole numbers and arrays, and no sum may pass 63 bits.
"""

from typing import Any

Array = Any
"""A NumPy array where this is compiled, and otherwise a `memoryview` of the same one."""

# An instruction in `code` is an operation, its two operands, and a number that only the recorder reads. Then comes the
# last value for which it took a branch, and where that led, which mostly saves looking in `edges`.
WIDTH, RECENT = 6, 4
(
    UNKNOWN,  # Stop, since nothing has been recorded from here.
    READ,  # Read the slot `a`. This and the next two go on if the value is `b`, and otherwise take a branch.
    CALL,  # Make the call `a`.
    DRAW,  # Throw the dice `a`.
    WRITE,  # Put `b` in the slot `a`.
    RETURN,  # Reply `b`.
    ASK,  # Make the call `a`, and go on whatever its reply.
    RANK,  # If that reply is the least so far, be ready to reply `a`; and if it ties, to reply the next after that.
    RETURN_LEAST,  # Reply with what `RANK` made ready, or else `b`.
    AGAIN,  # Go to `a` for one more action if the fight goes on, and otherwise to `b`.
    OUTPUT,  # Keep the last reply among the fight's results.
    NEXT_FIGHT,  # Start the next fight at `a`, if there is one.
    STOP,  # Give the last reply to whoever started the walk.
) = range(13)
ENTRY = WIDTH
"""Where `code` has an `ASK` and a `STOP`, by which a walk is started. The `UNKNOWN` is at 0."""

NONE, FALSE = 1, 2
"""The numbers of these two replies."""
MISSED, TOO_DEEP = -1, -2
RAISED = 1
"""In `ranks`, that of a refusal or a halt, which a poll passes on. None has 0, and the least value 2."""

# A row of `calls`. One that has a `BIT` keeps its last reply as a `MEMO`, until a slot that it depends on is written.
ROOT, BIT, MEMO, ASKED, TENTATIVE = range(5)
CALL_WIDTH = 8

# `memos` has a row of bits for those that hold, and then a row for each slot, of those that do not depend on it.
WORDS, BITS = 8, 63

# `core` has registers, the stack, and then the results of the fights.
TOP, CHANGES, AT, VALUE, FIGHT, LAST_FIGHT, ACTIONS, MOST_ACTIONS, OUT, SLOTS = range(10)
BACK, CALLED, CHANGES_BEFORE, LEAST, READY = range(5)
FRAME, STACK = 8, 16
RESULTS = STACK + 400 * FRAME

# `dice` has keys for the seed and the fight, then streams and throws. A throw is its stream, and then rising bounds.
SEED, KEY, BEGUN, HEAD = range(4)
STREAM_KEY, STREAM_BEGUN, STREAM_AT = range(3)
DRAW_BITS = 52
_INDEX, _MASK, _STRIDE = 2**31 - 1, 2**62 - 1, 0x1E3779B97F4A7C15


def mixed(number: int) -> int:
    """SplitMix64's finish on 62 bits, which spreads every bit of a number over all the others."""
    number = (number ^ number >> 30) * 0x3F58476D1CE4E5B9 & _MASK
    number = (number ^ number >> 27) * 0x14D049BB133111EB & _MASK
    return number ^ number >> 31


def begin_dice(dice: Array, fight: int) -> None:
    dice[KEY] = mixed(dice[SEED] + (fight * _STRIDE & _MASK) & _MASK)
    dice[BEGUN] += 1


def drawn(dice: Array, throw: int) -> int:
    """Which of a throw's outcomes comes up. It depends only on the seed, the fight, the stream and its draws so far."""
    stream = dice[throw]
    if dice[stream + STREAM_BEGUN] != dice[BEGUN]:
        dice[stream + STREAM_BEGUN] = dice[BEGUN]
        dice[stream + STREAM_AT] = mixed(dice[KEY] ^ dice[stream + STREAM_KEY])
    dice[stream + STREAM_AT] = dice[stream + STREAM_AT] + _STRIDE & _MASK
    draw, place = mixed(dice[stream + STREAM_AT]) >> 62 - DRAW_BITS, 0
    while dice[throw + 1 + place] <= draw:
        place += 1
    return place


def write(state: Array, memos: Array, slot: int, value: int) -> None:
    state[slot] = value
    for word in range(WORDS):
        memos[word] &= memos[(slot + 1) * WORDS + word]


def begin_fight(core: Array, state: Array, memos: Array, dice: Array) -> None:
    for slot in range(core[SLOTS]):
        state[slot] = 0
    for word in range(WORDS):
        memos[word] = 0
    core[ACTIONS] = 0
    begin_dice(dice, core[FIGHT])


def edge(edges: Array, at: int, value: int) -> int:
    """The place in a hash table of the branch from an instruction for a value, or else the empty place for it.

    A place has the instruction, the value, and where the branch leads.
    """
    mask = len(edges) - 4
    place = (at * 0x9E3779B1 + value * 0x85EBCA6B) >> 9 & mask
    while edges[place] and (edges[place] != at or edges[place + 1] != value):
        place = place + 4 & mask
    return place


def walk(
    code: Array, edges: Array, calls: Array, core: Array, state: Array, memos: Array, dice: Array, ranks: Array, at: int
) -> int:
    """Go on from an instruction to a `STOP`, and give the last reply.

    If that is `MISSED`, the call on top of the stack has no branch from the instruction `AT` for the `VALUE`. The
    second half of `state` is for the first half as it was before a tentative call.
    """
    top, changes, slots = core[TOP], core[CHANGES], core[SLOTS]
    value = last = 0
    while True:
        at, top = at & _INDEX, top & _INDEX  # Which tells the compiler that neither is negative, and saves a fifth.
        operation, a, b = code[at], code[at + 1], code[at + 2]
        if operation == READ:
            value = state[a]
        elif operation in (CALL, ASK):
            row = a * CALL_WIDTH
            bit = calls[row + BIT]
            if memos[bit >> 6] >> (bit & 63) & 1:
                value = calls[row + MEMO]
            else:
                top += FRAME
                if top == RESULTS:
                    return TOO_DEEP
                core[top + BACK], core[top + CALLED], core[top + CHANGES_BEFORE], core[top + LEAST] = at, a, changes, 0
                if calls[row + TENTATIVE]:
                    for slot in range(slots):
                        state[slots + slot] = state[slot]
                at, last = calls[row + ROOT], 0
                continue
        elif operation in (RETURN, RETURN_LEAST):
            value = core[top + READY] if operation == RETURN_LEAST and core[top + LEAST] else b
            row = core[top + CALLED] * CALL_WIDTH
            if changes == core[top + CHANGES_BEFORE]:
                bit = calls[row + BIT]
                calls[row + MEMO] = value
                calls[row + ASKED] += 1
                memos[bit >> 6] |= min(bit, 1) << (bit & 63)
            elif value == FALSE and calls[row + TENTATIVE]:
                for slot in range(slots):
                    if state[slot] != state[slots + slot]:
                        write(state, memos, slot, state[slots + slot])
            at, top = core[top + BACK], top - FRAME
            operation, b = code[at], code[at + 2]
        elif operation == WRITE:
            write(state, memos, a, b)
            changes += 1
        elif operation == DRAW:
            value = drawn(dice, a)
            changes += 1
        elif operation == RANK:
            rank, least = ranks[value], ranks[core[top + LEAST]]  # Ranks change as new replies come in.
            if rank and (not least or rank < least):
                core[top + LEAST], core[top + READY] = value, value if rank == RAISED else a
            elif rank == least and rank != RAISED:
                core[top + READY] |= 1
        elif operation == AGAIN:
            goes_on = value == NONE and core[ACTIONS] < core[MOST_ACTIONS]
            core[ACTIONS] += goes_on
            at = a if goes_on else b
            continue
        elif operation == OUTPUT:
            core[core[OUT]] = value
            core[OUT] += 1
        elif operation == NEXT_FIGHT:
            core[core[OUT]] = core[ACTIONS]
            core[OUT] += 1
            core[FIGHT] += 1
            if core[FIGHT] < core[LAST_FIGHT]:
                begin_fight(core, state, memos, dice)
                at, changes = a, 0
                continue
        else:
            core[TOP], core[CHANGES], core[AT], core[VALUE] = top, changes, last, value
            return value if operation == STOP else MISSED
        if operation <= DRAW and value != b:
            if code[at + RECENT] != value or not code[at + RECENT + 1]:
                code[at + RECENT], code[at + RECENT + 1] = value, edges[edge(edges, at, value) + 2]
            at, last = code[at + RECENT + 1], at
        else:
            at += WIDTH
