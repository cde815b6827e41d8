"""Conditions whose value counts something, such as the yards moved or the fatigue rolls failed."""

from typing import Any

from rulezero.authoring import Condition
from rulezero.engine.rules.handles import Holder
from rulezero.engine.state.status import Status


def counted(me: Holder[Any] | Status, counter: Condition, label: str = "") -> int:
    return sum(each.value for each in me.all(counter) if each.label == label)


def count_up(me: Holder[Any], counter: Condition, amount: int = 1, label: str = "") -> None:
    me.put(counter(label=label, value=counted(me, counter, label) + amount))
