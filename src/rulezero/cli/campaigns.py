"""`rulezero campaign`: listing, copying and restoring."""

from contextlib import closing
from pathlib import Path

import click

from rulezero.cli.options import echo_json
from rulezero.errors import InputError


@click.group()
def campaign() -> None:
    """List, copy and restore campaigns.

    A CAMPAIGN is its file, its name in the list, or the fight file that it was begun from.
    """


@campaign.command("list")
@click.argument("campaign", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def list_(campaign: str | None, as_json: bool) -> None:
    """List the campaigns in your data folder, or one campaign's backups."""
    from rich.console import Group
    from rich.text import Text

    from rulezero.campaign.store import backups
    from rulezero.cli import display
    from rulezero.cli.opening import campaign_at
    from rulezero.names import count

    if campaign:
        found = {name: backups.summary_of(path) for name, path in backups.named(campaign_at(campaign)).items()}
    else:
        found = {Path(each.path).stem: each for each in backups.campaigns(backups.data_folder())}
    if as_json:
        return echo_json(list(found.values()))
    rows = [
        (name, each.problem or each.title, each.game, count(each.commands, "command"), each.played)
        for name, each in found.items()
    ]
    folders = dict.fromkeys(str(Path(each.path).parent) for each in found.values())
    where = Text(f"In {' and '.join(folders)}" if found else "There are none yet.", "dim")
    return display.show(Group(display.grid([Text(cell) for cell in row] for row in rows), where))


@campaign.command()
@click.argument("campaign")
@click.argument("to", required=False)
def copy(campaign: str, to: str | None) -> None:
    """Copy a campaign to a new file; with none, to a dated backup."""
    from rulezero.campaign.store import backups
    from rulezero.cli.opening import campaign_at

    with closing(backups.existing(campaign_at(campaign))) as store:
        copied = backups.copy(store, Path(to)) if to else backups.back_up(store)
    click.echo(f"Copied to {copied}")


@campaign.command()
@click.argument("campaign")
@click.argument("backup")
def restore(campaign: str, backup: str) -> None:
    """Put a backup, named by its date or its file, in a campaign's place. What was there is kept."""
    from rulezero.campaign.store import backups
    from rulezero.cli.opening import campaign_at
    from rulezero.names import unknown

    path = campaign_at(campaign)
    dated = backups.named(path)
    if backup not in dated and not Path(backup).is_file():
        raise InputError(unknown("backup", backup, dated))
    kept = backups.restore(path, dated.get(backup, Path(backup)))
    click.echo(f"{path} is restored." + (f" What it held is kept as {kept}" if kept else ""))
