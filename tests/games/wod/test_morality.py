from support.wod import ANN, person


def morality(fight):
    return fight.sheet("Ann").traits["morality"]


def test_the_sins_level_gives_the_dice(bout):
    fight = bout(person("Ann", morality=10))
    assert [fight.pool(f"sin Ann {level}") for level in range(10, 0, -1)] == [5, 5, 4, 4, 3, 3, 3, 2, 2, 2]


def test_a_sin_above_ones_morality_needs_no_roll(bout):
    fight = bout(ANN)
    assert "not troubled" in fight.do("sin Ann 8")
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
    assert "6 dice" in fight.start("sin Ann 4", "0s").text
    fight.do("1s")
    fight.do("sin Ann 4", "0s", "0s", "fear of mirrors")
    assert morality(fight) == 5
    assert "Derangements: fear of mirrors" in str(fight.sheet("Ann").panels)


def test_at_nothing_the_gm_takes_the_character(bout):
    assert "passes to the GM" in bout(person("Ann", morality=1)).do("sin Ann 1", "0s")
