"""The lab's commands."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rulezero.cli.options import Chosen, adjustments, echo_json, shared, write_out
from rulezero.errors import InputError
from rulezero.markers import plain

if TYPE_CHECKING:
    from rulezero.lab.compare.query import Watcher
    from rulezero.lab.fight.setups import Setup
    from rulezero.lab.simulate.sample_fight import Kind, SampleFight


@contextmanager
def watching() -> "Iterator[Watcher | None]":
    """In a terminal, the figures so far are shown until the work is over."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.live import Live
    from rich.text import Text

    from rulezero.cli import charts
    from rulezero.cli.display import console

    with Live(Text("Starting", "dim"), console=console(stderr=True), transient=True, auto_refresh=False) as live:
        live.refresh()
        yield lambda progress, result: live.update(charts.so_far(progress, result), refresh=True)


def _encounter(file: str, name: str, against: str, chosen: Chosen) -> "tuple[Setup, Setup]":
    """That of a campaign as it stands, or of a fight file."""
    from msgspec.structs import replace

    from rulezero import api
    from rulezero.campaign.commands.roster import enter
    from rulezero.campaign.state.encounters import encounter_called
    from rulezero.campaign.state.world import Stage, World
    from rulezero.campaign.store import backups
    from rulezero.campaign.store.file import is_campaign
    from rulezero.campaign.views.lab_setup import encounter_setup
    from rulezero.cli.opening import campaign_at
    from rulezero.files.fights import locate, read_fight

    api.trusted(chosen.get("rules", ""))
    if locate(file).is_file() and not is_campaign(locate(file)):
        fight = read_fight(file, *adjustments(chosen))
        world = enter(World(fight.selection), fight)
    else:
        with closing(backups.existing(campaign_at(file), with_log=False)) as store:
            world, _ = store.load()
        world = replace(world, selection=world.selection.adjusted(*adjustments(chosen)))
    house = encounter_setup(Stage(world), encounter_called(world, name))
    return house.under(house.selection.adjusted(api.trusted(against))), house


@click.command()
@click.argument("file")
@click.option("--encounter", metavar="NAME", help="A prepared encounter, against the party of a campaign or a file.")
@click.option("--attacker", metavar="NAME", help="With --target: just one plain attack.")
@click.option("--target", metavar="NAME")
@click.option("--fights", type=int, metavar="N", help="Simulate just so many fights under each set of rules.")
@click.option("--against", metavar="NAMES", default="book", help="Compare with these rules, in place of the book.")
@click.option("--blame", is_flag=True, help="Also rank the effect of each rule by itself.")
@click.option("--sweep", metavar="NAME.TRAIT=1..7", help="Vary a trait, a squad's count, or an option by its id.")
@click.option("--tune", metavar="NAME.count=1..12", help="With --want: search these values, as --sweep writes them.")
@click.option("--want", metavar="SIDE=70%", help="The chance of a win to tune for, under the house rules.")
@click.option("--show", type=click.Choice(["typical", "upset"], False), help="Also print the log of one such fight.")
@click.option("--cores", type=click.IntRange(1, 256), metavar="N", help="Use so many processes. By default, all cores.")
@click.option("--csv", metavar="FILE", help='Also write the figures as CSV. With "-", print only that.')
@click.option("--html", metavar="FILE", help='Also write a report with charts. With "-", print only that.')
@shared
def compare(
    file: str,
    encounter: str | None,
    against: str,
    cores: int | None,
    show: "Kind | None",
    csv: str | None,
    html: str | None,
    chosen: Chosen,
    as_json: bool,
    **asked: Any,
) -> None:
    """Show what the house rules do to a whole fight, or to one attack.

    FILE is a fight file. With --encounter it can be a campaign, whose party fights with the wounds that they have.
    """
    from rulezero import api
    from rulezero.lab.compare.query import LabQuery
    from rulezero.lab.compare.samples import sources

    if csv is not None and csv == html:
        raise InputError(f'--csv and --html both name "{csv}". Give each its own.')
    for path in filter(None, (csv, html)):
        if not Path(path).parent.is_dir():  # Told now, and not after the wait.
            raise InputError(f"{path}: cannot be written: there is no such folder. Name another file.")
    inquiry = LabQuery(**asked)
    if show and (inquiry.attacker or inquiry.sweep or "-" in (csv, html)):
        raise InputError('--show prints one whole fight. Leave out --attacker, --sweep, and "-" for a file.')
    if encounter is None:
        fight = api.load(file, **chosen)
        title, (book, house) = fight.title, api.lab_setups(fight, inquiry, against)
    else:
        book, house = _encounter(file, encounter, against, chosen)
        title = house.place
    with watching() as watch:
        result = inquiry.answer(book, house, cores, watch)
    if not as_json and "-" not in (csv, html):
        from rulezero.cli import charts, display
        from rulezero.lab.report.layout import layout

        display.show(charts.finding(layout(result)))
    elif "-" not in (csv, html) and not show:
        echo_json(result)
    if csv or html:
        from rulezero.files.csv_cells import CSV_ENCODING
        from rulezero.lab.report import files

        if csv:
            write_out(files.csv(result), None if csv == "-" else csv, CSV_ENCODING)
        if html:
            write_out(files.html(result, title), None if html == "-" else html)
    if show:
        with inquiry.pool(1) as pool:
            source = sources(result)[0]
            _show(result, source.sample(show, inquiry, book, house, pool), plain(source.label), as_json)


def _show(result: object, fight: "SampleFight", label: str, as_json: bool) -> None:
    from rich.text import Text

    from rulezero.campaign.runner import report_of
    from rulezero.cli import display

    reports = [report_of(each.lines, each.trace) for each in fight.entries]
    if as_json:
        return echo_json({"result": result, "fight": {"summary": fight.summary, "log": reports}})
    parts: list[Any] = [Text.assemble((f"\n{fight.title}", "bold"), (f" ({label})" if label else "", "dim"))]
    time, familiar = None, set[str]()
    for each in reports:
        parts.append(display.report(each, fight.time_unit, fight.squads, time, familiar))
        familiar |= {str(display.explanation(value)) for value in each.changed}
        time = each.lines[-1].time if each.lines else time
    return display.show(*parts, Text(fight.summary, "bold"))


@click.command()
@click.argument("campaign")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def hindsight(campaign: str, as_json: bool) -> None:
    """Show how often each house rule has decided something in a campaign, and how much it changed numbers.

    CAMPAIGN is a campaign's file, or its name in `rulezero campaign list`.
    """
    from rulezero.campaign.store import backups
    from rulezero.campaign.views import hindsight
    from rulezero.cli import charts, display
    from rulezero.cli.opening import campaign_at

    with closing(backups.existing(campaign_at(campaign))) as store:
        found = hindsight.hindsight(store)
    return echo_json(found) if as_json else display.show(charts.hindsight(hindsight.rows(found)))
