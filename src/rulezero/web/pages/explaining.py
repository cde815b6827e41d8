"""How a number came about."""

from contextlib import suppress

from starlette.responses import Response

from rulezero.campaign.world import Stage
from rulezero.engine import trace
from rulezero.engine.amending import settable
from rulezero.engine.characters import sheet_report
from rulezero.engine.play import Play
from rulezero.engine.status import Status
from rulezero.engine.trace import Explanation
from rulezero.errors import InputError
from rulezero.web.visits import Visit, route


def _on_card(stage: Stage, id: str, heading: str, shown: str) -> list[Explanation]:
    """What a card's number was worked out from: by its heading and value, or else all that the card reads."""
    if id not in stage.sheets:
        raise InputError("That character is not in the fight.")
    run, status = Play(stage.rules, stage.sheets, stage.world.statuses), stage.world.statuses.get(id, Status())
    stage.rules.game.glance(me := run.character(id, status))
    for resource in stage.rules.resources.values():
        resource.left(me)
    sheet = sheet_report(stage.rules, stage.sheets[id], status).explanations.values()
    known = trace.distinct([*(run.trace or ()), *sheet])
    named = trace.search(known, heading)
    valued = [
        each for each in named or known if trace.show(each.value) in shown.lstrip("+-").replace("/", "+").split("+")
    ]
    return valued or named or trace.distinct(run.trace or ())


@route("/c/{campaign}/why")
def why(visit: Visit) -> Response:
    stage, table, entry = visit.room.stage, visit.room.table, visit.number("entry")
    found: list[Explanation] = []
    if entry is None:
        found = _on_card(stage, visit.text("who"), visit.text("of"), visit.text("is"))
    with suppress(InputError):
        found = found or table.why(visit.text("of"), entry)
    narrowed = bool(found and entry and visit.text("of"))
    return explained(visit, found or table.why("", entry), entry, narrowed)


def explained(visit: Visit, found: list[Explanation], entry: int | None = None, narrowed: bool = False) -> Response:
    stage = visit.room.stage
    ids = {sheet.name: id for id, sheet in stage.sheets.items()}
    return visit.page("why.html", found=found, entry=entry, narrowed=narrowed, points=settable(stage.rules), ids=ids)
