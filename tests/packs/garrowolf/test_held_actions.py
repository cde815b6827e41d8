import pytest
from support.exalted1 import house, person

RULES = house("held-actions")
CAST = person("Ann"), person("Bo"), person("Cy")
HOLD = "hold until Bo does attacks then attack Bo"


def test_a_hold_names_its_trigger_and_its_action(bout):
    bout(*CAST, rules=RULES).refused("hold", "names a trigger and an action")
    fight = bout(*CAST)
    fight.do("hold")
    assert fight.has("Ann", "holding")


@pytest.mark.parametrize(("holder", "order"), [(1, ["Bo", "Ann"]), (2, ["Ann", "Bo"]), (3, ["Ann", "Bo"])])
def test_dexterity_and_wits_decide_who_goes_first(bout, holder, order):
    fight = bout(*CAST, rules=RULES)
    fight.do(HOLD)
    fight.do("attack Cy", f"{holder}s", "2s", "0s", "0s")
    assert (fight.dice("going first"), fight.dice("attack"), fight.attackers) == ([4, 4], [6, 6], order)


def test_an_action_that_the_holder_makes_impossible_does_not_happen(bout):
    fight = bout(person("Ann", strength=5), *CAST[1:], rules=RULES)
    fight.do(HOLD)
    fight.do("attack Cy", "3s", "0s", "4s", "nothing", "7s")
    assert fight.attackers == ["Ann"]
    assert fight.up == "Cy"


def test_another_action_is_no_trigger_and_the_hold_lapses(bout):
    fight = bout(*CAST, rules=RULES)
    fight.do(HOLD)
    fight.do("misc")
    assert fight.has("Ann", "holds attack until an attack by Bo")
    fight.do("done")
    assert (fight.up, fight.has("Ann", "holds")) == ("Ann", False)


@pytest.mark.parametrize(
    ("call", "holds", "rolls", "attackers"), [("yes", False, [], []), ("no", True, ["1s", "0s", "0s"], ["Ann"])]
)
def test_the_gm_says_whether_defending_spoils_it(bout, call, holds, rolls, attackers):
    fight = bout(*CAST, rules=RULES)
    fight.do("hold until Cy then attack Cy")
    fight.do("attack Ann", "1s", "1s", call)
    assert fight.has("Ann", "holds") == holds
    fight.do("misc", *rolls)
    assert fight.attackers == attackers


def test_the_gm_judges_a_trigger_in_words(bout):
    fight = bout(*CAST, rules=RULES)
    fight.do('hold until Bo cue "reaches for the lever" then attack Bo')
    fight.do("misc", "no")
    assert fight.swing("trigger Ann") == 6
    fight.refused("trigger Ann", "holds no action")
