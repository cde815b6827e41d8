import pytest
from support.wod import BOB, person

RULE = "farne/no-chance-attack"
WEAK = person("Ann", strength=1, brawl=0, weapons=[])  # No dice at all, and so -3 against Defense 3.
NIMBLE = person("Bob", wits=3)


def test_a_pool_of_minus_three_hits_as_often_as_by_the_book(load):
    odds = load(WEAK, NIMBLE, rules=RULE).compare_attack("Ann", "Bob")
    assert (odds.book.hit, odds.house.hit, odds.house.damage[2]) == pytest.approx((0.1, 0.1, 0.009))


@pytest.mark.parametrize(("rules", "dramatic"), [("book", True), (RULE, False)])
def test_a_one_is_no_dramatic_failure(bout, rules, dramatic):
    fight = bout(WEAK, NIMBLE, rules=rules)
    assert fight.pool("attack Bob") == -3
    fight.do("attack Bob", "1")
    assert fight.value("dramatic_failure") == dramatic


@pytest.mark.parametrize(("faces", "track"), [("9", ""), ("10 9", "B"), ("10 10 1", "BB")])
def test_only_tens_succeed_whatever_the_table_does_with_chance_dice(bout, faces, track):
    fight = bout(WEAK, NIMBLE, rules=RULE, options={"wod.easy_chance_rerolls": True})
    fight.do("attack Bob", faces)
    assert fight.track("Bob") == track


def test_other_rolls_keep_the_chance_die(bout):
    fight = bout(WEAK, BOB, rules=RULE)
    fight.do("check wits + occult", "1")
    assert fight.value("dramatic_failure") is True
