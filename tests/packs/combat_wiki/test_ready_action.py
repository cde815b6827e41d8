import pytest
from support.bout import Attack, Question
from support.exalted2 import defense, person

RULE = ["combat-wiki/ready-action"]
SHOT = Attack("Joe", "Bill", hit=False)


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
    fight.do("move away Joe", "1s")
    assert fight.attacks == [SHOT]
    assert fight.events.index("AttackEnded") < fight.events.index("Moved")
    assert (fight.number("Joe", "Dodge"), fight.row("Joe").acts, fight.number("Bill", "At")) == (2, 8, 3)


def test_bill_stabs_instead_so_joe_aborts_and_acts_on_the_next_tick(covered):
    fight = covered()
    fight.do("attack Joe", "1s")
    assert defense(fight) == ("dodge", 2)
    fight.refused("Joe attack Bill", "has an action readied")
    fight.do("Joe abort")
    assert (fight.time, fight.up, fight.number("Joe", "Dodge")) == (3, "Joe", 4)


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
    assert fight.question == Question("Joe", "attack", 7)
    fight.start("1s")
    assert fight.attacks == [SHOT]


def test_a_charm_sets_off_casts(bout):
    fight = bout(person("Joe"), person("Bill", charms=[{"name": "Spell", "type": "simple"}]), rules=RULE)
    fight.do("ready attack Bill when Bill casts")
    fight.do("charm Spell", "1s")
    assert fight.attacks == [SHOT]


def test_free_text_is_put_to_the_gm(covered):
    fight = covered('"he reaches for the lever"')
    assert fight.start("misc").who == "GM"
    fight.do("no")
    assert (fight.attacks, fight.rolls) == ([], [])
    fight.do("misc", "yes", "1s")
    assert fight.attacks == [SHOT]


def test_the_gm_can_set_it_off_at_any_time(covered):
    fight = covered("the bell rings")
    fight.do("Joe fire", "1s")
    assert fight.attacks == [SHOT]


def test_an_interrupted_action_is_hindered_by_the_wounds(covered):
    fight = covered("Bill attacks")
    assert fight.asks("attack Joe", "5s", "4s").dice == 4


def test_an_interrupted_action_that_is_no_longer_possible_does_not_happen(covered):
    fight = covered()
    fight.do("move away Joe", "9s", "7s")
    assert (fight.number("Bill", "At"), fight.has("Bill", "dying")) == (0, True)


def test_a_readied_action_never_sets_off_another(covered):
    fight = covered("Bill moves", person("Cal"))
    fight.do("ready attack Joe when Joe attacks")
    fight.do("move away Joe", "1s")
    assert fight.attackers == ["Joe"]
    assert fight.has("Cal", "ready")


def test_several_fire_in_the_order_in_which_they_were_readied(bout):
    fight = bout(person("Ann"), person("Cal"), person("Bill"), initiative=[1, 0, 2], rules=RULE)
    fight.do("ready attack Bill when Bill acts")
    fight.do("ready attack Bill when Bill acts")
    fight.do("misc", "1s", "1s")
    assert fight.attackers == ["Cal", "Ann"]
    assert [each.subject for each in fight.table.why("speed")][-1] == "Bill"


def test_one_out_of_reach_waits_until_the_mover_comes_near(bout):
    fight = bout(person("Joe"), person("Bill", position=9), initiative=[0, 1], rules=RULE)
    fight.do("ready attack Bill when Bill moves")
    fight.do("move Joe")
    assert (fight.attacks, fight.has("Joe", "ready")) == ([], True)
    fight.do("misc")
    fight.do("next", "1s")
    assert fight.attacks == [SHOT]


def test_whoever_falls_loses_the_readied_action(covered):
    fight = covered()
    fight.do("damage Joe 7B")
    fight.do("Bill move away Joe")
    assert (fight.attacks, fight.rolls) == ([], [])


def test_switching_the_rule_off_keeps_the_readied_action_dormant(covered):
    fight = covered()
    fight.do("rules off combat-wiki")
    assert fight.row("Joe").acts is not None
    assert not fight.has("Joe", "ready: ")
    fight.do("rules on combat-wiki/ready-action")
    fight.do("Bill move away Joe", "1s")
    assert fight.attacks == [SHOT]


def test_a_readied_action_does_not_come_back_once_its_owner_has_acted(covered):
    fight = covered()
    fight.do("rules off combat-wiki")
    fight.do("Joe misc")
    fight.do("rules on combat-wiki/ready-action")
    assert not fight.has("Joe", "ready: ")
    fight.do("Bill move away Joe")
    assert (fight.attacks, fight.rolls) == ([], [])


def test_a_flurry_that_was_interrupted_drops_what_it_can_no_longer_do(covered):
    fight = covered()
    fight.do("flurry dash away Joe, attack Joe", "1s")
    assert fight.attacks == [SHOT]


def test_a_counterattack_in_an_interrupted_flurry_has_all_its_dice(bout):
    fight = bout(person("Joe"), person("Bill", charms=[{"name": "Cut", "counterattack": True}]), rules=RULE)
    fight.do("ready attack Bill when Bill attacks")
    assert fight.asks("flurry attack Joe x2", "1s", "Cut").dice == 6


def test_stopping_is_not_moving(covered):
    fight = covered()
    fight.do("move stop")
    assert (fight.attacks, fight.rolls) == ([], [])


def test_nor_once_its_owner_has_left(covered):
    fight = covered()
    for line in ("rules off combat-wiki", "leave Joe", "rules on combat-wiki/ready-action"):
        fight.do(line)
    fight.do("Bill move to 2")
    assert (fight.attacks, fight.rolls) == ([], [])
