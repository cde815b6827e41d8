from pathlib import Path

import pytest
from support.wod import BOB, person

import rulezero
from rulezero.games import wod
from rulezero.games.wod.gear import tables

NUMBERS = ("health", "willpower", "defense", "initiative_modifier", "speed")


def test_advantages_are_derived_from_attributes_and_size(derived):
    numbers = derived(person("Ann", strength=2, dexterity=4, stamina=3, wits=3, resolve=1, composure=5, size=4))
    assert [numbers[name] for name in NUMBERS] == [7, 6, 3, 9, 11]


def test_left_out_attributes_are_one_and_size_five(derived):
    numbers = derived({"name": "Ann"})
    assert [numbers[name] for name in (*NUMBERS, "attack_pool")] == [6, 2, 1, 2, 7, 0]


def test_an_animal_defends_with_the_higher_trait(derived):
    assert derived(person("Dog", kind="animal"))["defense"] == 3


@pytest.mark.parametrize(
    ("armor", "wanted"),
    [
        ("kevlar vest", [1, 2, 1, 11]),
        ("Flak Jacket", [2, 3, 0, 11]),
        ("full riot gear", [3, 4, 0, 10]),
        ("chain mail", [2, 1, 0, 9]),
        ({"name": "chainmail"}, [0, 0, 1, 11]),
        ({"name": "leathers", "rating": "1/0"}, [1, 0, 1, 11]),
    ],
)
def test_armor_has_its_ratings_and_penalties(derived, armor, wanted):
    numbers = derived(person("Ann", wits=1, armor=armor))
    assert [numbers[name] for name in ("general_armor", "ballistic_armor", "defense", "speed")] == wanted


def test_a_table_can_have_the_lighter_flak_jacket(derived):
    numbers = derived(person("Ann", armor="flak jacket"), options={"wod.light_flak_jacket": True})
    assert (numbers["general_armor"], numbers["ballistic_armor"]) == (1, 2)


def test_a_weapon_of_ones_own_inherits_nothing_by_its_name(derived):
    assert derived(person("Ann", strength=1, weapons=[{"name": "great axe", "damage": "1L"}]))["attack_pool"] == 5


def test_a_house_rule_can_correct_a_line_of_gear(derived, toml_pack):
    assert derived(BOB, rules=toml_pack('gear.weapons.sword = { damage = "2L" }'))["attack_pool"] == 8


def test_an_npc_can_be_given_by_totals_alone(bout):
    totals = {"health": 9, "defense": 4, "attack_pool": 8, "initiative_modifier": 7, "willpower": 5, "speed": 12}
    fight = bout({"name": "Ghoul", "totals": totals}, BOB)
    assert (fight.number("Ghoul", "Init"), fight.pool("attack Bob"), len(fight.row("Ghoul").health)) == (17, 6, 9)
    fight.do("act")
    assert fight.pool("attack Ghoul") == 5


def test_a_new_character_is_held_to_the_dots_of_creation(load):
    sheet = load(person("Ann", new=True, strength=5, virtue="hope")).sheet("Ann")
    warnings = next(panel.warnings for panel in sheet.panels if panel.title == "Creation")
    assert "Physical Attributes: 3 dots too many." in warnings  # The fifth dot costs two: 5 + 2 + 1 of 5.
    assert {"Physical Skills: 2 dots left to spend.", "No Vice is chosen."} <= set(warnings)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"weapons": ["sord"]}, 'Ann: .*Did you mean "sword"'),
        ({"weapons": [{"name": "axe", "damage": 3}]}, 'Ann: axe: damage is written like "3L"'),
        ({"weapons": [{"base": "rifle", "range": "50/20/10"}]}, "from short to long"),
        ({"armor": {"name": "coat", "rating": "1"}}, 'written like "1/2"'),
        ({"armor": {"name": "coat", "rating": "1/2", "general": 3}}, "already gives"),
        ({"specialties": {"weaponry": 2}}, "has a name and no rating"),
        ({"healing": {"lethal": "soon"}}, 'like "2 days"'),
        ({"vice": "wroth"}, 'Did you mean "wrath"'),
        ({"powers": [{"name": "Balm", "heals": "lots"}]}, 'heals is written like "3L"'),
        ({"size": 0}, "size must be from 1"),
    ],
)
def test_a_mistake_on_a_sheet_names_its_place_and_the_fix(load, keys, message):
    with pytest.raises(rulezero.RulezeroError, match=message):
        load(person("Ann", **keys))


def test_every_point_and_action_is_open_to_packs():
    public = [getattr(wod, name) for name in wod.__all__]
    declared = [*(point for point in wod.game.book.points if not point.quiet), *wod.game.book.actions]
    assert [each.name for each in declared if not any(each is other for other in public)] == []


def test_every_item_option_and_command_is_in_the_manual():
    text, book = (Path(__file__).parents[3] / "docs" / "wod.md").read_text("utf-8"), wod.game.book
    names = [*tables.WEAPONS, *tables.ARMOR, *(each.id for each in book.options), *(f"`{a.name}" for a in book.actions)]
    assert [name for name in names if name not in text] == []


def test_a_gun_with_no_ranges_is_always_at_short_range(bout):
    gun = {"name": "gun", "damage": "2L", "skill": "firearms"}
    assert bout(person("Ann", weapons=[gun]), person("Bob", position=900)).pool("attack Bob") == 8


@pytest.mark.parametrize("empty", ["fists", "Unarmed"])
def test_a_sheet_can_start_with_empty_hands(derived, empty):
    numbers = derived(person("Ann", weapons=[empty, "sword"]))
    assert (numbers["attack_pool"], numbers["sword_attack_pool"]) == (5, 9)


@pytest.mark.parametrize(("armor", "rating"), [("none", 0), ({"general": 2}, 2)])
def test_armor_needs_no_name(derived, armor, rating):
    assert derived(person("Ann", armor=armor))["general_armor"] == rating
