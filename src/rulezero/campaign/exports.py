"""A campaign's sheets as they are now, and the log of its fight, as files to keep or pass on."""

import re
from collections.abc import Iterator
from typing import Any

from rulezero.campaign.log import Entry, Line, gm_lines
from rulezero.campaign.merging import overlaid
from rulezero.campaign.store import Store
from rulezero.campaign.world import World, current
from rulezero.files.exports import rule_keys, sheet_file, spreadsheet
from rulezero.names import printable
from rulezero.schema.tables import rewritten


def _sheets(world: World) -> Iterator[dict[str, Any]]:
    """Lasting overrides become totals, and whoever is out of the fight is in reserve."""
    for id in dict.fromkeys((*world.fight.present, *world.members)):
        member = world.members[id]
        lasting = {each.point: each.value for each in member.overrides if not (each.once or each.topic)}
        written = rewritten(overlaid(current(member), {"totals": lasting} if lasting else {}), reserve=None)
        yield written if id in world.fight.present else written | {"reserve": True}


def sheets_toml(world: World) -> str:
    told = {name: text for name, text in (("title", world.fight.title), ("notes", world.fight.notes)) if text}
    top = {"game": world.selection.game, **told, **rule_keys(world.selection)}
    return sheet_file(top, _sheets(world), world.selection.ruleset().library.values())


def sheets_csv(world: World) -> str:
    return spreadsheet(world.selection, list(_sheets(world)))


def log_markdown(store: Store) -> str:
    """The GM's log of the fight in hand, as it stands after any undoing and amending."""
    world, desk = store.load()
    entries: list[Entry] = []
    for entry, _ in store.timeline(desk.head):
        entries.append(entry)
        if entry.begins_fight:
            break
    rules = ", ".join(world.selection.rules) or "none"
    parts = [f"# {_escaped(world.fight.title or 'The fight')}", f"House rules: {_escaped(rules)}."]
    for entry in reversed(entries):
        parts.append(f"**{entry.number}. {_escaped(entry.given.text)}**")
        if told := [_item(line) for line in gm_lines(entry.lines)]:
            parts.append("\n".join(told))
    return "\n\n".join(parts) + "\n"


def _item(line: Line) -> str:
    credit = f" *({_escaped(line.rule)})*" if line.rule else ""
    return f"- {_escaped(line.text)}{credit}"


def _escaped(text: str) -> str:
    """So that no name or note is read as markup."""
    text = re.sub(r"[\\`*_\[\]<>|~&#]", r"\\\g<0>", printable(text).strip())
    return re.sub(r"^([0-9]+(?=[.)] )|(?=[-+]))", r"\1\\", text)
