"""The roster: sheets, the editor, the library of powers, and a new fight."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from starlette.responses import Response

from rulezero.campaign import edits, ledgers
from rulezero.campaign.exports import current
from rulezero.campaign.groups import together
from rulezero.campaign.world import Member, Stage
from rulezero.engine.amending import settable
from rulezero.engine.characters import sheet_report
from rulezero.engine.reading import rewritten
from rulezero.errors import InputError
from rulezero.names import key
from rulezero.web import editor, squads, survey
from rulezero.web.visits import Visit, done, route

_PARTY = frozenset(("heroes", "party", "players", "pcs"))
"""A fight's first side is the party. Until players have seats, it is known by one of these names."""


def _member(stage: Stage, id: str) -> Member:
    if id not in stage.world.members:
        raise InputError("That character is not in the campaign.")
    return stage.world.members[id]


def _squad(visit: Visit, name: str = "squad") -> list[str]:
    """The members of the squad whose first member the request names so, if it does."""
    stage, first = visit.room.stage, visit.text(name)
    if first and first not in squads.teams(stage) and name == "squad":
        raise InputError("That squad has changed. Open it again from the Characters page.")
    return squads.teams(stage).get(first, []) if first and stage.sheet(first).squad else []


@route("/c/{campaign}/characters")
def roster(visit: Visit) -> Response:
    stage = visit.room.stage
    teams = [
        (
            together(stage.sheet(id).name for id in ids) if ids[1:] else stage.sheet(ids[0]).name,
            [stage.sheet(id) for id in ids],
        )
        for ids in squads.teams(stage).values()
    ]
    powers = {name: json.loads(text) for name, text in stage.world.selection.library}
    return visit.page("characters.html", teams=teams, powers=powers)


@route("/c/{campaign}/fight", "POST")
def fight(visit: Visit) -> Response:
    stage, title = visit.room.stage, visit.text("title") or "A fight"
    cast = [
        (id, visit.text(f"side {first}") or stage.sheet(id).side, visit.number(f"at {first}", "A place") or 0)
        for first, ids in squads.teams(stage).items()
        for id in ids
        if first in visit.texts("in")
    ]
    seated = {each.character for each in visit.site.keys.seats(visit.room.path)}
    party = {key(side) for id, side, _ in cast if id in seated} or _PARTY
    cast.sort(key=lambda each: key(each[1]) not in party)
    visit.room.edit(edits.BeginFight(f"fight {title}", title, tuple(cast)))
    return done(visit.room.url)


@route("/c/{campaign}/sheet")
def sheet(visit: Visit) -> Response:
    stage, ids = visit.room.stage, visit.texts("who") or list(squads.teams(visit.room.stage))
    sheets = [
        (
            id,
            _member(stage, id),
            sheet_report(stage.rules, stage.sheet(id), stage.world.statuses.get(id)),
            ledgers.powers(stage, id),
        )
        for id in ids
    ]
    template = "sheet_dialog.html" if "x-fragment" in visit.request.headers else "sheet.html"
    accounts = ledgers.experience(stage)
    return visit.page(
        template, sheets=sheets, accounts=accounts, groups=stage.rules.traits, points=settable(stage.rules)
    )


def _sheet_page(visit: Visit, written: Mapping[str, Any], template: str) -> Response:
    stage, id, squad = visit.room.stage, visit.text("who"), _squad(visit)
    return visit.page(
        template,
        id=id,
        squad=[stage.sheet(each) for each in squad],
        name=stage.sheet(squad[0]).squad if squad else stage.world.members[id].name if id else "",
        editor=editor.sheet_editor(written, stage.rules, new=not id),
        points=settable(stage.rules),
        sides=sorted({stage.sheet(each).side for each in stage.world.members}),
    )


@route("/c/{campaign}/edit")
def edit(visit: Visit) -> Response:
    stage, like = visit.room.stage, visit.text("like")
    id = visit.text("who") or like
    written = current(_member(stage, id)) if id else {}
    if squad := _squad(visit) or _squad(visit, "like"):
        written = squads.squad_sheet(stage, squad)
    if like:
        written = rewritten(written, name=f"{stage.sheet(like).squad or stage.sheet(like).name} copy")
    return _sheet_page(visit, written, "edit.html")


def _read(visit: Visit, before: Mapping[str, Any]) -> tuple[dict[str, Any], bool]:
    """What the form says, and whether it is still being drafted."""
    fields = {name: visit.text(name) for name in visit.data}
    return editor.read_editor(fields.items(), before, fields), bool(fields.get("add") or fields.get("remove"))


@route("/c/{campaign}/edit", "POST")
def save(visit: Visit) -> Response:
    room, id = visit.room, visit.text("who")
    written, drafting = _read(visit, _member(room.stage, id).written if id else {})
    if drafting:
        return _sheet_page(visit, written, "editor.html")
    if not (name := next((str(value) for each, value in written.items() if key(each) == "name"), "")):
        raise InputError("Fill in the name.")
    if squad := _squad(visit):
        room.edit(change := squads.squad_edit(room.stage, squad, written))
        _unseat(visit, change.removed)
    elif id:
        room.edit(edits.EditCharacter(f"edit {name}", id, written))
    else:
        room.edit(edits.AddCharacters(f"edit {name}", (written,)))
    return done(f"{room.url}/characters")


def _unseat(visit: Visit, ids: Iterable[str]) -> None:
    for id in ids:
        visit.site.keys.revoke(visit.room.path, id)


@route("/c/{campaign}/remove", "POST")
def remove(visit: Visit) -> Response:
    room, id = visit.room, visit.text("who")
    if squad := _squad(visit):
        room.edit(edits.EditSquad(f"edit {room.stage.sheet(squad[0]).squad}", {}, (), tuple(squad)))
    else:
        room.edit(edits.RemoveCharacter(f"edit {_member(room.stage, id).name}", id))
    _unseat(visit, squad or [id])
    return done(f"{room.url}/characters")


@route("/c/{campaign}/power")
def power(visit: Visit) -> Response:
    rules, name, like = visit.room.stage.rules, visit.text("name"), visit.text("like")
    written: Any = rules.library.get(name or like, {})
    written = rewritten(written, name=f"{like} copy") if like else written
    return visit.page("power.html", name=name, inputs=editor.inputs((), survey.power_keys(rules), written))


@route("/c/{campaign}/power", "POST")
def save_power(visit: Visit) -> Response:
    written = None if visit.text("delete") else _read(visit, {})[0]
    name = (written or {}).get("name") or visit.text("name")
    visit.room.edit(edits.EditPower(f"edit {name}", visit.text("name"), written))
    return done()
