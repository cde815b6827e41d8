import pytest
from support.exalted2 import SWORD, person


def test_published_parry_dv_is_8_and_6_after_four_levels(bout):
    hero = person("Joe", dexterity=5, melee=5, specialties={"melee": 3}, weapons=[SWORD | {"defense": 2}])
    fight = bout(hero, person("Bob"))
    assert fight.number("Joe", "Parry") == 8
    fight.do("damage Joe 4L")
    assert fight.number("Joe", "Parry") == 6


@pytest.mark.parametrize(
    ("kind", "personal", "peripheral"),
    [
        ("solar", 12, 30),
        ("abyssal", 12, 30),
        ("lunar", 14, 32),
        ("sidereal", 10, 28),
        ("dragon-blooded", 8, 20),
        ("heroic-mortal", 0, 0),
    ],
)
def test_each_exalt_has_its_own_mote_pools(derived, kind, personal, peripheral):
    numbers = derived(
        person("Joe", kind=kind, essence=2, willpower=6, compassion=2, conviction=3, temperance=2, valor=3)
    )
    assert (numbers["personal_motes"], numbers["peripheral_motes"]) == (personal, peripheral)


@pytest.mark.parametrize(
    ("kind", "dv"), [("solar", 4), ("spirit", 4), ("heroic-mortal", 3), ("mortal", 3), ("extra", 3)]
)
def test_exalts_round_dv_up_and_mortals_down(derived, kind, dv):
    assert derived(person("Joe", kind=kind, melee=4))["parry_dv"] == dv


@pytest.mark.parametrize(("essence", "dv"), [(1, 2), (2, 3), (3, 4)])
def test_essence_adds_to_dodge_from_2(derived, essence, dv):
    assert derived(person("Joe", essence=essence))["dodge_dv"] == dv


def test_mobility_comes_off_dodge_and_movement_but_not_parry(derived):
    numbers = derived(person("Joe", dexterity=5, dodge=5, athletics=2, armor="lamellar", shield="target shield"))
    assert (numbers["dodge_dv"], numbers["parry_dv"], numbers["attack_pool"]) == (2, 4, 8)
    assert (numbers["move_yards"], numbers["dash_yards"], numbers["jump_yards"]) == (2, 8, 2)


def test_movement_has_floors(derived):
    numbers = derived(person("Joe", dexterity=1, strength=1, armor={"name": "anchor", "soak": 0, "mobility": -7}))
    assert (numbers["move_yards"], numbers["dash_yards"], numbers["jump_yards"], numbers["dodge_dv"]) == (1, 2, 0, 0)


@pytest.mark.parametrize(("kind", "soaks"), [("solar", (13, 8, 6)), ("heroic-mortal", (13, 6, 6))])
def test_each_type_of_damage_has_its_own_soak(derived, kind, soaks):
    numbers = derived(person("Joe", kind=kind, stamina=5, armor="lamellar"))
    assert (numbers["bashing_soak"], numbers["lethal_soak"], numbers["aggravated_soak"]) == soaks


def test_a_clinch_uses_the_better_of_strength_and_dexterity(derived):
    assert derived(person("Joe", strength=5, dexterity=2, martial_arts=3))["clinch_pool"] == 8


@pytest.mark.parametrize(("kind", "dice"), [("solar", 3), ("mortal", 1)])
def test_no_ability_costs_a_non_exalt_two_dice(derived, kind, dice):
    assert derived(person("Joe", kind=kind, melee=0))["attack_pool"] == dice


def test_a_health_track_goes_by_kind_and_charms(derived):
    assert derived(person("Joe"))["health_levels"] == (0, -1, -1, -2, -2, -4)
    assert derived(person("Joe", kind="extra"))["health_levels"] == (-1, -3)
    tough = person("Joe", charms=[{"name": "Tough", "health_levels": [-1, -2, -2]}])
    assert derived(tough)["health_levels"] == (0, -1, -1, -1, -2, -2, -2, -2, -4)


def test_a_long_bow_uses_at_most_strength_4_and_cannot_parry(derived):
    numbers = derived(person("Joe", strength=5, archery=2, weapons=["long bow"]))
    assert (numbers["base_damage"], numbers["attack_pool"], numbers["parry_dv"]) == (6, 6, 0)


def test_a_weapon_of_ones_own_inherits_nothing_through_its_name(derived):
    numbers = derived(person("Joe", weapons=[{"name": "daiklave", "damage": "1L"}]))
    assert (numbers["attack_pool"], numbers["base_damage"], numbers["attuned_motes"]) == (6, 4, 0)


def test_a_named_specialty_applies_to_the_weapon_that_names_it(derived):
    specialties = {"melee": {"swords": 2}}
    assert derived(person("Joe", specialties=specialties))["attack_pool"] == 6
    assert (
        derived(person("Joe", specialties=specialties, weapons=[SWORD | {"specialty": "Swords"}]))["attack_pool"] == 8
    )


def test_a_stat_blocks_totals_still_suffer_wounds(bout):
    fight = bout({"name": "Thug", "totals": {"attack_pool": 7, "parry_dv": 4, "join_battle_pool": 9}}, person("Bob"))
    fight.do("damage Thug 2B")
    assert fight.number("Thug", "Parry") == 3
    assert fight.asks("attack Bob").dice == 6
