import pytest
from support.wod import BOB, person

MEDIC = person("Ann", medicine=2, intelligence=4)


@pytest.fixture
def ward(bout):
    """Bob hurt, with the fight over."""

    def begin(*wounds, **keys):
        fight = bout(MEDIC, person("Bob", **keys))
        fight.each("end scene", *(f"damage Bob {each}" for each in wounds))
        return fight

    return begin


@pytest.mark.parametrize(("mark", "minutes"), [("B", 15), ("L", 2 * 1440), ("A", 7 * 1440)])
def test_a_mortal_heals_each_type_in_its_own_time(ward, mark, minutes):
    fight = ward(f"2{mark}")
    fight.do(f"{minutes - 1} minutes pass")
    assert fight.track("Bob") == mark * 2
    fight.do("1 minute passes")
    assert fight.track("Bob") == mark


def test_wounds_heal_one_at_a_time_lightest_first(ward):
    fight = ward("1A", "2L", "1B")
    fight.do("4 days pass")
    assert fight.track("Bob") == "AL"
    fight.do("15 minutes pass")
    assert fight.track("Bob") == "A"


def test_one_success_stops_the_bleeding_and_the_patient_stays_down_until_a_box_heals(ward):
    fight = ward("7L")
    assert fight.pool("Ann stabilize Bob") == 5
    fight.do("Ann stabilize Bob", "0s")
    assert fight.track("Bob") == "ALLLLLL"
    fight.do("Ann stabilize Bob", "1s")
    fight.do("47 hours pass")
    assert (fight.track("Bob"), fight.has("Bob", "unconscious")) == ("ALLLLLL", True)
    fight.do("1 hour passes")
    assert (fight.track("Bob"), fight.has("Bob", "unconscious")) == ("ALLLLL", False)


def test_in_a_fight_a_roll_of_medicine_takes_its_turns(bout):
    fight = bout(MEDIC | {"totals": {"treatment_turns": 2}}, BOB, person("Cal"))
    fight.each("damage Cal 7L", "stabilize Cal", "act")
    fight.do("stabilize Cal", "1s")
    assert fight.has("Cal", "stable")


def test_first_aid_needs_a_success_for_each_wound_and_heals_one_bashing_a_day(ward):
    fight = ward("1L", "2B")
    fight.do("Ann first-aid Bob", "2s")
    assert fight.track("Bob") == "LBB"
    fight.do("Ann first-aid Bob", "1s")
    assert fight.track("Bob") == "LB"
    fight.each("23 hours pass", "damage Bob 1B")
    fight.refused("Ann first-aid Bob", "once a day")
    fight.each("1 hour passes", "damage Bob 1B")
    assert fight.pool("Ann first-aid Bob") == 5


def test_a_hospital_makes_the_worst_wound_lighter(ward):
    fight, tracks = ward("1A", "1L"), []
    assert fight.pool("Ann hospital Bob") == 6
    for successes in (5, 4, 1, 4, 1):
        fight.do("Ann hospital Bob", f"{successes}s")
        tracks.append(fight.track("Bob"))
    assert tracks == ["AL", "AL", "LL", "LL", "LB"]


def test_a_vampire_heals_only_by_spending_vitae(ward):
    fight = ward("1A", "1L", "3B", kind="vampire")
    fight.do("1 month passes")
    fight.refused("Ann first-aid Bob", "only by spending Vitae")
    fight.each("Bob regenerate", "Bob regenerate lethal", "Bob regenerate aggravated", "47 hours pass")
    assert (fight.track("Bob"), fight.number("Bob", "Energy")) == ("AB", 10 - 1 - 1 - 5)
    fight.do("1 hour passes")
    assert fight.track("Bob") == "B"


@pytest.mark.parametrize(("potency", "most"), [(1, 1), (3, 1), (4, 2), (6, 3), (7, 5)])
def test_blood_potency_limits_the_vitae_of_a_turn(bout, potency, most):
    fight = bout(MEDIC, person("Bob", kind="vampire", blood_potency=potency))
    fight.each("damage Bob 6L", *["Bob regenerate"] * most)
    fight.refused("Bob regenerate", f"only {most} Vitae a turn")
    assert fight.track("Bob") == "L" * (6 - most)


def test_a_cost_above_the_turns_limit_is_paid_over_several(bout):
    fight = bout(MEDIC, person("Bob", kind="creature", healing={"lethal": {"cost": 2}}))
    fight.each("damage Bob 1L", "Bob regenerate", "act", "act")
    assert fight.track("Bob") == "L"
    fight.do("Bob regenerate")
    assert (fight.track("Bob"), fight.number("Bob", "Energy")) == ("", 8)


def test_a_werewolf_heals_a_bashing_each_turn_of_a_fight(bout):
    fight = bout(MEDIC, person("Bob", kind="werewolf"))
    fight.each("damage Bob 2B", "damage Bob 1L", "act", "act")
    assert fight.track("Bob") == "LB"


def test_essence_heals_a_werewolfs_lethal_but_not_aggravated(ward):
    fight = ward("1A", "2L", kind="werewolf")
    fight.each("Bob regenerate", "15 minutes pass")
    assert (fight.track("Bob"), fight.number("Bob", "Energy")) == ("A", 9)
    fight.refused("Bob regenerate", "cannot spend energy")


def test_a_mortal_cannot_regenerate(ward):
    ward("1L").refused("Bob regenerate", "cannot spend energy")
