import pytest
from support.exalted2 import person

RULE = ["ambisinister/zenith-anima"]
ZENITH = {"caste": "zenith", "willpower": 6, "integrity": 3, "essence": 3, "spend_first": "peripheral"}


@pytest.mark.parametrize(("attack", "rolls"), [("persuade Joe", ["1s"]), ("persuade Joe unrolled 2", [])])
def test_5_motes_make_dodge_mdv_6_into_9_for_that_instant(bout, attack, rolls):
    fight = bout(person("Foe", kind="abyssal"), person("Joe", **ZENITH), rules=RULE)
    before = fight.motes("Joe")
    assert "dodge MDV 9" in fight.do(attack, "yes", *rolls)
    assert "dodge MDV 6" in fight.do(attack, "no", *rolls)
    assert before - fight.motes("Joe") == 5


def test_it_is_outside_the_cap(bout):
    fight = bout(person("Foe", kind="abyssal"), person("Joe", **ZENITH, excellencies={"integrity": [2]}), rules=RULE)
    assert "dodge MDV 13" in fight.do("persuade Joe", "yes", "second 4", "1s")


def test_it_is_never_free(bout):
    fight = bout(person("Foe", kind="abyssal"), person("Joe", **ZENITH), rules=RULE)
    fight.do("spend Joe 16")
    assert "spend 5 motes" in fight.start("persuade Joe").text


@pytest.mark.parametrize(("kind", "rules"), [("lunar", RULE), ("abyssal", [])])
def test_it_is_not_offered_against_others_or_by_the_book(bout, kind, rules):
    assert "dodge MDV 6" in bout(person("Foe", kind=kind), person("Joe", **ZENITH), rules=rules).do(
        "persuade Joe", "1s"
    )
