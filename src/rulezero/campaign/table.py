"""A table at play: lines in, reports out, and every change stored before it is reported."""

import re
import secrets
from collections.abc import Sequence
from itertools import islice, takewhile
from operator import eq
from pathlib import Path
from types import TracebackType
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from rulezero import limits
from rulezero.campaign import orders
from rulezero.campaign.amendment import Abandoned, Replay, is_amendment, numbered, read_correction
from rulezero.campaign.attempts import CONTROLS, Attempt, anyway, attempt
from rulezero.campaign.edits import Edit, encoded
from rulezero.campaign.log import Entry, Pending
from rulezero.campaign.overview import Overview, overview
from rulezero.campaign.roster import enter
from rulezero.campaign.store import Desk, Store
from rulezero.campaign.upkeep import Upkeep
from rulezero.campaign.world import Stage, World
from rulezero.engine import trace
from rulezero.engine.characters import sheet_report
from rulezero.engine.play import Answer, Diverged, Line, Prompt, Waiting
from rulezero.engine.trace import Explanation
from rulezero.errors import CampaignError, InputError, Refusal, RulezeroError
from rulezero.files.fights import FightFile
from rulezero.names import printable, unknown

_STALE = Prompt("GM", "this command no longer asks what it did when it was saved.", "restart|cancel", "restart")


class Report(Struct, frozen=True):
    """What one line did: the new lines of the log, the values that house rules changed, and any waiting question."""

    lines: tuple[Line, ...] = ()
    changed: tuple[Explanation, ...] = ()
    prompt: Prompt | None = None

    def __str__(self) -> str:
        return "\n".join(line.text for line in self.lines)


