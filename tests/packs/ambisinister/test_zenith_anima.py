import pytest
from support.bout import Question
from support.exalted2 import mental_defense, person, spending

RULE = ["ambisinister/zenith-anima"]
ZENITH = {"caste": "zenith", "willpower": 6, "integrity": 3, "essence": 3, "spend_first": "peripheral"}


@pytest.mark.parametrize(("attack", "rolls"), [("persuade Joe", ["1s"]), ("persuade Joe unrolled 2", [])])
def test_5_motes_make_dodge_mdv_6_into_9_for_that_instant(bout, attack, rolls):
    fight = bout(person("Foe", kind="abyssal"), person("Joe", **ZENITH), rules=RULE)
    before = fight.motes("Joe")
    fight.do(attack, "yes", *rolls)
    assert mental_defense(fight) == ("dodge", 9)
    fight.do(attack, "no", *rolls)
    assert mental_defense(fight) == ("dodge", 6)
    assert before - fight.motes("Joe") == 5


def test_it_is_outside_the_cap(bout):
    fight = bout(person("Foe", kind="abyssal"), person("Joe", **ZENITH, excellencies={"integrity": [2]}), rules=RULE)
    fight.do("persuade Joe", "yes", "second 4", "1s")
    assert mental_defense(fight) == ("dodge", 13)


def test_it_is_never_free(bout):
    fight = bout(person("Foe", kind="abyssal"), person("Joe", **ZENITH), rules=RULE)
    fight.do("spend Joe 16")
    assert fight.asks("persuade Joe") == Question("Joe", "spend")
    assert spending(fight, "Joe", "yes", "1s") == (5, 0)


@pytest.mark.parametrize(("kind", "rules"), [("lunar", RULE), ("abyssal", [])])
def test_it_is_not_offered_against_others_or_by_the_book(bout, kind, rules):
    fight = bout(person("Foe", kind=kind), person("Joe", **ZENITH), rules=rules)
    fight.do("persuade Joe", "1s")
    assert mental_defense(fight) == ("dodge", 6)
