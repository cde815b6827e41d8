"""A player's phone. Each page is made only of what the player's `Viewpoint` passes on."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.responses import Response

from rulezero.campaign.table import respond
from rulezero.campaign.viewing import Curtain, Viewpoint
from rulezero.engine.play import DEFAULTS
from rulezero.errors import InputError, Refusal, RulezeroError
from rulezero.web import turns
from rulezero.web.controls import quoted, spelled
from rulezero.web.rooms import Room, Stale
from rulezero.web.screen import player_actions, player_screen
from rulezero.web.turns import Blank
from rulezero.web.visits import Live, Visit, done, route


def _seat(visit: Visit) -> tuple[Room, Viewpoint] | None:
    if (seat := visit.site.keys.seat(visit.where["token"])) is None:
        return None
    try:
        room = visit.site.hall.at(Path(seat.campaign))
        curtain = room.kept("curtain", lambda: Curtain(room.table))
        return (room, Viewpoint(curtain, seat.character)) if seat.character in room.stage.world.members else None
    except RulezeroError:
        return None


@contextmanager
def _seated(visit: Visit) -> Iterator[tuple[Room, Viewpoint]]:
    if (found := _seat(visit)) is None:
        raise HTTPException(403, "This link no longer works. Ask the GM for a new one.")
    try:
        yield found
    except Stale:
        raise
    except RulezeroError as error:
        raise InputError(found[1].told(error)) from None


def _url(visit: Visit) -> str:
    return f"/seat/{visit.where['token']}"


@route("/seat/{token}")
def seat(visit: Visit) -> Response:
    with _seated(visit) as (room, view):
        live = player_screen(_url(visit), room, view)
        return visit.page("seat.html", url=_url(visit), name=view.name, live=live, seen=room.revision)


@route("/seat/{token}/events")
def events(visit: Visit) -> Response:
    def look() -> Live | None:
        found = _seat(visit) if visit.request.headers["host"].lower() in visit.site.hosts else None
        return found and player_screen(_url(visit), *found)

    with _seated(visit) as (room, _):
        return visit.stream(room, look)


@route("/seat/{token}/sheet")
def sheet(visit: Visit) -> Response:
    with _seated(visit) as (_, view):
        own = {"report": view.sheet(), "powers": view.powers(), "experience": view.experience()}
        return visit.page("own_sheet.html", 200, **own)


@route("/seat/{token}/actions")
def actions(visit: Visit) -> Response:
    with _seated(visit) as (room, view):
        return visit.page(
            "actions.html", url=_url(visit), who="", whose=view.name, legal=player_actions(room, view), hand=[]
        )


def _blank(visit: Visit, view: Viewpoint) -> Blank:
    return turns.action_blank(view.scope(), visit.text("command"), visit.texts, view.may_be_offered)


@route("/seat/{token}/form")
def form(visit: Visit) -> Response:
    with _seated(visit) as (_, view):
        return visit.page(
            "command.html", url=_url(visit), blank=_blank(visit, view), is_gm=False, typed=bool(visit.text("typed"))
        )


@route("/seat/{token}/send", "POST")
def send(visit: Visit) -> Response:
    """The line is put together here, so that it can only be an action of the player's own character."""
    with _seated(visit) as (room, view), room.changing(visit.text("seen")) as table:
        if table.prompt:
            raise Refusal("A question is waiting at the table. Try again when it has been answered.")
        blank = _blank(visit, view)
        table.send(
            f"{quoted(view.name)} {blank.name} {spelled(blank.controls)}".strip() + " typed" * bool(visit.text("typed"))
        )
    return done()


@route("/seat/{token}/answer", "POST")
def answer(visit: Visit) -> Response:
    with _seated(visit) as (room, view), room.changing(visit.text("seen")) as table:
        if (waiting := view.question()) is None:
            raise Refusal("No question is waiting for you.")
        line = turns.answer(waiting, visit.texts, view.may_be_offered)
        respond(table, "" if line == DEFAULTS else line)
    return done()


@route("/seat/{token}/cancel", "POST")
def cancel(visit: Visit) -> Response:
    with _seated(visit) as (room, view), room.changing(visit.text("seen")) as table:
        if not view.may_cancel():
            raise Refusal("Only the GM can take that back.")
        table.send("cancel")
    return done()
