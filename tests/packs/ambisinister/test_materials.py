import pytest
from support.exalted2 import SWORD, person

RULE = ["ambisinister/materials"]
PLATE = "artifact articulated plate"


def test_an_orichalcum_weapon_gains_damage_too(derived):
    numbers = derived(person("Joe", weapons=["orichalcum daiklave"]), RULE)
    assert [numbers[name] for name in ("attack_pool", "base_damage", "parry_dv", "attack_rate")] == [10, 10, 5, 4]


@pytest.mark.parametrize(
    ("kind", "material", "expected"),
    [
        ("solar", "orichalcum", [16, 20, 9, 9, 2, 1]),
        ("lunar", "moonsilver", [13, 17, 8, 8, 0, 1]),
        ("dragon-blooded", "jade", [13, 17, 8, 8, 2, 0]),
        ("abyssal", "soulsteel", [13, 17, 9, 9, 2, 1]),
        ("sidereal", "starmetal", [13, 17, 9, 9, 2, 1]),
        ("lunar", "orichalcum", [13, 17, 8, 8, 2, 1]),
    ],
)
def test_each_row_replaces_the_books_whole_bonus(derived, kind, material, expected):
    numbers = derived(person("Joe", kind=kind, armor=f"{material} {PLATE}"), RULE)
    names = ("lethal_soak", "bashing_soak", "lethal_hardness", "bashing_hardness", "mobility_penalty", "fatigue_value")
    assert [numbers[name] for name in names] == expected


def test_an_item_with_no_row_keeps_the_books(derived):
    assert derived(person("Joe", kind="dragon-blooded", weapons=["jade daiklave"]), RULE)["attack_speed"] == 4


def test_the_sheet_says_that_moonsilver_fits_any_shape(derived):
    numbers = derived(person("Joe", kind="lunar", armor={"name": "mail", "soak": 5, "material": "moonsilver"}), RULE)
    assert "any shape" in numbers["mail_note"]


@pytest.mark.parametrize(("color", "cost", "committed"), [("blue", 6, 5), ("red", 6, 4), ("red", 1, 0)])
def test_jade_commits_less_and_less_again_in_ones_own_color(derived, color, cost, committed):
    armor = {"base": PLATE, "material": "jade", "color": color, "attune": cost}
    assert derived(person("Joe", kind="dragon-blooded", aspect="Fire", armor=armor), RULE)["attuned_motes"] == committed


@pytest.mark.parametrize(("raw", "lowered"), [(10, 8), (5, 4), (3, 3)])
def test_soulsteel_lowers_raw_damage_to_no_less_than_the_minimum(bout, raw, lowered):
    attacker = person("Joe", essence=4, strength=raw - 1, weapons=[SWORD | {"damage": "0L"}])
    fight = bout(
        attacker, person("Bob", kind="abyssal", armor={"name": "mail", "soak": 0, "material": "soulsteel"}), rules=RULE
    )
    fight.do("attack Bob", "4s", "0s")
    assert fight.value("raw_damage_taken") == lowered


def test_soulsteel_comes_before_hardness(bout):
    fight = bout(person("Joe", strength=7), person("Bob", kind="abyssal", armor=f"soulsteel {PLATE}"), rules=RULE)
    fight.do("attack Bob", "4s")
    assert (fight.value("raw_damage"), fight.value("raw_damage_taken"), fight.value("hardness")) == (11, 9, 9)
    assert (fight.value("damage_dice"), fight.track("Bob")) == (0, "")
