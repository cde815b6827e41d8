"""A fight as the lab takes it: plain data, which can be varied, and sent to another process."""

import json
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from rulezero.engine.characters.keys import Override, read_character
from rulezero.engine.characters.report import hidden_rules
from rulezero.engine.rules.house_rules import Rule
from rulezero.engine.rules.ruleset import Ruleset
from rulezero.engine.rules.scope import Scope
from rulezero.engine.state.sheets import Sheet
from rulezero.engine.state.status import Status
from rulezero.files.encounters import BESTIARY, listed
from rulezero.files.selection import Selection
from rulezero.lab.fight.tactics import CompiledTactic, compile_tactics, planned
from rulezero.names import rule_name
from rulezero.schema.tables import Table


class Fighter(Struct, frozen=True):
    """A character as written, in JSON, with changes to its traits and its points, and where and how it starts.

    It has an `id` if it is from a campaign, whose effects know it by that.
    """

    written: str
    ratings: tuple[tuple[str, int], ...] = ()
    overrides: tuple[Override, ...] = ()
    position: int = 0
    status: Status = Status()
    id: str = ""

    @staticmethod
    def of(
        written: Mapping[str, object],
        ratings: Iterable[tuple[str, int]] = (),
        overrides: Iterable[Override] = (),
        position: int = 0,
    ) -> "Fighter":
        return Fighter("", tuple(ratings), tuple(overrides), position).rewritten(written)

    def rewritten(self, written: Mapping[str, object]) -> "Fighter":
        return replace(self, written=json.dumps(written, default=str))


class Moment(Struct, frozen=True):
    """What the characters of a fight that is under way share: the scene's status, and the time."""

    scene: Status
    clock: int


class Setup(Struct, frozen=True):
    """`place` names the file or campaign in messages. Those in `reserve` stay out unless a rule brings them in."""

    selection: Selection
    fighters: tuple[Fighter, ...]
    place: str
    reserve: tuple[Fighter, ...] = ()
    bestiary: str = "{}"
    """The creatures that a rule could summon, by name, in JSON."""
    moment: Moment | None = None
    """Given if the fight has begun, and goes on from there."""

    def under(self, selection: Selection) -> "Setup":
        return replace(self, selection=selection)

    def without(self, rule: str) -> "Setup":
        """And without the rules that need it."""
        return self.under(self.selection.dropping([rule]))

    def sheets(self) -> list[Sheet]:
        rules = self.selection.ruleset()
        tables = [Table({}, self.place).named(json.loads(each.written), "character", 0) for each in self.fighters]
        sheets = []
        for table, each in zip(tables, self.fighters, strict=True):
            sheet, _ = read_character(table, rules, dict(each.ratings), each.overrides)
            sheets.append(replace(sheet, id=each.id or sheet.id))
        return sheets

    def hidden_rules(self) -> list[str]:
        rules = self.selection.ruleset()
        return [note for sheet in self.sheets() for note in hidden_rules(rules, sheet, rule_name)]


def bestiary_of(holdings: Mapping[str, object]) -> str:
    return json.dumps(listed(holdings, BESTIARY), default=str)


def reshapes_sheets(rule: Rule) -> bool:
    """Whether a rule can change a fight although none of its code runs during it."""
    return bool(rule.gear or rule.retired or rule.traits)


class Arena:
    """A setup made ready to fight. `skipped` tells of the tactics that its rules do not allow."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.rules = setup.selection.ruleset()
        written = setup.sheets()
        self.sheets = {sheet.id: planned(self.rules, sheet) for sheet in written}
        self.skipped: list[str] = []
        self.moves: dict[str, tuple[CompiledTactic, ...]] = {
            id: tuple(compile_tactics(Scope(self.rules, self.sheets, sheet), setup.place, self.skipped))
            for id, sheet in self.sheets.items()
        }
        self.own = {sheet.id: {each.do for each in sheet.tactics or ()} for sheet in written}
        """The commands of the tactics that are written on each sheet, and so are not ready-made."""

    @cached_property
    def statuses(self) -> dict[str, Status]:
        """Each one's at the start."""
        pairs = zip(self.sheets, self.setup.fighters, strict=True)
        return {id: replace(each.status, position=each.position) for id, each in pairs}

    @cached_property
    def time_before(self) -> int:
        """How much of the fight is over at the start. A round that is under way is not."""
        clock = self.setup.moment.clock if self.setup.moment else 0
        return clock if self.rules.game.order_shape == "wheel" else max(0, clock - 1)

    @cached_property
    def hidden_rules(self) -> list[str]:
        return self.setup.hidden_rules()

    @cached_property
    def reserve(self) -> dict[str, Sheet]:
        return {sheet.id: sheet for sheet in replace(self.setup, fighters=self.setup.reserve).sheets()}

    def cast(self) -> tuple[dict[str, Fighter], dict[str, Fighter]]:
        """Those present and those in reserve, each by id."""
        present = dict(zip(self.sheets, self.setup.fighters, strict=True))
        return present, dict(zip(self.reserve, self.setup.reserve, strict=True))

    @cached_property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(sheet.side for sheet in self.sheets.values()))


def arena_for(setup: Setup) -> Arena:
    return _arena(setup, setup.selection.ruleset())


@lru_cache(maxsize=128)
def _arena(setup: Setup, rules: Ruleset) -> Arena:
    """The rules are part of the key, since a Python pack can be run again."""
    return Arena(setup)
