import pytest
from support.exalted1 import SWORD, person

ANN, BO, CY = person("Ann"), person("Bo"), person("Cy")


def test_initiative_is_a_die_dexterity_wits_and_speed_less_wounds(bout):
    fight = bout(person("Ann", wits=2, weapons=["great sword"]), BO, initiative=[1, 10, 1, 1])
    assert (fight.number("Ann", "Init"), fight.number("Bo", "Init"), fight.up) == (13, 14, "Bo")
    fight.do("damage Ann 2L")
    fight.do("next")
    assert (fight.number("Ann", "Init"), fight.number("Bo", "Init"), fight.up, fight.time) == (12, 5, "Ann", 2)


def test_a_tie_goes_to_dexterity_and_wits_and_then_to_a_roll_off(bout):
    assert bout(ANN, person("Bo", wits=2), initiative=[5, 4]).up == "Bo"
    for face, first in (("1", "Ann"), ("2", "Bo")):
        fight = bout(ANN, BO, initiative=[5, 5])
        fight.do(face)
        assert fight.up == first


def test_a_pool_split_five_ways(bout):
    fight = bout(person("Ann", {"attack_pool": 15}), BO)
    fight.do("split 5")
    assert [fight.swing("attack Bo") - 15 for _ in range(5)] == [-5, -6, -7, -8, -9]
    assert fight.up == "Bo"


def test_one_action_ends_the_turn_and_leaves_no_defense(bout):
    fight = bout(ANN, BO, CY)
    fight.swing("attack Bo")
    fight.refused("Ann attack Bo", "has had this turn")
    fight.refused("Cy attack Bo", "acts later")
    assert fight.asks("attack Ann", "1s").topic == "damage"


def test_what_is_left_of_a_split_defends(bout):
    fight = bout(ANN, BO, CY)
    fight.swing("attack Bo split 2 done")
    fight.do("attack Ann", "2s", "2s")
    assert fight.dice("parry") == [3]
    assert fight.asks("attack Ann", "1s").topic == "damage"


def test_an_open_turn_ends_when_the_next_character_acts(bout):
    fight = bout(ANN, BO, CY)
    fight.swing("attack Bo split 3")
    assert fight.up == "Ann"
    fight.swing("Bo attack Ann")
    assert fight.up == "Cy"


def test_a_split_comes_before_the_first_action(bout):
    fight = bout(ANN, BO)
    fight.swing("attack Bo more")
    fight.refused("split 2", "before the turn's first action")
    fight.refused("attack Bo", "no action left")


def test_aborting_to_a_full_dodge_costs_the_turn_and_a_die_a_dodge(bout):
    fight = bout(person("Ann", {"attack_pool": 15}), person("Bo", dexterity=1, dodge=1), CY)
    fight.do("attack Bo split 3", "1s", "dodge", "1s")
    assert fight.dice("dodge") == [2]
    fight.do("attack Bo", "1s", "1s")
    assert fight.dice("dodge") == [1]
    fight.do("attack Bo", "1s", "0s")
    assert (fight.dice("dodge"), fight.up) == ([], "Cy")


@pytest.mark.parametrize(("full", "second"), [(True, [5]), (False, [])])
def test_only_power_combat_has_a_full_parry(bout, full, second):
    fight = bout(ANN, BO, options={"exalted1.full_parry": full})
    fight.do("attack Bo split 2", "1s", "parry", "1s")
    assert fight.dice("parry") == [6]
    fight.do("attack Bo", "1s", "1s")
    assert fight.dice("parry") == second


def test_a_dodge_and_a_parry_add_up(bout):
    fight = bout(person("Ann", dodge=5), person("Bo", ask="choices"))
    fight.do("split 2")
    fight.do("done")
    fight.do("attack Ann ?", "3s", "both", "2s", "1s")
    assert (fight.dice("parry"), fight.dice("dodge"), fight.track("Ann")) == ([4], [5], "")


def test_rate_caps_attacks_and_parries_together(bout):
    fight = bout(person("Ann", dodge=0, dexterity=5, melee=5, weapons=[SWORD | {"rate": 2}]), BO)
    fight.do("split 3")
    fight.swing("attack Bo")
    fight.swing("attack Bo")
    fight.refused("attack Bo", "its Rate")
    assert fight.shown("Ann", "Parry") == "-"


def test_in_the_core_book_only_missiles_have_a_rate(sheet):
    numbers = sheet(person("Ann", weapons=["great sword", "javelin"]), options={"exalted1.power_combat": False}).derived
    assert (numbers["attack_rate"], numbers["javelin_attack_rate"]) == (0, 2)


