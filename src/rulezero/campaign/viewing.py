"""The one filter between the campaign and a player. It passes on only what is named here.

A player sees the order of play, the lines that rules have marked public, the results of their own rolls, and their own
character. A hidden character is left out, and is "someone" where a player's own affairs have to mention them.
"""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rulezero.campaign.groups import together
from rulezero.campaign.ledgers import PowerInfo, powers
from rulezero.campaign.overview import Overview, Row
from rulezero.campaign.table import Table, stage_of, waiting_at, waiting_entry
from rulezero.engine.characters import SheetReport, sheet_report
from rulezero.engine.forms import Scope
from rulezero.engine.play import Line, Waiting
from rulezero.engine.sheets import Panel
from rulezero.errors import InputError, Refusal, RulezeroError

T = TypeVar("T")


class Place(Struct, frozen=True):
    """A character in the order, or those of a squad who act together. `acts` is None for one who is out of it.

    `who` is the name of the character, or "/" and that of the squad.
    """

    name: str
    who: str
    side: str
    acts: int | None
    up: bool


class Order(Struct, frozen=True):
    shape: str
    time: int
    time_unit: str
    places: tuple[Place, ...]
    panels: tuple[Panel, ...]
    result: str


def order_of(view: Overview, shape: str) -> Order:
    """As the GM sees it."""
    groups: dict[object, list[Row]] = {}
    for row in view.rows:
        groups.setdefault((row.squad, row.side, row.acts) if row.squad else row.name, []).append(row)
    places = tuple(
        Place(
            *((together(names), f"/{rows[0].squad}") if names[1:] else (names[0], names[0])),
            rows[0].side,
            rows[0].acts,
            view.up in names,
        )
        for rows in groups.values()
        for names in [[row.name for row in rows]]
    )
    return Order(shape, view.time, view.time_unit, places, view.panels, view.result or "")


