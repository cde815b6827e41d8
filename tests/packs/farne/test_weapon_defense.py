import pytest
from support.wod import ANN, BOB, CAL, person

RULE = "farne/weapon-defense"


@pytest.mark.parametrize(("damage", "bonus"), [(0, 1), (1, 1), (2, 1), (3, 1), (4, 2), (5, 2)])
def test_a_weapon_adds_half_its_damage_and_at_least_one(derived, damage, bonus):
    armed = person("Ann", weapons=[{"name": "blade", "damage": f"{damage}L"}])
    assert (derived(armed)["defense"], derived(armed, rules=RULE)["defense"]) == (2, 2 + bonus)


@pytest.mark.parametrize("weapons", [[], ["rifle", "sword"], [{"name": "claws", "damage": "4L", "skill": "brawl"}]])
def test_only_a_melee_weapon_in_hand_counts(bout, weapons):
    assert bout(ANN, person("Bob", weapons=weapons), rules=RULE).pool("attack Bob") == 9 - 2


def test_the_defenders_weapon_counts_whatever_the_attacker_uses(bout):
    fight = bout(ANN, person("Bob", weapons=["greatsword"]), rules=RULE)
    assert (fight.pool("attack Bob"), fight.pool("attack Bob with fists")) == (9 - 4, 5 - 4)


def test_drawing_another_weapon_changes_it(bout):
    fight = bout(person("Ann", weapons=["knife", "greatsword"]), BOB, rules=RULE)
    fight.do("draw greatsword")
    assert fight.number("Ann", "Def") == 4


def test_it_is_worn_down_doubled_and_lost_with_the_rest_of_defense(bout):
    fight = bout(ANN, BOB, CAL, rules=RULE)
    fight.do("attack Cal", "0s")
    assert (fight.pool("attack Cal"), fight.pool("attack Cal defense dodge")) == (9 - 2, 9 - 5)
    fight.do("condition Cal unaware")
    assert fight.pool("attack Cal") == 9


def test_it_stacks_with_a_spears_own_bonus(bout):
    assert bout(ANN, person("Bob", weapons=["spear"]), rules=RULE).pool("attack Bob with fists") == 5 - 4


def test_armor_takes_from_it_before_defense_stops_at_nothing(derived):
    assert derived(person("Ann", wits=1, armor="chainmail"), rules=RULE)["defense"] == 0
