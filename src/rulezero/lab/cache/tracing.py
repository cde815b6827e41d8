"""A run in which the walker makes every call that it can, and a rule is run only to trace what is new."""

from collections.abc import Hashable, Mapping
from typing import Any, TypeVar, cast

from msgspec.structs import astuple

from rulezero.dice.pools import Known, Pool, Roll
from rulezero.engine.rules.handles import Character, Scene
from rulezero.engine.rules.points import About, Point, Procedure, Step
from rulezero.engine.rules.ruleset import Ruleset
from rulezero.engine.state.sheets import Sheet
from rulezero.engine.state.status import Status
from rulezero.engine.state.sums import Sum
from rulezero.errors import Refusal
from rulezero.lab.cache import kernel
from rulezero.lab.cache.glance import Glance
from rulezero.lab.cache.kernel import AT, CALL_WIDTH, CALLED, ENTRY, FALSE, MISSED, NONE, RETURN, TOP, VALUE, WIDTH
from rulezero.lab.cache.lab_run import LabRun, attempt
from rulezero.lab.cache.lanes import EVERYTHING, Lanes
from rulezero.lab.cache.read_tracking import Outgrown, TrackedCharacter, TrackedStatus, holder_for
from rulezero.lab.cache.recording import Assumptions, Overwritten, Recording
from rulezero.lab.cache.replies import Halt, Raised, Unkept, delivered, identity
from rulezero.lab.cache.streams import Streams
from rulezero.lab.cache.traces import Call, Traces

T = TypeVar("T")
POINT, STEP, SUBSTEP, PROCEDURE = "point", "step", "substep", "procedure"
_INNER = (POINT, SUBSTEP)
_INLINE = 0
"""In a history, in the place of a reply: the point or the substep was run as a part of its caller."""


class TooDeep(Unkept):
    """Calls are nested more deeply than the walker has room for."""


