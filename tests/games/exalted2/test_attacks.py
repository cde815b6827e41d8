import pytest
from support.exalted2 import person

COUNTER = {"name": "Riposte", "cost": "3m", "counterattack": True}


@pytest.mark.parametrize("rolled", [2, 3])
def test_tie_with_dv_misses(bout, rolled):
    fight = bout(person("Joe"), person("Bob"))
    fight.do("attack Bob", f"{rolled}s")
    assert (fight.value("final_dv"), fight.hits) == (3, [False])


def test_raw_damage_is_strength_weapon_and_all_successes_left(bout):
    fight = bout(person("Joe"), person("Bob"))
    fight.do("attack Bob", "4s", "2s")
    assert (fight.value("raw_damage"), fight.value("damage_dice"), fight.track("Bob")) == (7, 6, "LL")


@pytest.mark.parametrize(("yards", "left"), [(200, 2), (201, 1), (400, 1), (401, 0), (600, 0)])
def test_range_takes_successes(bout, yards, left):
    fight = bout(person("Joe", weapons=["long bow"]), person("Bob", position=yards))
    fight.do("attack Bob", "2s")
    assert fight.value("successes") == left


def test_nothing_is_hit_beyond_three_times_range(bout):
    bout(person("Joe", weapons=["long bow"]), person("Bob", position=601)).refused("attack Bob", "out of reach")


@pytest.mark.parametrize(("option", "left"), [("murk", 2), ("unseen", 1), ("pull", 2), ("coup", 2), ("external 2", 1)])
def test_external_penalties_take_successes(bout, option, left):
    fight = bout(person("Joe"), person("Bob"))
    fight.do(f"attack Bob {option}", "3s")
    assert (fight.value("dice_pool"), fight.value("successes")) == (6, left)


def test_a_pulled_blow_is_bashing(bout):
    fight = bout(person("Joe"), person("Bob"))
    fight.do("attack Bob pull", "5s", "1s")
    assert fight.track("Bob") == "B"


def test_a_thrown_knife_uses_thrown(bout):
    fight = bout(person("Joe", weapons=["knife"], thrown=1), person("Bob", position=10))
    fight.miss("attack Bob thrown")
    assert fight.value("dice_pool") == 5


@pytest.mark.parametrize(("noticed", "dv"), [(1, 0), (2, 3)])
def test_an_ambush_that_is_not_spotted_is_unexpected(bout, noticed, dv):
    fight = bout(person("Joe"), person("Bob"))
    fight.miss("attack Bob ambush", "2s", f"{noticed}s")
    assert fight.value("final_dv") == dv


def test_a_counterattack_comes_between_soak_and_the_damage_roll(bout):
    fight = bout(person("Joe"), person("Bob", charms=[COUNTER]))
    fight.do("attack Bob", "4s", "Riposte", "4s", "1s", "5s")
    assert [(each.who, each.purpose) for each in fight.rolls] == [
        ("Joe", "attack"),
        ("Bob", "attack"),
        ("Bob", "damage"),
        ("Joe", "damage"),
    ]
    fight.do("undo")
    fight.start("attack Bob", "4s")
    assert fight.value("soak") == 1
    fight.do("Riposte", "4s", "1s", "5s")
    assert (fight.track("Joe"), fight.track("Bob"), fight.motes("Bob"), fight.row("Bob").acts) == ("L", "LLLLL", 15, 6)


def test_a_counterattack_cannot_be_countered(bout):
    fight = bout(person("Joe", charms=[COUNTER]), person("Bob", charms=[COUNTER]))
    fight.do("attack Bob", "1s", "Riposte", "1s")
    assert fight.attackers == ["Bob", "Joe"]


def test_a_counterattack_is_declined_by_default_and_needs_reach(bout):
    fight = bout(person("Joe", weapons=["long bow"]), person("Bob", charms=[COUNTER]))
    fight.do("attack Bob", "1s", "")
    assert fight.attackers == ["Joe"]
    fight.do("place Bob 9")
    assert fight.start("attack Bob", "1s") is None
