"""The `rulezero` command: its arguments, and which function each one calls."""

import atexit
import gc
import io
import sys
from typing import Any

import click

from rulezero.cli import campaigns, compare, import_export, serve
from rulezero.cli.options import MISTAKE, Chosen, echo_json, shared, write_out
from rulezero.cli.rules import rules
from rulezero.errors import RulezeroError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except RulezeroError as error:
            click.echo(str(error), err=True)
            ctx.exit(MISTAKE)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="rulezero")
def main() -> None:
    """Run a fight under your table's house rules, with every number explained.

    To try it: rulezero serve
    """
    gc.set_threshold(50_000)  # Loading a game makes many objects and no garbage.
    atexit.register(gc.freeze)  # Nor is anything worth collecting as the process ends, which can take a second.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A name that the console cannot show is no reason to stop.


@main.command()
@click.argument("file")
@click.option("--campaign", metavar="FILE", help="Where to store the campaign. By default, in your data folder.")
@click.option("--new", is_flag=True, help="Begin again. The campaign so far is kept under another name.")
@click.option("--typed", is_flag=True, help="Type in everyone's dice.")
@shared
def play(
    file: str, campaign: str | None, new: bool, typed: bool, chosen: Chosen, seed: int | None, as_json: bool
) -> None:
    """Play a fight, from the keyboard or standard input.

    FILE is a fight file, a campaign, or "example". Running the same command again carries on where play stopped.
    """
    from rulezero.cli.opening import open_table
    from rulezero.cli.session import Session

    table, notices = open_table(file, campaign, new, typed, chosen, seed)
    with table:
        if not Session(table, as_json).run(notices):
            sys.exit(MISTAKE)


@main.command()
@click.argument("file")
@click.argument("name", required=False)
@shared
def sheet(file: str, name: str | None, chosen: Chosen, seed: int | None, as_json: bool) -> None:
    """Show a character's derived numbers, each explained."""
    from rulezero import api

    fight = api.load(file, **chosen)
    names = [name] if name else fight.names
    reports = [fight.sheet(each) for each in names]
    if as_json:
        return echo_json(reports[0] if name else reports)
    from rulezero.cli import display

    return display.show(*map(display.sheet, reports))


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("game")
@click.argument("pool")
@shared
def roll(game: str, pool: str, chosen: Chosen, seed: int | None, as_json: bool) -> None:
    """Roll a pool of dice: rulezero roll exalted2 7"""
    from rulezero import api
    from rulezero.names import count

    rolled = api.roll(game, pool, seed=seed, **chosen)
    if as_json:
        return echo_json(rolled)
    note = f": {rolled.note}" if rolled.note else ""
    return click.echo(f"[{' '.join(rolled.faces)}] {count(rolled.successes, 'success', 'successes')}{note}")


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("game")
@click.argument("pool")
@shared
def odds(game: str, pool: str, chosen: Chosen, seed: int | None, as_json: bool) -> None:
    """Show the exact odds of a pool: rulezero odds exalted2 7"""
    from rulezero import api

    result = api.odds(game, pool, **chosen)
    if as_json:
        return echo_json(result)
    from rulezero.cli import charts, display

    return display.show(charts.odds(result))


@main.command()
@click.argument("game")
@click.option("--markdown", is_flag=True, help="Print the reference page of keys instead.")
@click.option("--output", "-o", metavar="FILE", help="Where to write it. By default it is printed.")
@shared
def schema(game: str, markdown: bool, output: str | None, chosen: Chosen, seed: int | None, as_json: bool) -> None:
    """Print a JSON Schema, with which an editor checks a game's fight files and packs as you type.

    It knows the installed packs. With --rules, it also knows the traits and keys that your own packs add.
    """
    import json

    from rulezero import api
    from rulezero.workshop import keys

    in_force = api.selection_of(game, chosen.get("rules", ""), chosen["without"], chosen["options"]).ruleset()
    write_out(keys.page(in_force) if markdown else json.dumps(keys.json_schema(in_force), indent=1) + "\n", output)


main.add_command(compare.compare)
main.add_command(compare.hindsight)
main.add_command(serve.serve)
main.add_command(rules)
main.add_command(campaigns.campaign)
main.add_command(import_export.import_)
main.add_command(import_export.export)
