import pytest
from support.exalted1 import house, person

import rulezero

RULES = house("health-levels")


@pytest.mark.parametrize(
    ("stamina", "essence", "track"),
    [
        (3, 2, (0, 0, -1, -1, -2, -2, -2, -4)),
        (2, 1, (0, -1, -1, -2, -2, -4)),
        (4, 3, (0, 0, 0, -1, -1, -1, -2, -2, -2, -4)),
    ],
)
def test_stamina_and_essence_add_levels(sheet, stamina, essence, track):
    assert sheet(person("Ann", stamina=stamina, essence=essence), rules=RULES).derived["health_levels"] == track


def test_the_cycle_can_be_read_with_four_steps(sheet):
    made = sheet(person("Ann", essence=3), rules=RULES, options={"garrowolf/health-levels.cycle": [-2, -1, 0, -2]})
    assert made.derived["health_levels"] == (0, 0, -1, -1, -2, -2, -2, -2, -4)


def test_a_cycle_that_is_no_list_is_refused(sheet):
    with pytest.raises(rulezero.RulezeroError, match="list of penalties"):
        sheet(person("Ann"), rules=RULES, options={"garrowolf/health-levels.cycle": "often"})


@pytest.mark.parametrize(("short", "track"), [(False, (0, -1, -2, -2, -4)), (True, (-1, -3))])
def test_extras_have_the_whole_track(sheet, short, track):
    options = {"garrowolf/health-levels.extras_short_track": short}
    assert sheet(person("Ann", kind="extra", stamina=1), rules=RULES, options=options).derived["health_levels"] == track


@pytest.mark.parametrize(("rules", "levels"), [(RULES, 6), ([], 7)])
def test_ox_body_is_dropped(sheet, rules, levels):
    ann = person("Ann", stamina=2, charms=[{"name": "Ox-Body Technique", "health_levels": [0]}])
    assert len(sheet(ann, rules=rules).derived["health_levels"]) == levels


@pytest.mark.parametrize(("rules", "left"), [(RULES, ""), ([], "B")])
def test_body_mending_is_permanent(bout, rules, left):
    mending = {"name": "Body-Mending Meditation", "cost": "10m", "type": "simple", "duration": "scene", "healing": 3}
    fight = bout(person("Ann", charms=[mending]), person("Bo"), rules=rules)
    fight.do("damage Ann 1B")
    fight.do("rest 1 hour")
    assert fight.track("Ann") == left
