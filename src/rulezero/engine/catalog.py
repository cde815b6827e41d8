"""The games and packs that are installed, found by entry point."""

from functools import cache
from importlib.metadata import EntryPoint, EntryPoints, entry_points
from pathlib import Path
from typing import TypeVar

from rulezero.engine.game import Game
from rulezero.engine.rules import Pack, Rule
from rulezero.errors import RuleError
from rulezero.names import key, pick

T = TypeVar("T")

scripts: dict[str, tuple[Path, Pack]] = {}
"""The packs that this process has been told to run from Python files, by id."""


@cache
def _everything() -> EntryPoints:
    found = entry_points()
    return EntryPoints([*found.select(group="rulezero.games"), *found.select(group="rulezero.packs")])


def _installed(group: str) -> dict[str, EntryPoint]:
    return {each.name: each for each in sorted(_everything().select(group=group), key=lambda each: each.name)}


def _load(entry: EntryPoint, kind: type[T]) -> T:
    try:
        loaded = entry.load()
    except Exception as error:
        raise RuleError(f'"{entry.name}" is installed but does not load: {error}. Repair or uninstall it.') from error
    if not isinstance(loaded, kind):
        raise RuleError(f'"{entry.name}" points to {entry.value}, which is no {kind.__name__}. Repair or uninstall it.')
    return loaded


def game(name: str, place: str = "") -> Game:
    games = _installed("rulezero.games")
    return _load(games[pick("game", name, games, place)], Game)


def is_game(name: str) -> bool:
    return key(name) in map(key, _installed("rulezero.games"))


def pack_ids() -> list[str]:
    return [*_installed("rulezero.packs"), *scripts]


def shipped_packs() -> list[str]:
    return [id for id, entry in _installed("rulezero.packs").items() if entry.module.startswith("rulezero.")]


def game_ids() -> list[str]:
    return list(_installed("rulezero.games"))


def rules_for(game: Game) -> list[Rule]:
    return [rule for each in map(pack, pack_ids()) if each.game == game.id for rule in each.rules.values()]


def pack(id: str) -> Pack:
    return scripts[id][1] if id in scripts else _load(_installed("rulezero.packs")[id], Pack)