def test_a_held_attack_cuts_in_and_loses_a_die_a_count(bout):
    fight = bout(ANN, BO, CY)
    fight.do("hold")
    fight.do("done")
    assert fight.swing("Ann attack Bo") == 6 - 4
    assert (fight.up, fight.time) == ("Cy", 1)


def test_a_held_turn_is_lost_with_the_round(bout):
    fight = bout(ANN, BO)
    fight.do("hold")
    fight.do("done")
    assert fight.up == "Ann"
    fight.do("done")
    assert (fight.time, fight.has("Ann", "holding")) == (2, False)


def test_a_squad_rolls_once_and_acts_in_one_command(bout):
    fight = bout(person("Thug", kind="extra", count=3), person("Ann"), initiative=[9, 1])
    assert {fight.number(f"Thug {n}", "Init") for n in (1, 2, 3)} == {13}
    fight.do("Thugs attack Ann", "0s", "0s", "0s")
    assert fight.up == "Ann"


def test_at_most_five_attack_one_target_in_close_combat(bout):
    fight = bout(person("Thug", kind="extra", count=6), person("Ann"), initiative=[9, 1])
    fight.do("Thugs attack Ann", *["0s"] * 5)
    assert fight.attackers == [f"Thug {n}" for n in range(1, 6)]
    assert "No more than 5" in fight.said


def test_the_gm_can_allow_an_action_out_of_turn(bout):
    assert bout(ANN, BO).swing("Bo attack Ann anyway") == 6


def test_a_latecomer_rolls_and_takes_a_place(bout):
    fight = bout(ANN, BO, person("Cy", reserve=True), initiative=[9, 1, 5])
    fight.do("join Cy")
    assert fight.order == ["Ann", "Cy", "Bo"]


def test_undoing_a_turn_does_not_wear_down_a_timer(bout):
    fight = bout(person("Ann", charms=[{"name": "Glow", "cost": "1m", "duration": "3 turns"}]), BO)
    fight.do("use Glow")
    fight.do("next")
    assert fight.has("Ann", "Glow for 2 turns")
    fight.table.send("undo")
    assert fight.has("Ann", "Glow for 3 turns")


@pytest.mark.parametrize(("wounds", "run", "sprint"), [(0, 15, 29), (2, 11, 20), (4, 7, 11), (6, 3, 3)])
def test_wounds_shorten_a_run_and_a_sprint(bout, wounds, run, sprint):
    fight = bout(ANN, BO)
    if wounds:
        fight.do(f"damage Ann {wounds}L")
    numbers = fight.sheet("Ann").derived
    assert (numbers["move_yards"], numbers["sprint_yards"]) == (run, sprint)


@pytest.mark.parametrize(("full_run", "reach"), [(True, 16), (False, 8)])
def test_an_attack_steps_up_within_the_free_move(bout, full_run, reach):
    fight = bout(ANN, person("Bo", position=reach + 1), options={"exalted1.full_run": full_run})
    fight.refused("attack Bo", "out of reach")
    fight.do(f"place Bo {reach}")
    fight.swing("attack Bo")
    assert fight.number("Ann", "At") == reach - 1


def test_a_sprint_takes_the_action(bout):
    fight = bout(ANN, person("Bo", position=100))
    fight.do("sprint Bo")
    assert (fight.number("Ann", "At"), fight.up) == (29, "Bo")


def test_outside_a_fight_nobody_waits_and_nobody_attacks(bout):
    fight = bout(ANN, BO)
    fight.do("end scene")
    for _ in range(2):
        fight.do("Bo misc dexterity+melee", "1s")
        assert fight.dice("Dexterity + Melee") == [6]
    fight.refused("Bo attack Ann", "No fight is running")


@pytest.mark.parametrize(("kind", "rolls"), [("extra", ["3s", "0s"]), ("solar", ["3s", "", "3s"])])
def test_a_standing_answer_keeps_the_turn_against_extras(bout, kind, rolls):
    bo = person("Bo", stamina=14, answers=[{"topic": "defense", "against": "extra", "answer": "keep-turn"}])
    fight = bout(person("Ann", kind=kind), bo)
    fight.do("attack Bo", *rolls)
    assert (fight.dice("parry"), fight.time) == (([], 1) if kind == "extra" else ([6], 2))


def test_keeping_the_turn_still_uses_an_action_that_was_saved(bout):
    fight = bout(person("Bo", answers={"defense": "keep-turn"}), person("Ann"))
    fight.swing("attack Ann split 2 done")
    fight.do("attack Bo", "1s", "1s")
    assert fight.dice("parry") == [3]
