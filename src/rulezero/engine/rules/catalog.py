"""The games and packs that are installed, found by entry point."""

import os
import sys
from contextlib import suppress
from functools import cache, reduce
from importlib import import_module
from pathlib import Path
from typing import NamedTuple, TypeVar

from rulezero.engine.rules.game import Game
from rulezero.engine.rules.rulebook import Pack, Rule
from rulezero.errors import RuleError
from rulezero.names import key, pick

T = TypeVar("T")

scripts: dict[str, tuple[Path, Pack]] = {}
"""The packs that this process has been told to run from Python files, by id."""


class EntryPoint(NamedTuple):
    name: str
    value: str

    def load(self) -> object:
        module, _, path = self.value.partition("[")[0].replace(" ", "").partition(":")
        return reduce(getattr, filter(None, path.split(".")), import_module(module))


@cache
def _declarations() -> list[str]:
    """Each distribution's entry points, if any are ours. Importing `importlib.metadata` would slow every command."""
    texts: dict[str, str] = {}
    for folder in sys.path:
        with suppress(OSError):
            for name in (each for each in os.listdir(folder or ".") if each.endswith((".dist-info", ".egg-info"))):
                with suppress(OSError, ValueError), open(os.path.join(folder, name, "entry_points.txt"), "rb") as file:
                    texts.setdefault(name.rpartition(".")[0].partition("-")[0].lower(), file.read().decode())
    return [text for text in texts.values() if "[rulezero." in text]


@cache
def _installed(group: str) -> dict[str, EntryPoint]:
    found: dict[str, EntryPoint] = {}
    for text in _declarations():
        section = ""
        for line in map(str.strip, text.splitlines()):
            name, _, value = map(str.strip, line.partition("="))
            if line.startswith("["):
                section = line.strip("[]")
            elif section == group and value and not line.startswith("#"):
                found.setdefault(name, EntryPoint(name, value))
    return dict(sorted(found.items()))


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
    return [id for id, entry in _installed("rulezero.packs").items() if entry.value.startswith("rulezero.")]


def game_ids() -> list[str]:
    return list(_installed("rulezero.games"))


def rules_for(game: Game) -> list[Rule]:
    return [rule for each in map(pack, pack_ids()) if each.game == game.id for rule in each.rules.values()]


def pack(id: str) -> Pack:
    return scripts[id][1] if id in scripts else _load(_installed("rulezero.packs")[id], Pack)
