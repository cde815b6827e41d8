"""What rules ask of whoever is running them, so that they need not know whether that is play or the lab."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Any, TypeVar

from rulezero.dice.pools import Pool, Roll
from rulezero.engine.rules.forms import Form, Order, Question
from rulezero.engine.state.requests import Request
from rulezero.engine.state.sheets import Sheet
from rulezero.engine.state.status import Effect
from rulezero.engine.state.trace import Deed, Explanation

T = TypeVar("T")

SCENE = ""
"""The id under which the scene's own status is kept."""


class Host(ABC):
    """The dispatcher, as points and handles see it. They are built on this, so here their types are left open."""

    rules: Any
    sheets: dict[str, Sheet]
    actors: dict[str, Any]
    scene: Any
    trace: list[Explanation] | None
    causes: tuple[str, ...]
    allowed: Collection[str]
    company: Any
    clock: int
    rehearsals: int
    """How many of `Character.rehearsal` are under way."""
    is_secret = False
    """Whether the command is one that no player is to learn of."""

    @abstractmethod
    def evaluate(self, point: Any, about: Any) -> Any:
        """A point's value under the rules in force."""

    @abstractmethod
    def explain(self, point: Any, about: Any) -> Any:
        """Work a value out, and add it to the trace."""

    @abstractmethod
    def gathered(self, name: str, who: Sheet, topic: str, work: Callable[[], T]) -> tuple[T, str]:
        """Do some work, and add its result to the trace, with the values that it read as its parts."""

    @abstractmethod
    def record(self, node: Explanation, value: T) -> T:
        """Add a value's working to the trace. A whole number comes back able to lead a line of the log to it."""

    @abstractmethod
    def unobserved(self) -> AbstractContextManager[None]:
        """Keep what happens inside out of the trace and the log."""

    @abstractmethod
    def step(self, who: str, step: Any, arguments: tuple[Any, ...]) -> Any:
        """Run a step on one character, or on the scene, and return its reply."""

    @abstractmethod
    def call(self, procedure: Any, arguments: tuple[Any, ...], causes: tuple[str, ...]) -> Any:
        """Run a procedure, within the reactions that `causes` names."""

    @abstractmethod
    def amended(self, amendment: Any, inner: Callable[..., Any], who: Any, *arguments: Any) -> object:
        """Run a house rule's replacement of the step or procedure `inner`, or its wrapper around it."""

    @abstractmethod
    def within(self, rule: str, function: Callable[..., T], *arguments: Any) -> T:
        """Run a function of the book's or of a house rule's, so that what it says, refuses or breaks bears its name."""

    @abstractmethod
    def surroundings(self, me: Any) -> Any:
        """The scene as it is, to be read from within a step of this character's. Nothing done to it lasts."""

    @abstractmethod
    def foe_of(self, who: str) -> str:
        """The other party to the attack that a character is in, if any."""

    @abstractmethod
    def throw(self, me: Any, name: str, pool: Pool) -> Roll:
        """Roll, unless a rule gives the result or changes the die."""

    @abstractmethod
    def roll(self, who: Sheet, name: str, pool: Pool) -> Roll: ...

    @abstractmethod
    def ask(self, who: Sheet, question: Question) -> Form: ...

    @abstractmethod
    def spell(self, who: Sheet, order: Order) -> str: ...

    @abstractmethod
    def read(self, who: Sheet, text: str) -> Order | None: ...

    # The rest matters only to a run that has a log, players or a campaign, or that is counting something.

    def say(self, text: str, public: str = "", speaker: str = SCENE) -> None:
        """Add a line to the log."""

    def confide(self, who: str, text: str) -> None:
        """Add a line for the GM, and for one character's player."""

    def note_payment(self, who: str, cost: tuple[tuple[str, int], ...]) -> None:
        """Tell a player what they have paid."""

    def restate_roll(self, result: str) -> None:
        """Tell a player what their last roll came to."""

    def tentatively(self) -> AbstractContextManager[None]:
        """If what happens inside is refused, it never happened."""
        return nullcontext()

    def confronting(self, who: str, target: str) -> AbstractContextManager[None]:
        return nullcontext()

    def is_hidden(self, who: str) -> bool:
        return False

    def elapse(self, amount: int) -> None:
        """Move the clock on."""

    def request(self, request: Request) -> None:
        """Have the campaign changed when the command ends."""

    def witness(self, event: Any) -> None:
        """Hear of an event before any reaction does."""

    def power_used(self, who: Sheet, name: str) -> None:
        """Count a use of a power."""

    def decided(self, rule: str, deed: Deed, name: str, who: Sheet, note: str = "") -> None:
        """Credit a house rule with something other than a value."""

    def substep(self, me: Any, step: Any, arguments: tuple[Any, ...]) -> Any:
        """Run a step within another, on its working copy."""
        return self.rules.body(step)(me, *arguments)

    def note(self, who: Any, effect: Effect) -> None:
        who.put(effect)

    def affected_by(self, source: str) -> Iterable[Any]:
        """Those who may have an effect from this source: everyone, unless the run can tell."""
        return self.actors.values()
