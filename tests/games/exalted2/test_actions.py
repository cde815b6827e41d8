import pytest
from support.exalted2 import SWORD, defense, person


@pytest.mark.parametrize(
    ("command", "speed", "penalty"),
    [
        ("aim Bob", 3, 1),
        ("guard", 3, 0),
        ("dash away Bob", 3, 2),
        ("jump up", 5, 1),
        ("draw kick", 5, 1),
        ("misc", 5, 1),
    ],
)
def test_speed_and_dv_of_each_action(bout, command, speed, penalty):
    fight = bout(person("Joe"), person("Bob"))
    fight.do(command)
    assert (fight.row("Joe").acts, fight.value("dv_penalty")) == (speed, penalty)


@pytest.mark.parametrize("ticks", [1, 2])
def test_aborting_an_aim_gives_a_die_a_tick_and_no_refresh(bout, ticks):
    fight = bout(person("Joe", weapons=[SWORD | {"speed": 6}]), person("Bob"))
    fight.do("aim Bob")
    fight.do(f"next {ticks}")
    fight.miss("Joe abort attack Bob")
    assert (fight.value("dice_pool"), fight.number("Joe", "Parry")) == (6 + ticks, 1)


def test_a_renewed_aim_keeps_its_three_dice_and_its_penalty(bout):
    fight = bout(person("Joe"), person("Bob"))
    fight.do("aim Bob")
    fight.do("aim Bob")
    fight.do("next 1")
    assert fight.number("Joe", "Parry") == 2
    fight.miss("attack Bob")
    assert (fight.time, fight.value("dice_pool")) == (6, 9)


@pytest.mark.parametrize("aimer_first", [True, False])
def test_an_aimers_dv_does_not_depend_on_who_is_typed_first(bout, aimer_first):
    fight = bout(person("Joe"), person("Bob"), initiative=[0, 3])
    fight.do("aim Bob")
    if aimer_first:
        fight.miss("Joe attack Bob")
    fight.miss("Bob attack Joe")
    assert defense(fight) == ("parry", 3)


@pytest.mark.parametrize("aimer_first", [True, False])
def test_nor_does_it_on_the_tick_when_the_aim_is_renewed(bout, aimer_first):
    fight = bout(person("Joe"), person("Bob"), initiative=[0, 3])
    fight.do("aim Bob")
    if aimer_first:
        fight.do("Joe aim Bob")
    fight.miss("Bob attack Joe")
    assert defense(fight) == ("parry", 3)


def test_renewing_an_aim_allows_no_second_charm(bout):
    charms = [{"name": name, "duration": "scene"} for name in ("One", "Two")]
    fight = bout(person("Joe", charms=charms), person("Bob"))
    fight.do("use One")
    fight.do("aim Bob")
    fight.do("aim Bob")
    fight.refused("Joe use Two", "need a Combo")


def test_aborting_an_aim_for_anything_else_costs_two_dice(bout):
    fight = bout(person("Joe"), person("Bob"), person("Cal"))
    fight.do("aim Bob")
    fight.do("next 2")
    fight.miss("Joe abort attack Cal")
    assert fight.value("dice_pool") == 4


def test_a_guard_aborts_on_any_tick_into_anything_but_aim_or_guard(bout):
    fight = bout(person("Joe"), person("Bob"), initiative=[0, 2])
    fight.refused("abort attack Bob", "not partway through")
    fight.do("guard")
    fight.miss("attack Joe")
    fight.refused("Joe abort aim Bob", "other than aim or guard")
    fight.miss("Joe abort attack Bob")
    assert fight.row("Joe").acts == 7


def test_a_task_costs_two_dice_or_all_dv(bout):
    fight = bout(person("Joe", athletics=2), person("Bob"), initiative=[0, 1])
    fight.do("misc strength+athletics", "1s")
    assert (fight.value("dice_pool"), fight.number("Joe", "Parry")) == (3, 2)
    fight.do("undo")
    fight.do("misc strength+athletics focus", "1s")
    assert (fight.value("dice_pool"), fight.number("Joe", "Parry")) == (5, 0)


def test_a_weapon_is_drawn_before_it_is_used(bout):
    fight = bout(person("Joe", weapons=[SWORD, "knife"]), person("Bob"))
    fight.refused("attack Bob weapon knife", "Draw it first")
    fight.miss("attack Bob weapon knife off-hand")
    assert fight.value("dice_pool") == 6
    fight.do("draw knife")
    assert fight.has("Joe", "wielding knife")


@pytest.mark.parametrize(("rolled", "dv"), [(1, 2), (2, 1), (4, 0)])
def test_coordination_lowers_dv_against_the_group_on_the_leaders_next_tick(bout, rolled, dv):
    fight = bout(
        person("Ann", war=3), person("Bob"), person("Cal"), person("Dee"), person("Foe"), initiative=[0, 5, 5, 5, 6]
    )
    fight.do("coordinate Foe with Bob, Cal", f"{rolled}s")
    fight.miss("Bob attack Foe")
    assert fight.value("final_dv") == dv
    fight.miss("Dee attack Foe")
    assert fight.value("final_dv") == 3


def test_a_long_move_is_covered_tick_by_tick(bout):
    fight = bout(person("Joe"), person("Bob", position=30))
    fight.refused("attack Bob", "30 yards away")
    fight.do("move Bob")
    assert fight.number("Joe", "At") == 3
    fight.do("misc")
    assert (fight.time, fight.number("Joe", "At")) == (5, 18)


def test_a_dash_replaces_the_move_and_the_parry(bout):
    fight = bout(person("Joe"), person("Bob", position=99), initiative=[0, 2])
    fight.do("move Bob")
    fight.do("dash Bob")
    assert (fight.number("Joe", "At"), fight.number("Joe", "Parry")) == (27, 0)


def test_climbing_is_at_half_pace_and_a_jump_across_goes_twice_its_height(bout):
    fight = bout(person("Joe", dexterity=4, athletics=1), person("Bob"))
    fight.do("move to 2 slowly")
    fight.do("jump to 50")
    assert fight.number("Joe", "At") == 10


@pytest.mark.parametrize(("yards", "reaches"), [(4, True), (5, False)])
def test_an_attacker_steps_up_if_one_ticks_move_is_enough(bout, yards, reaches):
    fight = bout(person("Joe"), person("Bob"))
    fight.do(f"distance Joe Bob {yards}")
    if reaches:
        fight.miss("attack Bob")
        assert (abs(fight.number("Bob", "At") - fight.number("Joe", "At")), fight.attackers) == (yards - 3, ["Joe"])
    else:
        fight.refused("attack Bob", "out of reach")
