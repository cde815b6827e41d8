"""The three things that rules are made of, each of which a house rule can replace or adjust.

A point works out a value from a read-only context. A step reads and changes one character. A procedure joins steps
together through handles, and never sees a status.
"""

import inspect
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager
from functools import cached_property
from typing import Any, ClassVar, Concatenate, Generic, ParamSpec, Self, TypeVar, cast, get_type_hints

from msgspec import Struct
from msgspec.structs import astuple

from rulezero.engine.rules.host import Host
from rulezero.engine.state.sheets import Sheet
from rulezero.engine.state.status import Status
from rulezero.engine.state.sums import Sum, total

S = TypeVar("S", bound=Sheet)
C = TypeVar("C", bound="About[Any]")
H = TypeVar("H", bound="BaseHolder[Any]")
V = TypeVar("V")
P = ParamSpec("P")


class BaseHolder(Generic[S]):
    """All that a point, a step or a procedure needs of the character that it is called on."""

    __slots__ = ("run", "subject")
    is_handle: ClassVar[bool]

    def __init__(self, run: Host, subject: S) -> None:
        self.run = run
        self.subject = subject

    @property
    def _holder(self) -> Self:
        return self

    @property
    def id(self) -> str:
        return self.subject.id


class About(Struct, Generic[S], frozen=True):
    """All that a point may read. Build one on a character, a handle or another context: `AboutAttack(me, attack)`.

    A subclass's fields, and its properties, are what formulas can name.
    """

    _of: Any

    @property
    def subject(self) -> S:
        """The character that the value is about."""
        subject: S = self._of.subject  # Here and below, `cast` would cost a call that the lab makes millions of.
        return subject

    @property
    def status(self) -> Status:
        status: Status = self._of.status
        return status

    @property
    def _holder(self) -> BaseHolder[S]:
        of = self._of
        while isinstance(of, About):
            of = of._of
        holder: BaseHolder[S] = of
        return holder

    def quietly(self) -> AbstractContextManager[None]:
        """Keep what is worked out inside this out of `why`."""
        return self._holder.run.unobserved()

    @property
    def _topic(self) -> str:
        """What tells this value from others of the same point, in a trace."""
        return ""

    @staticmethod
    def _topics(subject: Any) -> Collection[str]:
        """Every topic that a sheet can have, or none if that cannot be known."""
        return ()


class Declared:
    """A named, documented function of the book's, or of the house rule `owner`."""

    def __init__(self, function: Callable[..., Any], game: str = "", owner: str = "") -> None:
        self.function = function
        self.name = function.__name__
        self.game = game
        self.owner = owner

    @property
    def summary(self) -> str:
        return " ".join((inspect.getdoc(self.function) or "").partition("\n\n")[0].split())

    @cached_property
    def hints(self) -> list[Any]:
        """The types of the function's parameters, and then of its result. One that is not given is `Any`."""
        given = get_type_hints(self.function, include_extras=True)
        return [given.get(name, Any) for name in (*inspect.signature(self.function).parameters, "return")]

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"


class Point(Declared, Generic[C, V]):
    """A quantity or decision that a table might change. A `quiet` one is bookkeeping, and stays out of the trace.

    One that is only shown, and that play never uses, names the point to change `instead`.
    """

    def __init__(self, function: Callable[[C], V], game: str = "", owner: str = "", quiet: bool = False) -> None:
        super().__init__(function, game, owner)
        self.book = function
        self.quiet = quiet
        self.instead = ""

    @cached_property
    def context(self) -> type[C]:
        return cast("type[C]", self.hints[0])

    @cached_property
    def returns(self) -> Any:
        return self.hints[-1]

    @cached_property
    def topical(self) -> "type[About[Any]]":
        """The kind of context that gives it topics. Its own leaves out what the point cannot depend on."""
        return self.context

    @cached_property
    def topic(self) -> Callable[[C], str]:
        return cast("Callable[[C], str]", inspect.getattr_static(self.topical, "_topic").fget)

    @property
    def has_topics(self) -> bool:
        return self.topic is not inspect.getattr_static(About, "_topic").fget

    def __call__(self, about: C | BaseHolder[Any]) -> V:
        """The value under the rules in force. A point that needs only a subject can be given just the subject."""
        if isinstance(about, About):
            context, holder = about, about._holder
        else:
            context, holder = self.context(about), about
        if holder.is_handle:
            return cast(V, read_point(holder, self, type(context), astuple(context)[1:]))
        value: V = holder.run.evaluate(self, context)
        return value


def private_point(function: Callable[[C], V]) -> Point[C, V]:
    """Bookkeeping that handles can read, but that no house rule can name."""
    return Point(function, quiet=True)


class Routine(Declared):
    """A step or a procedure."""

    @cached_property
    def signature(self) -> inspect.Signature:
        return inspect.signature(self.function)

    @cached_property
    def arity(self) -> int:
        """How many arguments it takes, after the character."""
        return len(self.signature.parameters) - 1


class Step(Routine, Generic[P, V]):
    """A function of one character and small, hashable arguments, which may roll, ask, and change that character.

    It must be pure: the same status, arguments, dice and answers give the same status and reply.
    """

    def __init__(self, function: Callable[Concatenate[Any, P], V], game: str = "", owner: str = ""):
        super().__init__(function, game, owner)
        self.book = function

    def __call__(self, who: BaseHolder[Any], /, *args: P.args, **kwargs: P.kwargs) -> V:
        arguments = _positional(self, args, kwargs)
        reply: V = who.run.step(who.id, self, arguments) if who.is_handle else who.run.substep(who, self, arguments)
        return reply


class Procedure(Routine, Generic[H, P, V]):
    """A plain function over handles. What it does next may depend only on its arguments and the replies so far."""

    def __init__(self, function: Callable[Concatenate[H, P], V], game: str = "", owner: str = "") -> None:
        super().__init__(function, game, owner)
        self.book = function

    def __call__(self, who: H, /, *args: P.args, **kwargs: P.kwargs) -> V:
        run = who.run
        reply: V = run.call(self, (who, *_positional(self, args, kwargs)), run.causes)
        return reply


class Poll(Procedure[H, P, V]):
    """A procedure whose last argument is some characters, and which looks at no one else."""


def _positional(routine: Routine, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[Any, ...]:
    """Every argument by position, defaults included, so that wrappers and caches see one form of each call."""
    missing = routine.arity - len(args)
    if not (missing or kwargs):
        return args
    defaults = routine.function.__defaults__ or ()
    if not kwargs and 0 < missing <= len(defaults):
        return args + defaults[-missing:]
    bound = routine.signature.bind(None, *args, **kwargs)
    bound.apply_defaults()
    return bound.args[1:]


@Step
def read_point(
    me: BaseHolder[Any], point: Point[Any, Any], context: type[About[Any]], facts: tuple[Any, ...]
) -> object:
    value = point(context(me, *facts))
    if not isinstance(value, Sum):
        return value
    reply = total(point.name, value)  # Equal replies must be interchangeable.
    if value.serial:
        reply.serial = value.serial
    return reply
