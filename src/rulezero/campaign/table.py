"""A table at play: lines in, reports out, and every change stored before it is reported."""

import secrets
from pathlib import Path
from types import TracebackType
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from rulezero.campaign import orders
from rulezero.campaign.draft import Draft
from rulezero.campaign.overview import Overview, overview
from rulezero.campaign.roster import enter
from rulezero.campaign.store import Desk, Entry, Pending, Store
from rulezero.campaign.world import Stage, World
from rulezero.engine import trace
from rulezero.engine.characters import sheet_report
from rulezero.engine.commands import Words
from rulezero.engine.play import Answer, Diverged, Line, Prompt, Waiting
from rulezero.engine.trace import Explanation
from rulezero.errors import CampaignError, InputError, Refusal, RulezeroError
from rulezero.files.fights import FightFile
from rulezero.names import printable, unknown

CONTROLS = {
    "undo": "Take back the last command, or the last answer to a waiting one.",
    "redo": "Put back what undo took.",
    "cancel": "Drop the command that is waiting for an answer.",
    "restart": "Begin the waiting command again, with no answers.",
}
_STALE = Prompt("GM", "this command no longer asks what it did when it was saved.", "restart|cancel", "restart")


class Report(Struct, frozen=True):
    """What one line did: the new lines of the log, the values that house rules changed, and any waiting question."""

    lines: tuple[Line, ...] = ()
    changed: tuple[Explanation, ...] = ()
    prompt: Prompt | None = None

    def __str__(self) -> str:
        return "\n".join(line.text for line in self.lines)


class _Attempt(Struct, frozen=True):
    """How far a command gets with its answers so far."""

    draft: Draft
    stage: Stage
    waiting: Waiting | None

    @property
    def lines(self) -> list[Line]:
        return self.draft.play.lines

    @property
    def trace(self) -> list[Explanation]:
        return self.draft.play.trace or []


