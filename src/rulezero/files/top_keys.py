"""What the top of a fight file and the top of a pack have in common."""

from functools import cache
from types import GenericAlias
from typing import Annotated, TypeVar

from rulezero.engine.rules import catalog
from rulezero.engine.rules.ruleset import Ruleset
from rulezero.schema.fields import Field, Record
from rulezero.schema.reader import read
from rulezero.schema.tables import Table, flattened


def rule_names(rules: Ruleset) -> list[str]:
    """The installed packs of a game, and their rules."""
    ids = [each.id for each in catalog.rules_for(rules.game)]
    return [*dict.fromkeys(id.partition("/")[0] for id in ids), *ids]


def sheets(rules: Ruleset) -> object:
    """The type of a list of characters."""
    return GenericAlias(tuple, (rules.game.sheet_keys, ...))


Settings = Annotated[
    dict[str, object],
    Field("Settings, by full name: GAME.OPTION, or PACK/RULE.OPTION.", suggest=lambda rules: rules.options),
]


class TopKeys(Record, frozen=True, kw_only=True):
    game: Annotated[str, Field("The game that it is for.", choices=lambda rules: [rules.game.id])]
    without: Annotated[tuple[str, ...], Field("Packs and rules to leave out.", suggest=rule_names)] = ()
    options: Settings = {}

    @property
    def settings(self) -> dict[str, object]:
        return dict(flattened(self.options))


T = TypeVar("T", bound=TopKeys)


@cache
def book_of(game: str) -> Ruleset:
    return Ruleset(catalog.game(game))


def read_top(record: type[T], table: Table) -> T:
    """The game comes first, since it says what else there can be."""
    return read(record, table, book_of(catalog.game(table.text("game"), table.place).id))
