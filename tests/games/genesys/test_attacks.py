import pytest
from support.genesys import CLUB, GUN, band, foe, gun, person


@pytest.mark.parametrize(("position", "dice"), [(0, "ggp"), (1, "ggpp"), (2, "ggppp"), (3, "ggpppp")])
def test_range_sets_the_difficulty(bout, position, dice):
    assert bout(person("Ann", weapons=gun(range="extreme")), foe(position=position)).pool("attack Foe") == dice


def test_a_weapon_reaches_no_farther_than_its_range(bout):
    bout(person("Ann"), foe(position=3)).refused("attack Foe", "reaches long range")


def test_melee_is_average_and_closing_in_is_the_free_maneuver(bout):
    fight = bout(person("Ann", weapons=[CLUB]), foe())
    fight.do("attack Foe", "1s")
    assert fight.every("pool") == ["ggpp"]
    assert (fight.wounds("Foe"), fight.strain("Ann"), fight.has("Foe", "engaged")) == (4, 0, True)


def test_melee_from_medium_range_is_refused(bout):
    bout(person("Ann", weapons=[CLUB]), foe(position=1)).refused("attack Foe", "has to be engaged")


def test_crossing_from_long_to_medium_takes_two_maneuvers_which_carry_over(bout):
    fight = bout(person("Ann"), foe(position=2))
    fight.each("move Foe", "done", "done")
    assert (band(fight, "Ann", "Foe"), fight.has("Ann", "moving toward Foe")) == ("long", True)
    fight.do("move Foe")
    assert band(fight, "Ann", "Foe") == "medium"


def test_leaving_an_enemy_takes_a_maneuver_and_leaving_an_ally_none(bout):
    fight = bout(person("Ann"), person("Bo"), foe())
    fight.do("distance Ann Bo engaged")
    fight.do("move Foe away")
    assert band(fight, "Ann", "Foe") == "medium"
    fight.each("done", "distance Bo Foe engaged")
    fight.do("move Foe away")
    assert band(fight, "Bo", "Foe") == "short"


def test_nobody_gets_farther_than_extreme_range(bout):
    fight = bout(person("Ann"), foe(position=3))
    fight.refused("move Foe away", "already at extreme")
    assert "still at extreme range" in fight.do("move Foe away anyway")


@pytest.mark.parametrize(("skill", "dice"), [("ranged_light", "ggpp"), ("ranged_heavy", "ggppp")])
def test_shooting_while_engaged_is_harder_and_opens_the_shooter(bout, skill, dice):
    fight = bout(person("Ann", weapons=gun(skill=skill)), foe(weapons=[CLUB]))
    fight.do("distance Ann Foe engaged")
    fight.do("attack Foe", "0s")
    assert fight.every("pool") == [dice]
    assert fight.pool("attack Ann") == "ggbpp"


def test_gunnery_is_forbidden_while_engaged(bout):
    fight = bout(person("Ann", weapons=gun(skill="gunnery")), foe())
    fight.do("distance Ann Foe engaged")
    fight.refused("attack Foe", "Gunnery")


def test_a_despair_sends_a_shot_into_the_ally_engaged_with_the_target(bout):
    fight = bout(person("Ann"), person("Bo"), foe())
    fight.do("distance Bo Foe engaged")
    fight.do("attack Foe", "2s 1des")
    assert fight.every("pool") == ["ggr"]
    assert (fight.wounds("Bo"), fight.wounds("Foe")) == (5, 0)


@pytest.mark.parametrize(("silhouette", "dice"), [(0, "ggpp"), (1, "ggp"), (4, "ggp"), (5, "gg")])
def test_two_silhouettes_of_difference_change_the_difficulty(bout, silhouette, dice):
    own = 2 if silhouette < 2 else 3
    assert bout(person("Ann", silhouette=own), foe(silhouette=silhouette)).pool("attack Foe") == dice


@pytest.mark.parametrize(
    ("weapon", "who", "dice"),
    [(CLUB, "Foe", "ggbpp"), (GUN, "Foe", "ggpk"), (CLUB, "Ann", "ggppk"), (GUN, "Ann", "ggp")],
)
def test_the_prone_are_easier_to_strike_harder_to_shoot_and_strike_worse(bout, weapon, who, dice):
    fight = bout(person("Ann", weapons=[weapon]), foe())
    fight.do(f"condition {who} prone")
    assert fight.pool("attack Foe") == dice


def test_adversary_upgrades_the_difficulty(bout):
    assert bout(person("Ann"), foe(adversary=2)).pool("attack Foe") == "ggrp"


