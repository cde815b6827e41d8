"""Looks after a campaign while it is open: a backup on each day of use, and a check of a large file's old entries."""

import time
from contextlib import closing, suppress
from datetime import date, datetime
from pathlib import Path
from threading import Event, Thread

from rulezero.campaign.store import backups, checksums, database
from rulezero.campaign.store.database import Damaged, InUse
from rulezero.campaign.store.file import Store
from rulezero.errors import CampaignError, Reason

_RETRY_SECONDS = 600


class LogCheck(Thread):
    """Checks every entry, a few at a time, so that a command never waits long for the lock."""

    def __init__(self, path: Path) -> None:
        super().__init__(daemon=True)
        self.path = path
        self.stopping = Event()
        self.damage = ""

    def run(self) -> None:
        checked, doubted = 0, None
        while not self.stopping.is_set():
            try:
                with database.reporting(self.path), closing(database.connect(self.path)) as db:
                    last = checksums.check_entries(db, checked)
            except InUse:
                continue
            except Damaged as error:
                if doubted == checked:
                    self.damage = error.told
                    return
                doubted = checked  # Read again, in case another program was writing the file.
                continue
            except CampaignError:
                return
            if last == checked:
                return
            checked = last


class Upkeep:
    """The backups and checks of one open store, which calls it before each write. `begun` is whether it is new."""

    def __init__(self, store: Store, begun: bool) -> None:
        self._store = store
        self._begun_on = _today() if begun else None
        self._backed_up_on: date | None = None
        self._failure = ""
        self._failed_at = 0.0
        self._was_locked = False
        self._told: set[str] = set()
        self._check: LogCheck | None = None
        self.left_behind = backups.set_backups_aside(store.path) if begun and store.path else None
        """What the backups of an earlier campaign of this name now go by."""
        store.before_write, store.after_reopening = self._before_write, self._after_reopening
        self._start_check()

    def problems(self) -> list[str]:
        """What is amiss now, for an interface to show."""
        found = [each for each in (self._damage(), self._failure) if each]
        self._told.update(found)
        return found

    def news(self) -> list[str]:
        """The problems that have not been shown yet."""
        told = set(self._told)
        return [each for each in self.problems() if each not in told]

    def back_up(self, writing: bool = False) -> None:
        """Make the day's backup, if it is due. Play goes on if that fails, and it is tried again later."""
        today = _today()
        if today == self._backed_up_on or self._store.path is None:
            return
        if self._failure and time.monotonic() < self._failed_at + _RETRY_SECONDS and not (writing and self._was_locked):
            return
        try:
            if today != self._begun_on or self._store.entry(2):
                backups.back_up_daily(self._store)
                self._backed_up_on, self._failure = today, ""
        except CampaignError as error:
            self._failure = f"Today's backup was not made. {error}"
            self._failed_at = time.monotonic()
            self._was_locked = isinstance(error, InUse)

    def finish_check(self) -> None:
        """Wait for the check of old entries, unless a lock holds it up."""
        if self._check:
            self._check.join(database.PATIENCE)

    def close(self) -> None:
        """On its first day a campaign had nothing to back up beforehand, so that day's backup is of how it ended."""
        self._stop_check()
        if self._begun_on == _today() and self._store.path:
            self._begun_on = None
            with suppress(CampaignError):
                if self._store.entry(2):
                    backups.back_up_daily(self._store, again=True)

    def _before_write(self) -> None:
        if (damage := self._damage()) and damage not in self._told:
            self._told.add(damage)  # A program is shown no problems, so it hears of this one as an error, once.
            raise Damaged(damage)
        self.back_up(writing=True)

    def _after_reopening(self) -> None:
        self._backed_up_on, self._failure = None, ""
        self._start_check()

    def _damage(self) -> str:
        if self._check and self._check.damage:
            found = Reason(self._check.damage)
            return Reason(f"{found} Play can go on, but no backup can be made until one is restored.", *found.remedies)
        return ""

    def _start_check(self) -> None:
        self._stop_check()
        self._check = None
        if self._store.path and not self._store.checked_whole:
            self._check = LogCheck(self._store.path)
            self._check.start()

    def _stop_check(self) -> None:
        if self._check:
            self._check.stopping.set()
            self._check.join()


def _today() -> date:
    return datetime.now().date()
