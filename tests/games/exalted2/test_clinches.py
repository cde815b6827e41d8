import pytest
from support.exalted2 import person


@pytest.fixture
def held(bout):
    """Joe holds Bob, and it is tick 6. Cal is on the same tick."""
    fight = bout(person("Joe"), person("Bob"), person("Cal"), initiative=[0, 3, 6])
    fight.do("clinch Bob", "4s", "hold")
    return fight


def test_a_hit_gives_control_and_makes_the_victim_inactive(held):
    assert (held.time, held.row("Bob").acts, held.number("Bob", "Parry"), held.number("Joe", "Parry")) == (
        6,
        None,
        0,
        0,
    )


def test_a_miss_starts_nothing(bout):
    fight = bout(person("Joe"), person("Bob"))
    fight.do("clinch Bob", "3s")
    assert not fight.has("Bob", "held")


def test_a_crush_is_strength_and_net_successes_bashing_and_piercing(bout):
    fight = bout(person("Joe"), person("Bob", armor="buff jacket"))
    fight.do("clinch Bob", "8s", "crush", "2s")
    assert (fight.value("raw_damage"), fight.value("soak"), fight.track("Bob")) == (8, 5, "BB")


def test_a_tie_keeps_control_with_no_net_successes(held):
    held.do("clinch", "2s", "2s", "crush", "0s")
    assert (held.value("raw_damage"), held.row("Joe").acts, held.has("Bob", "held by Joe")) == (3, 12, True)


def test_the_winner_takes_control_and_acts_six_ticks_later(held):
    held.do("clinch", "2s", "3s", "hold")
    assert (held.row("Bob").acts, held.row("Joe").acts, held.has("Joe", "held by Bob")) == (12, None, True)


@pytest.mark.parametrize(
    ("answers", "prone", "place"),
    [
        (["release"], False, 0),
        (["drop"], True, 0),
        (["throw", "1s"], True, 3),
        (["throw yards 2", "2s"], False, 2),
    ],
)
def test_a_break_ends_the_clinch_and_the_victim_acts_next_tick(held, answers, prone, place):
    held.do("clinch", "3s", "2s", *answers)
    assert (held.row("Bob").acts, held.has("Bob", "prone"), held.number("Bob", "At")) == (7, prone, place)


def test_a_throw_goes_no_further_than_strength(held):
    held.start("clinch", "3s", "2s")
    held.refused("throw yards 4", "up to 3 yards")


def test_the_controller_needs_a_flurry_for_more_and_cannot_dash(held):
    held.refused("attack Cal", "takes a flurry")
    held.refused("flurry attack Cal x2", "must roll for control")
    held.refused("flurry clinch, dash away Cal", "cannot dash")
    held.refused("Cal clinch Bob", "room for two")
    held.do("flurry clinch, attack Cal", "1s", "1s", "hold", "1s")
    assert held.values("dice_pool", "Joe") == [4, 3]


def test_the_controller_defends_only_with_a_stunt(held):
    held.miss("Cal attack Joe")
    assert held.value("final_dv") == 0
    held.do("undo")
    held.miss("Cal attack Joe ?", "stunt 1")
    assert held.value("final_dv") == 3


@pytest.mark.parametrize(("strong", "place"), [("yes", 2), ("no", 0)])
def test_the_gm_says_whether_the_victim_can_be_dragged(held, strong, place):
    held.do("move to 2", strong)
    assert (held.number("Joe", "At"), held.number("Bob", "At")) == (place, place)


@pytest.mark.parametrize("command", ["damage Joe 7B", "leave Joe"])
def test_the_clinch_ends_with_its_controller(held, command):
    held.do(command)
    assert (held.row("Bob").acts, held.has("Bob", "held")) == (7, False)


def test_a_victim_due_on_the_same_tick_still_acts(bout):
    fight = bout(person("Joe"), person("Bob"), initiative=[0, 0])
    fight.do("clinch Bob", "4s", "hold")
    fight.miss("attack Joe")
    assert (fight.value("final_dv"), fight.row("Bob").acts) == (3, None)


def test_a_victim_may_use_another_charm_on_each_roll_for_control(bout):
    fight = bout(person("Joe"), person("Bob", excellencies={"dodge": [2], "martial_arts": [1]}), initiative=[0, 3])
    fight.do("clinch Bob", "dodge second 1", "6s", "hold")
    assert fight.asks("clinch", "1s", "first 2").dice == 8


def test_a_dash_gives_no_speed_to_whoever_then_drags_a_victim(bout):
    fight = bout(person("Joe"), person("Bob"), person("Cal"), initiative=[0, 3, 1])
    fight.do("flurry dash to 1, clinch Bob", "4s", "hold")
    fight.do("Joe move to 30", "yes")
    assert fight.number("Bob", "At") == 4


def test_a_victim_who_has_yet_to_act_cannot_carry_the_controller_off(bout):
    fight = bout(person("Joe"), person("Bob"), initiative=[0, 0])
    fight.do("clinch Bob", "4s", "hold")
    fight.refused("jump to 12", "has been seized")


def test_of_two_equal_attributes_the_one_with_an_excellency_clinches(bout):
    fight = bout(person("Joe", kind="lunar", excellencies={"strength": [1]}), person("Bob"))
    assert fight.asks("clinch Bob first 2").dice == 8
