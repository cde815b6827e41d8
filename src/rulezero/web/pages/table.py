"""The GM's screen, and the commands that are given from it."""

from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from rulezero.campaign import orders
from rulezero.campaign.table import respond, store_of, waiting_at
from rulezero.campaign.world import Stage
from rulezero.engine.commands import Words, read_order
from rulezero.engine.forms import fields
from rulezero.errors import InputError, RulezeroError
from rulezero.lab.odds import foresee
from rulezero.web import turns
from rulezero.web.controls import Filling, quoted, spelled
from rulezero.web.guard import is_gm
from rulezero.web.pages.explaining import explained
from rulezero.web.rooms import logged
from rulezero.web.screen import gm_screen
from rulezero.web.turns import Blank
from rulezero.web.visits import Live, Visit, done, route

_ON_OTHER_PAGES = ("fight", "rules")
_PAGES = {
    **dict.fromkeys(("sheet", "powers"), "sheet"),
    **dict.fromkeys(("compare", "hindsight"), "lab"),
    **dict.fromkeys(("xp", "notes", "rulings", "backup"), "records"),
    "log": "log",
    "rules": "rules",
}
"""Where the terminal's commands that only look lead to."""


def _live(visit: Visit) -> Live:
    return visit.room.kept("screen", lambda: gm_screen(visit.site, visit.room))


@route("/c/{campaign}")
def table(visit: Visit) -> Response:
    visit.room.catch_up()
    return visit.page("table.html", live=_live(visit))


@route("/c/{campaign}/events")
def events(visit: Visit) -> Response:
    return visit.stream(visit.room, lambda: _live(visit) if is_gm(visit.site, visit.request) else None)


def _actor(stage: Stage, who: str) -> tuple[str, str]:
    """The id of a character or of a squad's first member, and the name to give orders by."""
    for id, sheet in stage.sheets.items():
        if who in (id, sheet.name, f"/{sheet.squad}"):
            return id, sheet.squad if who == f"/{sheet.squad}" else sheet.name
    raise InputError("That character is not in the fight.")


def _blank(visit: Visit) -> Blank:
    stage, name, who = visit.room.stage, visit.text("command"), visit.text("who")
    if who:
        id, whose = _actor(stage, who)
        blank = turns.action_blank(stage.scope(id), name, visit.texts, groups=True)
        return replace(blank, who=who, whose=whose)
    command = orders.commands(stage).get(name)
    if command is None or command.group == orders.ACTIONS or name in _ON_OTHER_PAGES:
        raise InputError("There is no such command under the rules in force. Choose another.")
    scope = stage.whole_cast() if command.group == orders.RECORDS else stage.scope()
    controls = Filling(scope, visit.texts, groups=True).controls(command.forms)
    return Blank(name, command.summary, command.rule, "", "", [each for each in controls if each.field.name != "file"])


def _line(visit: Visit) -> str:
    if not visit.text("command"):
        return " ".join(filter(None, visit.texts("line")))
    blank = _blank(visit)
    if blank.name == "note":
        return f"note {visit.text('f.text')}"
    line = f"{blank.name} {spelled(blank.controls)}".strip()
    return f"{quoted(blank.whose)} {line}{turns.switches(visit.texts)}" if blank.who else line


@route("/c/{campaign}/form")
def form(visit: Visit) -> Response:
    return visit.page(
        "command.html", url=visit.room.url, blank=_blank(visit), is_gm=True, typed=bool(visit.text("typed"))
    )


@route("/c/{campaign}/actions")
def actions(visit: Visit) -> Response:
    stage, who = visit.room.stage, visit.text("who")
    id, whose = _actor(stage, who)
    who = id if whose == stage.sheets[id].name else who
    hand = [
        (command, f"f.{field.name}")
        for command in orders.commands(stage).values()
        for field in fields(command.forms[0])[:1]
        if command.group != orders.ACTIONS and field.arg.noun == "character" and field.arg.positional
    ]
    hidden = stage.world.members[id].seat.hidden
    hand = [pair for pair in hand if pair[0].name != ("conceal" if hidden else "reveal")]
    return visit.page(
        "actions.html", url=visit.room.url, who=who, whose=whose, legal=turns.legality(stage, id), hand=hand
    )


@route("/c/{campaign}/commands")
def commands(visit: Visit) -> Response:
    groups: dict[str, list[orders.Command]] = {}
    for command in orders.commands(visit.room.stage).values():
        if command.group != orders.ACTIONS and command.name not in _ON_OTHER_PAGES:
            groups.setdefault(command.group, []).append(command)
    return visit.page("commands.html", groups=groups)


@route("/c/{campaign}/send", "POST")
def send(visit: Visit) -> Response:
    first, _, rest = visit.text("line").partition(" ") if len(visit.texts("line")) == 1 else ("", "", "")
    if (word := first.lower()) in ("why", "help"):
        return explained(visit, visit.room.table.why(rest)) if word == "why" else commands(visit)
    if word in _PAGES and not (word == "rules" and rest):
        return done(f"{visit.room.url}/{_PAGES[word]}")
    with visit.room.changing(visit.text("seen")) as table:
        table.send(_line(visit) + " anyway" * bool(visit.text("anyway")))
    return done()


@route("/c/{campaign}/answer", "POST")
def answer(visit: Visit) -> Response:
    with visit.room.changing(visit.text("seen")) as table:
        if (waiting := waiting_at(table)) is None:
            raise InputError("No question is waiting.")
        line = turns.answer(waiting, visit.texts)
        table.send(f"{line} anyway") if visit.text("anyway") else respond(table, line)
    return done()


@route("/c/{campaign}/odds")
async def odds(visit: Visit) -> Response:
    """Nothing, unless the form as it stands makes an attack."""
    stage = visit.room.stage
    try:
        blank = _blank(visit)
        id = _actor(stage, blank.who)[0]
        order = read_order(Words(f"{blank.name} {spelled(blank.controls)}"), stage.scope(id))
        found = await run_in_threadpool(foresee, stage.rules, stage.sheets, stage.world.statuses, id, order)
    except RulezeroError:
        found = None
    return visit.page("odds.html", odds=found)


@route("/c/{campaign}/amend")
def amend(visit: Visit) -> Response:
    room, number = visit.room, visit.number("entry")
    store, desk = store_of(room.table)
    stored = (logged(each) for each in store.history(desk.head) if each.number == number)
    if (entry := next((each for each in room.log() if each.number == number), None) or next(stored, None)) is None:
        raise InputError("There is no such entry in the log.")
    return visit.page("amend.html", entry=entry)
