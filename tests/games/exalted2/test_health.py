import pytest
from support.exalted2 import person


def hurt(bout, damage, **keys):
    fight = bout(person("Joe", medicine=5, wits=5), person("Bob", **keys))
    for each in damage.split():
        fight.do(f"damage Bob {each}")
    return fight


@pytest.mark.parametrize(("levels", "penalty"), [(1, 0), (2, -1), (3, -1), (4, -2), (5, -2), (6, -4)])
def test_the_wound_penalty_is_that_of_the_last_box(bout, levels, penalty):
    assert hurt(bout, f"{levels}B").number("Bob", "Pen") == penalty


@pytest.mark.parametrize(
    ("damage", "track", "state"),
    [
        ("2B 1L 1A", "ALBB", ()),
        ("6L", "LLLLLL", ()),
        ("7B", "BBBBBBB", ("unconscious",)),
        ("8B", "LBBBBBB", ("unconscious",)),
        ("7B 1L", "LLBBBBB", ("unconscious",)),
        ("14B", "LLLLLLL", ("dying, 3 left",)),
        ("15B", "LLLLLLL", ("dying, 2 left",)),
        ("7A", "AAAAAAA", ("dying, 3 left",)),
        ("9L", "LLLLLLL", ("dying, 1 left",)),
        ("10L", "LLLLLLL", ("dead",)),
    ],
)
def test_damage_is_sorted_and_overflows(bout, damage, track, state):
    fight = hurt(bout, damage)
    assert (fight.track("Bob"), fight.row("Bob").conditions) == (track, state)


def test_a_longer_track_holds_more(bout):
    fight = hurt(bout, "9L", charms=[{"name": "Tough", "health_levels": [-1, -2, -2]}])
    assert (fight.track("Bob"), len(fight.row("Bob").health), fight.row("Bob").conditions) == ("L" * 9, 10, ())


@pytest.mark.parametrize(("damage", "state"), [("2L", ()), ("3B", ("unconscious",)), ("3L", ("dead",))])
def test_an_extra_has_three_levels_and_no_dying_ones(bout, damage, state):
    assert hurt(bout, damage, kind="extra").row("Bob").conditions == state


def test_the_dying_lose_a_level_every_five_ticks(bout):
    fight = hurt(bout, "7L")
    for state in ("dying, 2 left", "dying, 1 left", "dead"):
        fight.do("misc")
        assert fight.row("Bob").conditions == (state,)


@pytest.mark.parametrize(("rolled", "state"), [(5, "dying, 1 left"), (6, "incapacitated")])
def test_stabilizing_is_at_5_plus_the_dying_levels_lost(bout, rolled, state):
    fight = hurt(bout, "8L")
    fight.do("stabilize Bob", f"{rolled}s")
    assert fight.row("Bob").conditions == (state,)


@pytest.mark.parametrize(("amount", "track"), [("1", "ALLB"), ("3", "AL"), ("1A", "LLBB"), ("all", "")])
def test_healing_takes_the_lightest_first_unless_told(bout, amount, track):
    fight = hurt(bout, "1A 2L 2B")
    fight.do(f"heal Bob {amount}")
    assert fight.track("Bob") == track


@pytest.mark.parametrize(("damage", "hours"), [("1B", 3), ("1L", 6), ("2L", 48), ("4A", 96), ("6L", 168)])
def test_an_exalt_heals_a_level_in_its_time_and_no_sooner(bout, damage, hours):
    fight = hurt(bout, damage)
    fight.do(f"rest {hours - 1}")
    assert len(fight.track("Bob")) == int(damage[0])
    fight.do("rest 1")
    assert len(fight.track("Bob")) == int(damage[0]) - 1


@pytest.mark.parametrize(("rest", "motes"), [("rest 2", 8), ("rest 2 hours asleep", 16)])
def test_motes_return_at_4_an_hour_or_8_asleep(bout, rest, motes):
    fight = bout(person("Joe"))
    fight.do("spend Joe 18")
    fight.do(rest)
    assert fight.motes("Joe") == motes


def test_raw_damage_from_the_gm_is_soaked_and_rolled(bout):
    fight = hurt(bout, "", armor="lamellar")
    assert fight.asks("damage Bob 10L raw").dice == 3
    fight.do("10 7 3")
    assert fight.track("Bob") == "LL"


@pytest.mark.parametrize(("damage", "answers", "dice"), [("8 lethal", [], 0), ("9 lethal", ["0s"], 1)])
def test_raw_damage_from_the_gm_meets_hardness_and_has_a_minimum(bout, damage, answers, dice):
    fight = hurt(bout, "", armor="artifact articulated plate")
    fight.do(f"damage Bob {damage} raw", *answers)
    assert fight.dice("damage") == [dice]


def test_nobody_is_stabilized_after_a_mortal_blow_on_the_same_tick(bout):
    fight = bout(person("Joe"), person("Cal"), person("Bob"), initiative=[0, 0, 6])
    fight.do("damage Bob 7L")
    fight.do("attack Bob", "1s", "3s")
    fight.refused("stabilize Bob", "past help")
