"""How a number came about."""

from typing import Any

from starlette.responses import Response

from rulezero.campaign.state.overview import card_workings
from rulezero.campaign.table import trace_of
from rulezero.engine.formulas.amendments import changeable
from rulezero.engine.formulas.compiler import TEXT
from rulezero.engine.formulas.inputs import choices, formula_type
from rulezero.engine.rules.points import Point
from rulezero.engine.rules.ruleset import Ruleset
from rulezero.engine.state import trace
from rulezero.engine.state.sheets import Sheet
from rulezero.engine.state.trace import Explanation
from rulezero.errors import InputError
from rulezero.names import pick
from rulezero.web.routing import Visit, route
from rulezero.workshop.prose import prose


def _sheet(visit: Visit) -> Sheet:
    if (sheet := visit.room.stage.sheets.get(visit.text("who"))) is None:
        raise InputError("That character is not in the fight.")
    return sheet


def _on_card(visit: Visit) -> Response:
    """The working of each number under one heading of a card."""
    runner = visit.room.runner
    entry, found = card_workings(
        visit.room.stage, _sheet(visit).id, visit.text("of"), runner.store.history(runner.desk.head)
    )
    return explained(visit, found, entry)


@route("/c/{campaign}/why")
def why(visit: Visit) -> Response:
    """For a number on a card; or for all of an entry, one `node` of its trace, or what house rules changed in it."""
    entry = visit.number("entry")
    if entry is None:
        return _on_card(visit)
    found, narrowed = asked_of(visit, trace_of(visit.room.table, entry))
    return explained(visit, found, entry, narrowed)


def asked_of(visit: Visit, values: list[Explanation]) -> tuple[list[Explanation], bool]:
    """The values of a trace that a link is for, and whether they are only some."""
    if (node := visit.number("node")) is not None:
        return values[node : node + 1], True
    if name := visit.text("ruled"):
        return [each for each in trace.house_ruled(values) if each.name == name], True
    return trace.distinct(values), False


@route("/c/{campaign}/override")
def override(visit: Visit) -> Response:
    points = changeable(visit.room.stage.rules)
    point = points[pick("rule point", visit.text("point"), points)]
    value = visit.text("value")
    topic = visit.text("topic")
    entry = visit.number("entry")
    sheet, rules = _sheet(visit), visit.room.stage.rules
    kept = any(each.point == point.name for each in visit.room.stage.world.members[sheet.id].overrides)
    return visit.page(
        "override.html",
        sheet=sheet,
        point=point,
        summary=prose(point.summary, rules.options.values()),
        choices=_choices(point, rules),
        value=value,
        topic=topic,
        entry=entry,
        is_overridden=kept,
    )


def _choices(point: Point[Any, Any], rules: Ruleset) -> list[str]:
    """All that a value can be, if it is one of a few things."""
    if point.returns is bool:
        return ["yes", "no"]
    return list(filter(None, choices(point.returns, rules))) if formula_type(point.returns) == TEXT else []


def explained(visit: Visit, found: list[Explanation], entry: int | None = None, narrowed: bool = False) -> Response:
    stage = visit.room.stage
    return visit.page(
        "why.html", found=found, entry=entry, narrowed=narrowed, points=changeable(stage.rules), ids=stage.sheets
    )
