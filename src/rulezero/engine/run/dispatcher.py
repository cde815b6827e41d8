"""The dispatcher: the one place where a point meets the rules in force, and where the trace is written.

Play and the lab are subclasses. They differ only in how steps, dice and questions get their answers.
"""

import json
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import count
from traceback import walk_tb
from typing import Any, TypeVar, cast

from rulezero.dice.pools import Pool, Roll
from rulezero.engine.commands.parser import read_order
from rulezero.engine.commands.spelling import spell
from rulezero.engine.commands.standing_answers import standing_answer
from rulezero.engine.commands.tokens import Words
from rulezero.engine.formulas.amendments import modifier_applies
from rulezero.engine.rules.common import MOVING, ModifierData, modifiers_to
from rulezero.engine.rules.costs import note_spending
from rulezero.engine.rules.events import Moved, Spent
from rulezero.engine.rules.forms import Form, Order, Question
from rulezero.engine.rules.handles import Actor, Character, Holder, Scene
from rulezero.engine.rules.host import SCENE, Host
from rulezero.engine.rules.owned import owned_amendments
from rulezero.engine.rules.points import About, Declared, Point, Procedure, Step
from rulezero.engine.rules.rulebook import Amendment
from rulezero.engine.rules.ruleset import Ruleset
from rulezero.engine.rules.scope import Scope
from rulezero.engine.run.cast import Cast, cast_of
from rulezero.engine.run.shifting import ShiftingActor, ShiftingCharacter
from rulezero.engine.run.throws import THROWING, throw_by_the_rules
from rulezero.engine.state import trace
from rulezero.engine.state.sheets import Sheet, Traits
from rulezero.engine.state.status import Effect, Status
from rulezero.engine.state.sums import Sum, total
from rulezero.engine.state.trace import Change, Explanation
from rulezero.errors import InputError, Refusal, RuleError, RulezeroError
from rulezero.markers import Explained, mark_number
from rulezero.names import rule_name

T = TypeVar("T")

_SERIALS = count(1)


