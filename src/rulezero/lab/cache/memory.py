"""The arrays that the walker works on."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rulezero.lab.cache import kernel

_NAMES = ("code", "edges", "calls", "core", "state", "memos", "dice", "ranks")
"""In the order that `kernel.walk` takes them."""
_WIDE = ("memos", "dice")


class Memory:
    """They grow as needed. Each attribute is a view of one, since those are quicker to index."""

    def __init__(self, results: int) -> None:
        self.arrays = {name: np.zeros(1024, np.int64 if name in _WIDE else np.uint32) for name in _NAMES}
        self.arrays["core"] = np.zeros(kernel.RESULTS + results, np.uint32)
        self._compiled: Callable[..., int] | None = None
        self._view()

    def _view(self) -> None:
        views: list[Any] = [each.data for each in self.arrays.values()]
        self.code, self.edges, self.calls, self.core, self.state, self.memos, self.dice, self.ranks = views
        self.walk: Callable[..., int] = self._compiled or kernel.walk
        self.arguments = tuple(self.arrays.values() if self._compiled else views)

    def use(self, compiled: Callable[..., int] | None) -> None:
        self._compiled = compiled
        self._view()

    def replace(self, name: str, array: Any) -> None:
        self.arrays[name] = array
        self._view()

    def make_room(self, name: str, size: int) -> None:
        if size > len(old := self.arrays[name]):
            new = np.zeros(2 * size, old.dtype)
            new[: len(old)] = old
            self.replace(name, new)
