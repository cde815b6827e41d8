import pytest
from support.genesys import foe, minions, person, story_points


@pytest.mark.parametrize(("amount", "out"), [(11, False), (12, False), (13, True)])
def test_strain_incapacitates_only_past_the_threshold(bout, amount, out):
    fight = bout(person("Ann"))
    fight.do(f"damage Ann {amount} strain")
    assert (fight.has("Ann", "incapacitated"), fight.has("Ann", "injury")) == (out, False)


def test_passing_the_wound_threshold_brings_one_injury(bout):
    fight = bout(person("Ann"))
    fight.do("damage Ann 12")
    assert not fight.has("Ann", "incapacitated")
    fight.do("damage Ann 1", "22")
    fight.do("damage Ann 50")
    assert (fight.has("Ann", "incapacitated"), fight.wounds("Ann")) == (True, 24)


def test_the_other_readings_count_further_and_injure_again(bout):
    fight = bout(person("Ann"), options={"genesys.wound_limit": "beyond", "genesys.injury_each_hit": True})
    fight.do("damage Ann 13", "22")
    fight.do("damage Ann 50", "12")
    assert fight.value("injury_bonus") == 10
    assert fight.wounds("Ann") == 36


@pytest.mark.parametrize(("wakes", "out"), [("at", False), ("below", True)])
def test_a_character_comes_round_at_the_threshold_or_below_it(bout, wakes, out):
    fight = bout(person("Ann"), options={"genesys.wakes": wakes})
    fight.each("damage Ann 13 strain", "heal Ann 1 strain")
    assert fight.has("Ann", "incapacitated") == out


def test_a_rival_takes_strain_as_wounds_and_is_defeated_with_no_injury(bout):
    fight = bout(foe(kind="rival"))
    fight.do("damage Foe 13 strain")
    assert (fight.wounds("Foe"), fight.has("Foe", "defeated")) == (13, True)


@pytest.mark.parametrize(("wounds", "standing"), [(6, 3), (7, 2), (12, 2), (13, 1), (18, 1), (19, 0)])
def test_a_minion_falls_when_its_share_is_exceeded(bout, wounds, standing):
    fight = bout(minions())
    fight.do(f"damage Mob {wounds}")
    assert [box.mark for box in fight.row("Mob").health].count("X") == 3 - standing
    assert fight.has("Mob", f"{standing} of 3 standing" if standing else "defeated")


@pytest.mark.parametrize(("count", "wounds", "dice"), [(1, 0, "gg"), (3, 0, "yy"), (3, 7, "yg"), (9, 0, "yyggg")])
def test_a_group_has_a_rank_for_each_member_past_the_first(bout, count, wounds, dice):
    fight = bout(minions(count=count))
    if wounds:
        fight.do(f"damage Mob {wounds}")
    assert (fight.pool("Mob check ranged simple"), fight.pool("Mob check stealth simple")) == (dice, "gg")


@pytest.mark.parametrize(("reading", "wounds"), [("drops-one", 7), ("threshold", 6)])
def test_an_injury_costs_a_group_a_minion(bout, reading, wounds):
    fight = bout(minions(), options={"genesys.minion_injury": reading})
    fight.do("injure Mob")
    assert fight.wounds("Mob") == wounds


@pytest.mark.parametrize(
    ("total", "severity"), [(1, 1), (40, 1), (41, 2), (90, 2), (91, 3), (125, 3), (131, 4), (150, 4)]
)
def test_severity_rises_with_the_roll(bout, total, severity):
    fight = bout(person("Ann"))
    fight.do(f"injure Ann bonus {total - 1}", "1")
    assert fight.value("injury_severity") == severity


def test_151_is_death(bout):
    fight = bout(person("Ann"))
    fight.do("injure Ann bonus 51", "100")
    assert fight.has("Ann", "dead")


