"""How a number came about."""

from starlette.responses import Response

from rulezero.campaign.overview import card_workings
from rulezero.campaign.table import trace_of
from rulezero.engine import trace
from rulezero.engine.amending import changeable
from rulezero.engine.trace import Explanation
from rulezero.errors import InputError
from rulezero.web.visits import Visit, route


def _on_card(visit: Visit, id: str, heading: str) -> Response:
    """The working of each number under one heading of a card."""
    stage = visit.room.stage
    if id not in stage.sheets:
        raise InputError("That character is not in the fight.")
    entry, found = card_workings(stage, id, heading, visit.room.runner.store.history(visit.room.runner.desk.head))
    return explained(visit, found, entry)


@route("/c/{campaign}/why")
def why(visit: Visit) -> Response:
    """For a number on a card; or for all of an entry, one `node` of its trace, or what house rules changed in it."""
    entry, node = visit.number("entry"), visit.number("node")
    if entry is None:
        return _on_card(visit, visit.text("who"), visit.text("of"))
    values = trace_of(visit.room.table, entry)
    if node is not None:
        return explained(visit, values[node : node + 1], entry, narrowed=True)
    if name := visit.text("ruled"):
        return explained(visit, [each for each in trace.house_ruled(values) if each.name == name], entry, narrowed=True)
    return explained(visit, trace.distinct(values), entry)


def explained(visit: Visit, found: list[Explanation], entry: int | None = None, narrowed: bool = False) -> Response:
    stage = visit.room.stage
    return visit.page(
        "why.html", found=found, entry=entry, narrowed=narrowed, points=changeable(stage.rules), ids=stage.sheets
    )