class Table:
    """Made by `Fight.play` or `resume`. Close it when done, or use it in a `with`."""

    def __init__(self, path: Path | None, start: FightFile | None, seed: int | str | None, typed: bool = False) -> None:
        self._store = Store(path)
        self._shown: tuple[Stage, Overview] | None = None
        try:
            self.resumed = not self._store.is_new
            """Whether the campaign was there before."""
            if self._store.is_new:
                if start is None:
                    raise CampaignError(f"{path}: this campaign is empty. Start one from a fight file.")
                seed = secrets.token_hex(8) if seed is None else str(seed)
                world = enter(World(start.selection), start, typed)
                self._stage, first = Stage(world), Pending("fight", f"{seed}/0")
                overview(self._try(first).stage)  # A faulty rule stops here, before it is copied for good.
                self._store.create(world, Desk(seed, pending=first))
            elif seed is not None:
                self._store.save(replace(self._store.load()[1], seed=str(seed)))
            self._load()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        self.close()

    def close(self) -> None:
        self._store.close()

    @property
    def prompt(self) -> Prompt | None:
        """The question that is waiting, which the next line answers."""
        if self._desk.pending is None:
            return None
        return self._attempt.waiting.prompt if self._attempt and self._attempt.waiting else _STALE

    def send(self, line: str) -> Report:
        """Run a command, or answer the waiting question. A RulezeroError means that nothing has changed."""
        line = printable(line).strip()
        first, _, rest = line.lower().partition(" ")
        if first in CONTROLS and rest:
            raise InputError(f"{first} takes nothing after it, and goes one step at a time.")
        try:
            return self._control(line.lower()) if line.lower() in CONTROLS else self._continue(line)
        except CampaignError:
            self._load()
            raise

    def overview(self) -> Overview:
        """The fight as it stands, with as much of a waiting command as has happened."""
        return self._overview(self._attempt.stage if self._attempt else self._stage)

    def log(self, last: int = 10) -> list[tuple[int, str, Report]]:
        """The latest commands, oldest first, each with its number. One that is waiting comes last."""
        head, pending = self._desk.head, self._desk.pending
        entries = filter(None, map(self._store.entry, range(max(1, head - last + 1), head + 1)))
        log = [(each.number, each.command, _report(each.lines, each.trace)) for each in entries]
        if pending:
            so_far = _report(self._attempt.lines if self._attempt else [], [], self.prompt)
            log.append((head + 1, pending.command, so_far))
        return log[-last:]

    def why(self, query: str = "", entry: int | None = None) -> list[Explanation]:
        """The values that a number or a name points to; with no query, the main ones.

        They are looked for in one logged command, or else in the latest that worked any out, and then on the sheets.
        """
        explained = self._explained(entry)
        found = trace.search(explained, query) if query else trace.distinct(explained)
        if query and not found and entry is None:
            stage = self._stage
            sheets = [
                sheet_report(stage.rules, sheet, stage.world.statuses.get(id)) for id, sheet in stage.sheets.items()
            ]
            explained = [*explained, *(each for sheet in sheets for each in sheet.explanations.values())]
            found = trace.search(explained, query)
        if query and not found:
            hint = "`why` lists the last command's values, and `sheet NAME` a character's."
            raise InputError(unknown("value", query, [each.label for top in explained for each in top.walk()], hint))
        return found

    def complete(self, line: str) -> list[str]:
        """The words that could follow a line's finished ones."""
        if self._desk.pending:
            offered = self._attempt.waiting.complete(line) if self._attempt and self._attempt.waiting else []
        else:
            offered = orders.complete(self._stage, line)
        return list(dict.fromkeys(offered if line.strip() else [*offered, *CONTROLS]))

    def _overview(self, stage: Stage) -> Overview:
        """Worked out once for each stage, though one line asks for it several times."""
        if self._shown is None or self._shown[0] is not stage:
            self._shown = (stage, overview(stage))
        return self._shown[1]

    def _explained(self, number: int | None) -> list[Explanation]:
        head = self._desk.head
        if self._attempt and (number == head + 1 or (number is None and self._attempt.trace)):
            return self._attempt.trace
        if number is not None and not 1 <= number <= head:
            raise InputError(f"there is no entry {number}. `log` shows their numbers.")
        entries = map(self._store.entry, range(head, max(0, head - 20), -1) if number is None else [number])
        return next((each.trace for each in entries if each and each.trace), [])

    def _load(self) -> None:
        world, self._desk = self._store.load()
        self._stage = Stage(world)
        self._attempt: _Attempt | None = None
        if pending := self._desk.pending:
            try:
                attempt = self._try(pending)
            except (Diverged, RulezeroError):
                return
            self._keep(pending, attempt, save=False)

    def _try(self, pending: Pending) -> _Attempt:
        draft = Draft(self._stage, pending.seed, pending.answers)
        try:
            orders.execute(draft, pending.command, (*CONTROLS, "why", "help", "status", "sheet", "quit"))
        except Waiting as waiting:
            return _Attempt(draft, draft.finish(), waiting)
        if draft.play.unused:
            raise Diverged
        return _Attempt(draft, draft.finish(), None)

    def _keep(self, pending: Pending, attempt: _Attempt, save: bool = True) -> None:
        if attempt.waiting:
            self._desk = self._store.save(replace(self._desk, pending=pending)) if save else self._desk
            self._attempt = attempt
            return
        after, play = attempt.stage, attempt.draft.play
        self._overview(after)  # A world that cannot even be shown, under some faulty rule, is not one to store.
        number = self._desk.head + 1
        entry = Entry(number, pending.command, pending.seed, pending.answers, play.rolls, play.lines, attempt.trace)
        self._desk = self._store.commit(self._desk, entry, self._stage.world, after.world)
        self._stage, self._attempt = after, None

    def _advance(self, pending: Pending, seen: int = 0, told: tuple[Line, ...] = ()) -> Report:
        """Run a command as far as its answers go. `seen` of its lines have been reported already."""
        try:
            attempt = self._try(pending)
        except Diverged:
            self._attempt = None
            return Report(prompt=_STALE)
        self._keep(pending, attempt)
        return _report([*told, *attempt.lines[seen:]], [] if attempt.waiting else attempt.trace, self.prompt)

    def _continue(self, line: str) -> Report:
        pending = self._desk.pending
        if pending is None:
            if not Words(line).tokens:
                return Report()
            return self._advance(Pending(line, f"{self._desk.seed}/{self._stage.world.throws}"))
        if not self._attempt or not self._attempt.waiting:
            if line:
                raise InputError(f'"{pending.command}" cannot go on from where it was saved. Type restart, or cancel.')
            return self._control("restart")
        answers = (*pending.answers, Answer(self._attempt.waiting.prompt.label, line))
        return self._advance(replace(pending, answers=answers, undone=()), len(self._attempt.lines))

    def _control(self, word: str) -> Report:
        pending, clock = self._desk.pending, self.overview().time
        if pending is None:
            if word in ("cancel", "restart"):
                raise Refusal("No command is waiting. To take back the last one, undo.")
            if word == "undo" and self._desk.head == 1:
                raise Refusal("There is nothing to undo: this is how the campaign began. `fight` begins a new fight.")
            entry = self._store.entry(self._desk.head + (word == "redo"))
            if entry is None:
                raise Refusal(f"There is nothing to {word}.")
            self._store.step(self._desk, forward=word == "redo")
            self._load()
            if word == "redo":
                return _report([Line(f"Redone: {entry.command}", clock), *entry.lines], entry.trace)
            return Report((Line(f"Undone: {entry.command}", self._stage.world.clock),))
        if word == "restart":
            return self._advance(Pending(pending.command, pending.seed))
        if word == "redo":
            if not pending.undone or not self._attempt:
                raise Refusal("There is no answer to redo.")
            again = replace(pending, answers=(*pending.answers, pending.undone[-1]), undone=pending.undone[:-1])
            return self._advance(again, len(self._attempt.lines))
        if word == "undo" and pending.answers and self._attempt:
            last = pending.answers[-1]
            fewer = replace(pending, answers=pending.answers[:-1], undone=(*pending.undone, last))
            told = Line(f"Undone: the answer {last.text or '(default)'}", clock)
            return self._advance(fewer, len(self._attempt.lines), (told,))
        if not self._desk.head:
            raise Refusal("The first fight has to begin. Enter takes the default, and `restart` starts it over.")
        self._desk, self._attempt = self._store.save(replace(self._desk, pending=None)), None
        return Report((Line(f"Canceled: {pending.command}", self._stage.world.clock),))


def stage_of(table: Table, so_far: bool = False) -> Stage:
    """For Rulezero's own interfaces. It is no method, since all that a Table offers is promised for good.

    With `so_far`, it has as much of a waiting command as has happened.
    """
    return table._attempt.stage if so_far and table._attempt else table._stage


def opened_with(table: Table, now: dict[str, str] | None = None) -> dict[str, str]:
    """The command line that last opened this campaign. With `now`, that takes its place."""
    if now is not None and now != table._desk.opened_with:
        table._desk = table._store.save(replace(table._desk, opened_with=now))
    return table._desk.opened_with


def _report(lines: list[Line], explained: list[Explanation], prompt: Prompt | None = None) -> Report:
    return Report(tuple(lines), tuple(trace.house_ruled(explained)), prompt)
