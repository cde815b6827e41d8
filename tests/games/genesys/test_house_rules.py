import pytest
from genesys_harness import CLUB, foe, person


def test_brawn_gives_no_soak_and_weapons_deal_1_less(encounter, house):
    rules = house('replaces = "soak"\nvalue = "armor.soak"', 'adjusts = "weapon_damage"\nvalue = "value - 1"')
    fight = encounter(person("Ann", brawn=3, weapons=["sword"]), foe(brawn=3, armor="heavy jacket"), rules=rules)
    fight.do("attack Foe", "2s")
    assert fight.wounds("Foe") == 6


def test_a_line_of_the_gear_table_can_be_corrected(loaded, house):
    rules = house('[rules.gear.weapons]\n"sniper rifle" = { damage = 7 }\nunarmed = { damage = "+1" }')
    fight = loaded(person("Ann", weapons=["sniper rifle"]), person("Bo", weapons=[]), rules=rules)
    assert [fight.sheet(name).derived["base_damage"] for name in ("Ann", "Bo")] == [7, 3]


def test_the_other_sources_gear_is_an_option(loaded):
    options = {"genesys.sniper_damage": 8, "genesys.stun_grenade": "star-wars"}
    rifle, grenade = (
        loaded(person("Ann", weapons=["sniper rifle", "stun grenade"]), options=options).sheet("Ann").panels[0].lines
    )
    assert ("damage 8" in rifle, "crit by Triumph, short, Blast 8" in grenade) == (True, True)


def test_the_price_of_an_option_of_the_menu(encounter, house):
    rules = house('replaces = "symbol_cost"\nvalue = 1\nwhen = "option == \'disarm\'"')
    assert "disarm" in encounter(person("Ann"), foe(), rules=rules).menu("attack Foe", "1a")


@pytest.mark.parametrize(
    ("rule", "wounds"),
    [
        ('adjusts = "success_damage"\nvalue = "value - 1"', 4),
        ('adjusts = "damage_past_soak"\nvalue = "value + attacker.agility"', 7),
        ('adjusts = "automatic_successes"\nvalue = "value + 1"\nwhen = "roll.attack and weapon.melee"', 6),
        ('adjusts = "base_damage"\nvalue = "value + 1"\nwhen = "weapon.pierce == 0"', 6),
        ('replaces = "succeeds"\nvalue = "successes >= 3"', 0),
    ],
)
def test_formulas_reach_the_roll_and_the_damage(encounter, house, rule, wounds):
    fight = encounter(person("Ann", weapons=[CLUB]), foe(), rules=house(rule))
    fight.do("attack Foe", "2s")
    assert fight.wounds("Foe") == wounds


def test_a_pack_adds_a_maneuver_with_a_roll(encounter, house):
    action = '[[rules.actions]]\nname = "breathe"\ntakes = "maneuver"\nroll = "discipline"\ndifficulty = 1\n'
    fight = encounter(person("Ann"), foe(), rules=house(action + 'success = [{ heal = "successes", type = "strain" }]'))
    fight.do("damage Ann 3 strain")
    assert "ggp for" in fight.do("breathe", "2s")
    assert (fight.strain("Ann"), fight.up) == (1, "Ann")


def test_a_formula_reads_a_threshold_with_its_talents_and_its_own_rule_reads_the_sheets(loaded, house):
    rules = house(
        'replaces = "soak"\nvalue = "wound_threshold"', 'replaces = "wound_threshold"\nvalue = "wound_threshold + 3"'
    )
    tough = person("Ann", talents=[{"name": "Tough", "effects": {"wound_threshold": 2}}])
    derived = loaded(tough, rules=rules).sheet("Ann").derived
    assert (derived["wound_threshold"], derived["soak"]) == (17, 17)