class Run(Host):
    """Runs points, steps and procedures for these characters, under the rules in force."""

    rules: Ruleset

    def __init__(self, rules: Ruleset, sheets: Mapping[str, Sheet], traced: bool = False) -> None:
        self.rules = rules
        self.seat(sheets)
        self.clock = self.rehearsals = 0
        self.parties: tuple[str, ...] = ()
        """The two whom what is going on is between."""
        gm = Sheet(id=SCENE, name="GM", side="", traits=Traits("", {}), fixed={}, entries=rules.entries)
        self.scene: Scene[Any] = Scene(self, gm)
        self.trace: list[Explanation] | None = [] if traced else None
        self.causes: tuple[str, ...] = ()
        self.allowed: Collection[str] = ()
        """The reasons for a refusal that the GM has overruled."""
        self._used_standing_answer = self._ignoring_standing_answers = False
        self._amendments = rules.amendments
        self._nodes: dict[int, tuple[int, Explanation]] = {}
        self.rule = ""
        """The house rule whose code is running, or empty for the book."""
        self.acted: set[str] = set()
        """The rules and powers that have replaced or changed a value."""

    def seat(self, sheets: Mapping[str, Sheet], shifting: Collection[str] = ()) -> None:
        """Say who is present. The sheets of those who are `shifting` vary, whatever the rules here can do."""
        self.sheets = dict(sheets)
        self.company: Cast = cast_of(self.rules, tuple(sheets.values()))
        self.shifting = self.company.shifting.union(shifting)
        self.actors: dict[str, Actor[Any]] = {
            id: ShiftingActor(self, sheet) if id in self.shifting else Actor(self, sheet)
            for id, sheet in sheets.items()
        }

    @contextmanager
    def between(self, who: str, target: str) -> Iterator[None]:
        outer, self.parties = self.parties, (who, target)
        try:
            yield
        finally:
            self.parties = outer

    def foe_of(self, who: str) -> str:
        return next((each for each in self.parties if each != who), "") if who in self.parties else ""

    def throw(self, me: Character[Any], name: str, pool: Pool) -> Roll:
        sheet = me.subject
        if not (pool.size and sheet.id and (sheet.owned or self._changes_throws)):
            return self.roll(sheet, name, pool)
        return throw_by_the_rules(me, name, pool)

    @cached_property
    def _changes_throws(self) -> bool:
        return any(each in self.rules.amendments or each.name in self.company.modified for each in THROWING)

    def ask(self, who: Sheet, question: Question) -> Form:
        standing = self.standing_answer(who, question)
        return question.default if standing is None else standing

    def spell(self, who: Sheet, order: Order) -> str:
        return spell(order, Scope(self.rules, self.sheets, who))

    def read(self, who: Sheet, text: str) -> Order | None:
        try:
            return read_order(Words(text, exactly=True), Scope(self.rules, self.sheets, who))
        except InputError:
            return None

    def standing_answer(self, who: Sheet, question: Question) -> Form | None:
        if not who.answers or self._ignoring_standing_answers:
            return None
        answer = standing_answer(question, Scope(self.rules, self.sheets, who, question.narrowed))
        self._used_standing_answer |= answer not in (None, question.default)
        return answer

    def perform(
        self, who: str, step: Step[..., Any], arguments: tuple[Any, ...], status: Status
    ) -> tuple[Status, object]:
        """Run a step. If a standing answer in it is refused, as one that cannot be paid for is, run it without."""
        me, body = self.character(who, status), self.rules.body(step)
        if Spent in self.company.reactions and who in self.sheets:
            body = partial(self._noting_spending, body)
        if Moved in self.company.reactions and who in self.sheets:
            body = partial(_noting_moves, body)
        if me.subject.answers and not self._ignoring_standing_answers:
            self._used_standing_answer = False
            try:
                with self.tentatively():
                    reply = body(me, *arguments)
                return me.status, reply
            except Refusal:
                if not self._used_standing_answer:
                    raise
            self._ignoring_standing_answers = True
            try:
                return self.perform(who, step, arguments, status)
            finally:
                self._ignoring_standing_answers = False
        reply = body(me, *arguments)
        return me.status, reply

    def _noting_spending(self, body: Callable[..., object], me: Character[Any], *arguments: Any) -> object:
        before = self.character(me.id, me.status)
        reply = body(me, *arguments)
        note_spending(before, me)
        return reply

    def modifiers(self, point: Point[Any, Any], about: About[Any]) -> Sequence[Effect]:
        """Those that a character has for a value."""
        return modifiers_to(point.name, about.status)

    def _counted_modifiers(self, point: Point[Any, Any], about: About[Any]) -> list[Effect]:
        """With those of auras, of which one of each name counts, and without those that do not apply here."""
        reaching = filter(
            None, (self.within(a.rule, a.modifier, about) for a in self.company.auras.get(point.name, ()))
        )
        auras = {each.label: each for each in sorted(reaching, key=lambda each: abs(each.value))}
        found = (*self.modifiers(point, about), *auras.values())
        return [each for each in found if self.within(each.label, modifier_applies, each, point, about)]

    def call(self, procedure: Procedure[Any, ..., Any], arguments: tuple[Any, ...], causes: tuple[str, ...]) -> object:
        outer, self.causes = self.causes, causes
        try:
            return self.rules.body(procedure)(*arguments)
        finally:
            self.causes = outer

    def amended(self, amendment: Amendment, inner: Callable[..., Any], who: Holder[Any], *arguments: Any) -> object:
        if amendment.replaces:
            return self.within(amendment.rule, amendment.function, who, *arguments)
        return self.within(amendment.rule, amendment.function, inner, who, *arguments)

    def character(self, who: str, status: Status) -> Character[Any]:
        kind = ShiftingCharacter if who in self.shifting else Character
        return kind(self, self.scene.subject if who == SCENE else self.sheets[who], status)

    def within(self, rule: str, function: Callable[..., T], *arguments: Any) -> T:
        outer, self.rule = self.rule, rule
        try:
            return function(*arguments)
        except Refusal as refusal:
            refusal.rule = rule if refusal.rule is None else refusal.rule
            raise
        except RulezeroError:
            raise
        except Exception as error:
            if not rule:
                if place := self._place_in_others_game(error):
                    raise RuleError(f"{self.rules.game.title} failed at {place}: {error!r}. Correct it.") from error
                raise
            problem = "it depends on itself" if isinstance(error, RecursionError) else str(error) or repr(error)
            named = rule_name(rule) if rule in self.rules.rules else rule
            raise RuleError(f"{named} failed: {problem}. Correct the rule, or switch it off.") from error
        finally:
            self.rule = outer

    def _place_in_others_game(self, error: Exception) -> str:
        """The last line that an error came through in the code of a game that Rulezero does not ship, if any."""
        packages = {each.function.__module__.partition(".")[0] for each in self.rules.game.book.actions} - {"rulezero"}
        places = [
            f"{frame.f_code.co_filename}, line {line}"
            for frame, line in walk_tb(error.__traceback__)
            if frame.f_globals.get("__name__", "").partition(".")[0] in packages
        ]
        return places[-1] if places else ""

    @contextmanager
    def unobserved(self) -> Iterator[None]:
        kept, self.trace = self.trace, None
        token = trace.current.set(None)
        try:
            yield
        finally:
            trace.current.reset(token)
            self.trace = kept

    def evaluate(self, point: Point[Any, T], about: About[Any]) -> T:
        if self.trace is None:
            return self._value(point, about, None)
        if not point.quiet:
            return self.explain(point, about)
        kept, self.trace = self.trace, None  # As `unobserved`, at half the cost.
        token = trace.current.set(None)
        try:
            return self._value(point, about, None)
        finally:
            trace.current.reset(token)
            self.trace = kept

    def explain(self, point: Point[Any, T], about: About[Any]) -> T:
        node = Explanation(point.name, about.subject.name, who=about.subject.id)
        node.topic = node.kept(point.topic(about))
        token = trace.current.set(node)
        try:
            value = self._value(point, about, node)
        finally:
            trace.current.reset(token)
        node.hold(value, self.rules.rules)
        node.parts = trace.distinct(node.parts)
        return self.record(node, value)

    def record(self, node: Explanation, value: T) -> T:
        if self.trace is None:
            return value
        if (parent := trace.current.get()) is not None:
            parent.parts.append(node)
            return value
        self.trace.append(node)
        if not isinstance(value, int) or isinstance(value, bool):
            return value
        number = value.copy() if isinstance(value, Sum) else Explained(value)
        number.serial = self._serial(len(self.trace) - 1, node)
        return cast(T, number)

    def _serial(self, place: int, node: Explanation) -> int:
        serial = next(_SERIALS)
        self._nodes[serial] = (place, node)
        return serial

    def gathered(self, name: str, who: Sheet, topic: str, work: Callable[[], T]) -> tuple[T, str]:
        start = len(self.trace or ())
        value = work()
        if self.trace is None or trace.current.get() is not None:
            return value, str(value)
        parts = trace.distinct(each for each in self.trace[start:] if each.value or each.changes)
        node = Explanation(name, who.name, parts=parts, who=who.id)
        node.topic = node.kept(topic)
        node.hold(value, self.rules.rules)
        self.trace.append(node)
        return value, mark_number(self._serial(len(self.trace) - 1, node), str(value))

    def node_of(self, serial: int) -> int | None:
        """The place in the trace of a number's working, unless that was another command's, or has been taken back."""
        place, node = self._nodes.get(serial, (0, None))
        return place if self.trace and place < len(self.trace) and self.trace[place] is node else None

    def _value(self, point: Point[Any, T], about: About[Any], node: Explanation | None) -> T:
        """The rules' value or the sheet's, then powers and modifiers, then firm rules. The GM's override is final."""
        subject = about.subject
        fixed = subject.fixed.get(point.name)
        if subject.fixed_for and point.name in subject.fixed_for:
            fixed = subject.fixed_for[point.name].get(trace.topic_key(point.topic(about)), fixed)
        if fixed is None:
            value: Any = self._by_the_rules(point, about, node)
        else:
            if node is not None:
                with self.unobserved():
                    ruled = node.kept_value(self._by_the_rules(point, about, None))
                    node.changes.append(Change(fixed.by, ruled, fixed.value, by_house_rule=False))
            value = _as_result_of(point, fixed.by, fixed.value, None)
            if fixed.by == trace.GM:
                return cast(T, value)
        powers = owned_amendments(subject).get(point, ()) if subject.owned else ()
        if powers:
            powers = [each for each in powers if self._applies(each, about)]
        modifiers = self.modifiers(point, about)
        if modifiers or point.name in self.company.auras:
            modifiers = self._counted_modifiers(point, about)
        if powers or modifiers:
            if fixed is not None:
                with self.unobserved():
                    value = _keeping_limits(self._by_the_rules(point, about, None), value)
            value = self._with_powers_and_modifiers(point, about, node, value, powers, modifiers)
        for amendment in self._amendments.get(point, ()):
            if amendment.firm and self._applies(amendment, about):
                before = value
                value = self.within(amendment.rule, self._apply_amendment, amendment, point, about, value)
                if node is not None and before != value:
                    was = node.kept_value(before)
                    node.changes.append(Change(amendment.rule, was, node.kept_value(value), amendment.formula))
        return cast(T, value)

    def _with_powers_and_modifiers(
        self,
        point: Point[Any, Any],
        about: About[Any],
        node: Explanation | None,
        value: Any,
        powers: Sequence[Amendment],
        modifiers: Sequence[Effect],
    ) -> object:
        """Apply powers, modifiers and then the firm effects of powers, all inside the value's own firm limits."""

        def empowered(value: object, firm: bool) -> Any:
            for amendment in powers:
                if amendment.firm == firm:
                    after = self.within(amendment.rule, self._apply_amendment, amendment, point, about, value)
                    value = _noted(node, amendment.rule, value, after)
            return value

        limits = value.limits if isinstance(value, Sum) else ()
        value = empowered(value.unlimited() if limits else value, firm=False)
        for modifier in sorted(modifiers, key=lambda each: not each.data_as(ModifierData).sets):
            sets = modifier.data_as(ModifierData).sets
            after = _as_result_of(point, modifier.label, json.loads(sets) if sets else value + modifier.value, value)
            value = _noted(node, modifier.label, value, after)
        value = empowered(value, firm=True)
        return value.within(*limits) if limits else value

    def _applies(self, amendment: Amendment, about: About[Any]) -> bool:
        return not amendment.applies or bool(self.within(amendment.rule, amendment.applies, about))

    def _by_the_rules(self, point: Point[Any, T], about: About[Any], node: Explanation | None) -> T:
        """The book's value or its replacement's, passed through each house rule's adjustment that is not firm."""
        amendments = self._amendments.get(point)
        if not amendments:
            return self.within(point.owner, point.book, about) if point.owner else point.book(about)
        amendments = [each for each in amendments if not each.firm and self._applies(each, about)]
        replaced = bool(amendments) and amendments[0].replaces
        value: Any = None if replaced else self.within(point.owner, point.book, about)
        for amendment in amendments:
            before = value
            value = self.within(amendment.rule, self._apply_amendment, amendment, point, about, value)
            if node is not None and (amendment.replaces or before != value):
                self._note_change(node, amendment, point, about, before, node.kept_value(value))
        return cast(T, value)

    def _note_change(
        self,
        node: Explanation,
        amendment: Amendment,
        point: Point[Any, Any],
        about: About[Any],
        before: object,
        after: trace.Value,
    ) -> None:
        """Trace a change. The first is told from what the book gives with no house rule, even among its parts."""
        was, others_acted = node.kept_value(before), True
        if amendment.replaces and not node.changes:
            with self.under(self.rules.amendments_without(amendment.rule)):
                was, others_acted = node.kept_value(point.book(about)), bool(self.acted)
        if was == after:
            return
        if others_acted and not node.changes:
            with self.under({}):
                by_the_book = node.kept_value(point.book(about))
            was = was if by_the_book == after else by_the_book
        node.changes.append(Change(amendment.rule, was, after, amendment.formula))

    def _apply_amendment(
        self, amendment: Amendment, point: Point[Any, Any], about: About[Any], before: object
    ) -> object:
        value = amendment.function(about) if amendment.replaces else amendment.function(about, before)
        if amendment.replaces or value != before:
            self.acted.add(amendment.rule)
        return _keeping_limits(before, _as_result_of(point, amendment.rule, value, before))

    @contextmanager
    def under(self, amendments: dict[Declared, list[Amendment]]) -> Iterator[None]:
        """Work values out unobserved, with these amendments in the place of those in force."""
        kept = self._amendments, self.acted
        self._amendments, self.acted = amendments, set()
        try:
            with self.unobserved():
                yield
        finally:
            self._amendments, self.acted = kept


