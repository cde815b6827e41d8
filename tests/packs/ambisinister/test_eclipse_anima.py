import pytest
from support.exalted2 import person

RULE = ["ambisinister/eclipse-anima"]
ECLIPSE = person("Joe", caste="eclipse", conviction=3, willpower=8, integrity=2, essence=2, spend_first="peripheral")


@pytest.mark.parametrize(("essence", "successes"), [(3, 2), (4, 4)])
def test_essence_up_to_the_eclipses_conviction_loses_2_successes(bout, essence, successes):
    fight = bout(person("Foe", essence=essence, presence=3), ECLIPSE, rules=RULE)
    fight.do("Joe daunt")
    fight.do("persuade Joe", "4s")
    assert (fight.value("successes"), fight.value("final_mdv"), fight.has("Joe", "anima 5")) == (successes, 6, True)


def test_with_no_roll_mdv_is_2_higher_until_the_scene_ends(bout):
    fight = bout(person("Foe"), ECLIPSE, rules=RULE)
    fight.do("Joe daunt")
    fight.do("persuade Joe unrolled 3")
    assert fight.value("final_mdv") == 8
    fight.do("end scene")
    fight.do("Foe persuade Joe unrolled 3")
    assert fight.value("final_mdv") == 6


@pytest.mark.parametrize(("at", "motes", "mdv"), [(12, 11, 6), (12, 12, 8), (11, 11, 8)])
def test_it_comes_on_by_itself(bout, at, motes, mdv):
    fight = bout(person("Foe"), ECLIPSE, rules=RULE, options={f"{RULE[0]}.automatic_at": at})
    fight.do(f"spend Joe {motes}")
    fight.do("persuade Joe unrolled 3")
    assert fight.value("final_mdv") == mdv


def test_by_the_book_an_eclipse_has_no_such_power(bout):
    fight = bout(person("Foe"), ECLIPSE)
    fight.do("spend Joe 16")
    fight.do("persuade Joe unrolled 3")
    assert fight.value("final_mdv") == 6
    bout(person("Foe"), rules=RULE).refused("daunt", "no Eclipse")
