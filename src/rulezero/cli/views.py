"""The commands of `rulezero play` that show something and change nothing. Their docstrings are their help."""

import re
from collections.abc import Callable, Collection
from typing import Annotated, Any

from msgspec import Struct
from rich.console import Group, RenderableType
from rich.text import Text

from rulezero.campaign.commands import verbs
from rulezero.campaign.commands.handing_over import STASHES
from rulezero.campaign.commands.things import holders
from rulezero.campaign.runner import Report
from rulezero.campaign.state.world import Remark
from rulezero.campaign.table import CONTROL_WORDS, Table, entry_so_far, runner_of, stage_of, store_of
from rulezero.campaign.views import powers_and_xp, prepared, price_lists
from rulezero.campaign.views.calls import call_reports
from rulezero.campaign.views.kit_lists import kit_lists
from rulezero.cli import charts, display, help_pages
from rulezero.cli.display import HOUSE, grid
from rulezero.engine.commands.groups import together
from rulezero.engine.rules.forms import Arg, Form
from rulezero.engine.rules.scope import Scope, character
from rulezero.engine.state.trace import house_ruled, show
from rulezero.errors import InputError
from rulezero.markers import plain
from rulezero.workshop.descriptions import summary_of

LOOKING = "Looking"
_MOST_TREES = 6
_FIGHTS_FROM_HERE = 1_000


class View(Struct, frozen=True):
    """One answer, for a person and for a program."""

    picture: RenderableType
    data: object


class Nothing(Form, frozen=True):
    pass


class Someone(Form, frozen=True):
    who: Annotated[str, character("whom; with no name, whoever is up")] = ""


class Anyone(Form, frozen=True):
    who: Annotated[str, character("whose; with no name, everyone's")] = ""


class AnyHolder(Form, frozen=True):
    who: Annotated[str, Arg("whose, or the store or the ground", True, holders, "character")] = ""


class Pair(Form, frozen=True):
    attacker: Annotated[str, character("who attacks")]
    target: Annotated[str, character("who is attacked")]


class Why(Form, frozen=True):
    what: Annotated[str, Arg('a number, or words like "Joe soak"; "#4" first looks in that entry of the log', True)] = (
        ""
    )


class Log(Form, frozen=True):
    last: Annotated[int, Arg("how many commands", positional=True, low=1)] = 5


def _topics(scope: Scope) -> list[str]:
    return [*scope.rules.actions, *verbs.OWN, *VIEWS, *CONTROL_WORDS, "amend", "backup", "quit", "all"]


class Help(Form, frozen=True):
    command: Annotated[str, Arg("the command", positional=True, options=_topics)] = ""


def _someone(table: Table, form: Someone) -> str:
    up = table.overview().up
    if not form.who and up is None:
        raise InputError("nobody is up. Add a name.")
    return form.who or next(id for id, sheet in stage_of(table, so_far=True).sheets.items() if sheet.name == up)


def report(table: Table, told: Report, time: int | None, familiar: Collection[str] = ()) -> RenderableType:
    squads = {row.id for row in table.overview().rows if row.squad}
    return display.report(told, stage_of(table).rules.game.time_unit, squads, time, familiar)


def status(table: Table, form: Nothing) -> View:
    """Show the order of play, and everyone's health and conditions."""
    view = table.overview()
    reserve = f"Not in the fight: {together(view.reserve)}." if view.reserve else ""
    notes = [view.date, reserve, view.result]
    return View(Group(display.overview(view), *(Text(note, "dim") for note in notes if note)), view)


def why(table: Table, form: Why) -> View:
    """Explain a number: why 7, why soak, why Joe parry. By itself, it lists the last command's."""
    match = re.fullmatch(r"(?:#([0-9]{1,9})\s*)?(.*)", form.what)
    assert match is not None
    entry, asked = match.groups()
    found = table.why(asked, int(entry) if entry else None)
    if asked and len(found) <= _MOST_TREES:
        return View(Group(*map(display.derivation, found)), found)
    listed = [each for each in found if asked or each.changes or len(each.terms) > 1 or each.note]
    if not asked:  # What house rules did comes last, however deep in the working it was.
        ruled = house_ruled(found, asides=True)
        listed = [*(each for each in listed if each not in ruled), *ruled]
    advice = "Open one with its name or its number." if listed else "Nothing has been worked out yet."
    return View(
        Group(*(display.hanging("- ", display.explanation(each)) for each in listed), Text(advice, "dim")), found
    )


def sheet(table: Table, form: Someone) -> View:
    """Show a character's numbers as they are now."""
    stage, id = stage_of(table, so_far=True), _someone(table, form)
    found = stage.report(id)
    return View(display.sheet(found), found)


