import pytest
from support.exalted2 import person, weapon_used


def test_conviction_returns_willpower_each_morning(bout):
    fight = bout(person("Joe", willpower=6, conviction=3))
    fight.do("spend Joe 5 willpower")
    fight.do("rest 7 hours asleep")
    assert fight.asks("rest").dice == 3
    fight.do("2s")
    assert fight.number("Joe", "WP") == 3
    fight.do("3 days pass", "1s", "4s")
    assert fight.number("Joe", "WP") == 6


def test_willpower_and_channels_return_when_the_story_ends(bout):
    fight = bout(person("Joe", willpower=5))
    fight.do("check strength virtue valor", "1s")
    fight.do("end chapter")
    fight.refused("Joe check strength virtue valor", "0 valor channels left")
    fight.do("end story")
    assert fight.number("Joe", "WP") == 5
    fight.do("Joe check strength virtue valor", "1s")


@pytest.mark.parametrize(("hours", "track"), [(5, "B"), (6, "")])
def test_wounds_heal_at_half_pace_while_active(bout, hours, track):
    fight = bout(person("Joe"))
    fight.do("damage Joe 1B")
    fight.do(f"{hours} hours pass")
    assert fight.track("Joe") == track


@pytest.mark.parametrize(("time", "motes"), [("5 hours pass", 0), ("rest 30 minutes", 2), ("1 day passes", 18)])
def test_motes_return_only_at_ease_and_in_a_days_night(bout, time, motes):
    fight = bout(person("Joe"))
    fight.do("spend Joe 18")
    fight.do(time)
    assert fight.motes("Joe") == motes


@pytest.mark.parametrize(("seconds", "state"), [(4, "dying, 3 left"), (10, "dying, 1 left"), (15, "dead")])
def test_the_dying_die_by_the_calendar_too(bout, seconds, state):
    fight = bout(person("Joe"))
    fight.do("end scene")
    fight.do("damage Joe 7L")
    fight.do(f"{seconds} seconds pass")
    assert fight.row("Joe").conditions == (state,)


def test_outside_a_fight_actions_take_no_ticks_and_attacks_wait_for_one(bout):
    fight = bout(person("Joe"), person("Bob"))
    fight.do("end scene")
    fight.do("Bob misc")
    fight.do("Bob misc")
    assert fight.number("Bob", "Parry") == 3
    fight.refused("Joe attack Bob", "To begin a new fight: fight")


def test_a_squad_rolls_join_battle_once(bout):
    fight = bout(person("Joe"), person("Thug") | {"count": 3}, initiative=[])
    fight.do("1s", "4s")
    assert [row.acts for row in fight.table.overview().rows] == [0, 0, 0, 3]
    fight.miss("Thug 3 attack Joe")


def test_a_thrown_knife_is_gone_until_the_fight_ends(bout):
    fight = bout(person("Joe", weapons=["knife"], thrown=3), person("Bob"))
    fight.refused("flurry attack Bob thrown weapon knife x2", "thrown the last knife")
    fight.miss("attack Bob thrown")
    fight.miss("attack Bob")
    assert weapon_used(fight) == "punch"
    fight.do("fight", "7s", "1s")
    fight.miss("attack Bob")
    assert weapon_used(fight) == "knife"


def test_arrows_stay_spent_until_restocked(bout):
    fight = bout(person("Joe", archery=3, weapons=[{"base": "long bow", "ammunition": 2}]), person("Bob"))
    fight.do("flurry attack Bob x2", "1s", "1s")
    fight.do("fight", "7s", "1s")
    assert fight.has("Joe", "long bow: 0 left")
    fight.refused("attack Bob", "no arrows left")
    fight.do("restock Joe")
    fight.miss("attack Bob")


def test_a_squad_that_comes_late_rolls_once_too(bout):
    fight = bout(person("Joe"), person("Thug", reserve=True) | {"count": 3}, initiative=[0])
    fight.do("dice all typed")
    fight.do("join Thug", "4s")
    assert [row.acts for row in fight.table.overview().rows] == [0, 3, 3, 3]


@pytest.mark.parametrize("stretches", [["15 hours pass"], ["3 hours pass", "12 hours pass"]])
def test_one_who_comes_round_heals_at_half_pace_from_then_on(bout, stretches):
    fight = bout(person("Joe"))
    fight.each("damage Joe 7B", *stretches)
    assert fight.track("Joe") == "BBBB"  # One level in 3 hours while out, and then one in 6.
