"""The scene as a step sees it when a rule looks beyond its own character. What it reads there is traced too."""

from collections.abc import Callable, Sequence
from typing import Any, NoReturn, TypeVar

from rulezero.dice.pools import Pool
from rulezero.engine.rules.handles import Character, Scene
from rulezero.engine.rules.points import About, Point, Step
from rulezero.engine.run.dispatcher import Run
from rulezero.engine.state.sheets import Sheet
from rulezero.engine.state.status import Effect
from rulezero.lab.cache.lab_run import CLOCK
from rulezero.lab.cache.read_tracking import holder_for
from rulezero.lab.cache.replies import Halt

T = TypeVar("T")


class Glance(Run):
    """Nothing that is done in it lasts. `status_of` gives a status of the run that is looking."""

    def __init__(self, looking: Run, status_of: Callable[[str], Any]) -> None:
        super().__init__(looking.rules, looking.sheets)
        self.seat(looking.sheets, looking.shifting)
        self._looking, self._status_of = looking, status_of
        self._statuses: dict[str, Any] = {}

    @property
    def clock(self) -> int:
        return int(self._status_of(CLOCK).wait)

    @clock.setter
    def clock(self, time: int) -> None:
        """It is read from the run that is looking."""

    def step(self, who: str, step: Step[..., Any], arguments: tuple[Any, ...]) -> object:
        self._statuses[who], reply = self.perform(who, step, arguments, self._status(who))
        return reply

    def _status(self, who: str) -> Any:
        return self._statuses.get(who) or self._status_of(who)

    def character(self, who: str, status: Any) -> Character[Any]:
        return holder_for(self, who, status)

    def evaluate(self, point: Point[Any, T], about: About[Any]) -> T:
        if about._holder.status is not self._status_of(about._holder.id):  # type: ignore[attr-defined]
            return self._value(point, about, None)
        return self._looking.evaluate(point, about)

    def modifiers(self, point: Point[Any, Any], about: About[Any]) -> Sequence[Effect]:
        return self._looking.modifiers(point, about)

    def within(self, rule: str, function: Callable[..., T], *arguments: Any) -> T:
        return self._looking.within(rule, function, *arguments)

    def foe_of(self, who: str) -> str:
        return self._looking.foe_of(who)

    def surroundings(self, me: Character[Any]) -> Scene[Any]:
        return Glance(self._looking, lambda who: me.status if who == me.id else self._status(who)).scene

    def roll(self, who: Sheet, name: str, pool: Pool) -> NoReturn:
        raise Halt
