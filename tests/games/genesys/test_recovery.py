import pytest
from support.genesys import foe, person


def test_after_a_fight_a_simple_check_heals_1_strain_for_each_success(bout):
    fight = bout(person("Ann", cool=2), foe())
    fight.do("damage Ann 5 strain")
    fight.refused("Ann recover", "after an encounter")
    fight.do("end scene", "3s")
    assert fight.every("pool") == ["yy"]
    assert fight.strain("Ann") == 2


def test_strain_is_recovered_once_after_an_encounter(bout):
    fight = bout(person("Ann"))
    fight.do("damage Ann 5 strain")
    fight.do("Ann recover", "1s")
    fight.refused("Ann recover", "once")
    fight.do("end scene")
    assert fight.strain("Ann") == 4


@pytest.mark.parametrize(("time", "wounds", "strain"), [("rest 2 hours", 5, 5), ("rest", 4, 0), ("3 days pass", 2, 0)])
def test_a_night_heals_all_strain_and_1_wound(bout, time, wounds, strain):
    fight = bout(person("Ann"))
    fight.each("end scene", "damage Ann 5", "damage Ann 5 strain", time)
    assert (fight.wounds("Ann"), fight.strain("Ann")) == (wounds, strain)


def test_a_days_painkillers_heal_5_4_3_2_1_and_0(bout):
    fight = bout(person("Ann", wound_threshold=30))
    fight.do("damage Ann 30")
    for wounds in (25, 21, 18, 16, 15, 15):
        fight.do("Ann painkiller")
        assert fight.wounds("Ann") == wounds
    fight.each("rest", "Ann painkiller")
    assert fight.wounds("Ann") == 9


def test_painkillers_run_out_if_they_are_counted(bout):
    fight = bout(person("Ann", painkillers=1))
    fight.each("damage Ann 9", "Ann painkiller")
    fight.refused("Ann painkiller", "no painkiller left")


@pytest.mark.parametrize(
    ("wounds", "line", "dice"),
    [
        (6, "Ann medicine Bo", "p"),
        (7, "Ann medicine Bo", "pp"),
        (12, "Ann medicine Bo", "pp"),
        (13, "Ann medicine Bo", "ppp"),
        (6, "Bo medicine", "ppp"),
        (6, "Ann medicine Bo no-kit", "pp"),
    ],
)
def test_medicine_is_harder_the_worse_the_wounds(bout, wounds, line, dice):
    fight = bout(person("Ann"), person("Bo"))
    injury = ["22"] if wounds > 12 else []
    fight.do(f"damage Bo {wounds}", *injury)
    assert fight.pool(line) == "gg" + dice


def test_medicine_heals_wounds_and_strain_once_an_encounter(bout):
    fight = bout(person("Ann", intellect=4), person("Bo"))
    fight.each("damage Bo 6", "damage Bo 3 strain")
    fight.do("Ann medicine Bo", "2s 2a")
    fight.refused("Ann medicine Bo", "only once")
    assert (fight.wounds("Bo"), fight.strain("Bo")) == (4, 1)


def test_an_injury_is_treated_at_its_severity_once_a_week(bout):
    fight = bout(person("Ann"), person("Bo"))
    fight.do("injure Bo blind")
    fight.do("Ann medicine Bo injury blind", "0s")
    assert fight.every("pool") == ["ggppp"]
    fight.do("6 days pass")
    fight.refused("Ann medicine Bo injury blind", "once a week")
    fight.do("1 day passes")
    fight.do("Ann medicine Bo injury blind", "1s")
    assert not fight.has("Bo", "injury")


def test_a_week_of_rest_gives_a_resilience_check(bout):
    fight = bout(person("Ann", resilience=1))
    fight.each("injure Ann addled", "rest 6 days")
    fight.do("rest 1 day", "1s")
    assert fight.every("pool") == ["ygpp"]
    assert not fight.has("Ann", "injury")


def test_the_check_after_an_encounter_is_made_once_and_is_free_of_what_lasted_for_it(bout):
    fight = bout(person("Ann"), foe())
    fight.each("damage Ann 5 strain", "condition Ann hindered 2")
    fight.do("end scene", "1s")
    assert fight.every("pool") == ["gg"]
    fight.refused("Ann recover", "has recovered once")
    fight.do("end scene")
    fight.do("Ann recover", "1s")
    assert fight.strain("Ann") == 3
