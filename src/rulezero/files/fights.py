"""A fight file: a game, its house rules, and the characters as they are written."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from rulezero import limits
from rulezero.engine import catalog
from rulezero.engine.characters import Seat, read_character
from rulezero.engine.game import Game
from rulezero.engine.powers import read_power
from rulezero.engine.reading import Table, flattened, rewritten
from rulezero.engine.rules import FIGHT
from rulezero.engine.ruleset import Ruleset
from rulezero.engine.sheets import Sheet
from rulezero.errors import InputError, RulezeroError
from rulezero.files.documents import parse, read_text
from rulezero.files.packs.drafting import slug
from rulezero.files.selection import BOOK, PackFile, Selection
from rulezero.names import key

EXAMPLES = Path(__file__).parent.parent / "examples"


@dataclass(frozen=True)
class Entrant:
    written: dict[str, Any]
    sheet: Sheet
    seat: Seat


@dataclass(frozen=True)
class FightFile:
    path: Path
    digest: str
    title: str
    notes: str
    selection: Selection
    characters: tuple[object, ...]

    def entrants(self, rules: Ruleset) -> dict[str, Entrant]:
        """The characters under these rules, by id, in the file's order."""
        file = Table({}, str(self.path))
        found: dict[str, Entrant] = {}
        names: set[str] = set()
        for position, (name, _) in enumerate(self.selection.library, start=1):
            read_power(rules.library[name], file.place, rules, position)
        sides: dict[str, str] = {}
        for position, written in enumerate(self.characters, start=1):
            table = file.named(written, "character", position)
            if (side := table.text("side", "")) != sides.setdefault(key(side), side):  # "Heroes" fight beside "heroes".
                table = Table(rewritten(table.written, side=sides[key(side)]), table.place)
            for each in members_of(table, rules):
                sheet, seat = read_character(each, rules)
                if sheet.id in found or key(sheet.name) in names:
                    table.fail("two characters have this name or id. Rename one.")
                if len(found) == limits.COMBATANTS:
                    table.fail(f"the fight is past the limit of {limits.COMBATANTS} combatants. Use fewer.")
                names.add(key(sheet.name))
                found[sheet.id] = Entrant(dict(each.written), sheet, seat)
        return found


def members_of(table: Table, rules: Ruleset) -> list[Table]:
    """The members of a squad, or else the one character."""
    if not table.has("count") or rules.game.sheet_keys.counts_as_one(table):
        return [table]
    name, id, size = table.text("name"), table.text("id", ""), table.number("count", low=1, high=limits.COMBATANTS)
    if size == 1:
        return [Table(rewritten(table.written, count=None), table.place)]
    shared = rewritten(table.written, count=None, squad=name)
    members = [rewritten(shared, name=f"{name} {n}", id=f"{id} {n}" if id else None) for n in range(1, size + 1)]
    return [Table(each, table.place) for each in members]


def locate(name: str | Path) -> Path:
    """A path, or the name of an example that ships, such as "example"."""
    path = Path(name)
    shipped = {each.stem: each for each in EXAMPLES.glob("*.toml")}
    return shipped[str(name)] if str(name) in shipped and not path.is_file() else path


def example_of(game: str) -> Path:
    """The example that ships for a game."""
    own = EXAMPLES / f"example-{game}.toml"
    return own if own.is_file() else EXAMPLES / "example.toml"


def read_fight(
    name: str | Path,
    rules: Iterable[str] | None = None,
    without: Iterable[str] = (),
    settings: Mapping[str, object] | None = None,
) -> FightFile:
    """The other arguments are the shared options, which change the file's own choice of rules."""
    path = locate(name)
    text = read_text(path)
    fight = fight_in(parse(text, str(path)), path, rules, without, settings)
    if not fight.characters:
        raise InputError(f"{path}: there are no characters. Add a [[characters]] table with a name.")
    return replace(fight, digest=digest(text))


