import pytest
from support.exalted2 import spending

import rulezero
from rulezero.workshop.random_play import random_play

WAR = ("reform", "charge", "rally", "disengage", "split", "take-command", "rout", "muster", "damage")
INTRIGUE = ("poison", "shape", "cast", "persuade", "distract", "cure", "audit")
BOOK_AND_HOUSE = pytest.mark.parametrize("rules", ["book", None])


@BOOK_AND_HOUSE
def test_the_battle_plays_to_its_end(rules):
    with rulezero.load("example-battle", rules=rules).play(seed=1) as table:
        table.send("!")
        for _ in range(300):
            if (view := table.overview()).result:
                break
            sides = {row.name: row.side for row in view.rows if row.acts is not None or row.name == view.up}
            foe = next((name for name in sides if sides[name] != sides[view.up]), None)
            table.send(f"attack {foe} !" if foe else "misc !")
        assert table.overview().result


def test_by_the_book_a_poisoned_sorcerer_casts_while_the_poison_runs_its_course(bout_of):
    fight = bout_of(rulezero.load("example-sorcery", rules="book"), initiative=[4, 3, 6])
    fight.do("poison Sefa ash-lily")
    fight.do("misc", "3s", "1s")
    assert fight.track("Sefa") == "B"
    assert spending(fight, "Sefa", "Sefa shape Glass") == (15, 1)
    fight.do("Envoy misc")
    fight.do("misc", "6s")
    fight.do("Sefa cast Envoy", "9s", "7s", "4s", "6s")
    assert (fight.value("levels_taken", "Envoy"), fight.track("Envoy")) == (7, "LLLLLLL")
    fight.do("end scene")
    assert fight.has("Sefa", "ash-lily")
    fight.do("10 seconds pass", "6s", "6s")
    assert fight.row("Sefa").conditions == ()


def test_by_the_house_rules_a_poisoned_sorcerer_is_treated_and_casts(bout_of):
    fight = bout_of(rulezero.load("example-sorcery"), initiative=[4, 3, 6])
    fight.do("poison Sefa ash-lily")
    fight.do("delay-toxin Sefa using antivenin", "4s")
    assert fight.has("Sefa", "next in 4 hours")
    assert spending(fight, "Sefa", "Sefa shape Glass") == (15, 1)
    fight.do("Envoy misc")
    fight.do("Sefa cast Envoy first 4", "9s", "7s", "no")
    assert (fight.value("levels_taken", "Envoy"), fight.track("Envoy")) == (7, "LLLLLLL")
    fight.do("end scene")
    fight.do("Doro neutralize-toxin Sefa using antivenin", "5s")
    assert fight.has("Sefa", "ash-lily (5 left")
    fight.do("1 hour passes")
    assert fight.row("Sefa").conditions == ()


@pytest.mark.parametrize(("rules", "warnings"), [(None, ()), ("book", ("5 bonus points too many.",))])
def test_the_sorcerer_is_made_with_the_house_rules_bonus_points(rules, warnings):
    panels = rulezero.load("example-sorcery", rules=rules).sheet("Sefa").panels
    assert next(each.warnings for each in panels if each.title == "Creation") == warnings


@BOOK_AND_HOUSE
@pytest.mark.parametrize(("example", "favored"), [("example-battle", WAR), ("example-sorcery", INTRIGUE)])
def test_random_play_breaks_no_rule(rules, example, favored):
    with rulezero.load(example, rules=rules).play(seed=1) as table:
        assert len(list(random_play(table, 1, 40, favored))) > 5
