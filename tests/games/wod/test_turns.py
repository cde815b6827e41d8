import pytest
from support.wod import ANN, BOB, CAL, person


def test_initiative_is_a_die_plus_dexterity_and_composure_rolled_once(bout):
    fight = bout(ANN, person("Bob", composure=4), initiative=(5, 4))
    assert (fight.order, fight.number("Ann", "Init"), fight.number("Bob", "Init")) == (["Bob", "Ann"], 10, 11)
    fight.each("act", "act")
    assert (fight.time, fight.order) == (2, ["Bob", "Ann"])


def test_a_tie_goes_to_the_higher_modifier_and_then_to_a_roll_off(bout):
    assert bout(ANN, person("Bob", composure=3), initiative=(5, 4)).order == ["Bob", "Ann"]
    assert [bout(ANN, BOB, initiative=(5, 5, face)).up for face in (1, 2)] == ["Ann", "Bob"]


def test_a_table_can_roll_initiative_every_turn(bout):
    fight = bout(ANN, BOB, options={"wod.reroll_initiative": True})
    fight.do("act")
    fight.do("act", "1", "9")
    assert fight.order == ["Bob", "Ann"]


def test_wounds_lower_initiative(bout):
    fight = bout(ANN, BOB)
    fight.do("damage Ann 6B")
    fight.do("fight", "6", "5")
    assert (fight.up, fight.number("Ann", "Init")) == ("Bob", 9)


def test_one_action_a_turn_and_in_order(bout):
    fight = bout(ANN, BOB, CAL)
    fight.refused("Bob attack Ann", "Ann is ahead of Bob")
    fight.do("act")
    fight.refused("Ann attack Bob", "one action a turn")


def test_whoever_delays_keeps_the_place_where_they_acted(bout):
    fight = bout(ANN, BOB, CAL)
    fight.each("delay", "act", "Ann act", "act")
    assert (fight.time, fight.order) == (2, ["Bob", "Ann", "Cal"])


def test_a_delay_that_is_never_used_changes_no_place(bout):
    fight = bout(ANN, BOB)
    fight.each("delay", "act")
    assert (fight.time, fight.order, fight.has("Ann", "delaying")) == (2, ["Ann", "Bob"], False)


def test_the_surprised_lose_the_turn_and_roll_initiative_in_the_next(bout):
    fight = bout(ANN, BOB)
    assert fight.pool("surprise Ann") == 4
    fight.do("surprise Ann", "0s")
    assert (fight.up, fight.pool("attack Ann")) == ("Bob", 9)
    fight.refused("Ann attack Bob", "surprised")
    fight.refused("Ann move to 3", "no move left")
    fight.do("act", "1")
    assert (fight.order, fight.number("Ann", "Def")) == (["Bob", "Ann"], 2)


def test_one_success_avoids_surprise(bout):
    fight = bout(ANN, BOB)
    fight.do("surprise Bob", "1s")
    assert fight.pool("attack Bob") == 7


def test_a_latecomer_rolls_for_a_place(bout):
    fight = bout(ANN, BOB, person("Cal", reserve=True))
    fight.do("join Cal", "8")
    assert fight.order == ["Ann", "Cal", "Bob"]


def test_a_squad_rolls_once_and_acts_in_one_command(bout):
    fight = bout(person("Thug", count=3, side="gang"), ANN, initiative=(9, 2))
    fight.do("Thugs attack Ann", "1s", "1s", "1s")
    assert (fight.value("dice_pool"), fight.track("Ann"), fight.up) == (9, "LLL", "Ann")


def test_a_squads_members_act_in_any_order(bout):
    fight = bout(person("Thug", count=2, side="gang"), ANN)
    fight.each("Thug 2 act", "Thug 1 act")
    assert fight.up == "Ann"


def test_a_move_comes_before_or_after_the_action_but_not_both(bout):
    fight = bout(ANN, BOB)
    fight.refused("move to 12", "can move 11 yards")
    fight.each("move to 11", "act")
    fight.refused("Ann move to 12", "moves once a turn")
    fight.each("act", "act", "Ann move to 22")
    assert fight.number("Ann", "At") == 22


def test_running_is_twice_speed_and_takes_the_action(bout):
    fight = bout(ANN, person("Bob", position=1))
    fight.do("run away Bob")
    assert (fight.number("Ann", "At"), fight.up) == (-22, "Bob")


def test_wounds_lower_speed(bout):
    fight = bout(ANN, BOB)
    fight.do("damage Ann 6L")
    fight.refused("move to 10", "can move 9 yards")


def test_an_attack_moves_into_reach_and_a_charge_twice_as_far(bout):
    fight = bout(ANN, person("Bob", position=13), person("Cal", position=14))
    assert fight.pool("attack Bob") == 7
    fight.refused("attack Cal", 'add "charge"')
    fight.do("place Cal 25")
    fight.refused("attack Cal charge", "can cover 22")
    fight.do("place Cal 24")
    fight.do("attack Cal charge", "0s")
    assert fight.number("Ann", "At") == 22


def test_going_prone_and_standing_each_take_the_action(bout):
    fight = bout(ANN, BOB)
    fight.each("prone", "act")
    fight.refused("move to 1", "First: stand")
    fight.do("stand")
    assert (fight.up, fight.has("Ann", "prone")) == ("Bob", False)


def test_undoing_a_turn_does_not_wear_down_a_timer(bout):
    fight = bout(ANN, BOB)
    fight.each("condition Bob unaware for 3", "act", "act")
    assert fight.has("Bob", "for 2 turns")
    fight.do("undo")
    assert fight.has("Bob", "for 3 turns")


def test_one_who_was_surprised_gets_a_place_once_time_has_passed(bout):
    fight = bout(ANN, BOB, initiative=(10, 7))
    fight.do("surprise Bob certain")
    fight.do("pass 6 seconds", "4")
    assert fight.order == ["Ann", "Bob"]


@pytest.mark.parametrize(
    ("roll_offs", "order"),
    [(["1"], ["Cal", "Ann", "Bob"]), (["2", "1"], ["Ann", "Cal", "Bob"]), (["2", "2"], ["Ann", "Bob", "Cal"])],
)
def test_a_latecomer_rolls_off_against_each_who_ties_until_they_win(bout, roll_offs, order):
    fight = bout(ANN, BOB, CAL | {"reserve": True}, initiative=(5, 5, 1))
    fight.do("join Cal", "5", *roll_offs)
    assert fight.order == order
