import pytest
from support.bout import Question
from support.exalted2 import person

SPEAKER = {"charisma": 4, "presence": 4, "investigation": 2, "performance": 1}
LISTENER = {"willpower": 6, "integrity": 2, "essence": 1}


@pytest.fixture
def talk(bout):
    return lambda speaker=(), **keys: bout(person("Joe", **SPEAKER | dict(speaker)), person("Bob", **LISTENER | keys))


def test_dodge_mdv_rounds_down_and_parry_mdv_up(derived):
    numbers = derived(person("Joe", **LISTENER, manipulation=3, performance=2))
    assert (numbers["dodge_mdv"], numbers["parry_mdv"]) == (4, 3)


@pytest.mark.parametrize(
    ("ability", "dice", "speed"), [("presence", 8, 4), ("investigation", 6, 5), ("performance", 5, 6)]
)
def test_each_ability_has_its_speed_and_costs_2_dv(talk, ability, dice, speed):
    fight = talk()
    fight.do(f"persuade Bob using {ability}", "1s")
    assert (fight.value("dice_pool"), fight.row("Joe").acts, fight.value("dv_penalty")) == (dice, speed, 2)


def test_a_tie_with_mdv_fails_and_one_more_persuades(talk):
    fight = talk()
    fight.do("persuade Bob", "4s")
    assert (fight.value("successes"), fight.value("final_mdv"), fight.replies("resist_influence")) == (4, 4, [])
    fight.do("persuade Bob", "5s", "no")
    assert fight.replies("resist_influence") == [False]


@pytest.mark.parametrize(
    ("motives", "mdv"),
    [
        ("opposes intimacy", 5),
        ("opposes intimacy motivation", 7),
        ("opposes valor agrees motivation", 3),
        ("opposes temperance", 4),
    ],
)
def test_only_the_largest_motive_each_way_counts_and_a_virtue_needs_3_dots(talk, motives, mdv):
    fight = talk(valor=3, temperance=2)
    fight.do(f"persuade Bob {motives}", "1s")
    assert fight.value("final_mdv") == mdv


@pytest.mark.parametrize(("his", "theirs", "mdv"), [(5, 1, 1), (3, 1, 2), (1, 5, 7)])
def test_appearance_moves_mdv_by_at_most_3(talk, his, theirs, mdv):
    fight = talk({"appearance": his}, appearance=theirs)
    fight.do("persuade Bob", "1s")
    assert fight.value("final_mdv") == mdv


def test_after_2_willpower_natural_persuasion_fails_until_the_scene_ends(talk):
    fight = talk()
    fight.do("flurry persuade Bob x2", "6s", "yes", "6s", "yes")
    fight.do("persuade Bob", "6s")
    assert (fight.replies("resist_influence"), fight.number("Bob", "WP")) == ([True], 4)
    fight.do("Bob guard")
    fight.do("Joe persuade Bob unnatural", "6s", "yes")
    assert fight.number("Bob", "WP") == 3
    fight.do("end scene")
    assert fight.asks("Joe persuade Bob", "6s") == Question("Bob", "resist")


def test_with_no_willpower_left_there_is_no_resisting(talk):
    fight = talk()
    fight.do("spend Bob 6 willpower")
    fight.do("persuade Bob", "5s")
    assert fight.replies("resist_influence") == [False]


def test_excellencies_add_at_most_half_of_willpower_and_integrity(talk):
    fight = talk(excellencies={"integrity": [1]})
    fight.do("persuade Bob", "first 8", "1s", "6s")
    assert fight.value("final_mdv") == 8


def test_a_flurry_holds_to_the_abilitys_rate(talk):
    talk().refused("flurry persuade Bob using performance x2", "Performance has Rate 1")