def compare(table: Table, form: Pair) -> View:
    """Show what the house rules do to one plain attack, with both characters fresh."""
    from rulezero.campaign.views.lab_setup import Matchup
    from rulezero.lab.compare.attacks import compare_attack
    from rulezero.lab.report.layout import layout

    stage = stage_of(table, so_far=True)
    found = compare_attack(*Matchup().setups(stage), stage.sheets[form.attacker].name, stage.sheets[form.target].name)
    return View(charts.finding(layout(found)), found)


def odds(table: Table, form: Nothing) -> View:
    """Show who is likely to win from here, wounds and all, if the lab's tactics played everyone."""
    from rulezero.campaign.views.lab_results import KeptResult, keep
    from rulezero.campaign.views.lab_setup import Matchup
    from rulezero.cli.compare import watching
    from rulezero.lab.compare.query import LabQuery
    from rulezero.lab.report.layout import layout

    matchup, query = Matchup("here"), LabQuery(fights=_FIGHTS_FROM_HERE)
    setups = matchup.setups(stage_of(table))
    with watching() as watch:
        found = query.answer(*setups, watch=watch)
    keep(store_of(table)[0], KeptResult(matchup, query, *setups, found))
    page = layout(found)
    waiting = ["The command that is waiting is not counted."] if table.prompt else []
    return View(charts.finding(page._replace(remarks=[*page.remarks, *waiting])), found)


def hindsight(table: Table, form: Nothing) -> View:
    """Show how often each house rule has decided something in this campaign, and how much it changed numbers."""
    from rulezero.campaign.views import hindsight as looking_back

    found = looking_back.hindsight(store_of(table)[0], entry_so_far(table))
    return View(charts.hindsight(looking_back.rows(found)), found)


def actions(table: Table, form: Someone) -> View:
    """List what a character can do now, and why not the rest."""
    stage = stage_of(table, so_far=True)
    id = _someone(table, form)
    me = stage.sheets[id]
    reasons = {name: why and plain(why) for name, why in stage.barred(id).items()}
    grouped = {
        why: [name for name in reasons if reasons[name] == why] for why in dict.fromkeys([None, *reasons.values()])
    }
    lines = [
        Text.assemble((f"Not {', '.join(names)}: ", "dim"), why) if why else Text(f"{me.name} can: {', '.join(names)}.")
        for why, names in grouped.items()
        if names
    ]
    return View(Group(*lines), reasons)


def log(table: Table, form: Log) -> View:
    """Show the latest commands again, with their numbers."""
    entries = table.log(form.last)
    parts = [(Text(f"#{number} {command}", "bold"), report(table, told, None)) for number, command, told in entries]
    return View(Group(*(part for pair in parts for part in pair)), entries)


def powers(table: Table, form: Someone) -> View:
    """List a character's powers and standing answers, and the rest of the library."""
    stage, id = stage_of(table, so_far=True), _someone(table, form)
    found = powers_and_xp.powers(stage, id)
    rows = [(Text(each.name, "cyan"), Text(each.cost), Text(each.duration), Text(each.note)) for each in found]
    sheet = stage.sheets[id]
    answers = []
    for each in sheet.answers:
        against = f" against {each.against}" if each.against else ""
        answers.append(f"{each.topic}: {each.answer or 'default'}{against}")
    others = [name for name in stage.rules.library if name not in sheet.powers]
    listed = {"Standing answers": "; ".join(answers), "Also in the library": ", ".join(others)}
    more = [display.hanging(Text(f"{heading}: ", "dim"), Text(text)) for heading, text in listed.items() if text]
    return View(Group(grid(rows) if rows else Text(f"{sheet.name} has no powers."), *more), found)


def xp(table: Table, form: Anyone) -> View:
    """Show everyone's XP, or one character's ledger."""
    accounts = powers_and_xp.experience(stage_of(table, so_far=True))
    if form.who:
        account = accounts[form.who]
        rows = [(Text(f"{amount:+}"), Text(reason)) for amount, reason in account.entries]
        return View(Group(grid(rows, right=[0]), Text(f"{account.name} has {account.balance} XP.", "bold")), account)
    kept = [each for each in accounts.values() if each.entries]
    totals = [(Text(each.name), Text(f"{each.balance} XP"), Text(f"of {each.earned} earned", "dim")) for each in kept]
    return View(grid(totals, right=[1]) if kept else Text("Nobody has any XP. `award` gives some."), kept)


def costs(table: Table, form: Someone) -> View:
    """List what a character could buy next, and the XP for each."""
    stage, id = stage_of(table, so_far=True), _someone(table, form)
    found = price_lists.price_list(stage, id)
    lines = [
        display.hanging(Text(f"{heading}: ", "cyan"), Text("; ".join(map(_priced, prices))))
        for heading, prices in found.items()
    ]
    return View(Group(*lines, Text(f"{stage.sheet(id).name} has {stage.sheet(id).experience} XP.", "bold")), found)


