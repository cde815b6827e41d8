from collections import Counter
from itertools import product

import icepool
import pytest

import rulezero
from rulezero.dice.odds import outcomes
from rulezero.dice.pools import Die, Pool, Roll

GOOD = Die.numbered(4).tallying("net", [0, 1, 1, 2]).tallying("luck", [1, 0, 1, 0])
BAD = Die.numbered(3).tallying("net", [0, -1, -2]).tallying("luck", [-1, -1, 0])


@pytest.mark.parametrize("dice", [1, 7, 20, 40])
def test_an_exalted_pool_agrees_with_icepool(dice):
    expected = dice @ icepool.Die([0] * 6 + [1] * 3 + [2])
    odds = rulezero.odds("exalted2", dice)
    assert odds.successes == pytest.approx({n: float(expected.probability(n)) for n in expected}, abs=1e-12)


def test_a_botch_is_no_success_and_a_one():
    assert rulezero.odds("exalted2", 3).notes == pytest.approx({"botch": 0.6**3 - 0.5**3})


@pytest.mark.parametrize("dice", [0, -3])
def test_an_empty_pool_never_succeeds(dice):
    odds = rulezero.odds("exalted2", dice)
    assert (odds.success, odds.successes, odds.notes) == (0, {0: 1}, {})


def test_a_pool_past_the_limit_is_refused():
    assert rulezero.odds("exalted2", 200).success == pytest.approx(1)
    with pytest.raises(rulezero.RulezeroError, match="limit of 200"):
        rulezero.odds("exalted2", 201)


@pytest.mark.parametrize("net", range(-4, 5))
def test_a_second_tally_of_mixed_dice_agrees_with_brute_force(net):
    pool = Pool(((GOOD, 2), (BAD, 2)))
    throws = [list(zip(pool.dice, faces, strict=True)) for faces in product(range(4), range(4), range(3), range(3))]
    counted = Counter(pool.count(faces, "luck") for faces in throws if pool.count(faces, "net") == net)
    expected = {luck: ways / counted.total() for luck, ways in counted.items()}
    assert dict(outcomes(pool, "luck", (("net", net),))) == pytest.approx(expected)


def test_a_tally_is_read_once_and_only_when_asked_for():
    asked = []
    roll = Roll(Pool.of(GOOD, 2), lambda tally, known: asked.append((tally, known)) or 1)
    assert roll["net"] + roll["net"] + roll["luck"] == 3
    assert asked == [("net", ()), ("luck", (("net", 1),))]


def test_a_seed_repeats_a_roll_and_its_faces_give_its_successes():
    rolled = rulezero.roll("exalted2", 30, seed=4)
    assert rolled == rulezero.roll("exalted2", 30, seed=4) != rulezero.roll("exalted2", 30, seed=5)
    assert rolled.successes == sum((int(face) >= 7) + (face == "10") for face in rolled.faces)


@pytest.mark.parametrize("dice", [1, 5, 20])
def test_dice_that_roll_again_agree_with_icepool(dice):
    die = Die.numbered(10).tallying("hits", [0] * 7 + [1] * 3).followed([9, 10])
    one = icepool.Die([0] * 7 + [1] + [1 + icepool.Again] * 2, again_depth=30)
    expected, found = dice @ one, dict(outcomes(Pool.of(die, dice), "hits"))
    assert [found[n] for n in range(20)] == pytest.approx(
        [float(expected.probability(n)) for n in range(20)], abs=1e-12
    )


def test_a_die_that_adds_another_kind_has_the_odds_of_both():
    coin = Die.numbered(2).tallying("heads", [0, 1])
    assert dict(outcomes(Pool.of(coin.followed([1], coin), 1), "heads")) == {0: 0.25, 1: 0.75}


def test_a_die_that_never_stops_is_refused():
    with pytest.raises(rulezero.RulezeroError, match="never stops"):
        Die.numbered(2).followed([1, 2])