@pytest.mark.parametrize(
    ("roll", "answers", "check", "dice"),
    [
        (21, [], "charm", "ggpk"),
        (36, [], "charm", "ggpp"),
        (46, [], "medicine", "ggpp"),
        (46, [], "charm", "ggp"),
        (51, [], "charm", "ggpp"),
        (56, [], "stealth", "ggpp"),
        (61, [], "charm", "ggpk"),
        (66, [], "charm", "ggp"),
        (86, [], "charm", "ggpp"),
        (96, ["leg"], "stealth", "ggpp"),
        (96, ["leg"], "melee", "ggp"),
        (101, ["arm"], "charm", "ggpk"),
        (106, ["9"], "charm", "gp"),
        (116, [], "charm", "ggrp"),
        (116, [], "vigilance", "ggrr"),
    ],
)
def test_an_injury_changes_checks_until_it_is_healed(bout, roll, answers, check, dice):
    fight = bout(person("Ann"))
    line = f"Ann check {check} easy boost {int(roll == 66)}"
    before = fight.pool(line)
    fight.do(f"injure Ann bonus {roll - 1}", "1", *answers)
    fight.do(line, "0s")
    assert fight.every("pool") == [dice]
    fight.do("cure Ann")
    assert fight.pool(line) == before


def test_a_gruesome_injury_lowers_a_characteristic_for_good_but_no_threshold(bout):
    fight = bout(person("Ann"))
    fight.do("injure Ann scarred", "1")
    fight.do("cure Ann")
    assert (fight.shown("Ann", "Soak"), fight.shown("Ann", "Wounds")) == ("1", "0/12")


def test_a_slowed_character_takes_their_sides_last_slot(bout):
    fight = bout(person("Ann"), foe(), person("Bo"))
    fight.do("injure Ann slowed")
    fight.refused("Ann aim", "last slot")
    fight.each("Bo done", "Foe done")
    assert fight.up == "Ann"


@pytest.mark.parametrize(
    ("injury", "then", "strain"),
    [("wrong-footed", ["aim", "strain"], 2), ("failing", ["check charm", "0s"], 2), ("floored", ["stand"], 1)],
)
def test_some_injuries_cost_strain(bout, injury, then, strain):
    fight = bout(person("Ann"), foe())
    fight.do(f"injure Ann {injury}")
    fight.do(*then)
    assert fight.strain("Ann") == strain


def test_an_injury_can_pass_a_story_point(bout):
    fight = bout(person("Ann"), foe())
    fight.do("injure Foe disheartened")
    assert story_points(fight) == (2, 0)


def test_an_opening_repeats_the_attack_with_the_same_pool(bout):
    fight = bout(person("Ann"), foe())
    fight.do("aim")
    fight.do("attack Foe", "1s 3a", "crit", "76", "yes", "1s")
    assert (fight.every("pool"), fight.wounds("Foe")) == (["ggbp", "ggbp"], 10)


def test_bleeding_goes_on_while_down_and_injures_for_each_5_past_the_threshold(bout):
    fight = bout(person("Bo"), foe(), person("Ann"))
    fight.do("damage Ann 16", "22")
    fight.each("injure Ann bleeding", "Bo done")
    fight.do("Foe done", "2")
    assert fight.value("injury_bonus") == 20
    assert (fight.wounds("Ann"), fight.strain("Ann")) == (17, 1)


def test_bleeding_goes_on_while_time_passes(bout):
    fight = bout(person("Bo"), foe(), person("Ann"))
    fight.each("injure Ann bleeding", "3 minutes pass")
    assert (fight.wounds("Ann"), fight.strain("Ann")) == (3, 3)


@pytest.mark.parametrize("healed", [False, True])
def test_the_dying_die_at_the_end_of_the_next_round_unless_healed(bout, healed):
    fight = bout(person("Ann"), foe())
    fight.each("injure Ann dying", "done", "done", "done")
    if healed:
        fight.do("cure Ann")
    assert not fight.has("Ann", "dead")
    fight.do("done")
    assert fight.has("Ann", "dead") != healed


@pytest.mark.parametrize(("table", "dice"), [("genesys", "ggppk"), ("star-wars", "ggpp")])
def test_in_the_other_table_lesser_effects_end_with_the_encounter(bout, table, dice):
    fight = bout(person("Ann"), options={"genesys.injury_table": table})
    fight.each("injure Ann dizzy", "end scene")
    assert (fight.pool("Ann check charm"), fight.has("Ann", "injury")) == (dice, True)
