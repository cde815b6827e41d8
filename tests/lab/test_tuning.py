"""Searching for the value that gives a chance."""

import json

import pytest
from click.testing import CliRunner
from support.lab import duelist, setups, write, write_pack

import rulezero
from rulezero.cli.main import main
from rulezero.errors import InputError
from rulezero.lab.compare.tuning import read_want
from rulezero.lab.compare.variables import read_variable

HERO = duelist("wod", "Ann", {"weaponry": 5, "strength": 4, "size": 7, "dexterity": 3, "wits": 3}, side="heroes")


def duel(tmp_path, *rules):
    packs = [write_pack(tmp_path, "wod", *rules)] if rules else []
    return rulezero.load(write(tmp_path, "wod", duelist("wod", "Ann"), duelist("wod", "Bob"), rules=packs))


def mob(tmp_path, count=3):
    return write(tmp_path, "wod", HERO, duelist("wod", "Thug", side="foes", count=count))


def test_twins_are_what_gives_an_even_fight(tmp_path):
    found = duel(tmp_path).tune("Ann.weaponry=0..9", "Ann=50%", cores=1)
    assert (found.value, found.margin) == ("2", 0)
    assert found.chance == pytest.approx(0.5)
    assert len(found.values) < 7


def test_the_number_that_is_found_is_the_nearest_of_the_fights_written_out(tmp_path):
    chances = {
        count: rulezero.load(mob(tmp_path, count)).compare_fight(fights=3000, seed=5, cores=1).house.wins["heroes"]
        for count in range(2, 7)
    }
    found = rulezero.load(mob(tmp_path)).tune("Thug.count=1..9", "heroes=70%", seed=1, cores=1)
    assert int(found.value) == min(chances, key=lambda count: abs(chances[count] - 0.7))
    assert found.chance == pytest.approx(chances[int(found.value)], abs=0.04)
    assert 0 < found.margin <= 0.01
    assert found == rulezero.load(mob(tmp_path)).tune("Thug.count=1..9", "heroes=70%", seed=1, cores=2)


def test_it_says_when_no_value_does(tmp_path):
    found = duel(tmp_path).tune("Ann.weaponry=0..2", "Ann=90%", cores=1)
    assert (found.value, found.nearest) == (None, "2")
    assert found.summary.startswith("No value in the range gives Ann 90%. The nearest is Ann.weaponry at 2")


@pytest.mark.parametrize(("want", "told"), [("50%", "Any of these values will do."), ("20%", "No value in the range")])
def test_it_gives_no_advice_on_what_makes_no_difference(tmp_path, want, told):
    summary = duel(tmp_path).tune("Ann.politics=1..3", want, cores=1).summary
    assert summary.startswith(told)
    assert summary.endswith("All gave about 50%, so Ann.politics does little or nothing in this range.")


def test_a_chance_that_only_the_middle_of_the_range_gives_is_found(tmp_path):
    lucky = 'adjusts = "dice_pool"\nwhen = "name == \'Ann\' and presence == 4"\nvalue = "value + 6"'
    assert duel(tmp_path, lucky).tune("Ann.presence=1..6", "Ann=75%", cores=1).nearest == "4"


def test_a_rules_option_is_tuned_under_the_house_rules(tmp_path):
    more = 'options = { dice = 0 }\nadjusts = "dice_pool"\nwhen = "name == \'Ann\'"\nvalue = "value + options.dice - 3"'
    assert duel(tmp_path, more).tune("ours/rule-1.dice=0..6", "50", cores=1).value == "3"


def counted(path, text):
    _, house = setups(path)
    variable = read_variable(text, house, house)
    return [variable.vary(house, each).sheets() for each in variable.values]


@pytest.mark.parametrize("count", [1, 3])
def test_a_count_makes_one_squad_on_one_side_whatever_there_was(tmp_path, count):
    path = write(tmp_path, "wod", duelist("wod", "Thug", side=None, count=count), HERO)
    path.write_text(path.read_text().replace('"side": null, ', ""))
    two, five = counted(path, "thug.COUNT = 2, 5")
    assert [each.name for each in five[1:]] == ["Thug 2", "Thug 3", "Thug 4", "Thug 5", "Ann"]
    assert {(each.side, each.squad) for each in (*two[:2], *five[:5])} == {("Thug", "Thug")}


def test_a_count_of_minions_is_the_size_of_their_group(tmp_path):
    path = write(tmp_path, "genesys", duelist("genesys", "Ann"), duelist("genesys", "Rat", kind="minion", count=2))
    assert [(len(sheets), sheets[1].count) for sheets in counted(path, "Rat.count=1,6")] == [(2, 1), (2, 6)]


@pytest.mark.parametrize("text", ["heroes=70%", "Heroes = 70 %", "heroes=70", "heroes=0.7", "heroes=0,7", "70%", ".7"])
def test_the_chance_is_read_as_people_write_it(text):
    assert read_want(text, ["heroes", "foes"]) == ("heroes", pytest.approx(0.7))


@pytest.mark.parametrize(
    ("vary", "want", "message"),
    [
        ("Thug.count=0..3", "70%", "from 1 to"),
        ("Thug.count=1..3", "heros=70%", 'Did you mean "heroes"'),
        ("Thug.count=1..3", "heroes=100%", "below 100"),
        ("Thug.count=1..3", "often", "written like heroes=70%"),
        ("Thugg.count=1..3", "70%", 'Did you mean "Thug.count"'),
    ],
)
def test_a_mistake_is_told_before_any_fight(tmp_path, vary, want, message):
    with pytest.raises(InputError, match=message):
        rulezero.load(mob(tmp_path)).tune(vary, want)


def test_the_terminal_json_and_csv_give_the_same_answer(tmp_path):
    def run(*more):
        asked = ["--tune", "Thug.count=1..4", "--want", "heroes=70%", "--fights", "40", "--seed", "1"]
        return CliRunner().invoke(main, ["compare", str(mob(tmp_path)), *asked, *more]).stdout

    found = json.loads(run("--json"))
    assert f"Thug.count at {found['nearest']}" in " ".join(run().split())
    assert f"{found['nearest']},house,wins,heroes,{found['chance']}" in run("--csv", "-")
    assert "the number of Thug" in run("--html", "-")
