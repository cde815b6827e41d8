import pytest
from support.exalted2 import SWORD, person

MISS = ("0s", "0")


@pytest.mark.parametrize(("length", "pools"), [(2, [8, 7]), (3, [7, 6, 5]), (5, [5, 4, 3, 2, 1])])
def test_the_kth_of_n_actions_loses_n_plus_k_minus_1_dice(bout, length, pools):
    fight = bout(person("Joe", melee=7), person("Bob"))
    fight.do(f"flurry attack Bob x{length}", *MISS * length)
    assert fight.values("dice_pool") == pools


def test_speed_is_the_highest_and_dv_penalties_add_up(bout):
    fight = bout(person("Joe", weapons=[SWORD | {"speed": 3}]), person("Bob"), initiative=[0, 1])
    fight.do("condition Joe prone")
    fight.do("flurry rise, attack Bob", *MISS)
    assert (fight.row("Joe").acts, fight.number("Joe", "Parry")) == (5, 1)


def test_drawing_and_attacking_goes_at_the_weapons_speed(bout):
    fight = bout(person("Joe", weapons=[SWORD, "short sword"]), person("Bob"))
    fight.do("flurry draw short sword, attack Bob", *MISS)
    assert (fight.row("Joe").acts, fight.value("dice_pool")) == (4, 5)


def test_onslaught_builds_on_one_target_and_ends_with_the_action(bout):
    fight = bout(person("Joe", melee=9), person("Bob"), person("Cal", melee=7))
    fight.do("flurry attack Bob, attack Cal, attack Bob x2", *MISS * 4)
    assert (fight.values("final_dv", "Bob"), fight.values("final_dv", "Cal")) == ([3, 2, 1], [5])
    fight.miss("attack Bob")
    assert fight.value("final_dv") == 3


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ("attack Bob weapon kick x3", "kick has Rate 2"),
        ("aim Bob, attack Bob", "aim cannot be part"),
        ("attack Bob, guard", "guard cannot be part"),
        ("attack Bob", "two or more"),
        ("attack Bob willpower x3", "0 willpower points left"),
        ("draw kick, attack Far", "out of reach"),
    ],
)
def test_an_impossible_flurry_is_refused_before_any_of_it_happens(bout, actions, message):
    bout(person("Joe"), person("Bob"), person("Far", position=50)).refused(f"flurry {actions}", message)


def test_an_action_that_becomes_impossible_is_dropped(bout):
    fight = bout(person("Joe", strength=20), person("Bob", steady=False))
    fight.do("flurry attack Bob knockback, attack Bob", "4s", "0s", "1s")
    assert fight.number("Bob", "At") == 8
    assert fight.attackers == ["Joe"]