class TracingRun(LabRun):
    def __init__(
        self, rules: Ruleset, sheets: Mapping[str, Sheet], whole_fight: bool, omitting: bool, results: int = 0
    ) -> None:
        super().__init__(rules, sheets, whole_fight, omitting)
        self.traces = Traces(results)
        self.lanes = Lanes(len(self.indexes))
        self.streams = Streams(self.traces)
        self._inlined: dict[object, frozenset[object]] = {}
        self._assumptions = Assumptions(set)
        self._recording: Recording = cast(Recording, None)

    # The calls. `what` tells each from all others, and ends with the parties that it is between.

    def procedure_call(
        self, procedure: Procedure[Any, ..., Any], *arguments: Any, causes: tuple[str, ...] = ()
    ) -> Call:
        what = procedure, arguments, causes, self.parties
        if (call := self.traces.known.get(what)) is None:
            call = self.traces.new_call(PROCEDURE, what, procedure)
            self.traces.calls[call.id * CALL_WIDTH + kernel.TENTATIVE] = procedure is attempt
        return call

    def step_call(self, who: str, step: Step[..., Any], arguments: tuple[Any, ...]) -> Call:
        what = who, step, arguments, self.parties
        return self.traces.known.get(what) or self._new_call(STEP, what, (step, *arguments[:1]), self.indexes[who])

    def _inner_call(self, sort: str, what: tuple[Any, ...], holder: int) -> Call | None:
        """A point's or a substep's. None if nothing can be kept under one of its facts or arguments, such as a roll."""
        what += (identity(what[2]), self.parties) if Sum in map(type, what[2]) else (self.parties,)
        try:
            return self.traces.known.get(what) or self._new_call(sort, what, what[1], holder)
        except TypeError:
            return None

    def _new_call(self, sort: str, what: tuple[Any, ...], owner: Hashable, holder: int) -> Call:
        call = self.traces.new_call(sort, what, owner, holder)
        call.inlined = self._inlined.get(what[1], call.inlined)
        return call

    # Walking

    def take(self, call: Call) -> int:
        """Make a call, and give the number of its reply."""
        traces = self.traces
        traces.code[ENTRY + 1] = call.id
        return self.walk(ENTRY)

    def walk(self, at: int) -> int:
        traces = self.traces
        while (reply := traces.walk(*traces.arguments, at)) < 0:
            if reply != MISSED:
                raise TooDeep
            core = traces.core
            self.extend(traces.by_id[core[core[TOP] + CALLED]], core[AT], core[VALUE])
            at = traces.size - WIDTH  # All but its return has been done.
        return reply

    def recover(self) -> None:
        """Empty the stack after an exception, and forget the traces that a new lane has made wrong."""
        self.traces.core[TOP] = kernel.STACK
        self.traces.seat(len(self.lanes.all) * self.lanes.holders)
        while self.lanes.news:
            for call in self._assumptions.pop(self.lanes.news.pop(), ()):
                self.traces.drop(call)

    # Tracing

    def extend(self, call: Call, at: int, value: int) -> int:
        """Run a call from where its traces leave off, and give the place at which the new trace starts."""
        traces = self.traces
        outer = self._recording, self.parties, self.rule, self.rehearsals, self._used_standing_answer
        history = traces.history(at, value) if at else []
        recording = self._recording = Recording(traces, self.lanes, self._assumptions, call, history)
        self.parties, self.rule, self.rehearsals = call.what[-1], "", 0
        try:
            reply = self.number(call, self._run(recording))
        finally:
            self._recording, self.parties, self.rule, self.rehearsals, self._used_standing_answer = outer
        recording.code += RETURN, 0, reply, 0, 0, 0
        start = traces.keep(call, recording.code, history, at, value)
        if recording.slots & ~call.slots:
            traces.depend(call, recording.slots)
        call.reply = 0 if call.slots else reply
        return start

    def _run(self, recording: Recording) -> object:
        call = recording.call
        if call.sort is PROCEDURE:
            try:
                return LabRun.call(self, *call.what[:3])
            except (Exception, Halt) as error:
                return Raised.of(error)
        try:
            return self._run_on(call, TrackedStatus(recording, call.holder, recording.read))
        except Overwritten:
            call.inlined = self._inlined[call.what[1]] = call.inlined.union(recording.writers)
        except Exception as error:
            if call.is_plain:
                return Raised.of(error)
            call.is_plain = True  # It may have done what only a real status allows. If not, it fails again.
        self.traces.drop(call)
        raise Outgrown

    def _run_on(self, call: Call, tracked: TrackedStatus) -> object:
        after: Any = tracked.whole() if call.is_plain else tracked
        if call.sort is STEP:
            who, step, arguments = call.what[:3]
            after, reply = self.outcome(who, step, arguments, after)
        else:
            me = (Character if call.is_plain else TrackedCharacter)(self, call.what[0], after)
            reply = self._point(call, me) if call.sort is POINT else self._substep(call, me)
            after = me.status
        if after.__class__ is not TrackedStatus:
            after = tracked.edited(tracked.changes(tracked.numbers(EVERYTHING), after))
        after.store()
        return (reply, after is not tracked, self._used_standing_answer) if call.sort is SUBSTEP else reply

    def _point(self, call: Call, me: Character[Any]) -> object:
        _, point, facts, context = call.what[:4]
        try:
            return self._value(point, context(me, *facts), None)
        except (Refusal, Halt) as error:
            return Raised.of(error)

    def _substep(self, call: Call, me: Character[Any]) -> object:
        _, step, arguments, self.rehearsals = call.what[:4]
        using, self._using, self._used_standing_answer = self._using, [], False
        try:
            reply = self.rules.body(step)(me, *arguments)
            if not self.rehearsals:
                for use in self._using:
                    self.came_up(use)
            return reply
        except (Refusal, Halt) as error:
            return Raised.of(error)
        finally:
            self._using = using

    def number(self, call: Call, reply: Any) -> int:
        if reply is None or reply is False:
            return NONE if reply is None else FALSE
        key = identity(reply) if call.sort in _INNER else reply
        try:
            return self.traces.number((call.owner, reply.__class__, key), reply)
        except TypeError:
            return self.traces.number(object(), reply)

    def _ask(self, call: Call) -> int:
        reply = call.reply or self.take(call)
        self._recording.replied(call, reply)
        return reply

    # What rules ask of their run

    def call(self, procedure: Procedure[Any, ..., Any], arguments: tuple[Any, ...], causes: tuple[str, ...]) -> object:
        given = self._recording.given
        number = given.pop() if given else self._ask(self.procedure_call(procedure, *arguments, causes=causes))
        return delivered(self.traces.replies[number])

    def step(self, who: str, step: Step[..., Any], arguments: tuple[Any, ...]) -> object:
        given = self._recording.given
        number = given.pop() if given else self._ask(self.step_call(who, step, arguments))
        return delivered(self.traces.replies[number])

    def evaluate(self, point: Point[Any, T], about: About[Any]) -> T:
        me: Any = about._holder
        status, recording = me.status, self._recording
        if status.__class__ is not TrackedStatus or status.recording is not recording:
            return self._value(point, about, None)
        subject = me.subject
        status.store()
        if recording.given:
            reply = recording.given.pop()
        elif not (call := self._inner_call(POINT, (subject, point, astuple(about)[1:], type(about)), status.holder)):
            recording.history.append(reply := _INLINE)
        elif reply := recording.replies.get(call, 0):
            recording.history.append(reply)
        else:
            reply = recording.replies[call] = self._ask(call)
        value: T = delivered(self.traces.replies[reply]) if reply != _INLINE else self._value(point, about, None)
        return value

    def substep(self, me: Any, step: Step[..., Any], arguments: tuple[Any, ...]) -> Any:
        """It has traces of its own, so that its caller's do not branch on all that it reads."""
        recording, status = self._recording, me.status
        is_inline = step in recording.call.inlined or self._ignoring_standing_answers or (self.rule and not step.game)
        if is_inline or me.__class__ is not TrackedCharacter or status.__class__ is not TrackedStatus:
            return self.rules.body(step)(me, *arguments)
        status.store()
        if recording.given:
            number = recording.given.pop()
        elif call := self._inner_call(SUBSTEP, (me.subject, step, arguments, bool(self.rehearsals)), status.holder):
            number = self._ask(call)
        else:
            recording.history.append(number := _INLINE)
        if number == _INLINE:
            return self.rules.body(step)(me, *arguments)
        reply, has_written, used_standing_answer = self.traces.replies[number]
        self._used_standing_answer |= used_standing_answer
        if has_written:
            recording.begin_again(step)
            me.status = TrackedStatus(recording, status.holder, recording.read)
        return delivered(reply)

    def character(self, who: str, status: Any) -> Character[Any]:
        return holder_for(self, who, status)

    def surroundings(self, me: Character[Any]) -> Scene[Any]:
        recording, statuses = self._recording, {me.id: me.status}
        if isinstance(me.status, TrackedStatus):
            me.status.store()

        def status_of(who: str) -> Any:
            if who not in statuses:
                tracked = TrackedStatus(recording, self.indexes[who], recording.read)
                statuses[who] = cast(Status, tracked.whole() if recording.call.is_plain else tracked)
            return statuses[who]

        return Glance(self, status_of).scene

    def roll(self, who: Sheet, name: str, pool: Pool) -> Roll:
        recording = self._recording

        def read(tally: str, known: Known) -> int:
            values, throw = self.streams.throw(who.id, name, pool, tally, known)
            if not throw:
                return values[0]
            if recording.given:
                return values[recording.given.pop()]
            recording.drew(throw, place := kernel.drawn(self.traces.dice, throw))
            return values[place]

        return Roll(pool, read)
