"""Asking everyone in a large fight the same thing after each action, at the cost of asking only those who changed."""

from collections.abc import Iterable, Mapping
from typing import Any

from rulezero.engine.rules.handles import Actor
from rulezero.engine.rules.points import Procedure, Survey
from rulezero.engine.rules.ruleset import Ruleset
from rulezero.engine.run.credit import CreditingRun
from rulezero.engine.state.sheets import Sheet
from rulezero.engine.state.status import Status


class PollCachingRun(CreditingRun):
    """A run that keeps a survey's reply for as long as the statuses of those whom it asked stay the same."""

    def __init__(self, rules: Ruleset, sheets: Mapping[str, Sheet], statuses: Mapping[str, Status], traced: bool):
        super().__init__(rules, sheets, statuses, traced)
        self._surveyed: dict[object, tuple[list[str], list[Status | None], object]] = {}
        self._unrepeatable = 0

    def for_real(self) -> None:
        super().for_real()
        self._unrepeatable += 1

    def call(self, procedure: Procedure[Any, ..., Any], arguments: tuple[Any, ...], causes: tuple[str, ...]) -> object:
        if not isinstance(procedure, Survey):
            return super().call(procedure, arguments, causes)
        key = procedure, arguments, self.trace is None, self.crediting
        if known := self._surveyed.get(key):
            ids, statuses, reply = known
            if list(map(self.statuses.get, ids)) == statuses:
                return reply
        else:
            ids = [each.id for each in arguments[-1]]
        before = self.deeds, self._unrepeatable
        reply = super().call(procedure, arguments, causes)
        if (self.deeds, self._unrepeatable) == before:
            self._surveyed[key] = ids, list(map(self.statuses.get, ids)), reply
        return reply

    def affected_by(self, source: str) -> Iterable[Actor[Any]]:
        ids = [id for id, status in self.statuses.items() for each in status.effects if each.source == source]
        return [self.actors[id] for id in dict.fromkeys(ids) if id in self.actors]
