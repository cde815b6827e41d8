"""Turns what a format 1 campaign stores into the present format. No other module knows format 1.

It works on decoded JSON, so that it does not depend on today's classes. `part`, `entry` and `desk` say what differs
between the formats, and the rest of the module applies them. The store reads and writes the rows.
"""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec import json

Object = dict[str, Any]
Parts = Mapping[str, Any]
"""A world in format 1, by the names of its parts: "fight", "members/ann" and so on. It must not be changed."""
Changes = dict[str, list[str | None]]
"""For each part that an entry changed, its JSON before and after, or None where there was no such part."""


def part(name: str, value: Any) -> Any:
    """One part of the world, as it stands now or on either side of a change."""
    return value


def entry(old: Object, before: Parts, after: Parts) -> Object:
    """One entry of the log, or one that an amendment replayed. `old` lacks `replayed`, which is put back afterwards."""
    return old


def desk(old: Object, world: Parts, first: Object | None) -> Object:
    """The desk, with any command that is waiting. `first` is the first entry of the log."""
    return old | {"id": campaign_id(old, first)}


def campaign_id(old_desk: Object, first: Object | None) -> str:
    """Format 1 has no ids. A campaign and all its backups share the seed of the first command, which is random."""
    seed: str = (first or old_desk["pending"])["seed"]
    return hashlib.sha256(seed.encode()).hexdigest()[:16]


def stored_part(name: str, text: str | None) -> str | None:
    """`part`, from JSON to JSON."""
    return None if text is None else json.encode(part(name, json.decode(text))).decode()


def rewound(world: Parts, history: Iterable[Changes]) -> Parts:
    """The world as it was before these changes, which are given latest first."""
    for changes in history:
        world = _with(world, {name: before for name, (before, _) in changes.items()})
    return world


def log(world: Parts, entries: Iterable[tuple[Object, Changes]]) -> Iterator[tuple[Object, Changes]]:
    """Each entry and its changes, earliest first, given the world before the first of them."""
    for old, changes in entries:
        before, world = world, _with(world, {name: after for name, (_, after) in changes.items()})
        replayed = old.pop("replayed", [])
        new = entry(old, before, world)
        if replayed:
            start = rewound(world, (own for _, own in reversed(replayed)))
            new["replayed"] = list(log(start, replayed))
        yield new, {name: [stored_part(name, text) for text in pair] for name, pair in changes.items()}


def _with(world: Parts, texts: Mapping[str, str | None]) -> Parts:
    changed = dict(world)
    for name, text in texts.items():
        if text is None:
            changed.pop(name, None)
        else:
            changed[name] = json.decode(text)
    return changed
