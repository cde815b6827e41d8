import pytest
from support.exalted2 import person


@pytest.fixture
def fight(bout):
    return bout(
        person("Joe", excellencies={"melee": [1, 2]}), person("Bob", melee=9), rules=["combat-wiki/flurry-floor"]
    )


def test_a_pool_of_6_can_flurry_3(fight):
    fight.do("flurry attack Bob x3", "1s", "1s", "1s")
    assert fight.values("dice_pool") == [3, 2, 1]


@pytest.mark.parametrize("spending", ["", "first 2", "second 1"])
def test_a_flurry_of_4_is_refused_whatever_is_bought(fight, spending):
    fight.refused(
        f"flurry attack Bob {spending} x4", r"longest possible flurry is 3 actions\. \(combat-wiki/flurry-floor\)"
    )


def test_a_stunt_counts_toward_the_pool(fight):
    assert fight.asks("flurry attack Bob stunt 2 x4").dice == 4


def test_wounds_can_leave_no_flurry_at_all(fight):
    fight.do("damage Joe 6B")
    fight.refused("flurry attack Bob x2", "Take a single action")


def test_the_book_allows_it(bout):
    assert bout(person("Joe"), person("Bob")).start("flurry attack Bob x4") is not None


def test_an_aborted_aim_counts_against_the_pool(fight):
    fight.do("aim Bob")
    fight.refused("Joe abort flurry misc, attack Bob x2", "would have no dice")
