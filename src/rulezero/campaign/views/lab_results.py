"""The lab's results as a campaign keeps them, and whether each still holds."""

from contextlib import suppress
from datetime import datetime

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rulezero.campaign.state.world import Stage
from rulezero.campaign.store.file import Store
from rulezero.campaign.views.lab_setup import Matchup
from rulezero.errors import InputError, RulezeroError
from rulezero.lab.compare.query import LabQuery, LabResult
from rulezero.lab.fight.setups import Setup
from rulezero.markers import unmarked


class KeptResult(Struct, frozen=True):
    """A result, with all that it was worked out from, so that its fights can be played again."""

    matchup: Matchup
    query: LabQuery
    book: Setup
    house: Setup
    result: LabResult
    when: str = msgspec.field(default_factory=lambda: f"{datetime.now():%Y-%m-%d %H:%M}")

    def why_stale(self, stage: Stage) -> str:
        """Empty while the same question would be about the same fight."""
        if _differ(self.house.selection, stage.world.selection):
            return "The rules have changed since."
        try:
            _, now = self.matchup.setups(stage)
        except RulezeroError:
            now = None
        if now and not _differ(self.house, replace(now, place=self.house.place, bestiary=self.house.bestiary)):
            had, has = (msgspec.json.decode(each.bestiary) for each in (self.house, now))
            return "" if had.items() <= has.items() else "The bestiary has changed since."
        return "The fight has moved on since." if self.house.moment else "The characters have changed since."


def _stored(value: object) -> bytes:
    return msgspec.json.encode(value, enc_hook=unmarked)


def _differ(one: object, other: object) -> bool:
    """As they would be stored, in which a list and a tuple are alike."""
    return _stored(one) != _stored(other)


def keep(store: Store, result: KeptResult) -> int:
    return store.keep_result(_stored(result))


def kept_results(store: Store) -> dict[int, KeptResult]:
    """By number, the latest first. One that makes no sense is left out, as a damaged one is."""
    found = {}
    for number, stored in store.results().items():
        with suppress(msgspec.DecodeError, InputError):
            found[number] = msgspec.json.decode(stored, type=KeptResult)
    return found
