import json

import pytest
from click.testing import CliRunner
from support.files import write_pack

from rulezero.cli.main import main
from rulezero.engine.rules import catalog
from rulezero.files.selection import Selection
from rulezero.workshop.reference import describe


def points(*arguments):
    return CliRunner().invoke(main, ["rules", "points", *map(str, arguments)], catch_exceptions=False)


@pytest.mark.parametrize("game", catalog.game_ids())
def test_every_point_says_the_books_rule_and_what_it_is_about(game):
    listed = describe(Selection(game).ruleset())
    assert [each.name for each in listed if not (each.summary and each.about and each.reads)] == []


def test_only_a_point_that_is_written_in_toml_has_a_formula(tmp_path):
    pack = write_pack(tmp_path, 'values = [{ name = "poise", summary = "Calm.\\n\\nOr not.", value = "wits + 1" }]')
    listed = json.loads(points("wod", "--rules", f"farne,{pack}", "--json").stdout)
    assert {each["name"]: each["formula"] for each in listed if each["formula"]} == {"poise": "wits + 1"}


def test_a_word_narrows_the_list_and_a_packs_own_points_are_in_it(tmp_path):
    pack = write_pack(tmp_path, 'values = [{ name = "poise", value = "wits + 1" }]')
    printed = points("wod", "poise", "--rules", pack).stdout
    assert ("ours/rule-1: wits + 1" in printed, "species_factor" in printed) == (True, False)
    assert "takes damage" in points("wod").stdout