class Curtain:
    """What every player may see of the table as it now stands."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.stage = stage = stage_of(table, so_far=True)
        self.hidden = {id for id, member in stage.world.members.items() if member.seat.hidden}
        self.sides = list({sheet.side: None for id, sheet in stage.sheets.items() if id not in self.hidden})
        named: dict[bool, set[str]] = {True: set(), False: set()}
        for id in stage.world.members if self.hidden else ():
            sheet = stage.sheet(id)
            named[id in self.hidden] |= {sheet.name, sheet.side, sheet.squad} - {""}
        own_names = {stage.world.members[id].name for id in self.hidden}  # Secret even if a side is named after one.
        self.secrets = frozenset(named[True] - named[False] | own_names)
        longest_first = sorted(named[True] | named[False], key=len, reverse=True)
        self._names = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")

    def named_in(self, text: str) -> list[str]:
        """Whole names only: "Ann" is not in "Anna", nor "Guard 1" in "Guard 12"."""
        return self._names.findall(text)

    def masked(self, text: str, but: str = "") -> str:
        def mask(found: re.Match[str]) -> str:
            is_secret = found[0] in self.secrets and found[0] != but
            return found[0] if not is_secret else "someone" if found.start() else "Someone"

        return self._names.sub(mask, text) if self.secrets else text

    def masked_throughout(self, value: T) -> T:
        def walk(part: Any) -> Any:
            if isinstance(part, dict):
                return {name: walk(each) for name, each in part.items()}
            return (
                [*map(walk, part)]
                if isinstance(part, list | tuple)
                else self.masked(part)
                if isinstance(part, str)
                else part
            )

        return msgspec.convert(walk(msgspec.to_builtins(value)), type(value)) if self.secrets else value

    def _panel(self, panel: Panel) -> Panel:
        slots = tuple(each for each in panel.slots if each.side in self.sides)
        return self.masked_throughout(replace(panel, lines=(), slots=slots) if panel.slots else panel)

    @cached_property
    def order(self) -> Order:
        view = self.table.overview()
        rows = tuple(row for row in view.rows if row.name not in self.secrets)
        panels = tuple(self._panel(each) for each in view.panels if each.public)
        seen = replace(view, rows=rows, panels=panels, result=self.masked(view.result or ""))
        return order_of(seen, self.stage.rules.game.order_shape)


class Viewpoint:
    """What the player of one character may see, and do."""

    def __init__(self, curtain: Curtain, id: str) -> None:
        self.id = id
        self.name = curtain.stage.world.members[id].name
        self.order = curtain.order
        self.sides = curtain.sides
        self.present = id in curtain.stage.sheets
        self.secrets = curtain.secrets
        self._curtain = curtain

    def masked(self, text: str) -> str:
        """For text that is addressed to this player."""
        return self._curtain.masked(text, but=self.name)

    def lines(self, lines: Iterable[Line]) -> tuple[str, ...]:
        """One that names nobody, such as "A miss.", is shown only if the line before it was."""
        texts = filter(None, (line.private if line.owner == self.id else line.public for line in lines))
        if not self.secrets:
            return tuple(texts)
        told, shown = [], True
        for text in texts:
            if named := self._curtain.named_in(text):
                shown = self.name in named or self.secrets.isdisjoint(named)
            if shown:
                told.append(self.masked(text))
        return tuple(told)

    def row(self) -> Row | None:
        own = next((row for row in self._curtain.table.overview().rows if row.name == self.name), None)
        return own and replace(own, conditions=tuple(map(self.masked, own.conditions)))

    def sheet(self) -> SheetReport:
        stage = self._curtain.stage
        report = sheet_report(stage.rules, stage.sheet(self.id), stage.world.statuses.get(self.id))
        return replace(self._curtain.masked_throughout(report), name=self.name)

    def powers(self) -> list[PowerInfo]:
        return [self._curtain.masked_throughout(each) for each in powers(self._curtain.stage, self.id)]

    def experience(self) -> int:
        return self._curtain.stage.sheet(self.id).experience

    def scope(self) -> Scope:
        """Whom this player's commands can name."""
        stage, hidden = self._curtain.stage, self._curtain.hidden - {self.id}
        if not self.present:
            raise Refusal(f"{self.name} is not in this fight.")
        sheets = {id: sheet for id, sheet in stage.sheets.items() if id not in hidden}
        return Scope(stage.rules, sheets, sheets[self.id])

    def question(self) -> Waiting | None:
        """The waiting question, if it is this player's. Its text is still to be `masked`."""
        waiting = waiting_at(self._curtain.table)
        if not (waiting and waiting.asked.who == self.id and self.present):
            return None
        prompt = replace(waiting.prompt, text=waiting.asked.public or waiting.prompt.text)
        return Waiting(prompt, waiting.complete, waiting.asked)

    def waiting_for(self) -> str:
        """Who else has a question to answer, if anyone has."""
        if self._curtain.table.prompt is None:
            return ""
        waiting = waiting_at(self._curtain.table)
        member = self._curtain.stage.world.members.get(waiting.asked.who) if waiting else None
        return member.name if member and not member.seat.hidden else "the GM"

    def sees_waiting(self) -> bool:
        """A correction is the GM's alone until it is kept."""
        return waiting_entry(self._curtain.table) is not None

    def may_cancel(self) -> bool:
        """Their own action that is waiting, until a die has fallen or anyone else has had to choose."""
        so_far = waiting_entry(self._curtain.table)
        return (
            so_far is not None
            and so_far.actor == self.id
            and not so_far.rolls
            and all(each.question.startswith(f"{self.name}: ") for each in so_far.answers)
        )

    def may_be_offered(self, value: str, label: str) -> bool:
        return value == self.id or not (value in self._curtain.hidden or self.masked(label) != label)

    def told(self, error: RulezeroError) -> str:
        """Only a refusal of the player's own command is theirs to read: any other error may quote files or formulas."""
        if not isinstance(error, Refusal | InputError):
            return "That did not work, and nothing has changed. Ask the GM."
        return self.masked(str(error))
