"""Late corrections: change one entry of this fight, and play the later ones again with their dice and answers."""

import re
from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from rulezero.campaign.attempts import Attempt, anyway, carry_out
from rulezero.campaign.draft import Draft
from rulezero.campaign.overview import Row, overview
from rulezero.campaign.store import Changes, Entry, Pending, Store, changes_between, rewound
from rulezero.campaign.world import Stage
from rulezero.engine.play import Answer, Diverged, Line, Prompt, Waiting
from rulezero.engine.reading import yes_or_no
from rulezero.errors import InputError, Refusal

SUMMARY = "Correct an entry of this fight, by its number in `log`. What came after is played again with the same dice."
FORMS = {
    "amend N COMMAND": "give this command in its place",
    "amend N add WORDS": "add to its command: amend 12 add stunt 2",
    "amend N": "answer its questions again",
    "amend N before COMMAND": "give this command just before it",
    "amend N drop": "strike it out",
}
_COMMAND = re.compile(r"amend +#?([0-9]{1,9})(?: +(add|before|drop)(?!\S))? *(.*)", re.IGNORECASE)


class Abandoned(BaseException):
    """The GM has seen the preview, and does not want it."""


def is_amendment(line: str) -> bool:
    return line.lower().partition(" ")[0] == "amend"


def _since(store: Store, head: int, number: int) -> list[tuple[Entry, Changes]]:
    """The entries from the latest back to this one."""
    found = []
    for entry, changes in store.timeline(head):
        found.append((entry, changes))
        if entry.number == number:
            return found
        if entry.command.lower().split()[0] == "fight":
            break
    raise InputError(f"this fight has no entry {number} to amend. `log` shows their numbers.")


def _again(entry: Entry, command: str | None = None) -> Pending:
    command, rolls = command or entry.command, tuple(entry.rolls)
    return Pending(command, entry.seed, actor=entry.actor, allowed=entry.allowed, recalled=entry.answers, rolls=rolls)


def _added(command: str, words: str) -> str:
    """Before the switches that end a command."""
    found = re.fullmatch(r"(.*?)((?: +(?:!|\?|typed))*)", command)
    assert found is not None
    return f"{found[1]} {words}{found[2]}"