class Table:
    """Made by `Fight.play` or `resume`. Close it when done, or use it in a `with`."""

    def __init__(self, path: Path | None, start: FightFile | None, seed: int | str | None, typed: bool = False) -> None:
        self._store = Store(path)
        self._refused: str | None = None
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
            self._upkeep = Upkeep(self._store, begun=not self.resumed)
        except BaseException:
            self._store.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        self.close()

    def close(self) -> None:
        self._upkeep.close()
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
        if len(line) > limits.COMMAND_LENGTH:
            raise InputError(f"the line is past the limit of {limits.COMMAND_LENGTH:,} characters. Shorten it.")
        first, _, rest = line.lower().partition(" ")
        if first in CONTROLS and rest and (first, rest) != ("allow", "anyway"):
            raise InputError(f"{first} takes nothing after it, and goes one step at a time.")
        refused, self._refused = self._refused, None
        try:
            if first == "allow":
                if refused is None and self._desk.pending and is_amendment(self._desk.pending.command):
                    return self._continue(line, allowing=False)  # The answer about an entry that no longer fits.
                if refused is None:
                    raise Refusal(
                        'No rule has just refused anything. To overrule one beforehand, end a line with "anyway".'
                    )
                return self._continue(refused, allowing=True)
            line = numbered(line, self._store, self._desk)
            plain = line if first == "note" else re.sub(r" +anyway$", "", line, flags=re.IGNORECASE)
            return self._control(first) if first in CONTROLS else self._continue(plain, allowing=plain != line)
        except Refusal as refusal:
            self._refused = line if refusal.waivable and first != "allow" else None
            raise
        except InputError:
            self._refused = refused  # A slip of the fingers is no reason to forget it.
            raise
        except CampaignError:
            self._load()
            raise

    def overview(self) -> Overview:
        """The fight as it stands, with as much of a waiting command as has happened."""
        return self._overview(self._attempt.stage if self._attempt else self._stage)

    def log(self, last: int = 10) -> list[tuple[int, str, Report]]:
        """The latest commands, oldest first, each with its number. One that is waiting comes last."""
        head, pending = self._desk.head, self._desk.pending
        entries = reversed(list(islice(self._store.history(head), max(0, last))))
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
            stage = stage_of(self, so_far=True)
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
        return list(dict.fromkeys(offered if line.strip() else [*offered, *CONTROLS, "amend"]))

    def _overview(self, stage: Stage) -> Overview:
        """Worked out once for each stage, though one line asks for it several times."""
        if self._shown is None or self._shown[0] is not stage:
            self._shown = (stage, overview(stage))
        return self._shown[1]

    def _explained(self, number: int | None) -> list[Explanation]:
        head, entries = self._desk.head, self._store.history(self._desk.head)
        if self._attempt and (number == head + 1 or (number is None and self._attempt.entry.trace)):
            return self._attempt.entry.trace
        if number is None:
            return next((each.trace for each in islice(entries, 20) if each.trace), [])
        if 1 <= number <= head and (found := next((each for each in entries if each.number == number), None)):
            return found.trace
        raise InputError(f"there is no entry {number}. `log` shows their numbers.")

    def _load(self) -> None:
        world, self._desk = self._store.load()
        self._stage = Stage(world)
        self._attempt: Attempt | None = None
        if pending := self._desk.pending:
            try:
                found = self._try(pending)
            except (Abandoned, Diverged, RulezeroError):
                return
            self._keep(pending, found, save=False)
            if pending.then and not found.waiting:
                self._load()

    def _try(self, pending: Pending) -> Attempt:
        if is_amendment(pending.command):
            return Replay(self._store, self._desk.head, self._stage, pending).attempt()
        return attempt(self._stage, pending)

    def _keep(self, pending: Pending, found: Attempt, save: bool = True) -> None:
        """Store a command that waits, or log one that has finished."""
        if found.waiting:
            self._desk = self._store.save(replace(self._desk, pending=pending)) if save else self._desk
            self._attempt = found
            return
        self._overview(found.stage)  # A world that cannot even be shown, under some faulty rule, is not one to store.
        entry = replace(found.entry, number=self._desk.head + 1)
        self._desk = self._store.commit(self._desk, entry, self._stage.world, found.stage.world, pending.then)
        self._stage, self._attempt = found.stage, None

    def _advance(
        self, pending: Pending, seen: Sequence[Line] = (), told: Sequence[Line] = (), allowing: bool = False
    ) -> Report:
        """Run a command as far as its answers go. The lines `seen` have been reported already."""
        try:
            pending, found = anyway(pending, self._try) if allowing else (pending, self._try(pending))
        except Diverged:
            self._attempt = None
            return Report(prompt=_STALE)
        except Abandoned:
            return self._control("cancel")
        self._keep(pending, found)
        same = len(list(takewhile(bool, map(eq, found.lines, seen))))
        told = [*told, *found.lines[same:]]
        if pending.then and not found.waiting:
            return self._take_up(pending.then, () if pending.answers else seen, told)
        return _report(told, [] if found.waiting else found.entry.trace, self.prompt)

    def _fresh(self, line: str) -> Pending:
        return Pending(line, f"{self._desk.seed}/{self._stage.world.throws}")

    def _continue(self, line: str, allowing: bool) -> Report:
        pending, so_far = self._desk.pending, self._attempt
        if pending is None:
            return self._advance(self._fresh(line), allowing=allowing) if line.strip(" ,=!") else Report()
        if not so_far or not so_far.waiting:
            if line:
                raise InputError(f'"{pending.command}" cannot go on from where it was saved. Type restart, or cancel.')
            return self._control("restart")
        if not is_amendment(line):
            answers = (*pending.answers, Answer(so_far.waiting.prompt.label, line))
            try:
                return self._advance(replace(pending, answers=answers, undone=()), so_far.lines, (), allowing)
            except InputError:
                if is_amendment(pending.command) or not orders.is_ruling(self._stage, line):
                    raise
        return self._break_in(line, pending, so_far, allowing)

    def _break_in(self, line: str, pending: Pending, so_far: Attempt, allowing: bool) -> Report:
        """Give a GM's command as if it had come just before the waiting one, which is then played again."""
        if is_amendment(pending.command):
            raise Refusal("One correction is under way. Finish or cancel it first.")
        aside = _set_aside(pending, so_far)
        if is_amendment(line) and (correction := read_correction(line)).number == self._desk.head + 1:
            if correction.how == "drop":
                return self._control("cancel")
            if correction.how != "before":
                return self._advance(correction.of(aside), allowing=allowing)
            line = correction.text
        if not self._desk.head:
            raise Refusal('The first fight has to begin before that. Enter takes the default, and "!" all the rest.')
        fix = Pending(line, f"{self._fresh(line).seed}/fix", then=aside)
        return self._advance(fix, so_far.lines, allowing=allowing)

    def _take_up(self, aside: Pending, seen: Sequence[Line], told: Sequence[Line]) -> Report:
        """Go on with a command that was set aside, with its answers so far if they are still allowed."""
        for again in (aside, replace(aside, recalled=())):
            try:
                found = self._try(again)
            except RulezeroError as error:
                problem = str(error)
                continue
            if found.entry.answers == again.recalled:
                again = replace(again, answers=again.recalled, recalled=())  # So that undo can take each back.
            return self._advance(again, seen, told)
        return self._drop(aside, [*told, Line(f'"{aside.command}" is dropped: {problem}', self._stage.world.clock)])

    def _drop(self, pending: Pending, told: Sequence[Line]) -> Report:
        self._desk, self._attempt = self._store.save(replace(self._desk, pending=pending.then)), None
        return self._take_up(pending.then, (), told) if pending.then else Report(tuple(told))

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
            anew = Pending(pending.command, pending.seed, actor=pending.actor, then=pending.then, edit=pending.edit)
            return self._advance(anew)
        if word == "redo":
            if not pending.undone or not self._attempt:
                raise Refusal("There is no answer to redo.")
            again = replace(pending, answers=(*pending.answers, pending.undone[-1]), undone=pending.undone[:-1])
            return self._advance(again, self._attempt.lines)
        if word == "undo" and pending.answers and self._attempt:
            last = pending.answers[-1]
            fewer = replace(pending, answers=pending.answers[:-1], undone=(*pending.undone, last))
            told = Line(f"Undone: the answer {last.text or '(default)'}", clock)
            return self._advance(fewer, self._attempt.lines, (told,))
        if not self._desk.head:
            raise Refusal("The first fight has to begin. Enter takes the default, and `restart` starts it over.")
        return self._drop(pending, [Line(f"Canceled: {pending.command}", self._stage.world.clock)])


