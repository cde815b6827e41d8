"""Whole fights on the walker, with drawn dice."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any

import numpy as np

from rulezero.engine.rules import polling
from rulezero.engine.rules.points import Point, Procedure, read_point
from rulezero.lab.cache import kernel
from rulezero.lab.cache.kernel import (
    AGAIN,
    ASK,
    CALL_WIDTH,
    FIGHT,
    NEXT_FIGHT,
    NONE,
    OUTPUT,
    RANK,
    RESULTS,
    STOP,
    WIDTH,
)
from rulezero.lab.cache.lab_run import CLOCK, Use
from rulezero.lab.cache.omitted_values import OmittedValueRead
from rulezero.lab.cache.read_tracking import Outgrown
from rulezero.lab.cache.replies import Raised
from rulezero.lab.cache.traces import Call, instruction
from rulezero.lab.cache.tracing import STEP, TooDeep, TracingRun
from rulezero.lab.fight import fight_loop
from rulezero.lab.fight.setups import Arena

MOST_AT_ONCE = 1_024
_RANKED = "ranked"


class Sampler(TracingRun):
    """`uses` has the number of the first fight in which each thing came up."""

    def __init__(self, arena: Arena, omitting: bool) -> None:
        self._columns = 3 + len(arena.sheets)
        super().__init__(arena.rules, arena.sheets, True, omitting, MOST_AT_ONCE * self._columns)
        self.expect(arena.statuses)
        self.uses: dict[Use, int] = {}
        self.traces.core[kernel.MOST_ACTIONS] = fight_loop.most_actions(arena)
        self._start = self._program(arena)

    def _program(self, arena: Arena) -> int:
        start = self.traces.size
        opening, turn = (self.procedure_call(each, self.scene, arena) for each in (fight_loop.opening, fight_loop.turn))
        again = instruction(AGAIN, start + 2 * WIDTH, start + 4 * WIDTH)
        program = instruction(ASK, opening.id) + again + instruction(ASK, turn.id) + again + instruction(OUTPUT)
        fates = [self.procedure_call(fight_loop.fate, each) for each in self.actors.values()]
        for call in (self.step_call(CLOCK, fight_loop.time_passed, ()), *fates):
            program += instruction(ASK, call.id) + instruction(OUTPUT)
        return self.traces.append(program + instruction(NEXT_FIGHT, start) + instruction(STOP))

    def play(self, seed: int, fights: range) -> Any:
        """A row for each fight: the numbers of its replies for the winner, the time and each fate; then its actions.

        A fight that the walker could not finish has a row of zeros.
        """
        traces, core = self.traces, self.traces.core
        self.streams.seed(seed)
        core[FIGHT], core[kernel.LAST_FIGHT] = fights.start, fights.stop
        traces.arrays["core"][RESULTS:] = 0
        while core[FIGHT] < fights.stop:
            self.recover()
            core[kernel.OUT] = RESULTS + (core[FIGHT] - fights.start) * self._columns
            kernel.begin_fight(core, traces.state, traces.memos, traces.dice)
            try:
                self.walk(self._start)
            except Outgrown:
                continue
            except TooDeep:
                core[FIGHT] += 1
        rows = traces.arrays["core"][RESULTS : RESULTS + len(fights) * self._columns]
        return rows.reshape(len(fights), self._columns).astype(np.int64)

    def came_up(self, use: Use) -> None:
        self.uses.setdefault(use, self.traces.core[FIGHT])

    def confronting(self, who: str, target: str) -> AbstractContextManager[None]:
        """Each call is traced apart for each pair of parties, which is needed only if a rule asks who they are."""
        return nullcontext() if self._omitting else self.between(who, target)

    def foe_of(self, who: str) -> str:
        if self._omitting:
            raise OmittedValueRead
        return super().foe_of(who)

    def procedure_call(
        self, procedure: Procedure[Any, ..., Any], *arguments: Any, causes: tuple[str, ...] = ()
    ) -> Call:
        call = super().procedure_call(procedure, *arguments, causes=causes)
        if procedure is polling.least and not call.slots:
            self._poll(call, *arguments[1:])
        return call

    def _poll(self, poll: Call, point: Point[Any, Any], among: tuple[Any, ...]) -> None:
        """A trace that does not branch. One that did would have a branch for every combination of values."""
        traces, code = self.traces, list[int]()
        poll.slots = 1
        for each in among:
            what: tuple[Any, ...] = each.id, read_point, (point, point.context, ()), _RANKED, self.parties
            call = traces.known.get(what) or traces.new_call(STEP, what, (_RANKED, point), self.indexes[each.id])
            call.callers.add(poll)
            call.slots |= 1  # So that it is never taken on trust.
            poll.slots |= call.slots
            code += instruction(ASK, call.id) + instruction(RANK, traces.pair((each, False), (each, True)))
        root = traces.append(code + instruction(kernel.RETURN_LEAST, b=NONE))
        traces.calls[poll.id * CALL_WIDTH + kernel.ROOT] = root

    def number(self, call: Call, reply: Any) -> int:
        if call.what[-2] is not _RANKED or reply is None:
            return super().number(call, reply)
        number = self.traces.number((call.owner, reply), reply)
        self.traces.rank(call.owner, number, isinstance(reply, Raised))
        return number
