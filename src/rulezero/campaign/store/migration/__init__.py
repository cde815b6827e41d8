"""Turns what a format 1 campaign stores into the present format. No code outside this package knows format 1.

It works on decoded JSON, so that it does not depend on today's classes. The store reads and writes the rows.
"""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from json import dumps
from typing import Any

from msgspec import json

from rulezero.campaign.store.migration.entries import Cast, converted_entry, converted_pending
from rulezero.campaign.store.migration.statuses import converted_status
from rulezero.names import key

Object = dict[str, Any]
Parts = Mapping[str, Any]
"""A world in format 1, by the names of its parts: "fight", "members/ann" and so on. It must not be changed."""
Changes = dict[str, list[str | None]]
"""For each part that an entry changed, its JSON before and after, or None where there was no such part."""


def part(name: str, value: Any) -> Any:
    """One part of the world, as it stands now or on either side of a change."""
    if not (name.startswith("members/") and value.get("overrides")):
        return value
    once = value.pop("once", [])
    overrides = [{"point": point, "value": fixed, "once": point in once} for point, fixed in value["overrides"].items()]
    return value | {"overrides": overrides}


def desk(old: Object, world: Parts, first: Object | None) -> Object:
    """The desk, with any command that is waiting. `first` is the first entry of the log."""
    pending = old.get("pending") and converted_pending(old["pending"], Cast([world], world))
    return old | {"id": campaign_id(old, first), "pending": pending}


def campaign_id(old_desk: Object, first: Object | None) -> str:
    """Format 1 has no ids. A campaign and all its backups share the seed of the first command, which is random."""
    seed: str = (first or old_desk["pending"])["seed"]
    return hashlib.sha256(seed.encode()).hexdigest()[:16]


class Filings:
    """What files last gave of each sheet and power. Format 1 kept only a digest, `filed`, so it is found in the log."""

    def __init__(self, start: Parts, entries: Iterable[tuple[Object, Changes]], head: int) -> None:
        self._sheets: dict[tuple[str, str], Object] = {}
        self._powers: dict[str, Object] = {}
        self._note({}, world := start, in_force=True)
        for number, (old, changes) in enumerate(entries, start=1):
            before, world = world, _with(world, {name: after for name, (_, after) in changes.items()})
            replayed = [own for _, own in old.get("replayed", [])]
            before = rewound(world, reversed(replayed)) if replayed else before
            for own in replayed or [changes]:
                after = _with(before, {name: text for name, (_, text) in own.items()})
                if "fight" in own or any(name.startswith("members/") for name in own):
                    self._note(before, after, number <= head)
                before = after

    def _note(self, before: Parts, after: Parts, in_force: bool) -> None:
        fight, earlier = after["fight"], before.get("fight", {})
        file = {name: fight.get(name, "") for name in ("source", "digest", "title")}
        is_read = bool(file["source"]) and any(earlier.get(name) != value for name, value in file.items())
        for name, member in after.items():
            if not (name.startswith("members/") and member.get("filed")):
                continue
            was = before.get(name, {}).get("filed", "")
            if was != member["filed"]:
                known = self._sheets.get((name, was), {})
                written = _as_filed(member, list(known.values())[-1]["written"] if known else {})
            elif is_read and name.removeprefix("members/") in fight["present"] and (name, was) in self._sheets:
                known = self._sheets[name, was]
                written = list(known.values())[-1]["written"]
            else:
                continue
            others = {source: each for source, each in known.items() if source != file["source"]}
            self._sheets[name, member["filed"]] = others | {file["source"]: file | {"written": written}}
        if is_read and in_force:
            shelved = before["selection"].get("library", []) if before else []
            for name, text in after["selection"].get("library", []):
                if [name, text] not in shelved:
                    self._powers[key(name)] = file | {"written": json.decode(text)}

    def added_to(self, name: str, value: Any) -> Any:
        if not name.startswith("members/"):
            return value
        filings = list(self._sheets.get((name, value.get("filed", "")), {}).values())
        return {field: each for field, each in value.items() if field != "filed"} | {"filings": filings}

    def new_parts(self) -> dict[str, str | None]:
        return {"power_filings": json.encode({name: [each] for name, each in self._powers.items()}).decode()}


def _as_filed(member: Object, earlier: Object) -> Object:
    """A sheet that has just been read from its file, but for its XP, which format 1 carried over from the old one."""
    written: Object = member["written"]
    if hashlib.sha256(dumps(written, sort_keys=True).encode()).hexdigest()[:16] == member["filed"]:
        return written
    kept = {"experience": earlier["experience"]} if "experience" in earlier else {}
    return {name: value for name, value in written.items() if name != "experience"} | kept


def stored_part(name: str, text: str | None, filings: Filings, now: Parts) -> str | None:
    """`part`, from JSON to JSON. `now` is the world as it stands."""
    if text is None:
        return None
    value = json.decode(text)
    if name.startswith("statuses/"):
        value = converted_status(value, now["selection"]["game"])
    return json.encode(filings.added_to(name, part(name, value))).decode()


def rewound(world: Parts, history: Iterable[Changes]) -> Parts:
    """The world as it was before these changes, which are given latest first."""
    for changes in history:
        world = _with(world, {name: before for name, (before, _) in changes.items()})
    return world


def last_seen(world: Parts, entries: Iterable[tuple[Object, Changes]]) -> Parts:
    """The world as it is now, with those who have been removed as they were then."""
    gone = {name: before for _, changes in entries for name, (before, after) in changes.items() if before and not after}
    return {name: json.decode(text) for name, text in gone.items() if name.startswith("members/")} | dict(world)


def log(
    world: Parts, entries: Iterable[tuple[Object, Changes]], filings: Filings, now: Parts
) -> Iterator[tuple[Object, Changes]]:
    """Each entry and its changes, earliest first, given the world before the first of them."""
    for old, changes in entries:
        before, world = world, _with(world, {name: after for name, (_, after) in changes.items()})
        replayed = old.pop("replayed", [])
        new = converted_entry(old, Cast([before, world], now))
        if replayed:
            start = rewound(world, (own for _, own in reversed(replayed)))
            new["replayed"] = list(log(start, replayed, filings, now))
        yield new, {name: [stored_part(name, text, filings, now) for text in pair] for name, pair in changes.items()}


def _with(world: Parts, texts: Mapping[str, str | None]) -> Parts:
    changed = dict(world)
    for name, text in texts.items():
        if text is None:
            changed.pop(name, None)
        else:
            changed[name] = json.decode(text)
    return changed
