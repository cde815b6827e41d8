import pytest
from support.bout import Attack, Question
from support.exalted1 import house, person

RULES = house("reverse-initiative")
CAST = person("Five"), person("Nine"), person("Twelve")
FACES = [1, 5, 8]


def test_both_interrupt_and_the_best_goes_first(bout):
    fight = bout(*CAST, rules=RULES, initiative=FACES)
    assert fight.order == ["Five", "Nine", "Twelve"]
    fight.do("attack Nine", "attack Five", "0s", "attack Five", "0s", "0s")
    assert fight.attackers == ["Twelve", "Nine", "Five"]
    assert fight.time == 2


def test_the_rule_is_opt_in(bout):
    assert bout(*CAST, rules=["garrowolf"], initiative=FACES).order == ["Twelve", "Nine", "Five"]


def test_one_who_lets_it_pass_keeps_the_turn(bout):
    fight = bout(*CAST, rules=RULES, initiative=FACES)
    fight.do("attack Nine", "", "attack Five", "", "0s", "0s")
    assert (fight.up, fight.time) == ("Twelve", 1)


def test_the_declared_action_goes_on_only_if_it_still_can(bout):
    fight = bout(CAST[0], person("Nine", strength=5), rules=RULES, initiative=FACES)
    fight.do("attack Nine", "attack Five", "4s", "nothing", "7s")
    assert fight.attackers == ["Nine"]


@pytest.mark.parametrize(("keys", "asked"), [({"kind": "mortal"}, False), ({"kind": "mortal", "major": True}, True)])
def test_only_major_npcs_interrupt(bout, keys, asked):
    fight = bout(CAST[0], person("Nine", **keys), rules=RULES, initiative=FACES)
    assert (fight.asks("attack Nine").topic == "interrupt") == asked


def test_an_attack_that_follows_a_move_can_be_interrupted(bout):
    fight = bout(CAST[0], person("Nine", position=5), rules=RULES, initiative=FACES[:2])
    fight.do("move Nine", "")
    fight.do("attack Nine", "attack Five", "0s", "0s")
    assert fight.attackers == ["Nine", "Five"]


def test_so_can_a_second_attack(bout):
    fight = bout(*CAST[:2], rules=RULES, initiative=FACES)
    fight.do("attack Nine split 2", "", "0s")
    assert fight.asks("attack Nine") == Question("Nine", "interrupt")


def test_a_reflexive_charm_cannot(bout):
    skin = {"name": "Skin", "cost": "1m", "soak": 1, "duration": "scene"}
    assert bout(person("Five", charms=[skin]), CAST[1], rules=RULES, initiative=FACES).start("charm Skin") is None


def test_an_interruption_is_not_said_to_leave_the_turn_open(bout):
    fight = bout(*CAST[:2], rules=house("reverse-initiative", "split-pool"), initiative=FACES[:2])
    fight.start("attack Nine", "attack Five", "0s")
    assert fight.attacks == [Attack("Nine", "Five", hit=False)]
    assert "Nine's turn goes on" not in fight.said
