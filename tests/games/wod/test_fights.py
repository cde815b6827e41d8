"""Whole fights: played, thrown at random, and solved."""

import pytest
from support.wod import ANN, BOB, person

import rulezero
from rulezero.workshop.random_play import random_play


@pytest.mark.parametrize("rules", ["book", "farne"])
def test_the_example_plays_to_its_end(rules):
    with rulezero.load("example-wod", rules=rules).play(seed=1) as table:
        table.send("place all 0")
        for _ in range(200):
            if (view := table.overview()).result:
                break
            side = next(row.side for row in view.rows if row.name == view.up)
            foe = next(row.name for row in view.rows if row.side != side and row.acts is not None)
            table.send(f"attack {foe} !")
        assert len({row.side for row in view.rows if row.acts is not None}) == 1
        assert view.result


@pytest.mark.parametrize("rules", ["book", "farne"])
def test_random_play_breaks_nothing_and_keeps_every_track_sorted(rules):
    with rulezero.load("example-wod", rules=rules).play(seed=2) as table:
        accepted = 0
        for _ in random_play(table, seed=2, lines=150):
            accepted += 1
            for row in table.overview().rows:
                marks = [box.mark or "." for box in row.health]
                assert marks == sorted(marks, key="#ALB.".index)
        assert accepted > 15


def test_a_plain_attack_has_the_odds_of_its_pool(load):
    odds = load(person("Ann", weapons=["rifle"]), person("Bob", armor="kevlar vest")).compare_attack("Ann", "Bob").book
    assert (odds.hit, odds.mean_damage) == pytest.approx((1 - 0.7**9, 9 / 3))


def test_a_duel_of_twins_is_even(load):
    odds = load(ANN, BOB).compare_fight(cores=1).book
    assert (odds.method, odds.wins["Ann"], odds.wins["Bob"]) == ("exact", pytest.approx(0.5), pytest.approx(0.5))


def test_a_fight_that_ends_in_the_first_turn_lasts_one(load):
    ogre = person("Ann", totals={"attack_pool": 150, "initiative_modifier": 20})
    assert load(ogre, BOB).compare_fight(fights=20, cores=1, seed=1).book.length == 1


def test_ready_made_tactics_use_the_powers_that_are_worth_it(load):
    powers = [
        {"name": "Haste", "cost": "1 energy", "duration": "scene", "action": "instant", "effects": {"defense": 2}},
        {"name": "Surge", "cost": "1 energy", "effects": {"dice": 2}},
        {"name": "Balm", "cost": "1wp", "heals": "1L"},
        {"name": "Glare", "cost": "1wp", "action": "instant", "effects": {"dice": 1}},
        {"name": "Scry", "cost": "1wp"},
    ]
    odds = load(person("Ann", energy="Mana", powers=powers), BOB).compare_fight(fights=50, cores=1, seed=1).house
    assert set(odds.unused["Ann"]) == {"Glare", "Scry"}


def test_an_amended_fight_equals_one_that_was_played_right(bout):
    late, right = bout(ANN, BOB), bout(ANN, BOB)
    for fight, first in ((late, "attack Bob"), (right, "attack Bob all-out")):
        fight.do(first, "2s")
        fight.do("attack Ann", "1s")
    late.start("amend 2 add all-out")
    while late.table.prompt:
        question = late.question
        late.table.send({"Ann": "2s", "Bob": "1s"}[question.who] if question.dice else "")
    assert late.table.overview() == right.table.overview()
    assert late.table.why("dice pool", entry=3)[0].value == 9


def test_a_plain_attack_uses_up_no_rounds(load):
    def wins(**shots):
        gun = {"name": "gun", "damage": "0L", "skill": "firearms", "range": 20} | shots
        fight = load(person("Ann", weapons=[gun]), person("Bob", weapons=["knife"]))
        return fight.compare_fight(cores=1).book.wins["Ann"]

    assert wins(shots=1) == pytest.approx(wins())
