import pytest
from support.exalted2 import defense, person

ALL = {"melee": [1, 2, 3]}
BOTH = {"Both": ["First Melee Excellency", "Second Melee Excellency"]}
MASTERY = {"name": "Mastery", "cost": "1wp", "ability": "melee", "mastery": True}


@pytest.mark.parametrize(
    ("kind", "cap", "cost"),
    [("solar", 7, 7), ("abyssal", 7, 7), ("lunar", 3, 3), ("sidereal", 2, 2), ("dragon-blooded", 5, 3)],
)
def test_each_exalt_has_its_cap_and_cost(bout, kind, cap, cost):
    known = {"dexterity" if kind == "lunar" else "melee": [1]}
    fight = bout(
        person("Joe", kind=kind, melee=4, essence=2, specialties={"melee": 1}, excellencies=known), person("Bob")
    )
    before = fight.motes("Joe")
    fight.refused(f"attack Bob first {cap + 1}", f"can add {cap} dice")
    fight.miss(f"attack Bob first {cap} stunt 1")
    assert (fight.value("dice_pool"), before - fight.motes("Joe")) == (8 + cap + 1, cost)


def test_a_bought_success_costs_two_motes_and_counts_as_two_dice(bout):
    fight = bout(person("Joe", excellencies=ALL), person("Bob"))
    fight.refused("attack Bob second 4", "can add 6 dice to this, not 8")
    fight.do("attack Bob second 3", "0s")
    assert (fight.value("successes"), fight.motes("Joe")) == (3, 12)


def test_first_and_second_together_need_a_combo(bout):
    bout(person("Joe", excellencies=ALL), person("Bob")).refused("attack Bob first 1 second 1", "need a Combo")
    fight = bout(person("Joe", excellencies=ALL, combos=BOTH), person("Bob"))
    fight.do("attack Bob first 2 second 1", "1s")
    assert (fight.motes("Joe"), fight.number("Joe", "WP")) == (14, 1)


def test_an_excellency_must_be_known_and_affordable(bout):
    fight = bout(person("Joe", excellencies={"melee": [1], "dodge": [2]}), person("Bob"))
    fight.refused("attack Bob second 1", "does not know the Second Melee Excellency")
    fight.do("spend Joe 16")
    fight.refused("attack Bob first 3", "has 2 motes left, and this needs 3")


@pytest.mark.parametrize(("again", "kept"), [(1, 2), (3, 3)])
def test_the_third_rerolls_and_keeps_the_better(bout, again, kept):
    fight = bout(person("Joe", excellencies=ALL), person("Bob"))
    fight.do("attack Bob", "2s", "yes", f"{again}s")
    assert (fight.value("successes"), fight.motes("Joe")) == (kept, 14)


def test_the_third_never_shares_a_roll_with_the_first(bout):
    everything = {"All": [f"{n} Melee Excellency" for n in ("First", "Third")]}
    assert (
        bout(person("Joe", excellencies=ALL, combos=everything), person("Bob")).start("attack Bob first 1", "2s")
        is None
    )


@pytest.mark.parametrize(
    ("answers", "dv", "motes"),
    [(("first 4", "6s", "2s"), 5, 14), (("second 2", "6s"), 5, 14), (("first 4", "6s", "5s"), 6, 14)],
)
def test_on_defense_charms_add_at_most_half_the_cap(bout, answers, dv, motes):
    fight = bout(person("Joe"), person("Bob", excellencies={"melee": [1, 2]}))
    fight.start("attack Bob", *answers)
    assert (fight.value("final_dv"), fight.motes("Bob")) == (dv, motes)


def test_on_defense_the_third_adds_the_ability_before_halving(bout):
    fight = bout(person("Joe"), person("Bob", excellencies={"melee": [3]}))
    fight.do("attack Bob", "5s", "third")
    assert (fight.value("final_dv"), fight.hits) == (5, [False])


def test_an_excellency_picks_the_defense_that_it_fits(bout):
    fight = bout(person("Joe"), person("Bob", excellencies={"dodge": [2]}))
    fight.do("attack Bob", "second 2", "1s")
    assert defense(fight) == ("dodge", 4)


@pytest.mark.parametrize(("dice", "cost"), [(3, 0), (8, 5)])
def test_published_infinite_mastery_with_six_motes(bout, dice, cost):
    fight = bout(person("Joe", melee=5, essence=3, excellencies=ALL, charms=[MASTERY]), person("Bob"))
    fight.refused("charm Mastery motes 8", "at most 6")
    fight.do("charm Mastery motes 6")
    before = fight.motes("Joe")
    fight.miss(f"attack Bob first {dice}")
    assert before - fight.motes("Joe") == cost


def test_infinite_mastery_has_prerequisites(bout):
    bout(person("Joe", essence=3, excellencies=ALL, charms=[MASTERY])).refused("charm Mastery motes 2", "needs Melee 4")


def test_infinite_mastery_commits_the_motes_named_and_costs_1_willpower(bout):
    fight = bout(person("Joe", melee=5, essence=3, excellencies=ALL, charms=[MASTERY | {"cost": "2m+"}]))
    before = fight.motes("Joe")
    fight.do("charm Mastery motes 6")
    assert (before - fight.motes("Joe"), fight.number("Joe", "WP")) == (6, 1)
