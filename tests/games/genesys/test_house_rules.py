import pytest
from support.genesys import CLUB, foe, person


def test_brawn_gives_no_soak_and_weapons_deal_1_less(bout, toml_pack):
    rules = toml_pack('replaces = "soak"\nvalue = "armor.soak"', 'adjusts = "weapon_damage"\nvalue = "value - 1"')
    fight = bout(person("Ann", brawn=3, weapons=["sword"]), foe(brawn=3, armor="heavy jacket"), rules=rules)
    fight.do("attack Foe", "2s")
    assert fight.wounds("Foe") == 6


def test_a_line_of_the_gear_table_can_be_corrected(load, toml_pack):
    rules = toml_pack('[rules.gear.weapons]\n"sniper rifle" = { damage = 7 }\nunarmed = { damage = "+1" }')
    fight = load(person("Ann", weapons=["sniper rifle"]), person("Bo", weapons=[]), rules=rules)
    assert [fight.sheet(name).derived["base_damage"] for name in ("Ann", "Bo")] == [7, 3]


def test_the_other_sources_gear_is_an_option(bout):
    options = {"genesys.sniper_damage": 8, "genesys.stun_grenade": "star-wars"}
    fight = bout(person("Ann", weapons=["stun grenade"]), foe(weapons=["sniper rifle"]), options=options)
    assert fight.sheet("Foe").derived["base_damage"] == 8
    fight.do("attack Foe", "1s 2a", "blast")
    assert (fight.value("weapon_crit"), fight.value("weapon_range")) == (0, "short")
    assert 8 in fight.values("quality_rating")


def test_the_price_of_an_option_of_the_menu(bout, toml_pack):
    rules = toml_pack('replaces = "symbol_cost"\nvalue = 1\nwhen = "option == \'disarm\'"')
    assert "disarm" in bout(person("Ann"), foe(), rules=rules).menu("attack Foe", "1a")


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
def test_formulas_reach_the_roll_and_the_damage(bout, toml_pack, rule, wounds):
    fight = bout(person("Ann", weapons=[CLUB]), foe(), rules=toml_pack(rule))
    fight.do("attack Foe", "2s")
    assert fight.wounds("Foe") == wounds


def test_a_pack_adds_a_maneuver_with_a_roll(bout, toml_pack):
    action = '[[rules.actions]]\nname = "breathe"\ntakes = "maneuver"\nroll = "discipline"\ndifficulty = 1\n'
    fight = bout(person("Ann"), foe(), rules=toml_pack(action + 'success = [{ heal = "successes", type = "strain" }]'))
    fight.do("damage Ann 3 strain")
    fight.do("breathe", "2s")
    assert fight.every("pool") == ["ggp"]
    assert (fight.strain("Ann"), fight.up) == (1, "Ann")


def test_a_formula_reads_a_threshold_with_its_talents_and_its_own_rule_reads_the_sheets(load, toml_pack):
    rules = toml_pack(
        'replaces = "soak"\nvalue = "wound_threshold"', 'replaces = "wound_threshold"\nvalue = "wound_threshold + 3"'
    )
    tough = person("Ann", talents=[{"name": "Tough", "effects": {"wound_threshold": 2}}])
    derived = load(tough, rules=rules).sheet("Ann").derived
    assert (derived["wound_threshold"], derived["soak"]) == (17, 17)
