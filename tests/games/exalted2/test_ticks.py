import pytest
from support.exalted2 import SWORD, defense, person


def test_join_battle_of_8_4_and_3_gives_ticks_0_4_and_5(bout):
    fight = bout(person("Ann"), person("Bob"), person("Cal"), initiative=[])
    fight.do("8s", "4s", "3s")
    assert [fight.row(name).acts for name in ("Ann", "Bob", "Cal")] == [0, 4, 5]


def test_nobody_starts_after_tick_6_and_a_botch_starts_there(bout):
    fight = bout(person("Ann"), person("Bob"), initiative=[])
    fight.do("9s", "1s")
    assert fight.row("Bob").acts == 6
    fight.do("fight", "1s", "0s", "1")
    assert fight.row("Bob").acts == 6


def test_a_latecomer_rolls_against_the_first_count_from_the_present_tick(bout):
    fight = bout(
        person("Ann"), person("Bob"), person("Cal", reserve=True), person("Dee", reserve=True), initiative=[0, 2]
    )
    fight.miss("attack Bob")
    fight.do("join Cal", "4s")
    fight.do("join Dee", "9s")
    assert (fight.time, fight.row("Cal").acts, fight.row("Dee").acts) == (2, 5, 2)


def test_the_dv_penalty_lasts_until_the_next_action(bout):
    fight = bout(person("Joe", weapons=[SWORD | {"speed": 4}]), person("Bob"), initiative=[0, 3])
    fight.miss("attack Bob")
    assert (fight.time, fight.row("Joe").acts, fight.number("Joe", "Parry")) == (3, 4, 2)
    fight.miss("attack Joe")
    assert (fight.time, fight.number("Joe", "Parry")) == (4, 3)


def test_wounds_and_dv_penalties_of_a_tick_hinder_nobody_on_it(bout):
    fight = bout(person("Joe"), person("Bob"), initiative=[0, 0])
    fight.do("attack Bob", "6s", "7s")
    assert fight.table.overview().result is None
    fight.do("attack Joe", "6s", "7s")
    assert (fight.value("dice_pool"), fight.value("final_dv")) == (6, 3)
    assert (fight.order, bool(fight.table.overview().result)) == ([], True)


def test_either_of_two_on_a_tick_may_go_first_but_nobody_early(bout):
    fight = bout(person("Ann"), person("Bob"), person("Cal"), initiative=[0, 0, 2])
    fight.refused("Cal attack Ann", "Cal acts in 2 ticks, and Ann is up first")
    fight.miss("Bob attack Ann")
    assert fight.up == "Ann"


def test_whoever_stops_being_inactive_acts_on_the_next_tick(bout):
    fight = bout(person("Joe"), person("Bob"))
    fight.do("condition Bob inactive")
    assert (fight.row("Bob").acts, fight.number("Bob", "Parry")) == (None, 0)
    fight.refused("Bob move away Joe", "Bob is inactive")
    fight.do("clear Bob inactive")
    assert fight.row("Bob").acts == 1


def test_a_timed_condition_ends_on_its_tick(bout):
    fight = bout(person("Joe"), person("Bob"))
    fight.do("condition Bob blind for 6")
    fight.miss("attack Bob")
    assert fight.has("Bob", "blind for 1 tick")
    fight.miss("attack Bob")
    assert not fight.has("Bob", "blind")


def test_a_charm_on_join_battle_does_not_block_an_action_on_the_same_tick(bout):
    fight = bout(
        person("Joe", awareness=1, excellencies={"awareness": [1], "melee": [1]}), person("Bob"), initiative=[]
    )
    fight.do("first 1", "3s", "1s")
    assert fight.asks("attack Bob first 2").dice == 8


def test_the_last_of_a_side_can_abort_a_guard_as_they_fall(bout):
    fight = bout(person("Bob"), person("Joe"), initiative=[0, 1])
    fight.do("guard")
    fight.do("attack Bob", "6s", "7s")
    fight.do("Bob abort attack Joe", "6s", "7s")
    assert (fight.order, bool(fight.table.overview().result)) == ([], True)


def test_knockback_does_not_cancel_an_attack_on_the_same_tick(bout):
    fight = bout(person("Joe", strength=20), person("Bob", steady=False), initiative=[0, 0])
    fight.do("attack Bob knockback", "4s", "0s", "1s")
    fight.miss("attack Joe")
    assert (fight.value("successes"), fight.number("Bob", "At")) == (0, 8)


def test_a_dash_costs_no_parry_on_its_own_tick(bout):
    fight = bout(person("Joe"), person("Bob"), initiative=[0, 0])
    fight.do("dash to 1")
    fight.miss("attack Joe")
    assert defense(fight) == ("parry", 3)


@pytest.mark.parametrize(("command", "dice"), [("heal Bob 1", 6), ("damage Bob 2B", 5)])
def test_the_gms_hand_does_not_make_a_ticks_other_wounds_count(bout, command, dice):
    fight = bout(person("Joe"), person("Bob"), initiative=[0, 0])
    fight.do("attack Bob", "6s", "8s")
    fight.do(command)
    assert fight.asks("attack Joe").dice == dice
