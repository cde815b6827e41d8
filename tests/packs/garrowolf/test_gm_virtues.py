from support.exalted1 import house, person
from support.sheets import panel_text

RULES = house("gm-virtues")
ANN, BO = person("Ann", valor=3, conviction=2), person("Bo")


def test_players_channel_only_by_the_book(bout):
    bout(ANN, BO, rules=RULES).refused("attack Bo virtue valor", r"cannot channel.*garrowolf/gm-virtues")
    assert bout(ANN, BO).swing("attack Bo virtue valor") == 9


def test_an_activated_virtue_adds_to_one_roll_for_no_willpower(bout):
    fight = bout(ANN, BO, rules=RULES)
    fight.do("activate Ann valor")
    assert [fight.swing("attack Bo split 2"), fight.swing("attack Bo")] == [7, 3]
    assert fight.number("Ann", "WP") == 5


def test_the_gm_revises_a_virtue_and_the_sheet_flags_the_extremes(bout):
    fight = bout(ANN, BO, rules=RULES)
    assert "Compassion 1 brings social trouble" in panel_text(fight.sheet("Ann"), "Virtues")
    fight.do("judge Ann valor 5 faced the dragon")
    assert "Valor 5 must be lived up to" in panel_text(fight.sheet("Ann"), "Virtues")
    assert fight.sheet("Ann").traits["willpower"] == 5
    fight.table.send("undo")
    assert fight.sheet("Ann").traits["valor"] == 3
