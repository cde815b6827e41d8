import pytest
from support.exalted1 import SWORD, person

BO = person("Bo")
KEEN = {"name": "Keen", "cost": "2m", "type": "supplemental", "ability": "melee", "dice": 2}
HEAVY = {"name": "Heavy", "cost": "1m", "type": "supplemental", "damage": 3}
BLOCK = {"name": "Block", "cost": "3m", "perfect": True}
FLOW = {"name": "Flow", "cost": "5m", "type": "simple", "duration": "scene", "ability": "melee", "dice": 1}


def test_a_solars_pools_come_from_essence_willpower_and_virtues(sheet):
    numbers = sheet(person("Ann", essence=2, willpower=6, compassion=2, conviction=3, temperance=2, valor=3)).derived
    assert (numbers["personal_motes"], numbers["peripheral_motes"]) == (12, 30)


def test_one_charm_a_turn_as_often_as_it_aids(bout):
    fight = bout(person("Ann", charms=[KEEN, HEAVY]), BO)
    fight.do("split 3")
    assert fight.swing("attack Bo charm Keen") == 5
    fight.refused("attack Bo charm Heavy", "one Charm a turn")
    assert [fight.swing("attack Bo charm Keen"), fight.swing("attack Bo")] == [4, 1]
    assert fight.motes("Ann") == 14
    fight.do("done")
    fight.do("attack Bo charm Heavy", "1s", "nothing", "0s")
    assert fight.dice("damage") == [3 + 3 + 1 + 3 - 1]


def test_a_defensive_charm_counts_too(bout):
    fight = bout(person("Ann", charms=[KEEN, BLOCK]), BO)
    fight.swing("attack Bo charm Keen")
    assert fight.asks("attack Ann", "1s").topic == "damage"


def test_a_perfect_defense_needs_no_action(bout):
    fight = bout(person("Ann"), person("Bo", charms=[BLOCK]))
    fight.do("attack Bo", "9s", "charm Block")
    assert fight.hits == [False]
    assert (fight.motes("Bo"), fight.up) == (15, "Bo")


def test_a_standing_defense_that_cannot_be_made_gives_way_to_the_default(bout):
    fight = bout(person("Ann"), person("Bo", weapons=[], brawl=3, ask="never", answers={"defense": "parry"}))
    fight.do("attack Bo", "1s", "1s")
    assert fight.dice("dodge") == [4]


def test_a_combo_costs_a_willpower(bout):
    fight = bout(person("Ann", charms=[KEEN, HEAVY], combos={"Both": ["Keen", "Heavy"]}), BO)
    fight.swing("attack Bo charm Keen, Heavy")
    assert (fight.motes("Ann"), fight.number("Ann", "WP")) == (15, 1)


def test_charms_add_at_most_attribute_and_ability(bout):
    bought = {"name": "Sure", "type": "supplemental", "motes_per_die": 1}
    fight = bout(person("Ann", charms=[bought]), person("Bo", charms=[KEEN | {"dice": 9}]))
    fight.refused("attack Bo charm Sure dice 7", "can add 6 dice")
    assert (fight.swing("attack Bo charm Sure dice 6 stunt 1"), fight.motes("Ann")) == (13, 12)
    assert fight.swing("attack Ann charm Keen") == 12


def test_a_simple_charm_takes_the_turn_and_commits_its_motes(bout):
    fight = bout(person("Ann", charms=[FLOW, KEEN]), BO)
    fight.do("use Flow")
    assert fight.up == "Bo"
    fight.refused("regain Ann 5", "Committed motes")
    fight.do("done")
    assert fight.swing("attack Bo charm Keen") == 9
    fight.do("Ann release Flow")
    fight.do("regain Ann 9")
    assert fight.motes("Ann") == 18


def test_a_simple_charm_goes_with_no_split(bout):
    fight = bout(person("Ann", charms=[FLOW]), BO)
    fight.do("split 2")
    fight.refused("use Flow", "no split")


def test_an_extra_action_charm_gives_attacks_at_full_pool(bout):
    fight = bout(person("Ann", essence=2, charms=[{"name": "Storm", "cost": "5m", "attacks": "essence + 1"}]), BO)
    fight.do("use Storm")
    assert [fight.swing("attack Bo") for _ in range(3)] == [6, 6, 6]
    assert fight.up == "Bo"


def test_charms_soak_a_hit_or_take_levels_off_a_wound(bout):
    charms = [{"name": "Skin", "cost": "1m", "soak": 4}, {"name": "Shrug", "cost": "1m", "remove_levels": 2}]
    fight = bout(person("Ann"), person("Bo", charms=charms, combos={"Stone": ["Skin", "Shrug"]}))
    fight.do("attack Bo unexpected", "3s", "Skin", "3s", "Shrug")
    assert (fight.dice("damage"), fight.track("Bo")) == ([4], "L")
    assert fight.sheet("Bo").derived["lethal_soak"] == 1


def test_a_power_with_only_a_name_and_a_cost_is_paid_for(bout):
    fight = bout(person("Ann", charms=[{"name": "Leap", "cost": "2m, 1wp", "note": "Far.", "foreign": True}]), BO)
    assert "Far." in fight.do("use Leap")
    assert (fight.motes("Ann"), fight.number("Ann", "WP"), fight.up) == (14, 0, "Ann")


def test_an_artifact_holds_its_motes_until_it_is_released(bout):
    fight = bout(person("Ann", weapons=[SWORD | {"attune": 5}]), BO)
    assert fight.motes("Ann") == 13
    fight.do("release sword")
    assert fight.motes("Ann") == 13
    fight.do("regain Ann 5")
    fight.do("attune sword")
    assert fight.motes("Ann") == 13


