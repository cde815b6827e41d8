import pytest
from support.wod import ANN, BOB, CAL, person


def hurt(fight, *wounds):
    fight.each(*(f"damage Cal {each}" for each in wounds))
    return fight.track("Cal")


@pytest.mark.parametrize(
    ("wounds", "track"),
    [
        (("1B", "1L", "1A"), "ALB"),
        (("2A", "3L", "2B", "1A"), "AAALLLB"),
        (("7B", "2B"), "LLBBBBB"),
        (("7B", "1L"), "LBBBBBB"),
        (("7B", "1A"), "ABBBBBB"),
        (("7L", "1B"), "ALLLLLL"),
        (("7L", "1L"), "ALLLLLL"),
        (("7L", "1A"), "ALLLLLL"),
        (("6B", "3L"), "LLLBBBB"),
        (("1000B",), "AAAAAAA"),
    ],
)
def test_damage_fills_the_track_and_then_upgrades_the_lightest_wound(bout, wounds, track):
    assert hurt(bout(ANN, BOB, CAL), *wounds) == track


def test_a_table_can_let_a_pushed_off_wound_wrap_round(bout):
    assert hurt(bout(ANN, BOB, CAL, options={"wod.wounds_wrap": True}), "7B", "1L") == "LLBBBBB"


def test_a_track_is_as_long_as_health(bout):
    fight = bout(ANN, person("Cal", stamina=5))
    assert (hurt(fight, "9L"), len(fight.row("Cal").health)) == ("L" * 9, 10)


@pytest.mark.parametrize(("wounds", "penalty"), [("4A", 0), ("5B", 1), ("6L", 2), ("7B", 3)])
def test_the_last_three_boxes_cost_dice(bout, wounds, penalty):
    fight = bout(ANN, CAL)
    hurt(fight, wounds)
    assert fight.pool("Cal check strength + weaponry") == 6 - penalty


def test_a_track_full_of_bashing_calls_for_stamina_before_each_action(bout):
    fight = bout(ANN, CAL, BOB)
    hurt(fight, "7B")
    assert fight.pool("act") == 2
    fight.do("act", "1s")
    assert fight.pool("attack Ann") == 7 - 3
    fight.each("act", "act")
    fight.do("act", "0s")
    assert (fight.has("Cal", "unconscious"), fight.up) == (True, "Bob")
    fight.refused("Cal act", "unconscious")
    fight.do("heal Cal 1")
    assert not fight.has("Cal", "unconscious")


def test_a_track_full_of_lethal_bleeds_once_in_twenty_turns(bout):
    fight = bout(ANN, BOB, CAL)
    hurt(fight, "7L")
    fight.each(*["act"] * 39)
    assert (fight.has("Cal", "bleeding out"), fight.track("Cal")) == (True, "LLLLLLL")
    fight.do("act")
    assert fight.track("Cal") == "ALLLLLL"


def test_bleeding_kills_when_every_box_is_aggravated(bout):
    fight = bout(ANN, CAL)
    hurt(fight, "7L")
    fight.do("6 minutes pass")
    assert (fight.track("Cal"), fight.has("Cal", "dead")) == ("AAAAAAL", False)
    fight.each("1 minute passes", "3 weeks pass")
    assert (fight.track("Cal"), fight.has("Cal", "dead")) == ("AAAAAAA", True)


def test_wounds_in_boxes_that_are_lost_are_applied_again(bout):
    bulk = {"name": "Bulk", "cost": "1wp", "duration": "scene", "effects": {"health": 2}}
    fight = bout(ANN, BOB, person("Cal", powers=[bulk]))
    fight.do("Cal use Bulk")
    assert hurt(fight, "9B") == "B" * 9
    fight.do("Cal release Bulk")
    assert fight.track("Cal") == "LLBBBBB"


def test_guns_deal_a_vampire_bashing(bout):
    fight = bout(person("Ann", weapons=["rifle"]), BOB, person("Cal", kind="vampire"))
    fight.do("attack Cal", "2s")
    fight.do("attack Cal", "1s")
    assert fight.track("Cal") == "LBB"


def test_a_vampire_neither_faints_nor_bleeds(bout):
    fight = bout(ANN, person("Cal", kind="vampire"), BOB)
    hurt(fight, "7B")
    fight.do("act")
    assert fight.up == "Cal"
    hurt(fight, "7B")
    fight.do("1 hour passes")
    assert (fight.track("Cal"), fight.has("Cal", "torpor")) == ("LLLLLLL", True)


def test_silver_deals_a_werewolf_aggravated(bout):
    fight = bout(person("Ann", weapons=["silver knife"]), BOB, person("Cal", kind="werewolf"))
    fight.do("attack Cal", "2s")
    fight.do("attack Cal", "1s")
    assert fight.track("Cal") == "AAL"


def test_raw_damage_is_rolled_less_armor(bout):
    fight = bout(ANN, person("Cal", armor="chainmail"))
    fight.do("damage Cal 5L raw", "8 9 2")
    assert fight.track("Cal") == "LL"


def test_the_gm_heals_the_lightest_first_or_a_named_type(bout):
    fight = bout(ANN, CAL)
    hurt(fight, "2A", "2L", "2 bashing")
    fight.each("heal Cal 3", "heal Cal 1A")
    assert fight.track("Cal") == "AL"
    fight.refused("heal Cal 1B", "no such damage")
    fight.refused("damage Cal 3", "a number and a type")