def _noting_moves(body: Callable[..., object], me: Character[Any], *arguments: Any) -> object:
    start = me.status.position
    reply = body(me, *arguments)
    if me.status.position != start and not me.has(MOVING):
        me.add(MOVING(value=start))
    return reply


def _keeping_limits(before: object, after: object) -> object:
    """A changed sum keeps each firm floor or cap that it is still within. One that a rule has passed is lifted."""
    if isinstance(before, Sum) and before.limits and isinstance(after, Sum) and not after.limits:
        return after.within(*(limit for limit in before.limits if limit.allows(after)))
    return after


def _noted(node: Explanation | None, label: str, before: object, after: T) -> T:
    """A sum shows a power or a modifier as one of its terms. Any other value needs a note."""
    if node is not None and before != after and not isinstance(after, Sum):
        node.changes.append(Change(label, node.kept_value(before), node.kept_value(after), by_house_rule=False))
    return after


def _as_result_of(point: Point[Any, Any], rule: str, value: object, before: object) -> Any:
    """Check a value that is given for a point. A plain number for a sum becomes a term, labelled with who gave it."""
    if point.returns in (int, Sum) and not isinstance(value, int):
        raise TypeError(f"{point.name} must be a whole number, not {value!r}")
    if isinstance(value, int) and not isinstance(value, bool | Sum):
        if isinstance(before, Sum):
            return before.plus(rule, value - before)
        if point.returns is Sum:
            return total(rule, value)
    return value
