import pytest
from wod_harness import ANN, BOB, person

import rulezero

RULE = "farne/morality-grid"
ANGEL = person("Angel", grid={"virtue": 4, "dogma": 3}, regard={"friendly": 1, "hostile": {"dice": -2, "note": "Woe"}})


def panel(fight, name):
    return next(each for each in fight.sheet(name).panels if each.title == "Morality")


def test_an_angel_warms_to_someone_who_moves_its_way(bout):
    fight = bout(ANN, ANGEL, rules=RULE)
    assert "distance 4 from Angel: neutral" in fight.do("standing Ann Angel")
    fight.do("shift Ann virtue 2 dogma 1 because she kept her vow")
    assert "distance 2 from Angel: friendly" in fight.do("standing Ann Angel")


def test_standing_goes_by_the_larger_difference(bout):
    others = [person(f"At{n}", grid={"virtue": 4 - n, "dogma": 3}, reserve=True) for n in range(9)]
    fight, found = bout(ANGEL, *others, rules=RULE), []
    fight.do("end scene")
    for other in others:
        fight.do(f"join {other['name']}")
        found.append(fight.do(f"standing {other['name']} Angel").partition(": ")[2].strip(".").partition(",")[0])
    assert found == ["allied"] * 2 + ["friendly"] * 2 + ["neutral"] + ["wary"] * 2 + ["hostile"] * 2


def test_a_table_can_set_the_bands(bout):
    assert "hostile" in bout(ANN, ANGEL, rules=RULE, set={f"{RULE}.bands": "0, 1, 2, 3"}).do("standing Ann Angel")
    with pytest.raises(rulezero.RulezeroError, match="four distances"):
        bout(ANN, rules=RULE, set={f"{RULE}.bands": "3 1"})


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
        ({"grid": {"virtue": 5}}, "from -4 to 4"),
        ({"moves": [{"vice": 3}, {"vice": 2}]}, "move 2 ends at vice 5"),
        ({"regard": {"allied": 1}}, "needs a position"),
    ],
)
def test_a_position_on_a_sheet_is_checked(load, keys, message):
    with pytest.raises(rulezero.RulezeroError, match=message):
        load(person("Ann", **keys), rules=RULE)
