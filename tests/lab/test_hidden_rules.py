"""A total takes the place of what the rules give, so the sheet and the lab name the rules that it hides."""

import pytest
from support.lab import duelist, write, write_pack

import rulezero
from rulezero.lab.report.layout import layout

HIDDEN = "Ann's defense is a total on the sheet, so farne/weapon-defense cannot change it."


def load(tmp_path, totals, rules):
    return rulezero.load(
        write(tmp_path, "wod", duelist("wod", "Ann", totals=totals), duelist("wod", "Bob"), rules=rules)
    )


def warnings(fight, name):
    return " ".join(warning for panel in fight.sheet(name).panels for warning in panel.warnings)


@pytest.mark.parametrize(
    "ask",
    [
        lambda fight: fight.compare_fight(cores=1),
        lambda fight: fight.compare_attack("Bob", "Ann"),
        lambda fight: fight.sweep("Bob.wits=1..2", attacker="Bob", target="Ann"),
        lambda fight: fight.sweep("Bob.wits=1..2", fights=2, cores=1),
    ],
)
def test_every_report_names_a_rule_that_a_total_hides(tmp_path, ask):
    fight = load(tmp_path, {"defense": 1}, ["farne/weapon-defense", "farne/stunts"])
    assert HIDDEN in " ".join(layout(ask(fight)).remarks)


def test_the_sheet_names_it_too(tmp_path):
    fight = load(tmp_path, {"defense": 1}, ["farne/weapon-defense"])
    assert HIDDEN in warnings(fight, "Ann")
    assert "cannot change" not in warnings(fight, "Bob")


def test_a_total_hides_a_rule_on_what_it_is_worked_out_from(tmp_path):
    ours = write_pack(tmp_path, "wod", 'adjusts = "species_factor"\nvalue = "value + 1"')
    assert "ours/rule-1 cannot change it" in warnings(load(tmp_path, {"speed": 9}, [ours]), "Ann")


def test_a_total_hides_no_rule_on_another_number_or_for_another_character(tmp_path):
    ours = write_pack(tmp_path, "wod", 'adjusts = "speed"\nvalue = "value + 1"\nonly = { character = "Bob" }')
    assert "cannot change" not in warnings(load(tmp_path, {"speed": 9}, [ours, "farne/weapon-defense"]), "Ann")
