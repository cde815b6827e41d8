"""Allowing anyway, modifiers, and the list of rulings."""

import pytest
from support.exalted2 import person

from rulezero.campaign.table import stage_of


@pytest.fixture
def fight(bout):
    return bout(person("Joe"), person("Bob", excellencies={"melee": [2]}))


def rulings(fight):
    return [each.text for each in stage_of(fight.table).world.rulings.values()]


def pools(fight, rolls):
    return [int(fight.do("Joe check dexterity + melee", "1s").split()[2]) for _ in range(rolls)]


def test_a_refusal_can_be_allowed_anyway_and_is_kept_as_a_ruling(fight):
    fight.refused("Bob attack Joe", "Joe is up first")
    fight.refused("alow", "Did you mean")
    assert "Bob attacks Joe" in fight.miss("allow anyway")
    assert rulings(fight) == ['"Bob attack Joe" was allowed, though: Bob acts in 6 ticks, and Joe is up first.']
    fight.do("undo")
    assert rulings(fight) == []


def test_a_refused_answer_can_be_allowed_too(fight):
    fight.do("spend Bob 16 motes")
    fight.start("attack Bob")
    fight.refused("parry second 2", "2 motes left")
    fight.miss("allow")
    assert (fight.value("final_dv"), fight.motes("Bob")) == (5, 0)


def test_anyway_does_not_cover_what_is_answered_later(fight):
    fight.do("spend Bob 16 motes")
    fight.do("delay Joe 9")
    fight.start("Joe attack Bob anyway")
    fight.refused("parry second 2", "2 motes left")


def test_an_attack_out_of_reach_can_be_allowed_and_stays_allowed_through_a_correction(fight):
    fight.do("place Bob 50")
    fight.miss("attack Bob anyway", "")
    fight.do("amend 2 place Bob 50", "yes")
    assert ["out of reach" in each for each in rulings(fight)] == [True]


def test_only_a_rules_refusal_can_be_allowed(fight):
    fight.refused("allow", "No rule has just refused")
    fight.refused("clear Joe blind anyway", "does not have")


@pytest.mark.parametrize(
    ("lasting", "dice", "after_action", "after_scene"),
    [
        ("", [8, 6], 6, 6),
        ("for action", [8, 8], 6, 6),
        ("until next action", [8, 8], 6, 6),
        ("for 3 ticks", [8, 8], 6, 6),
        ("for the scene", [8, 8], 8, 6),
        ("until removed", [8, 8], 8, 8),
    ],
)
def test_a_modifier_lasts_as_long_as_it_says(fight, lasting, dice, after_action, after_scene):
    fight.do(f"modifier Joe +2 high ground {lasting}")
    assert pools(fight, 2) == dice
    fight.do("misc")
    assert pools(fight, 1) == [after_action]
    fight.do("end scene")
    assert pools(fight, 1) == [after_scene]


def test_a_modifier_is_explained_by_its_label_listed_and_taken_off_without_trace(fight):
    before = fight.table.overview()
    fight.do("modifier Joe -1 smoke to dv for ever")
    assert (fight.number("Joe", "Parry"), fight.row("Joe").conditions) == (2, ("-1 DV (smoke)",))
    assert "smoke 1" in str(fight.table.why("Joe parry dv now")[0])
    assert rulings(fight) == ["Joe has -1 DV (smoke) until it is taken off."]
    fight.do("modifier Joe off smoke")
    assert fight.table.overview() == before
    fight.refused("modifier Joe off", "has no modifier")
    fight.refused("modifier Joe +2 luck for a while", "Choose from")
