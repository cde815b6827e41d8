import pytest
from support.exalted1 import person

import rulezero
from rulezero.workshop.random_play import random_play

RULES = ["book", "garrowolf", "garrowolf,garrowolf/reverse-initiative"]


@pytest.mark.parametrize("rules", RULES)
def test_the_example_plays_to_the_end(rules):
    with rulezero.load("example-exalted1", rules=rules).play(None, seed=3) as table:
        table.send("ask all never")
        for _ in range(400):
            if (view := table.overview()).result:
                break
            side = next(row.side for row in view.rows if row.name == view.up)
            foe = next(row.name for row in view.rows if row.side != side and row.acts is not None)
            try:
                table.send(f"attack {foe} done")
            except rulezero.RulezeroError:
                table.send("done")
        assert len({row.side for row in view.rows if row.acts is not None}) == 1
        assert view.result


@pytest.mark.parametrize("rules", RULES)
def test_random_play_breaks_no_rule(rules):
    with rulezero.load("example-exalted1", rules=rules).play(None, seed=1) as table:
        assert len(list(random_play(table, 1, 40, ("done",)))) > 5


@pytest.mark.parametrize("rules", [[], ["garrowolf"]])
def test_a_duel_between_twins_is_even(load, rules):
    twin = person(
        "Ann", {"initiative_die": 2, "health_track": [0], "dying_levels": 1}, dexterity=2, melee=1, kind="heroic-mortal"
    )
    odds = load(twin, twin | {"name": "Bo"}, rules=rules).compare_fight(cores=1).house
    assert (odds.method, odds.wins["Ann"]) == ("exact", pytest.approx(odds.wins["Bo"], abs=1e-6))


def test_a_plain_attack_meets_the_larger_pool_once(load):
    # One die against two. A success of 1 (0.3) needs no parry (0.36); a 10 (0.1) needs at most one (0.36 + 0.36).
    fight = load(person("Ann", dexterity=1, melee=0), person("Bo", dexterity=1, melee=1, dodge=0))
    assert fight.compare_attack("Ann", "Bo").book.hit == pytest.approx(0.3 * 0.36 + 0.1 * 0.72)
