import pytest
from support.exalted2 import person


def test_a_charm_with_only_a_cost_and_a_reminder_is_paid_for_and_ends(bout):
    gift = {"name": "Gift", "cost": "3m, 1wp", "duration": "scene", "reminder": "You glow."}
    fight = bout(person("Joe", charms=[gift]), person("Bob"))
    assert "You glow." in fight.do("use Gift")
    assert (fight.motes("Joe"), fight.number("Joe", "WP"), fight.has("Joe", "Gift")) == (15, 1, True)
    fight.do("fight", "7s", "1s")
    assert fight.has("Joe", "Gift"), "a new fight is not a new scene"
    fight.do("end scene")
    assert not fight.has("Joe", "Gift")


def test_an_instant_charms_effects_count_for_one_attack_of_a_flurry(bout):
    gift = {"name": "Gift", "cost": "1m", "effects": {"dice": 4, "damage": 2}}
    fight = bout(person("Joe", charms=[gift]), person("Bob"))
    fight.do("flurry attack Bob power Gift, attack Bob", "4s", "0s", "3s", "0s")
    assert (fight.values("dice_pool"), fight.values("raw_damage")) == ([8, 3], [9, 7])


def test_a_defenders_effects_end_with_the_attack(bout):
    gift = {"name": "Gift", "cost": "1m", "step": 2, "effects": {"dv": 2}}
    fight = bout(person("Joe"), person("Bob", charms=[gift]))
    fight.do("flurry attack Bob x2", "charm Gift", "1s", "", "1s")
    assert (fight.values("final_dv"), fight.has("Bob", "Gift")) == ([5, 2], False)


def test_effects_with_no_cost_are_permanent(derived):
    assert derived(person("Joe", charms=[{"name": "Hide", "effects": {"lethal_soak": 2}}]))["lethal_soak"] == 3


def test_a_check_takes_a_charm_outside_a_fight(bout):
    fight = bout(person("Joe", charms=[{"name": "Gift", "cost": "2m", "effects": {"dice": 3}}]), person("Bob"))
    fight.do("end scene")
    assert "succeeds" in fight.do("Joe check dodge + dexterity difficulty 2 power Gift", "2s")
    assert (fight.value("dice_pool"), fight.motes("Joe")) == (7, 16)
    assert fight.asks("Joe check dexterity + dodge").dice == 4


def test_dice_are_taken_before_the_essence_minimum(bout, toml_pack):
    fight = bout(
        person("Joe", essence=3),
        person("Bob"),
        rules=[toml_pack('adjusts = "dice"\nvalue = "value - 5"')],
        initiative=[],
    )
    fight.do("4s", "1s")
    assert fight.asks("attack Bob").dice == 3


def test_a_formula_reads_wounds_by_type(bout, toml_pack):
    fight = bout(person("Joe"), person("Bob"), rules=[toml_pack('adjusts = "dice"\nvalue = "value + 3 * lethal"')])
    fight.do("damage Joe 1L")
    assert fight.asks("attack Bob").dice == 9


@pytest.mark.parametrize(("faces", "botch"), [("1 1 7", True), ("1 7 7", False)])
def test_a_formula_can_decide_a_botch_by_the_ones(bout, toml_pack, faces, botch):
    fight = bout(person("Joe"), rules=[toml_pack('replaces = "botch"\nwhen = "rolled < 3"\nvalue = "ones > rolled"')])
    fight.do("check strength", faces)
    assert fight.value("botch") == botch
