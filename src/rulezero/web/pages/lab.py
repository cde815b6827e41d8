"""The lab's page, and its results."""

from typing import Any
from urllib.parse import quote, urlencode

from markupsafe import Markup
from starlette.responses import Response

from rulezero.campaign.table import entry_so_far
from rulezero.campaign.views import hindsight
from rulezero.campaign.views.lab_results import KeptResult, kept_results
from rulezero.campaign.views.lab_setup import Matchup
from rulezero.errors import InputError, Refusal
from rulezero.files.csv_cells import CSV_ENCODING
from rulezero.lab.compare.query import LabQuery
from rulezero.lab.compare.samples import sources
from rulezero.lab.fight.setups import Setup
from rulezero.lab.report import files
from rulezero.lab.report.layout import layout
from rulezero.lab.simulate.sample_fight import TITLES
from rulezero.markers import in_words
from rulezero.names import rule_title
from rulezero.web import lab_form
from rulezero.web.lab_job import LabJob
from rulezero.web.rendering import render
from rulezero.web.routing import Visit, download, route

_NO_LONGER_FITS = "That question names someone or something that has gone. Ask it anew, with the form on the Lab page."


def result_numbered(visit: Visit, number: int | None) -> tuple[int, KeptResult]:
    """With no number, or 0, it is that of the latest job, which may not be kept."""
    work: LabJob | None = visit.room.work
    if not number and work and work.found:
        return work.number, work.found
    if found := kept_results(visit.room.runner.store).get(number or 0):
        return number or 0, found
    raise InputError("The lab no longer has that result. Run it again." if number else "Run the lab first.")


def _shown(visit: Visit, number: int, found: KeptResult, is_final: bool) -> dict[str, Any]:
    url, title = f"{visit.room.url}/lab", lab_form.title_of_result(found)
    links = render("lab_links.html", url=f"{url}/fights/{number}", sources=sources(found.result), titles=TITLES)
    stale = found.why_stale(visit.room.stage) if number else ""
    charts = files.charts(found.result, Markup(links) if is_final else "")
    return {"number": number, "title": title if number else "", "when": found.when, "stale": stale, "charts": charts}


def _state(visit: Visit, is_page: bool) -> dict[str, Any]:
    """The result that is asked for, or else the latest job's, or else the last that was kept. A page lists the rest."""
    work: LabJob | None = None if visit.number("result") else visit.room.work
    running = bool(work and work.is_running)
    kept = kept_results(visit.room.runner.store) if is_page and not running else {}
    if work:
        shown = work.found and _shown(visit, work.number, work.found, not running)
    elif number := visit.number("result") or next(iter(kept), 0):
        shown = _shown(visit, *result_numbered(visit, number), is_final=True)
    else:
        shown = None
    earlier = [
        (number, each, lab_form.title_of_result(each), layout(each.result, in_words))
        for number, each in kept.items()
        if not shown or number != shown["number"]
    ]
    if work and not (running or work.found):
        visit.room.work = None  # Its problem is told once.
    query = "?all=1" if is_page else ""
    return {"work": work, "running": running, "shown": shown, "earlier": earlier, "query": query}


@route("/lab.css")
def style(visit: Visit) -> Response:
    return Response(files.style(), media_type="text/css")


@route("/c/{campaign}/lab")
def page(visit: Visit) -> Response:
    stage, matchup = visit.room.stage, lab_form.matchup_of(visit)
    offer, problem = None, ""
    try:
        offer = lab_form.offer(matchup.setups(stage)[1])
    except (InputError, Refusal) as error:
        problem = visit.reader().problem(error).text
    asked = {"matchup": matchup, "matchups": lab_form.matchups(stage, matchup), "offer": offer, "unfit": problem}
    return visit.page("lab.html", 200, rules=stage.rules, **asked, **_state(visit, is_page=True))


@route("/c/{campaign}/lab/hindsight")
def look_back(visit: Visit) -> Response:
    table = visit.room.table
    records = hindsight.hindsight(visit.room.runner.store, entry_so_far(table))
    return visit.page("hindsight.html", rows=hindsight.rows(records, rule_title))


@route("/c/{campaign}/lab/status")
def status(visit: Visit) -> Response:
    return visit.page("lab_status.html", 200, **_state(visit, bool(visit.text("all"))))


def begin(visit: Visit, matchup: Matchup, query: LabQuery, setups: tuple[Setup, Setup] | None = None) -> None:
    """Any question in hand is stopped, and what it has is kept."""
    room = visit.room
    room.catch_up()
    job = LabJob(room.runner.store, matchup, query, *(setups or matchup.setups(room.runner.stage)))
    if room.work:
        room.work.stop()
    room.work = job


@route("/c/{campaign}/lab", "POST")
def start(visit: Visit) -> Response:
    begin(visit, lab_form.matchup_of(visit), lab_form.query_of(visit))
    return status(visit)


@route("/c/{campaign}/lab/again", "POST")
def again(visit: Visit) -> Response:
    _, found = result_numbered(visit, visit.number("of"))
    try:
        begin(visit, found.matchup, found.query)
    except InputError:
        raise InputError(_NO_LONGER_FITS) from None
    return status(visit)


@route("/c/{campaign}/lab/encounter", "POST")
def weigh(visit: Visit) -> Response:
    """One click from the list of encounters."""
    matchup = lab_form.matchup_of(visit)
    begin(visit, matchup, LabQuery())
    page = f"{quote(visit.room.url)}/lab?{urlencode({'encounter': matchup.encounter})}#lab-status"
    return Response(status_code=204, headers={"location": page})


@route("/c/{campaign}/lab/here", "POST")
def from_here(visit: Visit) -> Response:
    """One click from the table."""
    begin(visit, Matchup("here"), LabQuery())
    return visit.page("lab_here.html", 200, **_state(visit, is_page=False))


@route("/c/{campaign}/lab/stop", "POST")
def stop(visit: Visit) -> Response:
    if visit.room.work:
        visit.room.work.stop()
    return status(visit)


@route("/c/{campaign}/lab/report")
def report(visit: Visit) -> Response:
    _, found = result_numbered(visit, visit.number("result"))
    if visit.text("as") == "csv":
        return download(files.csv(found.result).encode(CSV_ENCODING), "lab.csv", "text/csv")
    return download(files.html(found.result, found.house.place), "lab.html", "text/html")
