"""The `rulezero` command: its arguments, and which function each one calls."""

import io
import sys
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from rulezero.errors import RulezeroError

MISTAKE = 2


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except RulezeroError as error:
            click.echo(str(error), err=True)
            ctx.exit(MISTAKE)


def shared(command: Callable[..., None]) -> Callable[..., None]:
    """The options of every command. Those that choose rules reach it as `chosen`, ready to be passed to the API."""

    @click.option(
        "--rules",
        multiple=True,
        metavar="NAMES",
        help='Packs, rules or pack files, or "book", in place of the file\'s.',
    )
    @click.option("--without", multiple=True, metavar="NAMES", help="Packs or rules to leave out.")
    @click.option("--set", "settings", multiple=True, metavar="PACK/RULE.OPTION=VALUE", help="Set an option.")
    @click.option("--seed", type=int, help="Make the dice repeatable.")
    @click.option("--json", "as_json", is_flag=True, help="Print JSON.")
    @wraps(command)
    def with_options(
        rules: tuple[str, ...], without: tuple[str, ...], settings: tuple[str, ...], **others: Any
    ) -> None:
        from rulezero.files.fights import split_setting

        chosen = {"without": ",".join(without), "options": dict(map(split_setting, settings))}
        command(chosen=chosen | ({"rules": ",".join(rules)} if rules else {}), **others)

    return with_options


def echo_json(value: object) -> None:
    import json

    import msgspec

    click.echo(json.dumps(msgspec.to_builtins(value)))


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="rulezero")
def main() -> None:
    """Run a fight under your table's house rules, with every number explained.

    To try it: rulezero play example
    """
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
    file: str, campaign: str | None, new: bool, typed: bool, chosen: dict[str, Any], seed: int | None, as_json: bool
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
def sheet(file: str, name: str | None, chosen: dict[str, Any], seed: int | None, as_json: bool) -> None:
    """Show a character's derived numbers, each explained."""
    from rulezero import api

    fight = api.load(file, **chosen)
    reports = [fight.sheet(each) for each in ([name] if name else fight.names)]
    if as_json:
        return echo_json(reports[0] if name else reports)
    from rulezero.cli import display

    return display.show(*map(display.sheet, reports))


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("game")
@click.argument("pool")
@shared
def roll(game: str, pool: str, chosen: dict[str, Any], seed: int | None, as_json: bool) -> None:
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
def odds(game: str, pool: str, chosen: dict[str, Any], seed: int | None, as_json: bool) -> None:
    """Show the exact odds of a pool: rulezero odds exalted2 7"""
    from rulezero import api

    result = api.odds(game, pool, **chosen)
    if as_json:
        return echo_json(result)
    from rulezero.cli import charts, display

    return display.show(charts.odds(result))


@main.command()
@click.argument("file")
@click.option("--attacker", required=True, metavar="NAME")
@click.option("--target", required=True, metavar="NAME")
@shared
def compare(file: str, attacker: str, target: str, chosen: dict[str, Any], seed: int | None, as_json: bool) -> None:
    """Show what the house rules do to the odds of one attack."""
    from rulezero import api

    result = api.load(file, **chosen).compare(attacker, target)
    if as_json:
        return echo_json(result)
    from rulezero.cli import charts, display

    return display.show(charts.comparison(result))


@main.group(invoke_without_command=True)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.pass_context
def rules(context: click.Context, as_json: bool) -> None:
    """Show the house rules on offer, and what a rule can change."""
    if context.invoked_subcommand is None:
        context.invoke(rules_list, as_json=as_json)


def _listed(names: tuple[str, ...], chosen: dict[str, Any]) -> list[Any]:
    from rulezero import api

    dropped = {each.id for each in api.list_rules(chosen["without"])} if chosen["without"] else set()
    wanted = ",".join(filter(None, [*names, chosen.get("rules")]))
    return [each for each in api.list_rules(wanted) if each.id not in dropped]


@rules.command("list")
@click.argument("names", nargs=-1)
@shared
def rules_list(names: tuple[str, ...], chosen: dict[str, Any], seed: int | None, as_json: bool) -> None:
    """List house rules: all, or those of some games, packs or pack files."""
    listed = _listed(names, chosen)
    if as_json:
        return echo_json(listed)
    from rulezero.cli import display

    return display.show(display.rule_list(listed))


@rules.command("show")
@click.argument("name")
@shared
def rules_show(name: str, chosen: dict[str, Any], seed: int | None, as_json: bool) -> None:
    """Show a rule, a pack or a pack file in full, with our rulings."""
    from rulezero import api
    from rulezero.files.fights import split

    files = [each for each in split(chosen.get("rules", "")) if each.lower().endswith(".toml")]
    listed = api.list_rules([*files, name])
    listed = [each for each in listed if not files or name in (each.id, each.id.partition("/")[0])] or listed
    if as_json:
        return echo_json(listed[0] if listed and listed[0].id == name else listed)
    from rulezero.cli import display

    return display.show(*map(display.rule, listed))


@rules.command("points")
@click.argument("game")
@shared
def rules_points(game: str, chosen: dict[str, Any], seed: int | None, as_json: bool) -> None:
    """List the values that a rule or the GM can change, and what a formula for each may read."""
    from rulezero.cli import points

    listed = points.describe(game, chosen)
    if as_json:
        return echo_json(listed)
    from rulezero.cli import display

    return display.show(points.table(listed))
