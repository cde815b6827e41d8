import pytest
from support.exalted2 import person

RULE = ["combat-wiki/ready-action"]


@pytest.fixture
def covered(bout):
    """Joe has readied a shot in case Bill tries to leave. Bill acts on tick 2."""

    def begin(when="Bill moves", *others):
        joe = person("Joe", weapons=["long bow"], archery=3, dodge=5)
        fight = bout(joe, person("Bill"), *others, initiative=[0, 2, *[1] * len(others)], rules=RULE)
        fight.do(f"ready attack Bill when {when}")
        return fight

    return begin


def test_bill_moves_so_joe_shoots_first_at_dv_minus_2(covered):
    fight = covered()
    said = fight.do("move away Joe", "1s")
    assert said.index("Joe attacks Bill") < said.index("Bill moves")
    assert (fight.number("Joe", "Dodge"), fight.row("Joe").acts, fight.number("Bill", "At")) == (2, 8, 3)


def test_bill_stabs_instead_so_joe_aborts_and_acts_on_the_next_tick(covered):
    fight = covered()
    assert "Joe's dodge DV 2" in fight.do("attack Joe", "1s")
    fight.refused("Joe attack Bill", "has an action readied")
    fight.do("Joe abort")
    assert (fight.time, fight.table.overview().up, fight.number("Joe", "Dodge")) == (3, "Joe", 4)


def test_it_can_be_kept_up_without_limit(covered):
    fight = covered()
    for _ in range(5):
        fight.do("misc")
    assert (fight.time, fight.row("Joe").acts, fight.number("Joe", "Dodge")) == (22, None, 2)


@pytest.mark.parametrize(
    ("when", "command"),
    [
        ("bill attacks", "attack Joe"),
        ("Bill acts", "guard"),
        ("anyone moves", "dash away Joe"),
        ("Bill takes any action", "misc"),
    ],
)
def test_what_the_engine_can_see_fires_by_itself(covered, when, command):
    fight = covered(when)
    fight.start(command)
    assert "Joe attacks Bill" in fight.said


def test_a_charm_sets_off_casts(bout):
    fight = bout(person("Joe"), person("Bill", charms=[{"name": "Spell", "type": "simple"}]), rules=RULE)
    fight.do("ready attack Bill when Bill casts")
    assert "goes off" in fight.do("charm Spell", "1s")


def test_free_text_is_put_to_the_gm(covered):
    fight = covered('"he reaches for the lever"')
    assert fight.start("misc").who == "GM"
    assert "goes off" not in fight.do("no")
    assert "goes off" in fight.do("misc", "yes", "1s")


def test_the_gm_can_set_it_off_at_any_time(covered):
    assert "Joe attacks Bill" in covered("the bell rings").do("Joe fire", "1s")


def test_an_interrupted_action_is_hindered_by_the_wounds(covered):
    fight = covered("Bill attacks")
    assert "roll 4 dice" in fight.start("attack Joe", "5s", "4s").text


def test_an_interrupted_action_that_is_no_longer_possible_does_not_happen(covered):
    fight = covered()
    fight.do("move away Joe", "9s", "7s")
    assert (fight.number("Bill", "At"), fight.has("Bill", "dying")) == (0, True)


def test_a_readied_action_never_sets_off_another(covered):
    fight = covered("Bill moves", person("Cal"))
    fight.do("ready attack Joe when Joe attacks")
    assert "Cal" not in fight.do("move away Joe", "1s")
    assert fight.has("Cal", "ready")


def test_several_fire_in_the_order_in_which_they_were_readied(bout):
    fight = bout(person("Ann"), person("Cal"), person("Bill"), initiative=[1, 0, 2], rules=RULE)
    fight.do("ready attack Bill when Bill acts")
    fight.do("ready attack Bill when Bill acts")
    said = fight.do("misc", "1s", "1s")
    assert said.index("Cal attacks") < said.index("Ann attacks") < said.index("Bill takes a")


def test_one_out_of_reach_waits_until_the_mover_comes_near(bout):
    fight = bout(person("Joe"), person("Bill", position=9), initiative=[0, 1], rules=RULE)
    fight.do("ready attack Bill when Bill moves")
    assert "keeps waiting" in fight.do("move Joe")
    fight.do("misc")
    assert "Joe attacks Bill" in fight.do("next", "1s")


def test_whoever_falls_loses_the_readied_action(covered):
    fight = covered()
    fight.do("damage Joe 7B")
    assert "goes off" not in fight.do("Bill move away Joe")


def test_switching_the_rule_off_keeps_the_readied_action_dormant(covered):
    fight = covered()
    fight.do("rules off combat-wiki")
    assert fight.row("Joe").acts is not None
    assert not fight.has("Joe", "ready: ")
    fight.do("rules on combat-wiki/ready-action")
    assert "goes off" in fight.do("Bill move away Joe", "1s")


def test_a_readied_action_does_not_come_back_once_its_owner_has_acted(covered):
    fight = covered()
    fight.do("rules off combat-wiki")
    fight.do("Joe misc")
    fight.do("rules on combat-wiki/ready-action")
    assert not fight.has("Joe", "ready: ")
    assert "goes off" not in fight.do("Bill move away Joe")


def test_a_flurry_that_was_interrupted_drops_what_it_can_no_longer_do(covered):
    said = covered().do("flurry dash away Joe, attack Joe", "1s")
    assert said.index("Joe attacks Bill") < said.index("drops action 2")


def test_a_counterattack_in_an_interrupted_flurry_has_all_its_dice(bout):
    fight = bout(person("Joe"), person("Bill", charms=[{"name": "Cut", "counterattack": True}]), rules=RULE)
    fight.do("ready attack Bill when Bill attacks")
    assert "roll 6 dice" in fight.start("flurry attack Joe x2", "1s", "Cut").text


def test_stopping_is_not_moving(covered):
    assert "goes off" not in covered().do("move stop")


def test_nor_once_its_owner_has_left(covered):
    fight = covered()
    for line in ("rules off combat-wiki", "leave Joe", "rules on combat-wiki/ready-action"):
        fight.do(line)
    assert "goes off" not in fight.do("Bill move to 2")
