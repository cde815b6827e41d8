import pytest
from support.exalted1 import house, person
from support.sheets import panel_text

import rulezero

RULES = house("martial-styles")
BO = person("Bo")
TIERS = {"mortal": {"dice": 1}, "dragon_blooded": {"dice": 2}, "solar": {"dice": 3}}
SECRET = {"name": "secret", "kind": "soft", "master": True, "techniques": [{"name": "Palm"} | TIERS]}


def test_both_styles_have_the_martial_arts_rating(sheet):
    made = sheet(person("Ann", caste="zenith", martial_arts=4), rules=house("abilities", "castes", "martial-styles"))
    assert (made.traits["hard_style"], made.traits["soft_style"], "martial_arts" in made.traits) == (4, 4, False)
    assert "Hard Style, Soft Style, Endurance" in panel_text(made, "Creation")


@pytest.mark.parametrize(("kind", "dice", "raw"), [("mortal", 6, 5), ("dragon-blooded", 7, 6), ("solar", 7, 8)])
def test_a_technique_is_free_and_grows_with_its_user(bout, kind, dice, raw):
    fight = bout(person("Ann", kind=kind, hard_style=2, styles=["falling hammer"]), BO, rules=RULES)
    before = fight.shown("Ann", "Motes"), fight.shown("Ann", "WP")
    fight.do("attack Bo technique Anvil unexpected", "1s", "0s")
    assert (fight.value("raw_damage"), fight.topic("soak")) == (raw, "bashing")
    assert fight.dice("attack") == [dice]
    assert (fight.shown("Ann", "Motes"), fight.shown("Ann", "WP")) == before


def test_by_the_book_there_are_no_techniques(bout):
    bout(person("Ann", styles=["falling hammer"]), BO).refused("attack Bo technique Anvil", "no option")


def test_a_technique_may_roll_another_ability(bout):
    fight = bout(person("Ann", kind="mortal", athletics=5, styles=["bending reed"]), BO, rules=RULES)
    assert fight.swing("attack Bo technique Leaping") == 3 + 5 + 1 + 1


def test_a_guard_lasts_until_the_next_turn(bout):
    fight = bout(person("Ann", styles=["falling hammer"]), BO, rules=RULES)
    fight.do("technique Rooted")
    fight.do("done")
    fight.do("attack Ann unexpected", "1s", "0s")
    assert (fight.dice("damage"), fight.has("Ann", "Rooted")) == ([7 - 1 - 4], False)


def test_a_master_level_style_costs_motes(bout):
    fight = bout(person("Ann", styles=[SECRET]), person("Bo", kind="mortal", styles=[SECRET]), rules=RULES)
    fight.swing("attack Bo technique Palm")
    assert fight.motes("Ann") == 16
    fight.refused("attack Ann technique Palm", "needs 2")


@pytest.mark.parametrize(("merged", "dice"), [(False, 5), (True, 8)])
def test_hard_style_can_replace_brawl(sheet, merged, dice):
    ann = person("Ann", brawl=2, hard_style=5, weapons=[{"name": "cestus", "damage": "2B", "ability": "brawl"}])
    options = {"garrowolf/martial-styles.hard_replaces_brawl": merged}
    assert sheet(ann, rules=RULES, options=options).derived["attack_pool"] == dice


def test_a_martial_arts_charm_works_with_either_style(bout):
    charm = {"name": "Snap", "cost": "1m", "ability": "martial_arts", "dice": 2}
    fight = bout(person("Ann", weapons=[], hard_style=1, soft_style=3, charms=[charm]), BO, rules=RULES)
    assert fight.swing("attack Bo charm Snap") == 3 + 3 + 1 + 2


def test_a_technique_has_all_three_tiers(sheet):
    style = SECRET | {"techniques": [{"name": "Palm", "mortal": {"dice": 1}}]}
    with pytest.raises(rulezero.RulezeroError, match=r"Palm.*Add dragon_blooded"):
        sheet(person("Ann", styles=[style]), rules=RULES)
