"""The GM's screen, and the commands that are given from it."""

from contextlib import suppress
from typing import get_args

from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from rulezero.campaign.commands.verbs import ACTIONS, Verb, verb_named, verbs
from rulezero.campaign.runner import CONTROLS
from rulezero.campaign.state.log import Correction, Given, LogEntry, Way
from rulezero.campaign.state.world import Stage
from rulezero.campaign.table import first_word
from rulezero.engine.commands.arguments import Call, order_of
from rulezero.engine.commands.questions import DEFAULTS
from rulezero.engine.rules.forms import group_field
from rulezero.errors import InputError, RulezeroError
from rulezero.lab.exact.odds import foresee
from rulezero.names import pick
from rulezero.web.command_forms import CommandForm, action_form, give_answer, legality
from rulezero.web.controls import ControlMaker, Filled, arguments_in, groups_in, prefilled
from rulezero.web.gm_screen import gm_screen
from rulezero.web.guard import is_gm
from rulezero.web.pages.explaining import explained
from rulezero.web.routing import Live, Visit, done, route

_ON_OTHER_PAGES = ("fight", "rules")
_WAYS: dict[str, Way] = {way: way for way in get_args(Way)}
_PAGES = {
    **dict.fromkeys(("sheet", "powers"), "sheet"),
    **dict.fromkeys(("compare", "hindsight"), "lab"),
    **dict.fromkeys(("xp", "notes", "rulings", "backup"), "records"),
    "log": "log",
    "rules": "rules",
}
"""Where the terminal's commands that only look lead to."""


def _live(visit: Visit) -> Live:
    return visit.room.cached("screen", lambda: gm_screen(visit.site, visit.room))


@route("/c/{campaign}")
def table(visit: Visit) -> Response:
    visit.room.catch_up()
    return visit.page("table.html", live=_live(visit))


@route("/c/{campaign}/events")
def events(visit: Visit) -> Response:
    return visit.stream(visit.room, lambda: _live(visit) if is_gm(visit.site, visit.request) else None)


def _actors(stage: Stage, who: str) -> tuple[str, tuple[str, ...]]:
    """The name and the ids of a character or a squad."""
    if who in stage.sheets:
        return stage.sheets[who].name, (who,)
    if group := groups_in(stage.scope()).get(who):
        return group
    raise InputError("That character is not in the fight.")


def _blank(stage: Stage, name: str, who: str, filled: Filled) -> CommandForm:
    if who:
        whose, ids = _actors(stage, who)
        return replace(action_form(stage.scope(ids[0]), name, filled), actors=ids, who=who, whose=whose)
    verb = verbs(stage.rules).get(name)
    if verb is None or verb.group == ACTIONS or name == "rules":
        raise InputError("There is no such command under the rules in force. Choose another.")
    controls = ControlMaker(verb.scope(stage), filled, groups=True).controls(verb.forms)
    return CommandForm(name, verb.summary, verb.rule, [each for each in controls if each.field.name != "file"])


def _sent(visit: Visit) -> CommandForm:
    return _blank(visit.room.stage, visit.text("command"), visit.text("who"), visit.texts)


def _form(visit: Visit, blank: CommandForm, typed: bool, instead: int | None) -> Response:
    """A command's form, which may be to take the place of an entry."""
    return visit.page("command.html", url=visit.room.url, blank=blank, is_gm=True, typed=typed, instead=instead)


@route("/c/{campaign}/form")
def form(visit: Visit) -> Response:
    return _form(visit, _sent(visit), bool(visit.text("typed")), visit.number("instead"))


@route("/c/{campaign}/actions")
def actions(visit: Visit) -> Response:
    stage, who = visit.room.stage, visit.text("who")
    whose, (id, *_) = _actors(stage, who)
    needless = "conceal" if stage.world.members[id].seat.hidden else "reveal"
    hand = [
        (verb, f"f.{field.name}")
        for verb in verbs(stage.rules).values()
        if verb.group != ACTIONS and verb.name != needless and (field := group_field(verb.forms[0]))
    ]
    legal = legality(stage, stage.barred(id), visit.reader())
    return visit.page("actions.html", url=visit.room.url, who=who, whose=whose, legal=legal, hand=hand)


@route("/c/{campaign}/commands")
def commands(visit: Visit) -> Response:
    groups: dict[str, list[Verb]] = {}
    for verb in verbs(visit.room.stage.rules).values():
        if verb.group != ACTIONS and verb.name not in _ON_OTHER_PAGES:
            groups.setdefault(verb.group, []).append(verb)
    return visit.page("commands.html", groups=groups)


