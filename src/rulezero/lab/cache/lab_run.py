"""What the exact method and simulation share: a run with no log, and nobody to ask."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from rulezero.engine.rules.common import MODIFIER, modifiers_to
from rulezero.engine.rules.events import AttackEnded
from rulezero.engine.rules.forms import Order
from rulezero.engine.rules.handles import Actor, Character, Event, Holder
from rulezero.engine.rules.host import SCENE
from rulezero.engine.rules.orders import take_order
from rulezero.engine.rules.points import About, Point, Procedure, Step
from rulezero.engine.rules.purity import require_pure
from rulezero.engine.rules.ruleset import Ruleset
from rulezero.engine.run.dispatcher import Run
from rulezero.engine.run.shifting import modified_traits
from rulezero.engine.state.requests import Request, Revision
from rulezero.engine.state.sheets import Sheet
from rulezero.engine.state.status import Effect, Status
from rulezero.errors import Refusal
from rulezero.lab.cache.omitted_values import effect_without_value, sheet_without_xp
from rulezero.lab.cache.replies import Halt, Raised

T = TypeVar("T")

Use = tuple[str, str]
"""A character's id, with a power or a tactic's command that they used; or `CONSULTED`, with a rule whose code ran."""

CLOCK, CONSULTED = "/clock", "/consulted"
ATTACKED, TARGETED = "/attacked", "/targeted"
"""Kept beside the powers that a character used: they made an attack, or one was made on them."""
_PURITY_INTERVAL = 101
"""A rule is checked for purity after each of its first so many calls, and then once in so many."""


def attack_roles(event: Event) -> list[Use]:
    return [(event.attacker, ATTACKED), (event.target, TARGETED)] if isinstance(event, AttackEnded) else []


@Procedure
def attempt(me: Actor[Any], order: Order) -> bool:
    """Take an order, or reply that it is refused. Whatever follows the traces must then put the state back."""
    try:
        with me.run.tentatively():
            take_order(me, order)
    except Refusal:
        return False
    return True


@Step
def _tick(clock: Character[Any], amount: int) -> None:
    clock.update(wait=clock.status.wait + amount)


class LabRun(Run):
    """A run in which every question gets its standing answer, or else its default.

    What a rule asks of the campaign is done when the command ends. A run that goes on past that, through a
    `whole_fight`, halts at such a request. If it is `omitting`, it may also raise `OmittedValueRead`.
    """

    def __init__(
        self, rules: Ruleset, sheets: Mapping[str, Sheet], whole_fight: bool = False, omitting: bool = False
    ) -> None:
        super().__init__(rules, {id: sheet_without_xp(each) for id, each in sheets.items()} if omitting else sheets)
        self._whole_fight, self._omitting = whole_fight, omitting
        self.indexes = {who: index for index, who in enumerate((CLOCK, SCENE, *sheets))}
        """A state has a status for each of these. The clock's `wait` is the time that has passed."""
        self._has_any_modifier = False
        self._calls = Counter[str]()
        self._using: list[Use] = []
        self.require_purity()

    def expect(self, statuses: Mapping[str, Status]) -> None:
        """Be ready for statuses from play, which may have modifiers that the GM has given."""
        self._has_any_modifier = any(each.has(MODIFIER, pending=True) for each in statuses.values())
        self.seat(self.sheets, [id for id in self.sheets if modified_traits(self.rules, statuses.get(id, Status()))])

    def modifiers(self, point: Point[Any, Any], about: About[Any]) -> Sequence[Effect]:
        if self._has_any_modifier or point.name in self.company.modified:
            return modifiers_to(point.name, about.status)
        return ()

    def require_purity(self) -> None:
        """What a rule did is kept and used again, so one that is not pure would give wrong figures."""
        for rule in self.rules.rules.values():
            require_pure(rule)

    def within(self, rule: str, function: Callable[..., T], *arguments: Any) -> T:
        if not rule:
            return Run.within(self, rule, function, *arguments)
        self._calls[rule] = calls = self._calls[rule] + 1
        if calls == 1:
            self.came_up((CONSULTED, rule))
        result = Run.within(self, rule, function, *arguments)
        if (calls < _PURITY_INTERVAL or not calls % _PURITY_INTERVAL) and rule in self.rules.rules:
            require_pure(self.rules.rules[rule])
        return result

    @abstractmethod
    def came_up(self, use: Use) -> None: ...

    @property
    def consulted(self) -> set[str]:
        """The house rules whose code has run."""
        return set(self._calls)

    def elapse(self, amount: int) -> None:
        """A game may run its clock on to the winner's next action, which is no part of the fight."""
        if len(self.scene.sides(self.rules.game.standing)) > 1:
            self.step(CLOCK, _tick, (amount,))

    def note(self, who: Holder[Any], effect: Effect) -> None:
        who.put(effect_without_value(who.id, effect) if self._omitting else effect)

    def request(self, request: Request) -> None:
        omitted = self._omitting and isinstance(request, Revision) and request.path == ("experience",)
        if self._whole_fight and not omitted:
            raise Halt

    def witness(self, event: Event) -> None:
        for use in attack_roles(event):
            self.came_up(use)

    def power_used(self, who: Sheet, name: str) -> None:
        self._using.append((who.id, name))

    @contextmanager
    def unobserved(self) -> Iterator[None]:
        before = len(self._using)
        try:
            yield
        finally:
            del self._using[before:]

    @contextmanager
    def tentatively(self) -> Iterator[None]:
        before = len(self._using)
        try:
            yield
        except Refusal:
            del self._using[before:]
            raise

    def outcome(self, who: str, step: Step[..., Any], arguments: tuple[Any, ...], status: Any) -> tuple[Any, Any]:
        """Run a step once. One that is refused leaves the status as it was."""
        self._using.clear()
        try:
            result = self.perform(who, step, arguments, status)
        except (Refusal, Halt) as error:
            return status, Raised.of(error)
        for use in self._using:
            self.came_up(use)
        return result
