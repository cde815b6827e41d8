import pytest
from support.bout import Question
from support.genesys import foe, minions, person


@pytest.mark.parametrize(("prepared", "dice"), [(True, "yy"), (False, "gg")])
def test_initiative_is_cool_for_the_prepared_and_otherwise_vigilance(bout, prepared, dice):
    assert bout(person("Ann", cool=2, prepared=prepared), foe()).asks("fight") == Question("Ann", "initiative", dice)


@pytest.mark.parametrize(
    ("results", "first"),
    [(("2s", "1s 2a"), "Foe"), (("1s 1a", "1s"), "Foe"), (("1s", "1s"), "Ann"), (("2a", "1s"), "Ann")],
)
def test_slots_go_by_successes_then_advantage_then_pc(bout, results, first):
    assert bout(foe(), person("Ann"), initiative=results).up == first


def test_any_member_who_has_not_acted_fills_a_slot_of_their_side(bout):
    fight = bout(person("Ann"), foe(), person("Bo"))
    fight.refused("Foe done", "own side")
    fight.each("Bo done", "Foe done")
    fight.refused("Bo done", "has had a turn")
    fight.do("Ann done")
    assert (fight.time, fight.panel("Slots").lines[0]) == (2, "[heroes], foes, heroes")


def test_a_side_with_a_fallen_member_keeps_its_early_slot(bout):
    fight = bout(person("Ann"), foe(), person("Bo"))
    fight.do("damage Ann 13 strain")
    assert fight.up == "Bo"
    fight.each("done", "Foe done")
    assert (fight.time, fight.up) == (2, "Bo")


def test_a_turn_under_way_cannot_be_interrupted(bout):
    fight = bout(person("Ann"), person("Bo"), foe())
    fight.do("Ann aim")
    fight.refused("Bo aim", "middle of a turn")


def test_a_triumph_buys_a_maneuver_before_the_first_round(bout):
    fight = bout(person("Ann"), foe(vigilance=1), initiative=("2s", "1tri"))
    fight.do("Foe cover")
    fight.refused("Foe aim", "own side")
    assert (fight.up, fight.has("Foe", "cover 1")) == ("Ann", True)


def test_a_second_maneuver_costs_2_strain_and_there_is_no_third(bout):
    fight = bout(person("Ann"), foe())
    fight.do("aim")
    fight.do("aim", "strain")
    fight.refused("cover", "2 maneuvers")
    assert (fight.strain("Ann"), fight.up) == (2, "Ann")


def test_the_action_can_pay_for_the_second_maneuver(bout):
    fight = bout(person("Ann"), foe())
    fight.do("aim")
    fight.do("cover", "action")
    assert (fight.strain("Ann"), fight.up) == (0, "Foe")


def test_a_rival_pays_in_wounds_and_minions_with_their_action(bout):
    fight = bout(foe(kind="rival"), minions(), person("Ann"))
    fight.do("aim")
    fight.do("cover", "strain")
    fight.each("done", "aim", "cover")
    assert (fight.wounds("Foe"), fight.wounds("Mob"), fight.up) == (2, 0, "Ann")


def test_a_maneuver_can_follow_the_action_until_the_next_turn_starts(bout):
    fight = bout(person("Ann"), foe())
    fight.do("attack Foe", "0s")
    fight.each("Ann cover", "Foe aim")
    fight.refused("Ann aim", "middle of a turn")
    assert (fight.has("Ann", "cover"), fight.strain("Ann")) == (True, 0)


@pytest.mark.parametrize(
    ("condition", "barred", "open_", "after"),
    [("staggered", "attack Foe", "aim", (True, "Ann")), ("immobilized", "aim", "done", (False, "Foe"))],
)
def test_conditions_bar_the_action_or_maneuvers(bout, condition, barred, open_, after):
    fight = bout(person("Ann"), foe())
    fight.do(f"condition Ann {condition}")
    fight.refused(barred, condition)
    fight.do(open_)
    assert (fight.has("Ann", "aim"), fight.up) == after


def test_the_gm_can_allow_a_turn_out_of_order(bout):
    fight = bout(person("Ann"), foe())
    fight.do("Foe attack Ann anyway", "1s")
    assert (fight.wounds("Ann"), fight.up) == (5, "Ann")


def test_a_squad_rolls_once_and_acts_in_one_command(bout):
    fight = bout(foe("Thug", kind="rival", count=3), person("Ann"), initiative=("2s", "1s"))
    assert fight.panel("Slots").lines[0] == "[foes], foes x2, heroes"
    fight.do("Thugs attack Ann", "1s", "0s", "1s")
    assert (fight.wounds("Ann"), fight.up) == (10, "Ann")


def test_a_latecomer_takes_the_last_slot_or_their_squads_place(bout):
    fight = bout(foe("Thug", kind="rival", count=2), person("Ann"), foe(reserve=True))
    fight.each("leave Thug 2", "join Foe", 'join "Thug 2"')
    assert fight.panel("Slots").lines[0] == "[foes], foes, heroes, foes"


def test_undoing_a_turn_does_not_wear_down_a_timer(bout):
    fight = bout(person("Ann", weapons=[{"base": "stun grenade"}]), foe())
    fight.do("attack Foe", "1s 2a", "disorient")
    fight.do("Foe done")
    assert fight.has("Foe", "disoriented for 2 rounds")
    fight.do("undo")
    assert fight.has("Foe", "disoriented for 3 rounds")
