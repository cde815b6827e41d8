"""A bound on work that could multiply, so that a small pack cannot hang the table."""

from contextvars import ContextVar


class WorkLimit:
    """Counts each entry into a `with` inside the outermost one, and fails past `most`."""

    def __init__(self, most: int, problem: str) -> None:
        self._most = most
        self._problem = problem
        self._state = ContextVar("budget", default=(0, 0))

    def __enter__(self) -> None:
        depth, spent = self._state.get()
        if depth and spent >= self._most:
            raise ArithmeticError(f"{self._problem}, past the limit of {self._most:,}")
        self._state.set((depth + 1, spent + 1 if depth else 0))

    def __exit__(self, *error: object) -> None:
        depth, spent = self._state.get()
        self._state.set((depth - 1, spent))
