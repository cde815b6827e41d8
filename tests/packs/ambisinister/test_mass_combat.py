import pytest
from support.exalted2 import SPEARMEN, SWORD, general, person, weapon_used

RULE = ["ambisinister/mass-combat"]
ARCHERS = {"count": 100, "traits": {"strength": 2, "dexterity": 2, "archery": 4, "valor": 5}, "weapons": ["long bow"]}


def test_a_unit_has_the_numbers_of_the_worked_example(derived):
    numbers = derived(general("Joe"), RULE)
    expected = {"attack_pool": 7, "unit_successes": 3, "parry_dv": 5, "base_damage": 10, "lethal_soak": 8}
    expected |= {"unit_health": 7, "morale": 3, "bashing_soak": 9, "attack_speed": 4}
    assert {name: numbers[name] for name in expected} == expected
    assert derived(general("Joe"))["attack_pool"] == 6


@pytest.mark.parametrize(("essence", "magnitude"), [(2, 0), (3, 1), (6, 2)])
def test_a_solo_unit_has_a_third_of_its_essence_as_magnitude(bout, essence, magnitude):
    fight = bout(person("Joe", {"endurance": 0}, essence=essence), general("Bob", unit={"magnitude": 2}), rules=RULE)
    fight.do("attack Bob", "4s")
    assert (fight.value("dice_pool"), fight.value("successes")) == (6, 4 + magnitude - 2)


def test_outside_a_war_essence_gives_no_magnitude(bout):
    fight = bout(person("Joe", essence=6), person("Bob"), rules=RULE)
    fight.do("attack Bob", "1s")
    assert fight.value("successes") == 1


@pytest.mark.parametrize(
    ("commander", "members", "levels", "soak"),
    [("extra", "mortal", 4, 5), ("heroic-mortal", "mortal", 7, 5), ("solar", "dragon-blooded", 9, 9)],
)
def test_health_and_armor_go_by_who_is_awakened(derived, commander, members, levels, soak):
    troops = SPEARMEN | {"kind": members, "traits": SPEARMEN["traits"] | {"essence": 2}}
    numbers = derived(general("Joe", kind=commander, unit={"members": [troops]}), RULE)
    assert (numbers["unit_health"], numbers["lethal_soak"]) == (levels, soak)


def test_an_attack_is_the_rating_with_the_commanders_successes_might_and_magnitude(bout):
    joe = general("Joe", weapons=[SWORD | {"damage": "9A"}], unit={"might": 1})
    fight = bout(joe, general("Bob", armor="artifact articulated plate", unit={"magnitude": 3}), rules=RULE)
    fight.do("damage Joe 5L in-person")
    fight.do("attack Bob", "2s", "3s")
    assert weapon_used(fight) == "spear"
    got = [fight.value(name) for name in ("dice_pool", "successes", "final_dv", "raw_damage", "damage_dice")]
    assert (got, fight.row("Joe").acts, fight.unit("Bob")["Levels"]) == ([7, 7, 5, 12, 4], 4, "4 of 7")


def test_close_formation_doubles_only_the_commanders_successes(derived):
    numbers = derived(general("Joe", unit={"formation": "close"}), RULE)
    assert (numbers["attack_pool"], numbers["unit_successes"], numbers["parry_dv"]) == (7, 6, 5)


def test_mixed_troops_are_averaged_by_head_count(derived):
    numbers = derived(general("Joe", charisma=1, unit={"members": [SPEARMEN, ARCHERS]}), RULE)
    assert (numbers["close_rating"], numbers["ranged_rating"], numbers["morale"]) == (5, 4, 3)


def test_archers_shoot_unasked_and_have_only_the_commanders_part_of_parry(bout):
    fight = bout(general("Joe", unit={"members": [ARCHERS]}), general("Bob", position=150), rules=RULE)
    assert fight.number("Joe", "Parry") == 2
    fight.do("attack Bob", "1s")
    assert weapon_used(fight) == "long bow"
    assert fight.value("dice_pool") == 7


def test_a_mixed_unit_shoots_when_told_to(bout):
    fight = bout(general("Joe", unit={"members": [SPEARMEN, ARCHERS]}), general("Bob"), rules=RULE)
    fight.refused("attack Bob weapon kick", "its own weapons")
    fight.do("attack Bob volley", "1s")
    assert (fight.value("dice_pool"), fight.has("Joe", "engaged")) == (4, False)
    fight.refused("Bob attack Joe volley", "no ranged weapons")
