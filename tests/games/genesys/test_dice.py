from itertools import product

import pytest
from support.genesys import foe, person

import rulezero

NET = {
    "g": (0, 1, 1, 2, 0, 0, 1, 0),
    "p": (0, -1, -2, 0, 0, 0, 0, -1),
    "b": (0, 0, 1, 1, 0, 0),
    "k": (0, 0, -1, -1, 0, 0),
}


def test_a_proficiency_die_beats_a_challenge_die_25_times_in_72():
    assert rulezero.odds("genesys", "yr").success == pytest.approx(25 / 72)


def test_the_odds_are_those_of_every_face_in_turn():
    totals = [sum(faces) for faces in product(*(NET[letter] for letter in "ggbpk"))]
    expected = {n: sum(max(0, each) == n for each in totals) / len(totals) for n in range(6)}
    assert rulezero.odds("genesys", "2g 1b 1p 1k").successes == pytest.approx(expected)


@pytest.mark.parametrize("pool", ["", "0", "0g"])
def test_no_dice_never_succeed(pool):
    assert rulezero.odds("genesys", pool).success == 0


def test_triumph_and_despair_do_not_cancel():
    assert rulezero.odds("genesys", "yr").notes["Triumph and Despair"] == pytest.approx(1 / 144)


def test_aliases_are_the_same_dice():
    assert rulezero.odds("genesys", "acds") == rulezero.odds("genesys", "grpk")


def test_fixed_symbols_are_added_and_a_roll_tells_them_all():
    rolled = rulezero.roll("genesys", "**vvv!-t")
    assert (rolled.successes, rolled.success, rolled.note) == (2, True, "2 Advantage, 1 Triumph")


@pytest.mark.parametrize(("pool", "problem"), [("41g", "limit of 40"), ("yyx", "no pool"), ("7", "no pool")])
def test_a_bad_pool_is_refused(pool, problem):
    with pytest.raises(rulezero.RulezeroError, match=problem):
        rulezero.roll("genesys", pool)


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("3s 1f 2a 1t", "2 successes, 1 Advantage"),
        ("SS A F T", "1 success"),
        ("1 triumph, 1 despair", "0 successes, 1 Triumph, 1 Despair"),
        ("2f", "2 failures"),
        ("12 4 1 8", "2 successes, 1 Threat, 1 Triumph"),
    ],
)
def test_a_roll_is_typed_as_symbols_or_as_ordinary_dice(bout, typed, told):
    fight = bout(person("Ann", ranged=1), foe(adversary=1))
    fight.start("attack Foe harder 1", typed)
    assert f"] {told}." in fight.said


@pytest.mark.parametrize(("typed", "problem"), [("5s", "cannot give"), ("1tri", "cannot give"), ("2 x", "no symbol")])
def test_symbols_that_the_pool_cannot_show_are_refused(bout, typed, problem):
    fight = bout(person("Ann"), foe())
    fight.start("attack Foe")
    fight.refused(typed, problem)
