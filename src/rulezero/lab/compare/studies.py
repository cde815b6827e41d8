"""What every kind of question to the lab has in common: it can be watched, and stopped at any time."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Generic, NamedTuple, TypeVar

from rulezero.errors import InputError
from rulezero.lab.compare.worker_pool import Stopped

R = TypeVar("R")

STOPPED_TOO_SOON = "The lab was stopped before it had a result. Try again, and give it longer."


class Progress(NamedTuple):
    """What the lab is `doing`, and about what `share` of that is done."""

    doing: str
    share: float


class Study(ABC, Generic[R]):
    @abstractmethod
    def work(self) -> Iterator[Progress]:
        """It yields whenever there are new figures."""

    @abstractmethod
    def result(self, complete: bool) -> R | None:
        """That of the figures so far, if there are any."""

    def answer(self, watch: Callable[[Progress, R | None], None] | None = None) -> R:
        complete = False
        try:
            for progress in self.work():
                if watch:
                    watch(progress, self.result(complete=True))
            complete = True
        except (KeyboardInterrupt, Stopped):
            pass
        if (result := self.result(complete)) is None:
            raise InputError(STOPPED_TOO_SOON)
        return result
