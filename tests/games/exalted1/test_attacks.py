import pytest
from support.bout import public_lines
from support.exalted1 import SWORD, person

ANN, BO = person("Ann"), person("Bo")


@pytest.mark.parametrize(("rolls", "hits"), [(["2s", "0s"], True), (["3s"], False), (["4s"], False)])
def test_a_tie_goes_to_the_defender(bout, rolls, hits):
    fight = bout(ANN, BO)
    fight.do("attack Bo", "3s", "parry", *rolls)
    assert fight.hits == [hits]


def test_raw_damage_has_every_net_success_and_loses_soak(bout):
    fight = bout(ANN, person("Bo", armor="buff jacket"))
    fight.do("attack Bo", "4s", "parry", "1s", "2s")
    assert (fight.dice("damage"), fight.track("Bo")) == ([3 + 3 + 3 - 4], "LL")


@pytest.mark.parametrize(("options", "dice"), [({}, 3), ({"exalted1.essence_damage": False}, 1)])
def test_minimum_damage_is_essence_under_power_combat(bout, options, dice):
    fight = bout(person("Ann", essence=3), person("Bo", armor="superheavy plate"), options=options)
    fight.do("attack Bo", "1s", "nothing", "0s")
    assert fight.dice("damage") == [dice]


@pytest.mark.parametrize(("rolled", "dice"), [(1, []), (2, []), (3, [1])])
def test_raw_damage_no_higher_than_hardness_does_nothing(bout, rolled, dice):
    fight = bout(ANN, person("Bo", armor={"name": "shell", "soak": 10, "hardness": 8}))
    fight.do("attack Bo", f"{rolled}s", "nothing", *["0s"] * len(dice))
    assert fight.dice("damage") == dice


@pytest.mark.parametrize(("rolled", "dice", "levels"), [(3, [], 3), (2, [2], 2)])
def test_an_extra_takes_a_level_for_three_dice_unrolled(bout, rolled, dice, levels):
    fight = bout(ANN, person("Bo", kind="extra", weapons=[]))
    fight.do("attack Bo unexpected", f"{rolled}s", *["0s"] * len(dice))
    assert (fight.dice("damage"), fight.track("Bo")) == (dice, "L" * levels)


@pytest.mark.parametrize(("kind", "lethal"), [("solar", 5), ("heroic-mortal", 3)])
def test_mortals_soak_lethal_damage_with_armor_alone(sheet, kind, lethal):
    numbers = sheet(person("Ann", kind=kind, stamina=5, armor="buff jacket")).derived
    assert [numbers[f"{each}_soak"] for each in ("bashing", "lethal", "aggravated")] == [9, lethal, 3]


@pytest.mark.parametrize(("resistance", "rolls", "prone"), [(3, ["0s"], True), (4, [], False), (5, [], False)])
def test_raw_damage_above_stamina_and_resistance_may_knock_down(bout, resistance, rolls, prone):
    fight = bout(ANN, person("Bo", steady=False, resistance=resistance))
    fight.do("attack Bo", "1s", "nothing", *rolls, "0s")
    assert fight.has("Bo", "prone") == prone


def test_prone_costs_two_dice_and_rising_an_action(bout):
    fight = bout(ANN, BO)
    fight.do("condition Ann prone")
    assert fight.swing("attack Bo split 2") == 2
    fight.do("rise")
    assert (fight.has("Ann", "prone"), fight.up) == (False, "Bo")


@pytest.mark.parametrize(("levels", "rolled", "stunned"), [(3, [], False), (5, ["2s"], False), (5, ["1s"], True)])
def test_more_levels_than_stamina_may_stun(bout, levels, rolled, stunned):
    fight = bout(ANN, person("Bo", {"knockdown_threshold": 99}, steady=False, resistance=2))
    fight.do("attack Bo", "1s", "nothing", f"{levels}s", *rolled)
    assert fight.has("Bo", "stunned for 3 turns") == stunned


def test_shields_and_cover_take_successes_before_any_defense(bout):
    fight = bout(person("Ann", archery=3, weapons=["long bow"]), person("Bo", shield="tower shield"))
    fight.do("condition Bo cover 50")
    fight.do("attack Bo", "4s")
    assert (fight.value("successes"), fight.hits) == (0, [False])
    assert fight.dice("dodge") == []


@pytest.mark.parametrize(("yards", "dice"), [(30, 7), (31, 5), (60, 5), (61, 3), (90, 3)])
def test_range_takes_dice(bout, yards, dice):
    fight = bout(person("Ann", thrown=3, weapons=["javelin"]), person("Bo", position=yards))
    assert fight.swing("attack Bo") == dice


def test_range_leaves_a_die_and_ends_at_three_times(bout):
    fight = bout(
        person("Ann", kind="mortal", dexterity=1, thrown=1, weapons=["javelin"]), person("Bo", dexterity=1, position=91)
    )
    fight.refused("attack Bo", "out of reach")
    fight.do("place Bo 90")
    assert fight.swing("attack Bo") == 1


@pytest.mark.parametrize(("arrows", "dice"), [("broadhead", 3), ("target", 3), ("frog crotch", 2), ("fowling", 3)])
def test_arrows_differ_against_armor(bout, arrows, dice):
    # Strength counts for 4 at most. With 1 success, against armor 3L/1B and natural soak 1L/3B.
    fight = bout(person("Ann", strength=5, archery=3, weapons=["long bow"]), person("Bo", armor="chain shirt"))
    fight.do(f"attack Bo arrows {arrows}", "1s", "nothing", "0s")
    assert fight.dice("damage") == [dice]


def test_bare_hands_parry_a_weapon_only_with_a_stunt(bout):
    fight = bout(ANN, person("Bo", weapons=[], brawl=3))
    assert fight.start("attack Bo", "1s").default == "dodge"
    fight.refused("parry", "without a stunt or a Charm")
    fight.do("parry stunt 1", "1s")
    assert fight.dice("parry") == [3 + 3 + 2 + 1]


def test_a_pulled_blow_is_bashing_and_loses_a_success(bout):
    fight = bout(ANN, BO)
    fight.do("attack Bo pull", "2s", "nothing", "1s")
    assert (fight.dice("damage"), fight.track("Bo")) == ([3 + 3 + 1 - 3], "B")


def test_another_weapon_is_drawn_or_used_off_hand(bout):
    fight = bout(person("Ann", weapons=[SWORD, "knife"]), BO)
    fight.refused("attack Bo weapon knife", "in hand")
    assert fight.swing("attack Bo weapon knife off-hand") == 5


def test_players_read_no_number_of_an_attack(bout):
    fight = bout(ANN, BO)
    assert "3" not in fight.start("attack Bo", "3s").text
    fight.do("nothing", "2s")
    public = public_lines(fight.table)
    assert public[:3] == ["Ann attacks Bo (sword).", "Ann hits Bo.", "Bo is wounded."]