class Replay:
    """One attempt at an amendment. Its own answers are used up by whichever of the replayed commands asks."""

    def __init__(self, store: Store, head: int, stage: Stage, pending: Pending) -> None:
        match = _COMMAND.fullmatch(pending.command)
        if not match or (match[2] and bool(match[3]) == (match[2].lower() == "drop")):
            raise InputError(f"write one of: {'; '.join(FORMS)}.")
        self._number, self._how, self._text = int(match[1]), (match[2] or "").lower(), match[3]
        self._since = _since(store, head, self._number)
        self._head, self._now, self._pending = head, stage, pending
        self._stage = Stage(rewound(stage.world, (changes for _, changes in self._since)))
        self._answers: list[Answer] = list(pending.answers)
        self._gm = Draft(stage, pending, self._answers).play
        self._replayed: list[tuple[Entry, Changes]] = []
        self._lines: list[Line] = []

    def attempt(self) -> Attempt:
        pending, waiting, summary = self._pending, None, list[Line]()
        try:
            for old, number, command in self._plan():
                self._play(old, number, command)
            summary = [Line(text, self._stage.world.clock) for text in self._differences()]
            self._lines += summary
            if not self._gm.answer(Prompt("GM", "keep this correction?", "type yes or no", "yes"), _agreed):
                raise Abandoned
            self._lines.append(Line(f"Entry {self._number} is amended.", self._stage.world.clock))
        except Waiting as question:
            waiting = question
        if self._answers:
            raise Diverged
        throws = self._now.world.throws + any(each.seed == pending.seed and each.rolls for each, _ in self._replayed)
        trace = [value for each, _ in self._replayed[:1] for value in each.trace]
        entry = Entry(0, pending.command, pending.seed, pending.answers, [], summary, trace)
        entry = replace(entry, replaces=len(self._since), replayed=tuple(self._replayed))
        return Attempt(Stage(replace(self._stage.world, throws=throws), self._stage), entry, self._lines, waiting)

    def _plan(self) -> Iterator[tuple[Entry | None, int, Pending]]:
        """Each command to give, after the entry that it was, and its number."""
        first, *later = (entry for entry, _ in reversed(self._since))
        if self._how == "before":
            yield None, self._head + 1, Pending(self._text, self._pending.seed)
            later = [first, *later]
        elif self._how != "drop":
            command = _again(first, _added(first.command, self._text) if self._how else self._text)
            command = command if first.rolls else replace(command, seed=self._pending.seed)
            if not self._text:
                typed = tuple(each for each in first.answers if re.search(r": (roll|how many) ", each.question))
                again = re.sub(r"( +!)+$", "", first.command) + " ?" * bool(first.actor and "?" not in first.command)
                command = replace(command, command=again, recalled=typed)
            yield None, first.number, replace(command, allowed=(*command.allowed, *self._pending.allowed))
        elif first.command.lower().split()[0] == "fight":
            raise Refusal("The beginning of a fight cannot be dropped. To begin another, give `fight`.")
        yield from ((entry, entry.number, _again(entry)) for entry in later)

    def _run(self, command: Pending) -> Attempt:
        self._draft = Draft(self._stage, command, self._answers)
        return carry_out(self._draft)

    def _play(self, old: Entry | None, number: int, command: Pending, allowing: bool = False) -> None:
        try:
            done = anyway(command, self._run)[1] if allowing else self._run(command)
        except (InputError, Refusal) as error:
            if old is None or self._draft.play.misread:
                raise
            return self._mend(old, command, error)
        entry = replace(done.entry, number=number)
        if old is None or [line.text for line in old.lines] != [line.text for line in entry.lines]:
            self._lines += [Line(f"#{number} {command.command}", self._stage.world.clock), *done.lines]
        if done.waiting:
            self._stage = done.stage
            raise done.waiting
        self._replayed.append((entry, changes_between(self._stage.world, done.stage.world)))
        self._stage = done.stage
        return None

    def _mend(self, old: Entry, command: Pending, error: Exception) -> None:
        """Ask what to do with a later entry that no longer fits."""
        ways = ["drop", *["allow"] * getattr(error, "waivable", False), *["again"] * bool(command.recalled)]
        hint = f"type {', '.join(ways)}, or a command to give instead"
        prompt = Prompt("GM", f'#{old.number} "{command.command}" no longer fits: {error} What now?', hint, "drop")
        text = self._gm.answer(prompt, str.strip, lambda line: [] if line.strip() else ways)
        if text.lower() in ("", "!", "drop"):
            self._lines.append(Line(f"#{old.number} {command.command}: dropped.", self._stage.world.clock))
        elif text.lower() in ("allow", "allow anyway"):
            self._play(old, old.number, command, allowing=True)
        else:
            other = (
                replace(command, recalled=()) if text.lower() == "again" else replace(command, command=text, actor="")
            )
            self._play(old, old.number, other)

    def _differences(self) -> list[str]:
        before, after = ({row.name: _facts(row) for row in overview(each).rows} for each in (self._now, self._stage))
        told = []
        for name in {**before, **after}:
            was, now = before.get(name, {}), after.get(name, {})
            changed = [
                f"{what} {now.get(what) or 'none'} (was {was.get(what) or 'none'})"
                for what in {**was, **now}
                if was.get(what) != now.get(what)
            ]
            told += [f"{name}: {'; '.join(changed) if now else 'not in the fight'}."] * bool(changed)
        return ["With the correction:", *told] if told else ["With the correction, the fight stands as it did."]


def _facts(row: Row) -> dict[str, str]:
    health, acts = "".join(box.mark for box in row.health), "" if row.acts is None else str(row.acts)
    return {"wounds": health, "acts": acts, **row.numbers, "conditions": ", ".join(row.conditions)}


def _agreed(text: str) -> bool:
    with suppress(KeyError):
        return {"": True, "!": True, "y": True, "n": False}[text.lower()]
    if (agreed := yes_or_no(text)) is None:
        raise InputError("type yes or no.")
    return agreed