def stage_of(table: Table, so_far: bool = False) -> Stage:
    """For Rulezero's own interfaces. It is no method, since all that a Table offers is promised for good.

    With `so_far`, it has as much of a waiting command as has happened.
    """
    return table._attempt.stage if so_far and table._attempt else table._stage


def waiting_at(table: Table) -> Waiting | None:
    return table._attempt.waiting if table._attempt else None


def waiting_entry(table: Table) -> Entry | None:
    """As much as has happened of a waiting command, unless it is a correction or has broken in on another."""
    pending, so_far = table._desk.pending, table._attempt
    return so_far.entry if pending and so_far and not (pending.then or is_amendment(pending.command)) else None


def respond(table: Table, text: str) -> Report:
    """Answer the waiting question with text that is never taken for a command, whatever it says."""
    pending, waiting = table._desk.pending, waiting_at(table)
    if not (pending and waiting):
        raise Refusal("No question is waiting.")
    answer = Answer(waiting.prompt.label, printable(text).strip())
    return table._advance(replace(pending, answers=(*pending.answers, answer), undone=()))


def revise(table: Table, edit: Edit) -> Report:
    """Log a change that came from a form. A question that is waiting is put again afterwards."""
    pending, so_far = table._desk.pending, table._attempt
    if pending and not (so_far and table._desk.head and not is_amendment(pending.command) and edit.interrupts):
        raise Refusal("A question is waiting at the table. Answer or cancel it first.")
    aside = _set_aside(pending, so_far) if pending and so_far else None
    fresh = table._fresh(edit.command)
    return table._advance(replace(fresh, seed=fresh.seed + "/fix" * bool(aside), then=aside, edit=encoded(edit)))


def store_of(table: Table) -> tuple[Store, Desk]:
    return table._store, table._desk


def upkeep_of(table: Table) -> Upkeep:
    return table._upkeep


def catch_up(table: Table) -> bool:
    """Take in what another window or program has done to the file. Returns whether there was anything."""
    if behind := table._store.has_left(table._desk):
        table._load()
    return behind


def opened_with(table: Table, now: dict[str, str] | None = None) -> dict[str, str]:
    """The command line that last opened this campaign. With `now`, that takes its place."""
    if now is not None and now != table._desk.opened_with:
        table._desk = table._store.save(replace(table._desk, opened_with=now))
    return table._desk.opened_with


def _set_aside(pending: Pending, so_far: Attempt) -> Pending:
    entry = so_far.entry
    recalled = (*entry.answers, *(each for each in pending.recalled if each not in entry.answers))
    rolls = (*entry.rolls, *(each for each in pending.rolls if each not in entry.rolls))
    return replace(pending, answers=(), undone=(), actor=entry.actor, recalled=recalled, rolls=rolls)


def _report(lines: Sequence[Line], explained: list[Explanation], prompt: Prompt | None = None) -> Report:
    return Report(tuple(lines), tuple(trace.house_ruled(explained)), prompt)
