"""A player's phone. Each page is made only of what the player's `PlayerView` passes on."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.responses import Response

from rulezero.campaign.views.players import QUESTION_FIRST, PlayerView
from rulezero.errors import InputError, Refusal, RulezeroError
from rulezero.web.command_forms import CommandForm, action_form, give_answer, legality
from rulezero.web.open_campaigns import Room, Stale
from rulezero.web.player_screen import player_screen, viewpoint
from rulezero.web.routing import Live, Visit, done, route


def _seat(visit: Visit) -> tuple[Room, PlayerView] | None:
    if seat := visit.site.keys.seat(visit.where["token"]):
        with suppress(RulezeroError):
            room = visit.site.hall.at(Path(seat.campaign))
            if visit.request.method == "POST":
                room.catch_up()
            view = viewpoint(room, seat.character)
            return (room, view) if view else None
    return None


@contextmanager
def _seated(visit: Visit) -> Iterator[tuple[Room, PlayerView]]:
    if (found := _seat(visit)) is None:
        raise HTTPException(403, "This link no longer works. Ask the GM for a new one.")
    room, view = found
    visit.seat_rules = room.stage.rules
    try:
        yield room, view
    except Stale:
        raise
    except RulezeroError as error:
        raise InputError(view.told(error)) from None


@contextmanager
def _playing(visit: Visit) -> Iterator[tuple[Room, PlayerView]]:
    """For a change, which is made only if the player's screen is still as they saw it."""
    with _seated(visit) as (room, view), room.changing():
        if visit.text("seen") != str(player_screen(_url(visit), room, view).seen):
            raise Stale
        yield room, view


def _url(visit: Visit) -> str:
    return f"/seat/{visit.where['token']}"


@route("/seat/{token}")
def seat(visit: Visit) -> Response:
    with _seated(visit) as (room, view):
        return visit.page("seat.html", url=_url(visit), name=view.name, live=player_screen(_url(visit), room, view))


@route("/seat/{token}/events")
def events(visit: Visit) -> Response:
    def look() -> Live | None:
        found = _seat(visit) if visit.request.headers["host"].lower() in visit.site.hosts else None
        return player_screen(_url(visit), *found) if found else None

    with _seated(visit) as (room, _):
        return visit.stream(room, look)


@route("/seat/{token}/sheet")
def sheet(visit: Visit) -> Response:
    with _seated(visit) as (_, view):
        return visit.page("own_sheet.html", report=view.sheet(), powers=view.powers(), experience=view.experience())


@route("/seat/{token}/actions")
def actions(visit: Visit) -> Response:
    with _seated(visit) as (_, view):
        legal = legality(view.table.stage, view.barred(), visit.reader())
        return visit.page("actions.html", url=_url(visit), who="", whose=view.name, legal=legal, hand=[])


def _blank(visit: Visit, view: PlayerView) -> CommandForm:
    return action_form(view.scope(), visit.text("command"), visit.texts, for_player=True)


@route("/seat/{token}/form")
def form(visit: Visit) -> Response:
    with _seated(visit) as (_, view):
        blank, typed = _blank(visit, view), bool(visit.text("typed"))
        return visit.page("command.html", url=_url(visit), blank=blank, is_gm=False, typed=typed, instead=None)


@route("/seat/{token}/send", "POST")
def send(visit: Visit) -> Response:
    """The command is put together here, so that it can only be an action of the player's own character."""
    with _playing(visit) as (room, view):
        if room.runner.prompt:
            raise Refusal(QUESTION_FIRST)
        room.runner.give(replace(_blank(visit, view).command(visit.texts), asking=None))
    return done()


@route("/seat/{token}/answer", "POST")
def answer(visit: Visit) -> Response:
    with _playing(visit) as (room, view):
        if (asked := view.question()) is None:
            raise Refusal("No question is waiting for you.")
        give_answer(room.runner, asked, visit.texts, for_player=True)
    return done()


@route("/seat/{token}/cancel", "POST")
def cancel(visit: Visit) -> Response:
    with _playing(visit) as (room, view):
        if not view.may_cancel():
            raise Refusal("Only the GM can take that back.")
        room.runner.cancel()
    return done()