@route("/c/{campaign}/send", "POST")
def send(visit: Visit) -> Response:
    """A command's form. It can be given `instead` of an entry, or `before` one, as a correction."""
    if not visit.text("command"):
        return _typed(visit)
    allowing = bool(visit.text("anyway"))
    instead = visit.number("instead")
    before = visit.number("before")
    with visit.room.changing(visit.text("seen")) as runner:
        command = _sent(visit).command(visit.texts)
        if number := instead or before:
            runner.correct(Correction(number, "instead" if instead else "before", runner.given(command)), allowing)
        else:
            runner.give(command, allowing=allowing)
    return done()


def _typed(visit: Visit) -> Response:
    """A line as the terminal takes it."""
    table, line = visit.room.table, visit.text("line")
    word, rest = first_word(table, line), line.partition(" ")[2]
    if word in ("why", "help"):
        return explained(visit, table.why(rest)) if word == "why" else commands(visit)
    if word in _PAGES and not (word == "rules" and rest):
        return done(f"{visit.room.url}/{_PAGES[word]}")
    with visit.room.changing(visit.text("seen")):
        table.send(f"{line} anyway" if visit.text("anyway") else line)
    return done()


@route("/c/{campaign}/control", "POST")
def control(visit: Visit) -> Response:
    with visit.room.changing(visit.text("seen")) as runner:
        carry_out, _ = CONTROLS[pick("control", visit.text("control"), CONTROLS)]
        carry_out(runner)
    return done()


@route("/c/{campaign}/answer", "POST")
def answer(visit: Visit) -> Response:
    allowing = bool(visit.text("anyway"))
    with visit.room.changing(visit.text("seen")) as runner:
        if runner.asked is None:
            raise InputError("No question is waiting.")
        if visit.text("defaults"):
            runner.answer(DEFAULTS, allowing=allowing)
        else:
            give_answer(runner, runner.asked, visit.texts, allowing=allowing)
    return done()


@route("/c/{campaign}/odds")
async def odds(visit: Visit) -> Response:
    """The odds of the attack that a form makes as it now stands, or nothing if it makes none."""
    stage, found = visit.room.stage, None
    with suppress(RulezeroError):
        blank = _sent(visit)
        if blank.actors:
            id = blank.actors[0]
            order = order_of(Call(blank.name, arguments_in(blank.controls)), stage.scope(id))
            found = await run_in_threadpool(foresee, stage.rules, stage.sheets, stage.world.statuses, id, order)
    return visit.page("odds.html", odds=found)


def _entry(visit: Visit) -> tuple[int, LogEntry]:
    runner, number = visit.room.runner, visit.number("entry")
    if number == runner.desk.head + 1 and runner.attempt:
        return number, runner.attempt.entry
    for entry in runner.store.history(runner.desk.head):
        if entry.number == number:
            return number, entry
    raise InputError("There is no such entry in the log.")


def _page_name(stage: Stage, actors: tuple[str, ...]) -> str | None:
    """What a form calls these actors, if it can name them."""
    names: dict[tuple[str, ...], str] = {(): ""} | {(id,): id for id in stage.sheets}
    return (names | {ids: who for who, (_, ids) in groups_in(stage.scope()).items() if ids[1:]}).get(actors)


@route("/c/{campaign}/amend")
def amend(visit: Visit) -> Response:
    number, entry = _entry(visit)
    command = entry.given.command
    has_form = (
        command and command.verb not in _ON_OTHER_PAGES and _page_name(visit.room.stage, command.actors) is not None
    )
    return visit.page("amend.html", number=number, text=entry.given.text, has_form=has_form)


@route("/c/{campaign}/reopen")
def reopen(visit: Visit) -> Response:
    """An entry's command as a filled form."""
    stage, (number, entry) = visit.room.stage, _entry(visit)
    command = entry.given.command
    if command is None or (who := _page_name(stage, command.actors)) is None:
        raise InputError("That entry has no form. Type another command in its place.")
    filled = prefilled(verb_named(stage.rules, command.verb).forms[0], command.arguments, stage.scope())
    return _form(visit, _blank(stage, command.verb, who, filled), command.typed, number)


@route("/c/{campaign}/amend", "POST")
def correct(visit: Visit) -> Response:
    how, line = _WAYS[pick("way", visit.text("how"), _WAYS)], visit.text("line")
    if how in ("instead", "add", "before") and not line:
        raise InputError("Type it first.")
    with visit.room.changing(visit.text("seen")) as runner:
        correction = Correction(visit.number("entry") or 0, how, Given(line) if line else None)
        runner.correct(correction, bool(visit.text("anyway")))
    return done()