@pytest.mark.parametrize(("armor", "deflection", "setback"), [(0, 0, 1), (2, 0, 2), (0, 1, 2), (2, 2, 4), (2, 3, 4)])
def test_defense_is_the_best_source_and_all_increases_up_to_4(bout, armor, deflection, setback):
    fight = bout(foe(armor={"defense": armor}, weapons=gun(f"deflection {deflection}")), person("Ann"))
    fight.each("cover", "done")
    assert fight.pool("attack Foe") == "ggp" + "k" * setback


def test_a_guarded_stance_lasts_to_the_end_of_the_next_turn(bout):
    fight = bout(person("Ann"), foe(weapons=[CLUB]))
    fight.each("guard", "done")
    assert fight.pool("attack Ann") == "ggppk"
    fight.do("done")
    assert fight.pool("attack Foe") == "ggpk"
    fight.do("done")
    assert fight.pool("attack Ann") == "ggpp"


@pytest.mark.parametrize(("aim", "once", "twice"), [("aim", "ggbp", "ggbbp"), ("aim called", "ggpkk", "ggpk")])
def test_a_second_aim_improves_on_the_first(bout, aim, once, twice):
    fight = bout(person("Ann"), foe())
    fight.do(aim)
    assert fight.pool("attack Foe") == once
    fight.do(aim, "strain")
    assert fight.pool("attack Foe") == twice


@pytest.mark.parametrize(
    ("then", "dice"), [(["cover", "strain"], "ggp"), (["damage Ann 3 raw"], "ggp"), (["damage Ann 2 raw"], "ggbp")]
)
def test_an_aim_is_lost_to_another_maneuver_or_damage_past_soak(bout, then, dice):
    fight = bout(person("Ann"), foe())
    fight.do("aim")
    fight.do(*then)
    assert fight.pool("attack Foe") == dice


def test_assistance_stacks(bout):
    fight = bout(person("Bo"), person("Cy"), person("Ann"), foe())
    fight.each("distance Bo Ann engaged", "distance Cy Ann engaged", "assist Ann", "done", "assist Ann", "done")
    assert fight.pool("attack Foe") == "ggbbp"


def test_two_weapons_use_the_lower_ratings_and_hit_twice_for_2_advantage(bout):
    fight = bout(
        person("Ann", brawn=3, melee=3, ranged=1, weapons=[CLUB, GUN | {"drawn": True}]), foe(wound_threshold=20)
    )
    fight.do("distance Ann Foe engaged")
    fight.do("attack Foe club second gun", "1s 2a", "off-hand")
    assert fight.every("pool") == ["ygppp"]
    assert fight.wounds("Foe") == 5 + 5


def test_a_weapon_is_drawn_with_a_maneuver_and_no_turn_has_three(bout):
    fight = bout(person("Ann", weapons=[GUN, CLUB]), foe())
    fight.do("aim")
    fight.refused("attack Foe club", "ready the club and one to engage")
    fight.do("undo")
    fight.do("attack Foe club", "0s")
    assert (fight.strain("Ann"), fight.has("Ann", "holding club")) == (2, True)


def test_limited_ammo_is_reloaded_from_stock(bout):
    fight = bout(person("Ann", weapons=gun("limited ammo 1", reloads=1)), foe())
    for strain in (0, 2):  # The second attack's reload takes the free maneuver.
        fight.do("attack Foe", "0s")
        assert fight.has("Ann", "gun: 0 loaded")
        fight.do("Ann cover")
        assert fight.strain("Ann") == strain
        fight.do("done")
    fight.refused("attack Foe gun", "no reload")
    fight.do("restock Ann")
    assert fight.pool("attack Foe gun") == "ggp"


def test_a_grenade_is_used_up(bout):
    fight = bout(person("Ann", weapons=["frag grenade"]), foe())
    fight.do("attack Foe", "0s")
    fight.do("done")
    fight.refused("attack Foe frag grenade", "no frag grenade left")
    assert fight.has("Ann", "frag grenade: 0 left")


def test_only_an_unarmed_attack_may_choose_strain(bout):
    fight = bout(person("Ann", brawn=4), foe())
    fight.refused("attack Foe strain", "unarmed")
    fight.do("attack Foe unarmed strain", "1s")
    assert (fight.strain("Foe"), fight.wounds("Foe")) == (3, 0)


def test_a_command_may_have_its_prepositions(bout):
    fight = bout(person("Ann"), foe())
    assert fight.pool("attack Foe with unarmed") == "ggpp"
    fight.do("move away from Foe")
    assert band(fight, "Ann", "Foe") == "medium"
    fight.do("move toward Foe", "strain")
    assert band(fight, "Ann", "Foe") == "short"
