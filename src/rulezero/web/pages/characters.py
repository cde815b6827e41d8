"""The roster: sheets, the editor, the library of powers, and a new fight."""

import json
from collections.abc import Mapping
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
from rulezero.web import editor, survey
from rulezero.web.visits import Visit, done, route


def _member(stage: Stage, id: str) -> Member:
    if id not in stage.world.members:
        raise InputError("That character is not in the campaign.")
    return stage.world.members[id]


def _teams(stage: Stage) -> dict[str, list[str]]:
    """Each character by themselves, and each squad together, under the id of the first."""
    places = {id: n for n, id in enumerate(stage.world.fight.present)}
    teams: dict[str, list[str]] = {}
    for id in sorted(
        stage.world.members,
        key=lambda id: (places.get(id, len(places)), stage.sheet(id).squad, len(id) * bool(stage.sheet(id).squad), id),
    ):
        sheet = stage.sheet(id)
        teams.setdefault(f"/{sheet.squad}/{sheet.side}" if sheet.squad else id, []).append(id)
    return {ids[0]: ids for ids in teams.values()}


@route("/c/{campaign}/characters")
def roster(visit: Visit) -> Response:
    stage = visit.room.stage
    teams = [
        (
            together(stage.sheet(id).name for id in ids) if ids[1:] else stage.sheet(ids[0]).name,
            [stage.sheet(id) for id in ids],
        )
        for ids in _teams(stage).values()
    ]
    powers = {name: json.loads(text) for name, text in stage.world.selection.library}
    return visit.page("characters.html", teams=teams, powers=powers)


@route("/c/{campaign}/fight", "POST")
def fight(visit: Visit) -> Response:
    stage, title = visit.room.stage, visit.text("title") or "A fight"
    cast = [
        (id, visit.text(f"side {first}") or stage.sheet(id).side, visit.number(f"at {first}", "A place") or 0)
        for first, ids in _teams(stage).items()
        for id in ids
        if first in visit.texts("in")
    ]
    visit.room.edit(edits.BeginFight(f"fight {title}", title, tuple(cast)))
    return done(visit.room.url)


@route("/c/{campaign}/sheet")
def sheet(visit: Visit) -> Response:
    stage, ids = visit.room.stage, visit.texts("who") or list(_teams(visit.room.stage))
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


def _sheet_page(visit: Visit, id: str, written: Mapping[str, Any], template: str) -> Response:
    stage = visit.room.stage
    form = editor.sheet_editor(written, stage.rules, new=not id)
    return visit.page(
        template, id=id, name=stage.world.members[id].name if id else "", editor=form, points=settable(stage.rules)
    )


@route("/c/{campaign}/edit")
def edit(visit: Visit) -> Response:
    stage, id, like = visit.room.stage, visit.text("who"), visit.text("like")
    written = current(_member(stage, id or like)) if id or like else {}
    if like:
        written = rewritten(written, name=f"{stage.sheet(like).squad or stage.sheet(like).name} copy")
    return _sheet_page(visit, id, written, "edit.html")


def _read(visit: Visit, before: Mapping[str, Any]) -> tuple[dict[str, Any], bool]:
    """What the form says, and whether it is still being drafted."""
    fields = {name: visit.text(name) for name in visit.data}
    return editor.read_editor(fields.items(), before, fields), bool(fields.get("add") or fields.get("remove"))


@route("/c/{campaign}/edit", "POST")
def save(visit: Visit) -> Response:
    room, id = visit.room, visit.text("who")
    written, drafting = _read(visit, _member(room.stage, id).written if id else {})
    if drafting:
        return _sheet_page(visit, id, written, "editor.html")
    name = next((str(value) for each, value in written.items() if key(each) == "name"), "")
    room.edit(
        edits.EditCharacter(f"edit {name}", id, written) if id else edits.AddCharacters(f"edit {name}", (written,))
    )
    return done(f"{room.url}/characters")


@route("/c/{campaign}/remove", "POST")
def remove(visit: Visit) -> Response:
    room, id = visit.room, visit.text("who")
    room.edit(edits.RemoveCharacter(f"edit {_member(room.stage, id).name}", id))
    visit.site.keys.revoke(room.path, id)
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
