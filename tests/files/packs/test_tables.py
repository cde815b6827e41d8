"""House rules of many kinds, as tables have them, each with examples worked out from the rule."""

import shutil
import tomllib
from pathlib import Path

import pytest
from support.files import write_pack
from support.packs import wrong_examples

import rulezero
from rulezero.files.fights import example_of

TABLES = sorted((Path(__file__).parent / "tables").glob("*.toml"))
RULES = [(path, rule["id"]) for path in TABLES for rule in tomllib.loads(path.read_text("utf-8"))["rules"]]


@pytest.mark.parametrize(("path", "id"), RULES, ids=[id for _, id in RULES])
def test_a_rule_plays_as_its_examples_say(tmp_path, path, id):
    assert wrong_examples(shutil.copy(path, tmp_path / "ours.toml"), path.stem, f"ours/{id}") == []


@pytest.mark.parametrize("path", TABLES, ids=lambda path: path.stem)
def test_a_games_rules_can_be_simulated_together(tmp_path, path):
    fight = rulezero.load(example_of(path.stem), rules=str(shutil.copy(path, tmp_path / "ours.toml")))
    house = fight.compare_fight(fights=2, cores=1, seed=1).house
    assert sum(house.wins.values()) + house.draw == pytest.approx(1)


@pytest.mark.parametrize("game", ["exalted1", "exalted2"])
@pytest.mark.parametrize(
    ("point", "value", "dice", "chances"),
    [
        ("ones_cancel", 1, 2, {0: 0.36 + 2 * 0.1 * 0.3, 1: 2 * 0.5 * 0.3 + 2 * 0.1 * 0.1}),
        ("tens_from", 9, 1, {0: 0.6, 1: 0.2, 2: 0.2}),
        ("extra_die_from", 10, 1, {0: 0.6, 1: 0.3, 2: 0.1 * 0.6, 3: 0.1 * 0.3}),
    ],
)
def test_a_change_to_exalteds_dice_has_exact_odds(tmp_path, game, point, value, dice, chances):
    pack = write_pack(tmp_path, f'replaces = "{point}"\nvalue = {value}', game=game)
    successes = rulezero.odds(game, dice, rules=str(pack)).successes
    assert {number: successes[number] for number in chances} == pytest.approx(chances)
