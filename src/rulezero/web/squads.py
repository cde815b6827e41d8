"""A squad in the editor: one sheet with a count, whose changes go to every member."""

from collections.abc import Mapping, Sequence
from itertools import count, islice
from typing import Any

from rulezero import limits
from rulezero.campaign.edits import EditSquad
from rulezero.campaign.exports import current
from rulezero.campaign.world import Stage
from rulezero.engine.reading import Table, rewritten
from rulezero.names import key

_ONES_OWN = ("name", "count", "id", "squad", "experience", "reserve")


def teams(stage: Stage) -> dict[str, list[str]]:
    """Each character by themselves, and each squad together, under the id of the first."""
    squads: dict[str, list[str]] = {}
    for id in sorted(stage.world.members, key=lambda id: (len(stage.sheet(id).name), stage.sheet(id).name)):
        sheet = stage.sheet(id)
        squads.setdefault(f"/{sheet.squad}/{sheet.side}" if sheet.squad else id, []).append(id)
    places = {id: n for n, id in enumerate(stage.world.fight.present)}
    ordered = sorted(squads.values(), key=lambda ids: (min(places.get(id, len(places)) for id in ids), ids[0]))
    return {ids[0]: ids for ids in ordered}


def squad_sheet(stage: Stage, ids: Sequence[str]) -> dict[str, Any]:
    first = rewritten(current(stage.world.members[ids[0]]), **dict.fromkeys(_ONES_OWN))
    return {"name": stage.sheet(ids[0]).squad, "count": len(ids)} | first


def _merged(own: Mapping[str, Any], before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    """`own`, with what has changed from `before` to `after`."""
    old, new = ({key(name): value for name, value in each.items()} for each in (before, after))
    merged, spelt = dict(own), {key(name): name for name in (*before, *after, *own)}
    for name in (each for each in {**old, **new} if old.get(each) != new.get(each)):
        tables = (own.get(spelt[name], {}), old.get(name, {}), new.get(name, {}))
        merged[spelt[name]] = _merged(*tables) if all(isinstance(each, dict) for each in tables) else new.get(name)
    return {name: value for name, value in merged.items() if value not in (None, {})}


def squad_edit(stage: Stage, ids: Sequence[str], written: Mapping[str, Any]) -> EditSquad:
    """Members keep whatever is their own and was not changed. A smaller count takes away the last of them."""
    table, members, was = Table(written, "The squad"), stage.world.members, stage.sheet(ids[0]).squad
    name, size = table.text("name"), table.number("count", len(ids), low=1, high=limits.COMBATANTS)
    before, after = (rewritten(each, **dict.fromkeys(_ONES_OWN)) for each in (squad_sheet(stage, ids), written))
    changed = {}
    for id in ids[:size]:
        own = members[id].name
        own = name + own.removeprefix(was) if own.startswith(f"{was} ") else own
        changed[id] = rewritten(_merged(current(members[id]), before, after), name=own, squad=name)
    taken = {*members, *(key(each.name) for each in members.values()), *(key(w["name"]) for w in changed.values())}
    free = (each for n in count(1) if key(each := f"{name} {n}") not in taken)
    added = tuple(after | {"name": each, "squad": name} for each in islice(free, max(0, size - len(ids))))
    return EditSquad(f"edit {name}", changed, added, tuple(ids[size:]))
