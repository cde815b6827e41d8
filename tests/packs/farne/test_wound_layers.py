import pytest
from support.wod import ANN, BOB, CAL, person

RULE = "farne/wound-layers"


def test_each_consequence_of_a_full_track_comes_a_layer_later(bout):
    fight = bout(ANN, BOB, CAL, rules=RULE)
    for damage, track, state in [
        (6, "BBBBBB", ()),
        (1, "BBBBBBB", ("staggered",)),
        (7, "LLLLLLL", ("staggered", "may faint")),
        (7, "AAAAAAA", ("bleeding out",)),
        (6, "######A", ("bleeding out",)),
        (1, "#######", ("dead",)),
    ]:
        fight.do(f"damage Cal {damage}B")
        assert (fight.track("Cal"), fight.row("Cal").conditions) == (track, state)


@pytest.mark.parametrize(("rules", "track", "dead"), [("book", "AAAAAAA", True), (RULE, "##AAAAA", False)])
def test_aggravated_wounds_roll_over_into_grievous_ones(bout, rules, track, dead):
    fight = bout(ANN, CAL, rules=rules)
    fight.do("damage Cal 9A")
    assert (fight.track("Cal"), fight.has("Cal", "dead")) == (track, dead)


def test_nothing_deals_grievous_wounds(bout):
    bout(ANN, CAL, rules=RULE).refused("damage Cal 1 grievous", "no type of damage")


def test_the_staggered_lose_two_speed_and_defense_and_make_no_roll(bout):
    fight = bout(ANN, person("Cal", wits=3), rules=RULE)
    fight.do("damage Cal 7B")
    assert (fight.pool("attack Cal"), fight.pool("attack Cal defense dodge")) == (9 - 1, 9 - 2)
    fight.do("act")
    fight.refused("move to 7", "can move 6 yards")  # Speed 11, less 3 for wounds and 2.
    assert fight.pool("attack Ann") == 7 - 3
    fight.do("heal Cal 1")
    assert fight.number("Cal", "Def") == 3


def test_defense_and_speed_stop_at_nothing(bout):
    fight = bout(ANN, person("Cal", wits=1, totals={"speed": 4}), rules=RULE)
    fight.do("damage Cal 7B")
    assert (fight.pool("attack Cal"), fight.sheet("Cal").derived["current_speed"]) == (9, 0)


def test_a_track_full_of_lethal_calls_for_stamina_and_does_not_bleed(bout):
    fight = bout(ANN, CAL, BOB, rules=RULE)
    fight.do("damage Cal 7L")
    assert fight.pool("act") == 2
    fight.do("act", "0s")
    fight.do("10 minutes pass")
    assert (fight.track("Cal"), fight.row("Cal").conditions) == ("LLLLLLL", ("unconscious",))


def test_each_minute_of_bleeding_makes_a_box_grievous_until_it_is_stopped(bout):
    fight = bout(ANN, CAL, rules=RULE)
    fight.each("damage Cal 7A", "2 minutes pass")
    fight.do("Ann stabilize Cal", "1s")
    fight.do("1 hour passes")
    assert fight.track("Cal") == "##AAAAA"


def test_grievous_wounds_outlast_the_rule_being_switched_off(bout):
    fight = bout(ANN, BOB, CAL, rules=RULE)
    fight.each("damage Cal 9A", "heal Cal 3", f"rules off {RULE}", "damage Cal 1L")
    assert fight.track("Cal") == "AAAAL"
    fight.do(f"rules on {RULE}")
    assert fight.track("Cal") == "##AAL"
