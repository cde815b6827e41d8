"""Remembering the bookkeeping about characters whom a command leaves as they were, such as their place in the order."""

from functools import lru_cache
from typing import Any

from rulezero.engine.points import Point
from rulezero.engine.ruleset import Ruleset
from rulezero.engine.sheets import Sheet
from rulezero.engine.status import Status

Reckoned = dict[tuple[Sheet, Point[Any, Any]], tuple[Status, Any]]
"""A quiet point's latest value for a character, with the status that it was worked out from."""


@lru_cache(maxsize=16)
def reckoned(rules: Ruleset, cast: tuple[Sheet, ...]) -> Reckoned:
    """Shared by every command with these rules and this cast. It is sound because points are pure."""
    return {}
