import json
import tomllib

import pytest
from click.testing import CliRunner
from support.wod import ANN, BOB, person

import rulezero
from rulezero.campaign.commands.edits import ChooseRules, ReadAgain
from rulezero.campaign.table import runner_of
from rulezero.cli.main import main
from rulezero.files.selection import Selection

RULE = "farne/morality-grid"
ANGEL = person("Angel", grid={"virtue": 4, "dogma": 3}, regard={"friendly": 1, "hostile": {"dice": -2, "note": "Woe"}})


def panel(fight, name):
    return next(each for each in fight.sheet(name).panels if each.title == "Morality")


def test_an_angel_warms_to_someone_who_moves_its_way(bout):
    fight = bout(ANN, ANGEL, rules=RULE)
    fight.do("standing Ann Angel")
    assert (fight.values("virtue_position"), fight.value("moral_standing")) == ([4, 0], "neutral")
    fight.do("shift Ann virtue 2 dogma 1 because she kept her vow")
    fight.do("standing Ann Angel")
    assert (fight.values("virtue_position"), fight.values("dogma_position")) == ([4, 2], [3, 1])
    assert fight.value("moral_standing") == "friendly"


def test_standing_goes_by_the_larger_difference(bout):
    others = [person(f"At{n}", grid={"virtue": 4 - n, "dogma": 3}, reserve=True) for n in range(9)]
    fight, found = bout(ANGEL, *others, rules=RULE), []
    fight.do("end scene")
    for other in others:
        fight.do(f"join {other['name']}")
        fight.do(f"standing {other['name']} Angel")
        found.append(fight.value("moral_standing"))
    assert found == ["allied"] * 2 + ["friendly"] * 2 + ["neutral"] + ["wary"] * 2 + ["hostile"] * 2


def test_a_table_can_set_the_bands(bout):
    fight = bout(ANN, ANGEL, rules=RULE, options={f"{RULE}.bands": "0, 1, 2, 3"})
    fight.do("standing Ann Angel")
    assert fight.value("moral_standing") == "hostile"
    with pytest.raises(rulezero.RulezeroError, match="four distances"):
        bout(ANN, rules=RULE, options={f"{RULE}.bands": "3 1"})


def test_a_move_off_the_grid_is_refused(bout):
    fight = bout(ANN, rules=RULE)
    fight.do("shift Ann vice 4 because of the fire")
    fight.refused("shift Ann vice 1 because of more", "ends at 4")


def test_each_move_is_kept_with_its_reason_and_drawn_with_virtue_up_and_dogma_left(bout):
    fight = bout(ANN, rules=RULE)
    fight.do("shift Ann virtue 1 because she spared him")
    fight.do("shift Ann dogma 2", "she took vows")
    shown = panel(fight, "Ann")
    assert shown.lines == ("0 the middle", "1 virtue 1: she spared him", "@ virtue 1, dogma 2: she took vows")
    assert ["".join(row[1:-1]) for row in shown.grid[3:5]] == ["..@.1....", "++++0++++"]
    fight.do("undo")
    assert panel(fight, "Ann").lines[-1] == "@ virtue 1: she spared him"


def test_indulging_a_vice_moves_nobody(bout):
    fight = bout(ANN, rules=RULE)
    fight.each("spend Ann", "vice Ann")
    assert panel(fight, "Ann").lines == ("@ the middle",)


def test_the_grid_takes_the_place_of_the_books_morality(bout):
    fight = bout(person("Ann", morality=5), rules=RULE)
    assert "morality" not in fight.sheet("Ann").traits
    fight.refused("sin Ann 4", "takes the place of Morality")
    fight.each("shift Ann virtue 1 because so", f"rules off {RULE}")
    assert (fight.sheet("Ann").traits["morality"], fight.pool("sin Ann 4")) == (5, 3)


def test_a_beings_dice_go_to_rolls_against_it(bout):
    fight = bout(person("Ann", grid={"vice": 3}), ANGEL, BOB, rules=RULE)
    assert (fight.pool("attack Angel"), fight.pool("attack Bob")) == (5, 7)


def test_a_weapons_dice_go_to_attacks_with_it(bout):
    holy = {"base": "sword", "grid": {"virtue": 1}, "regard": {"allied": 2}}
    fight = bout(person("Ann", weapons=[holy]), BOB, rules=RULE)
    assert (fight.pool("attack Bob"), fight.pool("attack Bob with fists"), fight.pool("check wits")) == (9, 3, 2)


