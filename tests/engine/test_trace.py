import re

import pytest
from support.exalted2 import person

import rulezero
from rulezero.engine.state.trace import house_ruled


@pytest.fixture
def fight(bout):
    fight = bout(person("Joe", essence=3), person("Bob", armor="lamellar"), rules=["ambisinister"])
    fight.do("attack Bob stunt 1", "5s", "1s")
    return fight


def test_every_number_in_an_attacks_log_can_be_asked_about(fight):
    for number in re.findall(r"\d+", fight.said):
        assert int(number) in [abs(each.value) for each in fight.table.why(number)]


def test_terms_add_up_and_say_where_a_floor_applied(fight):
    assert str(fight.table.why("dice pool")[0]) == "dice pool (attack) 7 = Dexterity 3 + Melee 3 + stunt 1"
    assert (
        str(fight.table.why("damage dice")[0])
        == "damage dice (lethal) 2 = raw damage 8 - soak 7, raised to 2 (minimum damage)"
    )
    for each in (part for top in fight.table.why() for part in top.walk() if part.terms):
        assert sum(term.value for term in each.terms) == each.value


def test_a_value_with_no_terms_shows_the_traits_that_it_read(fight):
    assert str(fight.table.why("natural lethal soak")[0]) == "natural lethal soak 1 from Stamina 3"


def test_only_what_differs_from_the_book_is_reported_as_changed(fight):
    assert [each.name for each in house_ruled(fight.table.why())] == ["minimum_damage"]


def test_a_name_that_the_last_command_lacks_is_found_on_the_sheets(fight):
    assert [each.value for each in fight.table.why("Joe dash yards")] == [9]
    with pytest.raises(rulezero.RulezeroError, match='Did you mean "raw damage"'):
        fight.table.why("raw damgae")


def test_an_older_entry_can_be_asked_about(fight):
    fight.miss("attack Bob")
    assert [fight.table.why("dice pool", entry)[0].value for entry in (2, 3)] == [7, 6]


def test_a_formula_shows_with_what_it_read(bout, toml_pack):
    ours = toml_pack('replaces = "minimum_damage"\nvalue = "strength - target.essence"')
    fight = bout(person("Joe"), person("Bob"), rules=[ours])
    fight.do("attack Bob", "4s", "1s")
    expected = "minimum damage (sword) 2 = strength - target.essence, from Strength 3, Bob's Essence 1"
    assert str(fight.table.why("minimum damage")[0]) == f"{expected} (ours/rule-1; the book gives 1)"
