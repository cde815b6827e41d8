"""The campaigns that are open. All of this runs on the server's one thread, so commands never overlap."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count, islice
from pathlib import Path
from typing import Any, TypeVar

from markupsafe import Markup
from msgspec import Struct

from rulezero.campaign import backups
from rulezero.campaign.database import SUFFIX, InUse
from rulezero.campaign.edits import Edit
from rulezero.campaign.log import Entry
from rulezero.campaign.table import Table, catch_up, revise, stage_of, store_of, upkeep_of
from rulezero.campaign.world import Stage
from rulezero.engine.play import Line
from rulezero.engine.trace import house_ruled
from rulezero.errors import CampaignError, InputError
from rulezero.files.fights import FightFile, digest
from rulezero.files.selection import Selection
from rulezero.names import key

T = TypeVar("T")

RECENT = 30
HEARTBEAT = 5


class Logged(Struct, frozen=True, cache_hash=True):
    """An entry of the log without its trace. `ruled` has the point and the label of what house rules changed."""

    number: int
    command: str
    lines: tuple[Line, ...]
    ruled: tuple[tuple[str, str], ...] = ()
    waiting: bool = False


def logged(entry: Entry) -> Logged:
    ruled = [(each.name, f"{each.subject}'s {each.label}") for each in house_ruled(entry.trace)]
    return Logged(entry.number, entry.command, tuple(entry.lines), tuple(dict.fromkeys(ruled)))


class Stale(InputError):
    """A command that was meant for the table as it stood before."""


class Room:
    """`notice` is for the GM. `work` is the lab's latest job, and `forms` are those drawn, with their makings."""

    def __init__(self, name: str, path: Path, table: Table, door: str) -> None:
        self.name, self.path, self.table = name, path, table
        self.url = f"{door}/c/{name}"
        self.notice = ""
        self.work: Any = None
        self.forms: dict[tuple[str, str], tuple[object, str]] = {}
        self.read: dict[object, dict[Logged, Markup]] = {}
        """The log as each player has it."""
        self.closed = False
        self._looked_at = 0.0
        self._listeners: set[asyncio.Event] = set()
        self._recent: list[Logged] = []
        self._kept: dict[object, Any] = {}
        self._took_note(reopened=True)

    @property
    def stage(self) -> Stage:
        return stage_of(self.table, so_far=True)

    @property
    def revision(self) -> int:
        return store_of(self.table)[1].revision

    def kept(self, name: object, make: Callable[[], T]) -> T:
        """Something that is worked out once for the table as it stands, however many are looking."""
        if name not in self._kept:
            self._kept[name] = make()
        found: T = self._kept[name]
        return found

    def log(self) -> list[Logged]:
        """The latest first, starting with a command that is waiting."""

        def waiting() -> list[Logged]:
            return [Logged(n, text, report.lines, waiting=True) for n, text, report in self.table.log(1)]

        return self.kept("log", lambda: (waiting() if self.table.prompt else []) + self._recent)

    @contextmanager
    def changing(self, seen: str | None = None) -> Iterator[Table]:
        """With `seen`, only if that is the revision in force: a command sent twice, or by two at once, runs once."""
        self.catch_up()
        if seen is not None and seen != str(self.revision):
            raise Stale("The table moved on just before this arrived, so it was not applied. Look, and try again.")
        try:
            yield self.table
        except InUse:
            raise
        except CampaignError:
            with suppress(CampaignError):
                self._took_note(reopened=True)
            raise
        self._took_note()

    def edit(self, edit: Edit) -> None:
        with self.changing() as table:
            revise(table, edit)

    def catch_up(self, in_use: bool = True) -> None:
        """Take in what a terminal, a restore or a sync program has done to the file, and say what is amiss with it.

        A page that is merely left open is not `in_use`, and makes no backups that would push out the older ones.
        """
        upkeep = upkeep_of(self.table)
        try:
            if catch_up(self.table) or self._revision != self.revision:
                self._took_note(reopened=True)
            if in_use:
                upkeep.back_up()
            notice = " ".join(upkeep.problems())
        except CampaignError as error:
            notice = str(error)
        self._looked_at = time.monotonic()
        if notice != self.notice:
            self.notice = notice
            self.wake()

    def _took_note(self, reopened: bool = False) -> None:
        store, desk = store_of(self.table)
        known = self._recent[0].number if self._recent and not reopened else -1
        if desk.head == known + 1 and (latest := store.entry(desk.head)) and not latest.replaces:
            self._recent = [logged(latest), *self._recent[: RECENT - 1]]
        elif desk.head != known:
            self._recent = list(map(logged, islice(store.history(desk.head), RECENT)))
        self._revision = desk.revision
        self.wake()

    def wake(self) -> None:
        self._kept = {}
        for listener in self._listeners:
            listener.set()

    async def changes(self) -> AsyncIterator[None]:
        """Yields at once, then after each change, and now and then in between."""
        self._listeners.add(listener := asyncio.Event())
        try:
            while not self.closed:
                listener.clear()
                yield
                try:
                    await asyncio.wait_for(listener.wait(), HEARTBEAT)
                except TimeoutError:
                    if time.monotonic() >= self._looked_at + HEARTBEAT / 2:  # Once for all who are listening.
                        self.catch_up(in_use=False)
        finally:
            self._listeners.discard(listener)

    def close(self) -> None:
        self.closed = True
        if self.work:
            self.work.stop()
        self.wake()
        self.table.close()


