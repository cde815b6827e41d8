"""A cache of quiet points, such as a place in the order, for characters whom a command leaves as they were."""

from functools import lru_cache
from typing import Any

from msgspec import Struct

from rulezero.engine.rules.points import Point
from rulezero.engine.rules.ruleset import Ruleset
from rulezero.engine.state.sheets import Sheet
from rulezero.engine.state.status import Status
from rulezero.engine.state.trace import Explanation


class CachedValue(Struct, frozen=True):
    """A quiet point's latest value for a character, with the status that it was worked out from.

    `acted` are the rules that had a hand in it, and `credit_by_rule` the credit of each that has been weighed.
    """

    status: Status
    value: Any
    acted: set[str]
    credit_by_rule: dict[str, list[Explanation]]


CachedValues = dict[tuple[Sheet, Point[Any, Any]], CachedValue]


@lru_cache(maxsize=16)
def cached_values(rules: Ruleset, cast: tuple[Sheet, ...]) -> CachedValues:
    """Shared by every command with these rules and this cast. It is sound because points are pure."""
    return {}
