import pytest
from support.exalted1 import house, person

RULES = house("connected-actions")
CAST = person("Ann"), person("Bo"), person("Cy")


def test_a_series_cannot_turn_on_a_new_target(bout):
    fight = bout(*CAST, rules=RULES)
    fight.swing("attack Bo split 2")
    fight.do("damage Bo 7B")
    fight.refused("attack Cy", "series is against Bo")


def test_by_the_book_it_can(bout):
    fight = bout(*CAST)
    assert [fight.swing("attack Bo split 2"), fight.swing("attack Cy")] == [4, 3]


def test_the_first_attack_can_name_others_and_squads(bout):
    fight = bout(*CAST, person("Thug", kind="extra", count=2), rules=RULES, initiative=[9, 3, 2, 1])
    fight.swing("attack Bo also Cy, Thugs split 3")
    assert [fight.swing("attack Cy"), fight.swing("attack Thug 2")] == [2, 1]


@pytest.mark.parametrize(("call", "place", "up"), [("no", 6, "Bo"), ("yes", 12, "Ann")])
def test_a_second_movement_ends_the_turn_unless_the_gm_allows_it(bout, call, place, up):
    fight = bout(*CAST, rules=RULES)
    fight.do("move to 5")
    fight.do("move to 6")
    fight.do("move to 12", call)
    assert (fight.number("Ann", "At"), fight.up) == (place, up)


def test_stepping_up_to_a_second_target_is_a_movement(bout):
    fight = bout(CAST[0], person("Bo", position=4), person("Cy", position=9), rules=RULES)
    fight.swing("attack Bo also Cy split 2")
    fight.do("attack Cy", "no")
    assert (fight.attacks, fight.rolls) == ([], [])
    assert (fight.number("Ann", "At"), fight.up) == (3, "Bo")
