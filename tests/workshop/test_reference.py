import json

import pytest
from click.testing import CliRunner
from pack_harness import write_pack

import rulezero
from rulezero.cli.main import main
from rulezero.engine.formulas.compiler import NUMBER
from rulezero.engine.formulas.inputs import Inputs
from rulezero.engine.rules import catalog
from rulezero.files.fights import example_of
from rulezero.files.selection import Selection
from rulezero.workshop.reference import describe


def points(*arguments):
    return CliRunner().invoke(main, ["rules", "points", *map(str, arguments)], catch_exceptions=False)


@pytest.mark.parametrize("game", catalog.game_ids())
def test_every_point_says_what_it_means_what_it_is_about_and_the_books_answer(game):
    listed = describe(Selection(game).ruleset())
    assert [each.name for each in listed if not (each.summary and each.about and each.book and each.reads)] == []


@pytest.mark.parametrize("game", catalog.game_ids())
def test_an_answer_that_reads_as_a_formula_gives_what_the_book_does(game, tmp_path):
    rules, changes = Selection(game).ruleset(), []
    for each in describe(rules):
        point = rules.points[each.name]
        try:
            Inputs(rules, point.context, own=point).compile(each.book, NUMBER)
        except rulezero.RulezeroError:
            continue
        changes += [f'{{ replaces = "{each.name}", value = {json.dumps(each.book)} }}'] * (each.gives == NUMBER)
    pack = write_pack(tmp_path, f"changes = [{', '.join(changes)}]", game=game)
    book, restated = (rulezero.load(example_of(game), rules=each) for each in ("book", str(pack)))
    assert len(changes) > 20
    assert [restated.sheet(name).derived for name in book.names] == [book.sheet(name).derived for name in book.names]


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("health", "stamina + size"),
        ("bleeding_turns", "20"),
        ("range_penalty", "2 if range == 'medium' else 4 if range == 'long' else 0"),
        ("defenseless", "helpless or (has.surprised or has.unaware or has.exposed)"),
    ],
)
def test_the_books_answer_is_told_without_its_plumbing(name, answer):
    assert {each["name"]: each["book"] for each in json.loads(points("wod", name, "--json").stdout)}[name] == answer


def test_a_word_narrows_the_list_and_a_packs_own_points_are_in_it(tmp_path):
    pack = write_pack(tmp_path, 'values = [{ name = "poise", value = "wits + 1" }]')
    printed = points("wod", "poise", "--rules", pack).stdout
    assert ("ours/rule-1: wits + 1" in printed, "species_factor" in printed) == (True, False)
    assert "takes damage" in points("wod").stdout
