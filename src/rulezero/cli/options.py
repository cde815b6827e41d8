"""What every command shares: its options, and how it answers a program."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, NotRequired, TypedDict

import click

from rulezero.errors import InputError

MISTAKE = 2


class Chosen(TypedDict):
    """The options that choose rules, as keyword arguments for the API. Names have commas between them."""

    without: str
    options: dict[str, str]
    rules: NotRequired[str]


def adjustments(chosen: Chosen) -> tuple[list[str] | None, list[str], dict[str, str]]:
    """The same as the arguments of `Selection.adjusted`."""
    from rulezero.files.fights import split

    rules = split(chosen["rules"]) if "rules" in chosen else None
    return rules, split(chosen["without"]), chosen["options"]


def shared(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the options that all have. Those that choose rules reach it as `chosen`."""

    @click.option(
        "--rules",
        multiple=True,
        metavar="NAMES",
        help='Packs, rules or pack files, or "book", in place of the file\'s.',
    )
    @click.option("--without", multiple=True, metavar="NAMES", help="Packs or rules to leave out.")
    @click.option("--set", "settings", multiple=True, metavar="PACK/RULE.OPTION=VALUE", help="Set an option.")
    @click.option("--encoding", metavar="NAME", help="Of files that are not Unicode, like cp1252. By default, a guess.")
    @click.option("--seed", type=int, help="Make the dice repeatable.")
    @click.option("--json", "as_json", is_flag=True, help="Print JSON.")
    @wraps(command)
    def with_options(
        rules: tuple[str, ...], without: tuple[str, ...], settings: tuple[str, ...], encoding: str | None, **others: Any
    ) -> None:
        from rulezero.cli.encodings import of_this_command
        from rulezero.files.decoding import choosing
        from rulezero.files.fights import split_setting

        encodings = of_this_command()
        encodings.asked = encoding
        chosen = Chosen(without=",".join(without), options=dict(map(split_setting, settings)))
        if rules:
            chosen["rules"] = ",".join(rules)
        with choosing(encodings.choose):
            command(chosen=chosen, **others)

    return with_options


def echo_json(value: object) -> None:
    import json

    import msgspec

    click.echo(json.dumps(msgspec.to_builtins(value)))


def write_out(text: str, file: str | None, encoding: str = "utf-8") -> None:
    """To a file, or else to standard output."""
    if file is None:
        return click.echo(text, nl=False)
    try:
        Path(file).write_text(text, encoding)
    except (OSError, ValueError) as error:
        raise InputError(
            f"{file}: cannot be written: {getattr(error, 'strerror', error)}. Name another file."
        ) from None
    return click.echo(f"Written to {file}", err=True)
