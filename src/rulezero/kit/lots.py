"""Settling a tie by lot."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")


def draw_lot(tied: Sequence[T], is_hidden: Callable[[T], bool], roll: Callable[[Sequence[T]], int]) -> T:
    """`roll` has the first of some throw a die with a face for each, and gives the place of the winner.

    The hidden get their chance from a die of their own, so that those in view roll just as they would without them.
    Everyone is still as likely to win.
    """
    hidden, seen = [each for each in tied if is_hidden(each)], [each for each in tied if not is_hidden(each)]
    if hidden and seen and (place := roll([*hidden, *seen])) < len(hidden):
        return hidden[place]
    left = seen or hidden
    return left[roll(left)] if left[1:] else left[0]
