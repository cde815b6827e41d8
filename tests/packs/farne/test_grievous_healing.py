import pytest
from support.wod import person

import rulezero

RULES = ["farne/wound-layers", "farne/grievous-healing"]
BALM = {"name": "Balm", "cost": "2 energy", "roll": "wits + resolve", "heals": "1A", "takes": "1 hour"}
QUICK = {"aggravated": {"alone": "never", "cost": 5, "takes": "2 days"}}


@pytest.fixture
def maimed(bout):
    """Bob, with one grievous wound and no other."""

    def begin(rules=RULES, power=BALM, **keys):
        fight = bout(person("Ann", energy="Mana", powers=[power]), person("Bob", **keys), rules=rules)
        fight.each("end scene", "damage Bob 8A", "heal Bob 6")
        return fight

    return begin


def heals_after(fight, hours):
    fight.do(f"{hours - 1} hours pass")
    before = fight.track("Bob")
    fight.do("1 hour passes")
    return (before, fight.track("Bob")) == ("#", "")


def test_it_needs_the_wound_layers(load):
    with pytest.raises(rulezero.RulezeroError, match="needs farne/wound-layers"):
        load(person("Ann"), rules=RULES[1])


def test_a_grievous_wound_heals_in_thirty_days_and_leaves_an_empty_box(maimed):
    assert heals_after(maimed(), 30 * 24)


def test_without_the_rule_it_heals_as_an_aggravated_one(maimed):
    assert heals_after(maimed(RULES[:1]), 7 * 24)


def test_a_fast_healer_needs_four_times_as_long(maimed):
    assert heals_after(maimed(kind="creature", healing={"aggravated": "1 day"}), 4 * 24)


def test_two_days_and_five_points_become_eight_and_twenty(maimed):
    fight = maimed(kind="creature", healing=QUICK, totals={"energy_pool": 25})
    fight.do("Bob regenerate")
    assert fight.number("Bob", "Energy") == 5
    assert heals_after(fight, 8 * 24)


def test_a_vampire_who_cannot_hold_twenty_vitae_pays_in_parts(maimed):
    fight = maimed(kind="vampire")
    fight.each("Bob regenerate", "9 days pass")
    fight.refused("Bob regenerate", "0 Vitae left")
    fight.each("regain Bob 10 vitae", "Bob regenerate")
    assert fight.number("Bob", "Energy") == 0
    assert heals_after(fight, 8 * 24)


@pytest.mark.parametrize(("successes", "heals"), [(3, False), (4, True)])
def test_a_power_needs_four_times_its_cost_successes_and_time(maimed, successes, heals):
    fight = maimed()
    fight.do("Ann use Balm on Bob", f"{successes}s")
    assert (fight.number("Ann", "Energy"), heals_after(fight, 4)) == (2, heals)


def test_a_power_for_lethal_wounds_does_not_reach_grievous_ones(maimed):
    maimed(power=BALM | {"heals": "1L"}).refused("Ann use Balm on Bob", "no such wound")
