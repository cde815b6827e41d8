import pytest
from support.exalted2 import defense, person


def dv_against(fight, command="attack Bob", *answers):
    fight.miss(command, *answers)
    return fight.value("final_dv")


@pytest.mark.parametrize(("option", "dv"), [("", 3), ("unblockable", 2), ("undodgeable", 3), ("unexpected", 0)])
def test_the_higher_applicable_dv_is_used_unasked(bout, option, dv):
    assert dv_against(bout(person("Joe"), person("Bob")), f"attack Bob {option}") == dv


@pytest.mark.parametrize(("option", "dv"), [("", 2), ("pull", 4), ("weapon kick", 4)])
def test_bare_hands_parry_only_bashing(bout, option, dv):
    assert dv_against(bout(person("Joe"), person("Bob", weapons=[])), f"attack Bob {option}") == dv


def test_a_stunt_lets_bare_hands_parry_and_its_dice_are_rolled(bout):
    fight = bout(person("Joe"), person("Bob", weapons=[]))
    fight.do("attack Bob ?", "parry stunt 2", "6s", "10 8")
    assert (defense(fight), fight.hits) == (("parry", 7), [False])


def test_willpower_adds_one_to_dv(bout):
    fight = bout(person("Joe"), person("Bob"))
    fight.do("ask Bob always")
    assert dv_against(fight, "attack Bob", "willpower") == 4
    assert fight.number("Bob", "WP") == 1


def test_a_defender_may_do_nothing(bout):
    assert dv_against(bout(person("Joe"), person("Bob")), "attack Bob ?", "nothing") == 0


@pytest.mark.parametrize(
    ("weapon", "shield", "cover", "dv"),
    [
        ("knife", "buckler", 0, 4),
        ("long bow", "buckler", 0, 3),
        ("long bow", "tower shield", 0, 5),
        ("knife", "", 25, 3),
        ("long bow", "", 75, 6),
        ("knife", "buckler", 90, 5),
        ("long bow", "tower shield", 25, 5),
    ],
)
def test_the_better_of_shield_and_cover_counts(bout, weapon, shield, cover, dv):
    fight = bout(person("Joe", weapons=[weapon]), person("Bob", shield=shield))
    if cover:
        fight.do(f"condition Bob cover {cover}")
    assert dv_against(fight) == dv


@pytest.mark.parametrize(
    ("condition", "option", "dv"), [("high-ground 2", "", 5), ("prone", "", 2), ("cramped", "unblockable", 0)]
)
def test_footing_changes_dv(bout, condition, option, dv):
    fight = bout(person("Joe"), person("Bob"))
    fight.do(f"condition Bob {condition}")
    assert dv_against(fight, f"attack Bob {option}") == dv


def test_bonuses_add_to_an_inapplicable_dv_and_penalties_come_off_them(bout):
    fight = bout(person("Joe"), person("Bob"))
    fight.do("condition Bob cover 90")
    fight.do("damage Bob 2B")
    assert dv_against(fight, "attack Bob unexpected") == 1


def test_dv_is_floored_only_after_bonuses(bout):
    fight = bout(person("Joe"), person("Bob", armor="articulated plate"))
    fight.do("condition Bob cover 90")
    assert dv_against(fight, "attack Bob ?", "dodge") == 1
