from support.wod import ANN, person


def morality(fight):
    return fight.sheet("Ann").traits["morality"]


def test_the_sins_level_gives_the_dice(bout):
    fight = bout(person("Ann", morality=10))
    assert [fight.pool(f"sin Ann {level}") for level in range(10, 0, -1)] == [5, 5, 4, 4, 3, 3, 3, 2, 2, 2]


def test_a_sin_above_ones_morality_needs_no_roll(bout):
    fight = bout(ANN)
    fight.do("sin Ann 8")
    assert (fight.value("risks_degeneration"), fight.rolls, morality(fight)) == (False, [], 7)
    fight.do("sin Ann 7", "1s")
    assert morality(fight) == 7


def test_virtue_adds_dice_and_wounds_take_none(bout):
    fight = bout(ANN)
    fight.do("damage Ann 6L")
    assert fight.pool("sin Ann 4 virtue 1") == 4


def test_willpower_is_never_spent_on_degeneration(bout):
    assert bout(person("Ann", answers={"boost": "willpower"})).pool("sin Ann 4") == 3


def test_failure_costs_a_dot_and_the_new_morality_is_rolled_against_derangement(bout):
    fight = bout(ANN)
    assert fight.asks("sin Ann 4", "0s").dice == 6
    fight.do("1s")
    fight.do("sin Ann 4", "0s", "0s", "fear of mirrors")
    assert morality(fight) == 5
    assert list(fight.subject("Ann").derangements) == ["fear of mirrors"]


def test_at_nothing_the_gm_takes_the_character(bout):
    fight = bout(person("Ann", morality=1))
    fight.do("sin Ann 1", "0s")
    assert (morality(fight), len(fight.rolls)) == (0, 1)
    assert "passes to the GM" in fight.said