def fight_in(
    table: Table,
    path: Path,
    rules: Iterable[str] | None = None,
    without: Iterable[str] = (),
    settings: Mapping[str, object] | None = None,
) -> FightFile:
    """The fight in a file's top table. It may have no characters, and has no digest."""
    game = catalog.game(table.text("game"), table.place)
    if any(isinstance(each, Mapping) for each in table.items("rules")):
        table.fail("this is a pack of rules, not a fight. Name it in a fight file's rules, or with --rules.")
    named, dropped, options = (
        table.texts("rules"),
        table.texts("without"),
        dict(flattened(table.table("options").written)),
    )
    title, notes = table.text("title", path.stem), _notes(table)
    characters = tuple(table.items("characters", most=limits.COMBATANTS))
    library = list(_library(table, game, path))
    selection = Selection(game.id, files=_packs(table.table("packs"))).shelving(library)
    entries = _entries(table, game)
    table.finish()
    try:
        selection = selection.adding((part for each in named for part in split(each)), path.parent).without(dropped)
        selection = selection.setting(options)
        if rules is None and not without:
            selection.ruleset()
    except RulezeroError as error:
        if rules is None:  # Otherwise the file's rules are being replaced, perhaps for this very reason.
            raise type(error)(f"{path}: rules: {error}") from None
    selection = selection.adjusted(rules, without, settings).with_entries(entries)
    return FightFile(path, "", title, notes, selection, characters)


def _entries(table: Table, game: Game) -> tuple[tuple[str, str], ...]:
    """The keys that house rules add to the top of the file. Each is kept, and is read while its rule is on."""
    if not table.unread():  # Most files have none, and then no pack need be loaded.
        return ()
    names = dict.fromkeys(
        each.name for rule in catalog.rules_for(game) for each in rule.entries if each.within == FIGHT
    )
    return tuple((name, json.dumps(table.get(name), default=str)) for name in names if table.has(name))


def _notes(table: Table) -> str:
    return " ".join(
        Table({"notes": each}, table.place).text("notes", "") for each in table.items("notes", limits.VALUE)
    )


def _packs(table: Table) -> tuple[PackFile, ...]:
    """The text of each TOML pack that the file carries with it, by id."""
    if len(table.names()) > limits.NESTING:
        table.fail(f"there are more than the limit of {limits.NESTING}. Use fewer.")
    files = []
    for name in table.names():
        if key(slug(name)) in ("", BOOK, *map(key, catalog.pack_ids())):
            table.fail(f'a pack cannot be called "{name}". Rename it.')
        if not isinstance(text := table.get(name), str):
            table.fail(f"{name} must be the text of a pack's file, in triple quotes.")
        files.append(PackFile(slug(name), text))
    return tuple(files)


def _library(table: Table, game: Game, path: Path | None) -> Iterator[tuple[str, str]]:
    """The powers of the files that a fight file names as its `library`, and then its own."""
    for name in table.texts("library") if path else ():
        assert path is not None
        shelf = parse(read_text(path.parent / name), str(path.parent / name))
        if catalog.game(shelf.text("game", game.id), shelf.place) is not game:
            shelf.fail(f"these powers are for another game than {game.id}. Name another file.")
        yield from _library(shelf, game, None)
        shelf.finish()
    seen = set()
    for word in ("powers", *game.power_words):
        for position, written in enumerate(table.items(word), start=1):
            name = table.named(written, word.removesuffix("s"), position).text("name")
            if key(name) in seen:
                table.fail(f'two powers in the library are called "{name}". Rename one.')
            seen.add(key(name))
            yield name, json.dumps(written, default=str)


def digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:16]


def split(names: str) -> list[str]:
    return [name.strip() for name in names.split(",") if name.strip()]


def split_setting(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f'a setting is written pack/rule.option=value, not "{text}".')
    return name.strip(), value.strip()