class Hall:
    """A campaign goes by a name that is safe in an address, and never by a path that a request gives."""

    def __init__(self, folder: Path, seed: int | None, door: str) -> None:
        self.folder = folder.resolve()
        self._seed, self._door = seed, door
        self._rooms: dict[str, Room] = {}

    def name_of(self, path: Path) -> str:
        plain = path.parent == self.folder and path.stem.isascii() and path.stem == key(path.stem).replace("_", "-")
        return path.stem if plain and path.suffix == SUFFIX else digest(str(path))

    def named(self, name: str) -> Room:
        if name not in self._rooms:
            return self.at(self.path_of(name))
        return self._rooms[name]

    def path_of(self, name: str) -> Path:
        if name in self._rooms:
            return self._rooms[name].path
        for path in self.folder.glob(f"*{SUFFIX}"):
            if self.name_of(path) == name:
                return path
        raise InputError("There is no such campaign. The home page lists yours.")

    def at(self, path: Path, table: Table | None = None) -> Room:
        if (name := self.name_of(path)) not in self._rooms:
            if not (table or path.is_file()):
                raise InputError(f"{path}: there is no such campaign. The home page lists yours.")
            self._rooms[name] = Room(name, path, table or Table(path, None, None), self._door)
        return self._rooms[name]

    def unused(self, title: str) -> Path:
        stem = key(title).replace("_", "-")[:60] or "campaign"
        paths = (self.folder / f"{stem}{f'-{n}' * (n > 1)}{SUFFIX}" for n in count(1))
        return next(each for each in paths if backups.is_free(each) and self.name_of(each) not in self._rooms)

    def begin(self, start: FightFile) -> Room:
        """Whatever is asked as the fight begins gets its default, so that the first action is a click away."""
        table = Table(path := self.unused(start.title), start, self._seed)
        while table.prompt:
            table.send("")
        return self.at(path, table)

    def empty(self, title: str, game: str) -> Room:
        return self.begin(FightFile(Path(), "", title, "", Selection(game), ()))

    def is_waiting(self) -> bool:
        """Whether a command waits for an answer in any campaign."""
        return any(room.table.prompt for room in self._rooms.values())

    def wake(self) -> None:
        for room in self._rooms.values():
            room.wake()

    def close(self) -> None:
        while self._rooms:
            self._rooms.popitem()[1].close()