def test_a_places_dice_go_to_all_who_are_there_until_the_scene_ends(bout):
    fight = bout(ANN, person("Bob", grid={"vice": 4}), person("Cal", reserve=True), rules=RULE)
    fight.do("location shrine virtue 3 friendly 1 hostile -1")
    fight.do("join Cal", "1")
    assert [fight.pool(f"{name} check wits") for name in ("Ann", "Bob", "Cal")] == [3, 1, 3]
    fight.do("end scene")
    assert fight.pool("Ann check wits") == 2


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"grid": {"virtue": 5}}, "each axis ends at 4"),
        ({"moves": [{"vice": 3}, {"vice": 2}]}, "move 2 ends at vice 5"),
        ({"regard": {"allied": 1}}, "needs a position"),
    ],
)
def test_a_position_on_a_sheet_is_checked(load, keys, message):
    with pytest.raises(rulezero.RulezeroError, match=message):
        load(person("Ann", **keys), rules=RULE)


SHRINE = {"grid": {"virtue": 3}, "regard": {"friendly": {"dice": 1, "note": "It is warm."}}}
PIT = {"grid": {"vice": 4}, "regard": {"neutral": -1}}
PLACES = {"shrine": SHRINE, "black pit": PIT}


@pytest.fixture
def placed(tmp_path):
    def write(name="fight", **keys):
        written = {"game": "wod", "rules": [RULE], "places": PLACES, "characters": [ANN, person("Bob")]}
        (path := tmp_path / f"{name}.json").write_text(json.dumps(written | keys))
        return path

    return write


def test_a_fight_file_gives_places_and_the_one_that_it_begins_in(placed, bout_of):
    fight = bout_of(rulezero.load(placed(location="Shrine")))
    assert fight.pool("check wits") == 3
    fight.do('location "black pit"')
    assert fight.pool("check wits") == 1
    fight.do("fight", "10", "7")
    assert fight.pool("check wits") == 1
    fight.do("location shrine")
    assert "It is warm." in fight.said
    assert (fight.value("moral_standing"), fight.pool("check wits")) == ("friendly", 3)
    fight.refused("location shrien", "Name shrine or black pit")


def test_places_wait_for_their_rule_and_come_with_the_next_file(placed, bout_of):
    fight = bout_of(rulezero.load(placed(rules=[])))
    fight.each(f"rules on {RULE}", "location shrine")
    assert fight.pool("check wits") == 3
    cave = placed("cave", places={"cave": PIT}, location="cave")
    fight.do(f'fight "{cave}"', "10", "7")
    assert fight.pool("check wits") == 1


def test_the_lab_fights_in_the_files_location(placed):
    cursed = {"pit": {"grid": {"vice": 4}, "regard": {"allied": 9, "neutral": -9}}}
    sides = [person("Ann", side="us"), person("Bob", side="them", grid={"vice": 4})]
    comparison = rulezero.load(placed(places=cursed, location="pit", characters=sides)).compare_fight(
        fights=100, seed=1, cores=1
    )
    assert comparison.house.wins["them"] > 0.9 > comparison.book.wins["them"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"location": "tower"}, 'fight.json: .*place "tower".*shrine'),
        ({"places": {"shrine": SHRINE, "Shrine": SHRINE}}, "Keep one"),
        ({"places": {"shrine": {"grid": {"virtue": 5}}}}, "shrine: grid: .*ends at 4"),
        ({"places": {"shrine": {"regard": {"frendly": 1}}}}, "shrine: regard: .*friendly"),
    ],
)
def test_a_mistake_in_the_places_is_named(placed, keys, message):
    with pytest.raises(rulezero.RulezeroError, match=message):
        rulezero.load(placed(**keys))


def test_places_are_not_read_while_the_rule_is_off(placed, bout_of):
    fight = bout_of(rulezero.load(placed(rules=[], location="tower")))
    assert fight.pool("check wits") == 2
    fight.refused(f"rules on {RULE}", "tower")


@pytest.mark.parametrize("form", ["toml", "csv"])
@pytest.mark.parametrize("source", ["fight.json", "fight.rulezero"])
def test_places_survive_an_export_and_an_import(placed, tmp_path, source, form):
    rulezero.load(placed(location="shrine")).play(campaign=tmp_path / "fight.rulezero").close()
    out, back = str(tmp_path / f"out.{form}"), tmp_path / "back.toml"
    for line in (["export", str(tmp_path / source), "-o", out], ["import", out, "-o", str(back)]):
        assert CliRunner().invoke(main, line).exit_code == 0
    written = tomllib.loads(back.read_text())
    assert (written["places"], written["location"]) == (PLACES, "shrine")


def test_reading_the_file_again_brings_its_places_and_a_change_of_rules_keeps_them(placed, bout_of):
    fight = bout_of(rulezero.load(placed()))
    runner_of(fight.table).edit(ReadAgain("read again", str(placed(places={"cave": PIT}))))
    runner_of(fight.table).edit(ChooseRules("rules", Selection("wod", (RULE, "farne/stunts"))))
    fight.do("location cave")
    assert fight.pool("check wits") == 1
