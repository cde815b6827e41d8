import pytest
from support.wod import ANN, BOB, person

RULE = "farne/stunts"


@pytest.mark.parametrize("dice", [1, 2, 3])
def test_a_stunt_adds_its_dice(bout, dice):
    fight = bout(ANN, BOB, rules=RULE)
    for line, pool in {"attack Bob": 7, "check wits": 2, "contest Bob wits": 2, "work pot wits goal 3": 2}.items():
        assert fight.pool(f"{line} stunt {dice}") == pool + dice


def test_the_book_has_no_stunts(bout):
    bout(ANN, BOB).refused("attack Bob stunt 2", 'no option "stunt"')


def test_a_stunt_is_worth_three_dice_at_most(bout):
    bout(ANN, BOB, rules=RULE).refused("attack Bob stunt 4", "to 3")


def test_a_scene_holds_any_number_of_stunts(bout):
    fight = bout(ANN, BOB, rules=RULE)
    for _ in range(4):
        fight.do("check wits stunt 1", "3s")
        assert fight.value("dice_pool") == 3


def test_a_channeling_roll_has_no_stunt(bout):
    fight = bout(ANN, BOB, rules=RULE)
    assert fight.pool("check wits channeling") == 2
    fight.refused("check wits channeling stunt 1 willpower", "channeling roll can have no stunt")


def test_a_stunt_and_willpower_are_one_question(bout):
    fight = bout(ANN, BOB, rules=RULE)
    assert fight.pool("check wits ?", "stunt 2 willpower") == 2 + 2 + 3
    fight.start("check wits channeling ?")
    fight.refused("stunt 1", "channeling roll can have no stunt")


POWERS = [
    {"name": "Flame", "roll": "wits + resolve", "channeling": True},
    {"name": "Surge", "cost": "1 willpower", "effects": {"dice": 1}, "channeling": True},
    {"name": "Trick", "roll": "wits + resolve"},
]


@pytest.mark.parametrize("line", ["use Flame stunt 1", "use Surge stunt 1", "attack Bob power Surge stunt 1"])
def test_a_power_marked_as_channeling_allows_no_stunt(bout, line):
    bout(person("Ann", powers=POWERS), BOB, rules=RULE).refused(line, "is channeling")


def test_other_powers_allow_one_and_channeling_goes_without(bout):
    fight = bout(person("Ann", powers=POWERS), BOB, rules=RULE)
    assert (fight.pool("use Trick stunt 2"), fight.pool("use Flame")) == (6, 4)


def test_the_mark_is_left_alone_while_the_rule_is_off(bout):
    assert bout(person("Ann", powers=POWERS), BOB).pool("use Flame") == 4
