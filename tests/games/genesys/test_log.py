"""A sentence of the log states the numbers that were used, whatever has changed them."""

import pytest
from support.genesys import foe, person

from rulezero.campaign.table import stage_of
from rulezero.engine.characters.report import sheet_report


@pytest.mark.parametrize(
    ("change", "told", "wounds"),
    [
        ("effects = { soak = 1 }", "Damage 8 on Foe, less soak 3: 5.", 5),
        ("effects = { damage_past_soak = 2 }", "Damage 8 on Foe, less soak 2: 6, changed to 8 (ours/rule-1).", 8),
        ('replaces = "damage_past_soak"\nvalue = "1"', "less soak 2: 6, changed to 1 (ours/rule-1).", 1),
        ("effects = { damage_reduction = -1 }", "Damage 8 on Foe, plus ours/rule-1 1, less soak 2: 7.", 7),
        ("effects = { damage_suffered = -2 }", "Foe is due 6 wounds, changed to 4 (ours/rule-1).", 4),
        ("effects = { damage_suffered = -9 }", "Foe is due 6 wounds, changed to 0 (ours/rule-1).", 0),
        ("effects = { net_successes = 1 }", "Ann has 2 net successes, changed to 3.", 7),
        ('replaces = "most_wounds"\nvalue = "4"', "takes 6 wounds, and is at 4 of 12, past which none are counted.", 4),
    ],
)
def test_a_hit_adds_up_under_a_house_rule(bout, toml_pack, change, told, wounds):
    fight = bout(person("Ann"), foe(), rules=toml_pack(change))
    assert told in fight.do("attack Foe", "2s")
    assert fight.wounds("Foe") == wounds


def test_a_hit_adds_up_under_an_override(bout):
    fight = bout(person("Ann"), foe())
    fight.do("override Foe damage_past_soak 3")
    assert "less soak 2: 6, changed to 3 (GM override)." in fight.do("attack Foe", "2s")


@pytest.mark.parametrize(
    ("change", "rolled", "told"),
    [
        ("effects = { injury_bonus = -10 }", "35", "With -10, that is 25."),
        ('replaces = "injury_difficulty"\nvalue = "0"', "50", "Cunning checks are no harder until healed."),
        ('replaces = "injury_ends_with_encounter"\nvalue = "true"', "50", "one harder until the encounter ends."),
        ("effects = { rounds_to_die = 3, injury_bonus = 50 }", "95", "they die after 5 rounds"),
    ],
)
def test_an_injury_states_what_it_does_under_the_rules(bout, toml_pack, change, rolled, told):
    assert told in bout(person("Ann"), rules=toml_pack(change)).do("damage Ann 13", rolled)


def test_a_barrier_states_what_it_takes_off(bout, toml_pack):
    fight = bout(person("Ann", arcana=1), foe(), rules=toml_pack('replaces = "damage_reduction"\nvalue = "book * 2"'))
    assert "takes 2 off each hit on Ann, changed to 4 (ours/rule-1)." in fight.do("cast barrier", "3s")
    before = fight.wounds("Ann")
    fight.do("attack Ann", "2s")
    assert fight.wounds("Ann") - before == 2


@pytest.mark.parametrize(
    ("injury", "point", "by_the_book", "doubled"),
    [
        ("hurt limb", "injury_difficulty", "the limb are one harder", "the limb are 2 harder"),
        ("lost limb", "setback_dice", "checks have a Setback die", "checks have 2 Setback dice"),
        ("unsteady", "setback_dice", "a Setback die on their next", "2 Setback dice on their next"),
        ("smarting", "difficulty", "next check is one harder", "next check is 2 harder"),
        ("blind", "difficulty_upgrades", "upgraded twice, or three times for", "upgraded 4 times, or 6 times for"),
    ],
)
def test_an_injury_states_the_penalty_that_checks_will_have(bout, toml_pack, injury, point, by_the_book, doubled):
    lines = (f"injure Ann {injury}", "arm") if "limb" in injury else (f"injure Ann {injury}",)
    assert by_the_book in bout(person("Ann")).do(*lines)
    assert doubled in bout(person("Ann"), rules=toml_pack(f'adjusts = "{point}"\nvalue = "value * 2"')).do(*lines)


def test_the_sheet_states_it_too(bout, toml_pack):
    fight = bout(person("Ann"), rules=toml_pack('adjusts = "difficulty_upgrades"\nvalue = "value * 2"'))
    fight.do("injure Ann blind")
    stage = stage_of(fight.table)
    panels = sheet_report(stage.rules, stage.sheet("ann"), stage.world.statuses["ann"]).panels
    assert any("upgraded 4 times" in line for panel in panels for line in panel.lines)