def _priced(price: price_lists.Price) -> str:
    label = f"a new {price.label}" if price.needs else price.label
    return f"{label}, {'not now' if price.objection else f'{price.cost} XP' if price.cost else 'no set cost'}"


def requests(table: Table, form: Nothing) -> View:
    """List what the players have asked for, which `accept` and `decline` answer."""
    found = price_lists.requests(stage_of(table, so_far=True))
    rows = [
        (Text(f"{each.name} {each.number or ''}", "cyan"), Text(_priced(each.price) if each.price else "a new sheet"))
        for each in found
    ]
    return View(grid(rows) if rows else Text("Nobody has asked for anything."), found)


def things(table: Table, form: AnyHolder) -> View:
    """List what a character carries; or with no name the players' characters, the party's store and the ground."""
    stage = stage_of(table, so_far=True)
    found = kit_lists(stage, [form.who] if form.who else [*stage.whole_cast().party, *STASHES])
    rows = [(Text(each.name, "cyan"), Text(", ".join(one.told for one in each.things) or "nothing")) for each in found]
    return View(grid(rows), found)


def encounters(table: Table, form: Nothing) -> View:
    """List the encounters that are prepared, each with its cast."""
    found = prepared.encounters(stage_of(table))
    rows = [(Text(it.name, "cyan"), Text(it.problem or "; ".join(each.told for each in it.cast))) for it in found]
    return View(grid(rows) if rows else Text("There are no encounters. A fight file can have [[encounters]]."), found)


def bestiary(table: Table, form: Nothing) -> View:
    """List the creatures of the bestiary."""
    found = prepared.creatures(stage_of(table))
    rows = [(Text(each.name, "cyan"), Text(each.kind), Text(each.notes, "dim")) for each in found]
    return View(grid(rows) if rows else Text("The bestiary is empty. `copy NAME to bestiary` adds someone."), found)


def calls(table: Table, form: Nothing) -> View:
    """List the rolls that are called for, and who has yet to make them."""
    found = call_reports(runner_of(table))
    parts: list[RenderableType] = []
    for each in found:
        terms = ", ".join(filter(None, (each.terms, "in secret" if each.secret else "")))
        parts.append(Text.assemble((f"{each.number}. {each.heading}", "bold"), (f" ({terms})" if terms else "", "dim")))
        parts.append(grid((Text(f"  {one.name}", "cyan"), Text(one.told)) for one in each.rollers))
    advice = "`NAME check called` rolls one, and `withdraw` ends it." if found else "No roll is called for."
    return View(Group(*parts, Text(advice, "dim")), found)


def _remarks(kept: dict[str, Remark], none: str) -> View:
    ordered = [(number, kept[number]) for number in sorted(kept, key=int)]
    rows = [(Text(n, "dim"), Text.assemble(r.text, (f"  ({r.fight}, chapter {r.chapter})", "dim"))) for n, r in ordered]
    return View(grid(rows, right=[0]) if rows else Text(none), dict(ordered))


def notes(table: Table, form: Nothing) -> View:
    """Show the GM's notes."""
    return _remarks(stage_of(table).world.notes, "There are no notes. `note TEXT` keeps one.")


def rulings(table: Table, form: Nothing) -> View:
    """List what the GM has allowed anyway, overridden or modified in this campaign."""
    return _remarks(stage_of(table).world.rulings, "The GM has made no rulings yet.")


def rules_in_force(table: Table) -> View:
    rules = stage_of(table).rules
    rows = [(Text(id, HOUSE), Text(summary_of(rule))) for id, rule in rules.rules.items()]
    rows += [(Text(id), Text(show(rules.settings.get(id, each.default)))) for id, each in rules.options.items()]
    which = "these" if rules.rules else "no"
    return View(Group(Text(f"{rules.game.title}, with {which} house rules."), grid(rows)), list(rules.rules))


def help_(table: Table, form: Help) -> View:
    """List the commands, or explain one. `help all` gives a line on each."""
    looking = {name: verbs.describe(view, LOOKING) for name, view in VIEWS.items()}
    return View(*help_pages.page(table, looking, form.command))


VIEWS: dict[str, Callable[[Table, Any], View]] = {
    view.__name__.strip("_"): view
    for view in (
        status,
        why,
        sheet,
        compare,
        odds,
        hindsight,
        actions,
        log,
        powers,
        xp,
        things,
        encounters,
        bestiary,
        costs,
        requests,
        calls,
        notes,
        rulings,
        help_,
    )
}
OF_ANYONE = (xp, costs, things)
"""Those that can name someone who is out of the fight."""
