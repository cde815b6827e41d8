"""What a release has offered stays on offer. The lists are in offered/, and only ever grow.

After adding something on purpose, add it to them with: python tests/release/test_offered.py
"""

import inspect
import textwrap
from importlib import import_module
from pathlib import Path
from typing import get_args, get_type_hints

import click
import msgspec
import pytest

import rulezero
from rulezero import authoring
from rulezero.campaign import verbs
from rulezero.campaign.hindsight import RuleRecord
from rulezero.cli.main import main
from rulezero.engine import catalog, handles, rules
from rulezero.engine.amending import settable
from rulezero.engine.forms import fields
from rulezero.engine.inputs import Inputs
from rulezero.engine.ruleset import Ruleset
from rulezero.engine.schema.fields import Field
from rulezero.engine.schema.shapes import keys_of, records_in, shape_of
from rulezero.files.fights import EXAMPLES
from rulezero.web import pages, visits
from rulezero.workshop.check import Checked

FOLDER = Path(__file__).parent / "offered"
LINKS = ("/", "/c/{campaign}", "/seat/{token}")


def parameters(function):
    """With the place of each that can be given by position, and a mark on each that can be left out."""
    found = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    names = [f"{n}:{each.name}" if each.kind < each.KEYWORD_ONLY else each.name for n, each in enumerate(found)]
    return ["()", *names, *(f"{each.name}?" for each in found if each.default is not each.empty)]


def members(kind):
    own = {
        name: value
        for name, value in vars(kind).items()
        if not name.startswith("_") and name not in ("run", "is_handle")
    }
    return {
        f"{kind.__name__}.{name}": parameters(each) if inspect.isfunction(each) else ["."] for name, each in own.items()
    }


def results(kind, found):
    """The fields of a result, and of all that it holds."""
    if isinstance(kind, type) and issubclass(kind, msgspec.Struct) and kind.__name__ not in found:
        found[kind.__name__] = kind.__struct_fields__
        for each in get_type_hints(kind).values():
            results(each, found)
    for each in get_args(kind):
        results(each, found)


def flags(command, path):
    found = {
        path: [
            "()",
            *(name for each in command.params for name in (each.opts if isinstance(each, click.Option) else ())),
        ]
    }
    context = click.Context(command)
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        found |= flags(command.get_command(context, name), f"{path} {name}")
    return found


def general():
    public = {name: getattr(rulezero, name) for name in rulezero.__all__}
    found = {"rulezero": list(public), "rulezero.authoring": authoring.__all__}
    found |= {name: parameters(each) for name, each in public.items() if inspect.isfunction(each)}
    for kind in (
        rulezero.Fight,
        rulezero.Table,
        rules.Pack,
        rules.Rulebook,
        rules.Rule,
        handles.Holder,
        handles.Character,
        handles.Scene,
    ):
        found |= members(kind)
    for kind in [*public.values(), Checked, RuleRecord]:
        results(kind, found)
    found |= {f"command {name}": arguments(*each.forms) for name, (each, _) in verbs.OWN.items()}
    found["links"] = [route.path for route in visits.ROUTES if route.path in LINKS and pages.__all__]
    return found | flags(main, "$ rulezero") | {"examples": [each.stem for each in EXAMPLES.glob("*.toml")]}


def arguments(*forms):
    ordered = [each for each in fields(*forms) if each.arg.positional]
    return [
        "()",
        *(f"{n}:{each.kind}" for n, each in enumerate(ordered)),
        *(each.keyword for each in fields(*forms) if each not in ordered),
    ]


def keys(shape, rules):
    return list(dict.fromkeys(each.name for record in records_in(shape) for each in keys_of(record, rules)))


def of_game(id):
    game = catalog.game(id)
    book, every = Ruleset(game), Ruleset(game, catalog.rules_for(game), strict=False)
    found = {f"rulezero.games.{id}": import_module(f"rulezero.games.{id}").__all__}
    found |= {name: list(getattr(every, name)) for name in ("rules", "options", "topics", "resources")}
    found["traits"] = [*book.traits, *every.traits]
    found["conditions"] = [name for name, each in every.conditions.items() if each.shown]
    found |= {f"gear {kind}": [each.replace(" ", "_") for each in lines] for kind, lines in book.gear.items()}
    found |= {f"command {name}": arguments(each.form, *every.extras(each)) for name, each in every.actions.items()}
    sheet = {each.name: each.shape for each in keys_of(game.sheet_keys, book)}
    found |= {"sheet": list(sheet), "power": keys(shape_of(game.power_keys, Field("")), book)}
    found |= {f"sheet {kind}": keys(sheet[kind], every) for kind in ("weapons", "armor")}
    for name, point in settable(every).items():
        inputs = Inputs(every, point.context)
        found.setdefault(f"points on {point.context.__name__}", []).append(name)
        found[f"read on {point.context.__name__}"] = inputs.names()
        found |= {
            f"read after {name}": [*found.get(f"read after {name}", ()), *inner]
            for name, inner in inputs.members().items()
        }
    return found


def offered(part):
    groups = general() if part == "general" else of_game(part)
    return {(group, name) for group, names in groups.items() for name in names}


def promised(part):
    path = FOLDER / f"{part}.txt"
    lines = path.read_text("utf-8").replace("\n    ", " ").splitlines() if path.exists() else []
    return {(group, name) for group, _, names in (line.partition(" = ") for line in lines) for name in names.split()}


PARTS = ["general", *catalog.game_ids()]


@pytest.mark.parametrize("part", PARTS)
def test_nothing_that_was_offered_is_gone_and_nothing_is_offered_by_accident(part):
    now, before = offered(part), promised(part)
    assert sorted(before - now) == [], "A release has offered these, so programs may rely on them."
    assert sorted(now - before) == [], "These would be promised for good. If that is meant, run this file."


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for part in PARTS:
        groups = {}
        for group, name in sorted(offered(part) | promised(part)):
            groups.setdefault(group, []).append(name)
        wrap = textwrap.TextWrapper(160, subsequent_indent="    ", break_on_hyphens=False, break_long_words=False)
        text = "".join(wrap.fill(f"{group} = {' '.join(names)}") + "\n" for group, names in groups.items())
        (FOLDER / f"{part}.txt").write_text(text, "utf-8", newline="\n")
