"""A question to the lab, answered in other processes while play goes on."""

import asyncio
from contextlib import suppress
from threading import Thread

from rulezero.campaign.store.file import Store
from rulezero.campaign.views.lab_results import KeptResult, keep
from rulezero.campaign.views.lab_setup import Matchup
from rulezero.errors import CampaignError, RulezeroError
from rulezero.lab.compare.query import LabQuery, LabResult
from rulezero.lab.compare.studies import Progress
from rulezero.lab.fight.setups import Setup
from rulezero.web.notices import Reader


class LabJob:
    """A thread waits on the processes, and the page asks what there is so far.

    When it ends, its result is kept in the `store` under a `number`, unless it is the trial of a draft.
    """

    def __init__(self, store: Store, matchup: Matchup, query: LabQuery, book: Setup, house: Setup) -> None:
        self._store, self._asked = store, (matchup, query, book, house)
        self._pool = query.pool(apart=True)
        self._study = query.study(book, house, self._pool, watched=True)
        self.progress = Progress("Starting", 0)
        self.found: KeptResult | None = None
        self.number, self.problem, self.is_running = 0, "", True
        self._thread = Thread(target=self._run, args=(asyncio.get_running_loop(),), daemon=True)
        self._thread.start()

    def _watch(self, progress: Progress, result: LabResult | None) -> None:
        self.progress, self.found = progress, KeptResult(*self._asked, result) if result else None

    def _run(self, server: asyncio.AbstractEventLoop) -> None:
        found, problem = None, "The lab failed. The window that Rulezero was started from has the details."
        try:
            with self._pool:
                found, problem = KeptResult(*self._asked, self._study.answer(self._watch)), ""
        except RulezeroError as error:
            problem = Reader().problem(error).text
        finally:
            self._ended = found, problem
            with suppress(RuntimeError):  # The server has stopped.
                server.call_soon_threadsafe(self._finish)

    def _finish(self) -> None:
        """On the server's thread, which alone uses the store."""
        if self.is_running:
            (self.found, self.problem), self.is_running = self._ended, False
            del self._study
            try:
                self.number = keep(self._store, self.found) if self.found and not self.found.query.is_trial else 0
            except CampaignError as error:
                self.problem = f"This result could not be kept. {Reader().problem(error).text}"

    def stop(self) -> None:
        self._pool.stop()

    def close(self) -> None:
        """Keep what there is, before the store is closed."""
        self.stop()
        self._thread.join()
        self._finish()