@pytest.mark.parametrize(
    ("motes", "shown", "left"), [(3, "glints", 3), (4, "shines", 1), (8, "aura", 0), (11, "beacon", 0)]
)
def test_peripheral_motes_light_the_anima_and_spoil_stealth(bout, motes, shown, left):
    fight = bout(person("Ann"), BO)
    fight.do("spend Ann 5")
    assert not fight.has("Ann", "anima")
    fight.do(f"spend Ann {motes}")
    assert fight.has("Ann", shown)
    fight.do("check dexterity+stealth", "3s")
    assert fight.value("successes") == left


def test_a_dawn_daunts_mortals_who_fail_valor(bout):
    fight = bout(person("Ann", kind="mortal"), person("Bo", caste="dawn"))
    fight.do("Bo anima")
    assert fight.motes("Bo") == 8
    assert fight.swing("attack Bo", "0s") == 4


def test_a_zenith_burns_only_creatures_of_darkness(bout):
    dark = person("Bo", creature_of_darkness=True, armor="superheavy plate", position=11)
    fight = bout(person("Ann", caste="zenith", essence=3), dark, person("Cy"))
    fight.refused("smite Cy", "no creature of darkness")
    fight.refused("smite Bo", "more than 10 yards")
    fight.do("place Bo 10")
    fight.do("smite Bo", "10 7 2")
    assert (fight.track("Bo"), fight.up) == ("AA", "Bo")


def test_a_twilight_cancels_levels(bout):
    fight = bout(person("Ann"), person("Bo", caste="twilight", essence=2))
    before = fight.motes("Bo")
    fight.do("attack Bo unexpected", "1s", "3s", "yes", "2s")
    assert (fight.track("Bo"), before - fight.motes("Bo")) == ("L", 5)


def test_a_night_pays_double_to_hide_the_anima(bout):
    fight = bout(person("Ann", caste="night", spend_first="peripheral"), BO)
    fight.do("anima")
    fight.do("spend Ann 4")
    assert (fight.shown("Ann", "Motes"), fight.has("Ann", "anima:")) == ("5+5", False)


def test_an_oathbreaker_botches_once_for_each_dot_of_the_eclipses_essence(bout):
    fight = bout(person("Ann", caste="eclipse", essence=2), BO)
    fight.do("oath Bo terms keep the peace")
    assert fight.number("Ann", "WP") == 1
    fight.do("break-oath Bo")
    for _ in range(2):
        fight.do("doom Bo")
        fight.do("Bo check dexterity")
        assert fight.rolls == []
        assert "botches" in fight.said
    fight.refused("doom Bo", "no botch")


@pytest.mark.parametrize(
    ("virtue", "answers", "willpower", "limit"),
    [
        ("compassion", [], 6, 0),
        ("valor", ["0s"], 6, 0),
        ("valor", ["1s", "yes"], 5, 1),
        ("conviction", ["1s", "yes"], 5, 0),
    ],
)
def test_overriding_the_flawed_virtue_gives_limit(bout, virtue, answers, willpower, limit):
    fight = bout(person("Ann", compassion=2, valor=3, conviction=3, flaw="valor"), BO)
    fight.do(f"defy {virtue}", *answers)
    assert (fight.number("Ann", "WP"), fight.number("Ann", "Limit")) == (willpower, limit)


def test_limit_breaks_at_ten(bout):
    fight = bout(person("Ann", valor=3, willpower=6), person("Bo", kind="mortal"))
    fight.refused("limit Bo", "no Virtue Flaw")
    fight.do("spend Ann 5 willpower")
    fight.do("limit Ann 7")
    fight.do("limit Ann", "2s")
    assert (fight.number("Ann", "Limit"), fight.has("Ann", "Limit Break")) == (9, False)
    fight.do("limit Ann 1")
    assert (fight.number("Ann", "Limit"), fight.number("Ann", "WP"), fight.has("Ann", "Limit Break")) == (
        0,
        4,
        True,
    )


def test_the_lab_uses_every_charm_that_has_effects(load):
    storm = {"name": "Storm", "cost": "12m", "attacks": 2}
    fight = load(person("Ann", essence=2, charms=[KEEN, FLOW, storm]), person("Bo", charms=[BLOCK]))
    assert not fight.compare_fight(fights=20, cores=1, seed=1).house.unused


@pytest.mark.parametrize(
    ("formula", "book", "pack"),
    [("dodge", 1, 4), ("subterfuge", 2, 2), ("occult + theurgy", 3, 3), ("composure", 1, 1)],
)
def test_a_formula_may_name_a_trait_of_either_set_of_rules(bout, formula, book, pack):
    ann = person("Ann", charms=[{"name": "Knack", "cost": "1m", "dice": formula}], athletics=4, larceny=2, occult=3)
    for rules, added in (([], book), (["garrowolf"], pack)):
        assert bout(ann, person("Bo"), rules=rules).swing("attack Bo charm Knack") == 6 + added


def test_smiting_an_extra_deals_a_level_for_every_three_dice(bout):
    fight = bout(person("Ann", caste="zenith", essence=4), person("Bo", kind="extra", creature_of_darkness=True))
    fight.do("smite Bo", "1s")
    assert (fight.dice("damage"), fight.track("Bo")) == ([1], "AA")


def test_motes_that_the_personal_pool_paid_for_an_attunement_are_not_owed_again(bout):
    blade = {"name": "blade", "damage": "5L", "attune": 4, "attuned": False}
    fight = bout(person("Ann", weapons=[blade], spend_first="peripheral"), person("Bob"))
    fight.each("spend Ann 13", "Ann attune blade anyway")
    assert fight.motes("Ann") == 1
    fight.do("regain Ann 10")
    assert fight.motes("Ann") == 11
