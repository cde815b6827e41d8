"""Late corrections: change one entry of this fight, and play the later ones again with their dice and answers."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from rulezero.campaign.attempts import Attempt, anyway, carry_out
from rulezero.campaign.draft import Draft
from rulezero.campaign.groups import together
from rulezero.campaign.log import Changes, Entry, Pending
from rulezero.campaign.overview import overview
from rulezero.campaign.store import Desk, Store, changes_between, rewound
from rulezero.campaign.world import Stage
from rulezero.engine.play import Answer, Diverged, Line, Prompt, Waiting, read_yes
from rulezero.errors import InputError, Refusal

SUMMARY = 'Correct an entry of this fight, by its number or as "last". What followed is replayed with the same dice.'
FORMS = {
    "amend N COMMAND": "give this command in its place",
    "amend N add WORDS": "add to its command: amend 12 add stunt 2",
    "amend N": "make its choices again",
    "amend N dice": "type its dice again",
    "amend N before COMMAND": "give this command just before it",
    "amend N drop": "strike it out",
}
_COMMAND = re.compile(r"amend +#?([0-9]{1,9})(?!\S)(?: +(add|before|drop|dice$)(?!\S))? *(.*)", re.IGNORECASE)
_ABOUT_DICE = re.compile(r": (roll|how many) ")


class Abandoned(BaseException):
    """The GM has seen the preview, and does not want it."""


def is_amendment(line: str) -> bool:
    return line.lower().partition(" ")[0] == "amend"


class Correction(Struct, frozen=True):
    """What to do to entry `number`. `how` is the word after it in one of the FORMS, if there is one."""

    number: int
    how: str
    text: str

    def of(self, given: Pending) -> Pending:
        """The command to give in place of one that was given, with the answers that are to be kept."""
        if given.edit and self.how != "dice":
            raise Refusal(f"Entry {self.number} came from a form. Drop it, or make the change again.")
        if self.text:
            return replace(given, command=_added(given.command, self.text) if self.how else self.text)
        dice = tuple(each for each in given.recalled if _ABOUT_DICE.search(each.question))
        if self.how == "dice":
            if not dice:
                raise Refusal(f"No dice were typed in for entry {self.number}. Those that Rulezero rolled stand.")
            return replace(given, recalled=tuple(each for each in given.recalled if each not in dice), rolls=())
        asking = " ?" * bool(given.actor and "?" not in given.command)
        return replace(given, command=re.sub(r"( +!)+$", "", given.command) + asking, recalled=dice)


def read_correction(line: str) -> Correction:
    match = _COMMAND.fullmatch(line)
    if not match or (match[2] and bool(match[3]) == (match[2].lower() in ("drop", "dice"))):
        raise InputError(f"write one of: {'; '.join(FORMS)}. N is the entry's number in `log`.")
    return Correction(int(match[1]), (match[2] or "").lower(), match[3])


def numbered(line: str, store: Store, desk: Desk) -> str:
    """With a number in the place of "amend last", which is the command that is waiting, if one is."""
    if not (last := re.match(r"amend +last(?!\S)", line, re.IGNORECASE)):
        return line
    number = desk.head + 1 if desk.pending else next(store.timeline(desk.head))[0].number
    return f"amend {number}{line[last.end() :]}"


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


def _again(entry: Entry) -> Pending:
    given = Pending(entry.command, entry.seed, actor=entry.actor, allowed=entry.allowed, edit=entry.edit)
    return replace(given, recalled=entry.answers, rolls=tuple(entry.rolls))


def _added(command: str, words: str) -> str:
    """Before the switches that end a command."""
    found = re.fullmatch(r"(.*?)((?: +(?:!|\?|typed))*)", command)
    assert found is not None
    return f"{found[1]} {words}{found[2]}"


class Replay:
    """One attempt at an amendment. Its own answers are used up by whichever of the replayed commands asks."""

    def __init__(self, store: Store, head: int, stage: Stage, pending: Pending) -> None:
        self._correction = read_correction(pending.command)
        self._since = _since(store, head, self._correction.number)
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
            if not self._gm.answer(Prompt("GM", "keep this correction?", "type yes or no", "yes"), read_yes):
                raise Abandoned
            self._lines.append(Line(f"Entry {self._correction.number} is amended.", self._stage.world.clock))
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
        if self._correction.how == "before":
            yield None, self._head + 1, self._overruling(Pending(self._correction.text, self._pending.seed))
            later = [first, *later]
        elif self._correction.how != "drop":
            command = replace(_again(first), seed=first.seed if first.rolls else self._pending.seed)
            yield None, first.number, self._overruling(self._correction.of(command))
        elif first.command.lower().split()[0] == "fight":
            raise Refusal("The beginning of a fight cannot be dropped. To begin another, give `fight`.")
        yield from ((entry, entry.number, _again(entry)) for entry in later)

    def _overruling(self, command: Pending) -> Pending:
        """With what the GM has allowed anyway in this amendment."""
        return replace(command, allowed=(*command.allowed, *self._pending.allowed), insisted=self._pending.insisted)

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
                replace(command, recalled=())
                if text.lower() == "again"
                else replace(command, command=text, actor="", edit="")
            )
            self._play(old, old.number, other)

    def _differences(self) -> list[str]:
        before, after = (_facts(each) for each in (self._now, self._stage))
        alike: dict[str, list[str]] = {}
        for name in {**before, **after}:
            was, now = before.get(name, {}), after.get(name, {})
            changed = [
                f"{what} {now.get(what) or 'none'} (was {was.get(what) or 'none'})"
                for what in {**was, **now}
                if was.get(what) != now.get(what)
            ]
            if changed:
                change = "; ".join(changed) if was and now else "in the fight" if now else "not in the fight"
                alike.setdefault(change, []).append(name)
        told = [f"{together(names)}: {change}." for change, names in alike.items()]
        return ["With the correction:", *told] if told else ["With the correction, the fight stands as it did."]


def _facts(stage: Stage) -> dict[str, dict[str, str]]:
    """All that the table keeps in view, by whom it is about."""
    view, facts = overview(stage), {}
    experience = {sheet.name: sheet.experience for sheet in stage.sheets.values()}
    for row in view.rows:
        facts[row.name] = {
            "wounds": "".join(box.mark for box in row.health),
            view.time_unit: "" if row.acts is None else str(row.acts),
            **row.numbers,
            "XP": str(experience[row.name]),
            "conditions": ", ".join(row.conditions),
        }
    return facts | {"The table": {"up": view.up or "", **{each.title: " ".join(each.lines) for each in view.panels}}}
