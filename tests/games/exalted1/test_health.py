import pytest
from support.exalted1 import person

ANN, BO = person("Ann"), person("Bo")


def hurt(bout, *blows, who=ANN, **keys):
    fight = bout(who, BO, person("Cy"), **keys)
    for blow in blows:
        fight.do(f"damage Ann {blow}")
    return fight


@pytest.mark.parametrize(("levels", "penalty"), [(1, 0), (2, -1), (3, -1), (4, -2), (6, -4)])
def test_the_penalty_is_that_of_the_deepest_level(bout, levels, penalty):
    assert hurt(bout, f"{levels}B").number("Ann", "Pen") == penalty


def test_ox_body_lengthens_the_track(bout):
    fight = hurt(bout, "9L", who=person("Ann", charms=[{"name": "Ox-Body", "health_levels": [-1, -2, -2]}]))
    assert (len(fight.row("Ann").health), fight.track("Ann")) == (10, "L" * 9)


@pytest.mark.parametrize(
    ("blows", "track"),
    [
        (["2B", "1L", "1A"], "ALBB"),
        (["7B", "2B"], "LLBBBBB"),
        (["6B", "3B"], "LLBBBBB"),
        (["7B", "2L"], "LLBBBBB"),
        (["7B", "1A"], "ABBBBBB"),
        (["14B"], "LLLLLLL"),
    ],
)
def test_worse_damage_pushes_lighter_damage_down(bout, blows, track):
    assert hurt(bout, *blows).track("Ann") == track


@pytest.mark.parametrize(
    ("blow", "state"), [("7B", "unconscious"), ("7L", "incapacitated"), ("8L", "dying, 2 turns"), ("10L", "dead")]
)
def test_a_character_is_dead_at_stamina_past_incapacitated(bout, blow, state):
    assert hurt(bout, blow).has("Ann", state)


def test_the_dying_lose_a_level_a_turn_unless_magic_stops_it(bout):
    fight = hurt(bout, "8L")
    fight.do("next")
    assert fight.has("Ann", "dying, 1 turn")
    fight.do("condition Ann stable")
    fight.do("next")
    assert fight.has("Ann", "incapacitated")
    fight.do("clear Ann stable")
    fight.do("next")
    assert fight.has("Ann", "dead")


def test_the_clock_can_start_at_incapacitated(bout):
    assert hurt(bout, "7L", options={"exalted1.early_dying": True}).has("Ann", "dying, 3 turns")


@pytest.mark.parametrize(("blow", "state"), [("3L", "incapacitated"), ("4L", "dead")])
def test_an_extra_dies_at_once_on_overflow(bout, blow, state):
    assert hurt(bout, blow, who=person("Ann", kind="extra")).has("Ann", state)


def test_one_who_is_healed_rejoins_the_order(bout):
    fight = hurt(bout, "7B")
    fight.do("next")
    fight.do("heal Ann all")
    assert fight.up == "Ann"


@pytest.mark.parametrize(
    ("kind", "blow", "rest", "left"),
    [
        ("solar", "2B", "rest 3 hours", "B"),
        ("solar", "2B", "pass 5 hours", "BB"),
        ("solar", "2B", "pass 6 hours", "B"),
        ("solar", "2L", "rest 53 hours", "L"),
        ("solar", "2L", "rest 54 hours", ""),
        ("mortal", "1B", "rest 11 hours", "B"),
        ("mortal", "4L", "rest 2 weeks", "LLL"),
        ("mortal", "4L", "pass 6 months", "LLLL"),
    ],
)
def test_rest_heals_by_the_table(bout, kind, blow, rest, left):
    fight = hurt(bout, blow, who=person("Ann", kind=kind))
    fight.do(rest)
    assert fight.track("Ann") == left


@pytest.mark.parametrize(("blow", "left"), [("1L", ""), ("1A", "A")])
def test_magic_does_not_speed_aggravated_damage(bout, blow, left):
    fight = hurt(bout, blow, who=person("Ann", charms=[{"name": "Knit", "type": "permanent", "healing": 6}]))
    fight.do("rest 1 hour")
    assert fight.track("Ann") == left


def test_the_dying_do_not_live_through_a_rest(bout):
    fight = hurt(bout, "8L")
    fight.do("rest")
    assert fight.has("Ann", "dead")


@pytest.mark.parametrize(("rest", "motes"), [("pass 2 hours", 0), ("rest 2 hours", 8), ("rest 2 hours asleep", 16)])
def test_motes_return_by_the_hour(bout, rest, motes):
    fight = bout(ANN, BO)
    fight.do("spend Ann 18")
    fight.do(rest)
    assert fight.motes("Ann") == motes


def test_willpower_returns_with_a_conviction_roll_in_the_morning(bout):
    fight = bout(person("Ann", conviction=3, willpower=5), BO)
    fight.do("spend Ann 4 willpower")
    fight.do("rest", "2s")
    assert (fight.dice("Willpower"), fight.number("Ann", "WP")) == ([3], 3)
