"""How a number came about."""

from starlette.responses import Response

from rulezero.campaign.overview import card_numbers
from rulezero.campaign.table import trace_of
from rulezero.campaign.world import Stage
from rulezero.engine import trace
from rulezero.engine.amending import settable
from rulezero.engine.facts import Number, parts_of
from rulezero.engine.play import Play
from rulezero.engine.status import Status
from rulezero.engine.trace import Explanation
from rulezero.errors import InputError
from rulezero.web.visits import Visit, route


def _on_card(stage: Stage, id: str, heading: str) -> list[Explanation]:
    """The working of each number under one heading of a card."""
    if id not in stage.sheets:
        raise InputError("That character is not in the fight.")
    run = Play(stage.rules, stage.sheets, stage.world.statuses)
    me = run.character(id, stage.world.statuses.get(id, Status()))
    parts = parts_of(card_numbers(me, stage.rules.game.glance(me)).get(heading, ""), run.node_of)
    return [(run.trace or [])[part.node] for part in parts if isinstance(part, Number)]


@route("/c/{campaign}/why")
def why(visit: Visit) -> Response:
    """For a number on a card; or for all of an entry, one `node` of its trace, or what house rules changed in it."""
    entry, node = visit.number("entry"), visit.number("node")
    if entry is None:
        return explained(visit, _on_card(visit.room.stage, visit.text("who"), visit.text("of")))
    values = trace_of(visit.room.table, entry)
    if node is not None:
        return explained(visit, values[node : node + 1], entry, narrowed=True)
    if name := visit.text("ruled"):
        return explained(visit, [each for each in trace.house_ruled(values) if each.name == name], entry, narrowed=True)
    return explained(visit, trace.distinct(values), entry)


def explained(visit: Visit, found: list[Explanation], entry: int | None = None, narrowed: bool = False) -> Response:
    stage = visit.room.stage
    return visit.page(
        "why.html", found=found, entry=entry, narrowed=narrowed, points=settable(stage.rules), ids=stage.sheets
    )
