"""Replies as traces keep them: which two are the same, and handing one to a rule."""

from collections.abc import Callable
from copy import copy
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from rulezero.engine.state.sums import Sum
from rulezero.errors import Refusal

_SIMPLE = frozenset({int, bool, str, type(None)})


class Unkept(BaseException):
    """What a rule has done cannot be held in a trace. Not an Exception, so that no rule is blamed for it."""


class Halt(Unkept):
    """The run has seen what it was looking for, or has met a change that its traces cannot hold."""


class Raised(NamedTuple):
    """An exception, as a reply. It is made anew by calling `kind`."""

    kind: Callable[..., BaseException]
    arguments: tuple[Any, ...]

    @staticmethod
    def of(error: Exception | Halt) -> "Raised":
        if isinstance(error, Refusal):
            return Raised(Refusal, (error.told, error.rule))
        return Raised(Halt, error.args) if isinstance(error, Halt) else Raised(lambda: error, ())


def is_halt(reply: object) -> bool:
    return isinstance(reply, Raised) and reply.kind is Halt


def delivered(reply: Any) -> Any:
    """One that stands for an exception is raised, and one that could be changed is not shared."""
    if reply.__class__ is Raised:
        raise reply.kind(*reply.arguments)
    return copy(reply) if reply.__hash__ is None else reply


def identity(value: Any) -> object:
    """Tells apart equal values that a rule could. A sum equals its number, but within a step its terms may be read."""
    kind = value.__class__
    if kind in _SIMPLE:
        return kind, value
    if kind is Sum:
        return value.terms, value.limits
    if isinstance(value, dict):
        return identity(list(value.items())), kind
    if isinstance(value, tuple | list):
        return kind, *map(identity, value)
    if isinstance(value, Struct) and Sum in map(type, fields := astuple(value)):
        return kind, identity(fields)
    return kind, value
