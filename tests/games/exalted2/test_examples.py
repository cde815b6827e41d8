import pytest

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


@BOOK_AND_HOUSE
def test_a_sorcerer_is_poisoned_treated_and_casts(rules):
    house = rules is None
    with rulezero.load("example-sorcery", rules=rules).play(typed=True) as table:

        def do(*lines):
            return "\n".join(str(table.send(line)) for line in lines)

        do("3s", "4s", "1s", "poison Sefa ash-lily")
        if house:
            assert "put off by 4 hours" in do("delay-toxin Sefa using antivenin", "4s")
        else:
            assert "takes 1 bashing level" in do("misc", "3s", "1s")
        assert "15 motes and 1 Willpower" in do("Sefa shape Glass")
        do("Envoy misc", *["misc"] * (not house), *["6s"] * (not house))
        said = (
            do("Sefa cast Envoy first 4", "9s", "7s", "no") if house else do("Sefa cast Envoy", "9s", "7s", "4s", "6s")
        )
        assert "takes 7 lethal levels" in said
        do("end scene")
        if house:
            assert "is neutralized" in do("Doro neutralize-toxin Sefa using antivenin", "5s", "1 hour passes")
        else:
            assert "has run its course" in do("10 seconds pass", "6s", "6s")


@pytest.mark.parametrize(("rules", "warnings"), [(None, ()), ("book", ("5 bonus points too many.",))])
def test_the_sorcerer_is_made_with_the_house_rules_bonus_points(rules, warnings):
    panels = rulezero.load("example-sorcery", rules=rules).sheet("Sefa").panels
    assert next(each.warnings for each in panels if each.title == "Creation") == warnings


@BOOK_AND_HOUSE
@pytest.mark.parametrize(("example", "favored"), [("example-battle", WAR), ("example-sorcery", INTRIGUE)])
def test_random_play_breaks_no_rule(rules, example, favored):
    with rulezero.load(example, rules=rules).play(seed=1) as table:
        assert len(list(random_play(table, 1, 40, favored))) > 5
