"""Declaring a point in either edition's book."""

from collections.abc import Callable
from typing import Any, TypeVar

from rulezero.engine.rules.points import About

Fn = TypeVar("Fn", bound=Callable[..., Any])


def reads(context: type[About[Any]]) -> Callable[[Fn], Fn]:
    """Give a point the edition's own context, so that formulas read that edition's names."""

    def annotate(function: Fn) -> Fn:
        function.__annotations__["about"] = context
        return function

    return annotate
