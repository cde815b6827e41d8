"""The editor's help for keys, which is kept in glossary.toml."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from rulezero.names import key


@cache
def _entries() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("glossary.toml").read_text(encoding="utf-8"))


def meaning(game: str, part: str, name: str) -> str:
    own, shared = _entries().get(game, {}).get(part, {}), _entries().get(part, {})
    return str(own.get(key(name), shared.get(key(name), "")))
