"""Leaving out what a fight seldom reads, for as long as no rule reads it.

A noted effect, such as an initiative total, multiplies the states of a fight, and so does XP that is earned in it. The
lab first tries with these omitted. A rule that reads one raises `OmittedValueRead`, and the work is done again
with them in. Simulation does the same with who the parties to an attack are.
"""

from functools import cache
from typing import Any, NoReturn

from msgspec.structs import asdict

from rulezero.engine.state.sheets import Sheet
from rulezero.engine.state.status import Effect


class OmittedValueRead(BaseException):
    """A rule has read something omitted. Not an Exception, so that no rule can swallow it."""


def _omitted(owner: object) -> NoReturn:
    raise OmittedValueRead


class _ValuelessEffect(Effect, frozen=True):
    """It is there, and ends as it would, but its value and data are unknown."""

    value = data = property(_omitted)
    __hash__ = Effect.__hash__

    def __eq__(self, other: object) -> bool:
        if self is not other and isinstance(other, Effect) and _identity(self) == _identity(other):
            raise OmittedValueRead
        return self is other

    def __ne__(self, other: object) -> bool:
        return not self == other


def _identity(effect: Effect) -> tuple[object, ...]:
    return effect.kind, effect.source, effect.label, effect.left, effect.until, effect.pending


@cache
def _valueless_effect(holder: str, kind: str, source: str, label: str, until: str) -> Effect:
    """One object for each holder, so that their statuses can be compared, but two holders' effects cannot."""
    return _ValuelessEffect(kind, source, label, until=until)


def effect_without_value(holder: str, effect: Effect) -> Effect:
    """An effect that is timed or pending is left as it is, since it will be copied."""
    if effect.left is not None or effect.pending:
        return effect
    return _valueless_effect(holder, effect.kind, effect.source, effect.label, effect.until)


@cache
def _class_without_xp(kind: type[Sheet]) -> Any:
    return type(kind)(kind.__name__, (kind,), {"experience": property(_omitted)})  # type: ignore[misc]


def sheet_without_xp(sheet: Sheet) -> Sheet:
    """A copy whose XP is unknown."""
    copy: Sheet = _class_without_xp(type(sheet))(**asdict(sheet))
    return copy
