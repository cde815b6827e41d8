import pytest
from support.exalted1 import SWORD, house, person
from support.sheets import panel_text

RULES = house("reach")
ANN, BO = person("Ann", weapons=["spear"]), person("Bo", weapons=["knife"])


@pytest.mark.parametrize(("call", "dice"), [("", 7), ("modifier -2", 5), ("stunt 1", 8)])
def test_the_gm_says_what_reach_is_worth(bout, call, dice):
    fight = bout(ANN, BO, rules=RULES)
    prompt = fight.start("attack Bo reach")
    assert (prompt.who, "spear: long; knife: short" in prompt.text) == ("GM", True)
    assert fight.swing(call) == dice


def test_the_book_has_no_reach(bout):
    bout(ANN, BO).refused("attack Bo reach", "no option")


def test_reach_is_shown_and_leaves_initiative_alone(sheet):
    ann = person("Ann", weapons=[SWORD | {"reach": "very long"}])
    assert panel_text(sheet(ann, rules=RULES), "Reach") == "sword: very long"
    assert sheet(ann, rules=RULES).derived["base_initiative"] == sheet(ann).derived["base_initiative"] == 4
