"""Each Charm of the library that ships, played. `person` has the numbers that everyone starts from."""

import tomllib
from importlib.resources import files

import pytest
from support.exalted1 import SWORD, person
from support.lab import arena_of, write
from support.same_dice import assert_same_fights

import rulezero
from rulezero.lab.simulate.simulation import Simulation

_TEXT = (files("rulezero") / "libraries" / "exalted1.toml").read_text()
LIBRARY = {each["name"]: each for each in tomllib.loads(_TEXT)["powers"]}
BO, AL = person("Bo", side="them"), person("Al", side="us")


def ann(charm, rank=None, **keys):
    return person("Ann", side="us", charms=[LIBRARY[charm] | ({"rank": rank} if rank else {})], **keys)


def test_a_touch_heals_an_ally_and_takes_the_turn(bout):
    fight = bout(ann("Mending Touch"), AL, BO | {"position": 2})
    fight.do("damage Al 3L")
    fight.refused("use Mending Touch", "used on someone")
    fight.refused("use Mending Touch on Bo", "too far off")
    fight.do("use Mending Touch on Al")
    assert (fight.track("Al"), fight.motes("Ann"), fight.up) == ("L", 14, "Al")


@pytest.mark.parametrize(("rolled", "blind"), [("1s", True), ("2s", False)])
def test_a_foe_who_fails_to_resist_is_blinded(bout, rolled, blind):
    fight = bout(ann("Searing Glare"), BO)
    fight.do("use Searing Glare on Bo", rolled)
    assert (fight.rolls[0].who, fight.rolls[0].dice, fight.has("Bo", "blind")) == ("Bo", 3, blind)


def test_each_enemy_within_five_yards_soaks_three_dice(bout):
    fight = bout(ann("Ring of Cinders"), AL, BO | {"position": 5}, person("Cy", side="them", position=6))
    fight.do("use Ring of Cinders", "2s")
    assert fight.dice("damage") == [3 - 1]
    assert [fight.track(each) for each in ("Al", "Bo", "Cy")] == ["", "LL", ""]


def test_allies_near_the_standard_gain_a_die(bout):
    fight = bout(ann("Rallying Standard"), AL, BO)
    fight.do("use Rallying Standard")
    assert [fight.pool(f"{each} check strength") for each in ("Al", "Bo")] == [4, 3]
    fight.do("place Al 11")
    assert fight.pool("Al check strength") == 3


def test_a_mote_buys_a_die_of_damage(bout):
    fight = bout(ann("Weighted Blow"), BO)
    fight.do("attack Bo charm Weighted Blow", "2", "1s", "nothing", "0s")
    assert (fight.dice("damage"), fight.motes("Ann")) == ([3 + 3 + 1 + 2 - 1], 16)


def test_further_attacks_have_their_full_pool(bout):
    fight = bout(ann("Cascade of Cuts", essence=2), BO)
    fight.refused("use Cascade of Cuts 3", "at most 2")
    fight.do("use Cascade of Cuts 2")
    assert [fight.swing("attack Bo") for _ in range(3)] == [6, 6, 6]
    assert (fight.motes("Ann"), fight.up) == (28 - 6, "Bo")


def test_an_extra_action_leaves_the_turns_own_to_be_split(bout):
    fight = bout(ann("Stolen Moment"), BO)
    fight.do("use Stolen Moment")
    assert [fight.swing(each) for each in ("attack Bo", "attack Bo split 2", "attack Bo")] == [6, 4, 3]
    assert fight.up == "Bo"
    fight.refused("Ann use Stolen Moment", "once a scene")


def test_raised_strength_adds_to_damage_until_it_is_released(bout):
    fight = bout(ann("Borrowed Might", essence=2), BO)
    fight.do("use Borrowed Might 2")
    assert (fight.sheet("Ann").derived["base_damage"], fight.motes("Ann")) == (3 + 2 + 3, 28 - 6)
    fight.do("release Borrowed Might")
    assert fight.sheet("Ann").derived["base_damage"] == 3 + 3


@pytest.mark.parametrize(("weapon", "trait"), [("knife", 5), ("sword", 3)])
def test_dexterity_stands_in_for_strength_with_one_weapon(bout, weapon, trait):
    fight = bout(ann("Needle Hand", dexterity=5, weapons=[SWORD | {"name": weapon}]), BO)
    fight.do("attack Bo", "1s", "nothing", "0s")
    assert fight.dice("damage") == [trait + 3 + 1 - 1]


def test_a_made_blade_is_in_hand_and_afterwards_what_was_drawn_is_again(bout):
    fight = bout(ann("Blade of Noon", weapons=[SWORD, {"name": "club", "damage": "2B", "accuracy": -1}]), BO)
    fight.each("draw club", "done", "use Blade of Noon")
    assert (fight.pool("attack Bo"), fight.has("Ann", "noon blade"), fight.has("Ann", "club")) == (8, True, False)
    fight.do("release Blade of Noon")
    assert (fight.pool("attack Bo"), fight.has("Ann", "noon blade"), fight.has("Ann", "club")) == (5, False, True)


def test_a_blade_that_was_put_away_is_in_hand_when_it_is_made_again(bout):
    fight = bout(ann("Blade of Noon"), BO)
    fight.each("use Blade of Noon", "draw sword", "done")
    assert fight.pool("attack Bo") == 6
    fight.each("release Blade of Noon", "use Blade of Noon")
    assert fight.pool("attack Bo") == 8


def test_a_war_form_has_traits_claws_and_soak(bout):
    fight = bout(ann("Shape of the Bear", martial_arts=4), BO)
    before = fight.sheet("Ann").derived
    fight.do("use Shape of the Bear")
    now = fight.sheet("Ann").derived
    assert (now["attack_pool"], now["base_damage"], now["lethal_soak"]) == (3 + 4 + 1, 5 + 3, 2 + 3)
    fight.do("Ann release Shape of the Bear")
    assert fight.sheet("Ann").derived == before


@pytest.mark.parametrize(("answer", "soak", "motes"), [("yes", 1 + 2 + 2, 15), ("no", 1, 18)])
def test_a_hit_can_be_lessened_by_two_and_the_rank(bout, answer, soak, motes):
    fight = bout(BO, ann("Roll with the Blow", rank=2))
    fight.do("attack Ann", "1s", "nothing", answer, "0s")
    assert (fight.dice("damage"), fight.motes("Ann")) == ([7 - soak], motes)
    assert fight.effects("Ann", "modifier") == []


def test_once_a_scene_bashing_heals_by_the_rank(bout):
    fight = bout(ann("Second Breath", rank=2), BO)
    fight.each("damage Ann 3B", "use Second Breath")
    assert fight.track("Ann") == "B"
    fight.refused("use Second Breath", "once a scene")


def test_a_blow_meant_for_an_ally_meets_the_guardians_soak(bout):
    fight = bout(BO, AL, ann("Stand Between", stamina=4))
    fight.do("attack Al", "yes", "1s", "nothing", "2s")
    assert (fight.dice("damage"), fight.track("Ann"), fight.track("Al")) == ([7 - 2], "LL", "")


def test_a_parry_is_answered_and_a_dodge_is_not(bout):
    fight = bout(BO, ann("Answering Edge"))
    fight.do("attack Ann", "1s", "parry", "1s", "yes", "0s")
    assert (fight.attackers, fight.motes("Ann")) == (["Bo", "Ann"], 15)
    fight.do("attack Ann", "1s", "dodge", "1s")
    assert fight.attackers == ["Bo"]


def test_a_roll_is_made_again_once_a_chapter(bout):
    fight = bout(ann("Thread of Luck"), BO)
    fight.do("check strength", "0s", "yes", "1s")
    assert fight.dice("Strength") == [3, 3]
    fight.do("check strength", "0s")
    assert fight.dice("Strength") == [3]


def test_a_success_that_is_paid_for_turns_a_botch_into_a_hit(bout):
    fight = bout(ann("Last Push"), BO)
    fight.do("attack Bo", "1 2 2 2 2 2", "yes", "nothing", "0s")
    assert (fight.hits, fight.motes("Ann")) == ([True], 15)


def test_upkeep_is_paid_each_turn_or_the_charm_ends(bout):
    fight = bout(ann("Mantle of Sparks"), BO)
    fight.each("use Mantle of Sparks", "done", "done")
    assert (fight.motes("Ann"), fight.sheet("Ann").derived["lethal_soak"]) == (15, 1 + 3)
    fight.each("spend Ann 15 motes", "done", "done")
    assert fight.sheet("Ann").derived["lethal_soak"] == 1


def brawl(folder, charm):
    """Fists and a knife, so that there is bashing to heal, and a fight long enough for every Charm to matter."""
    knife, frail = [{"name": "knife", "damage": "1L"}], {"health_track": [0, -1, -2]}
    cast = [ann(charm, totals=frail, weapons=knife, dexterity=4), person("Al", frail, side="us", weapons=[], brawl=1)]
    cast += [person(name, frail, side="them", weapons=[], brawl=4) for name in ("Bo", "Cy")]
    return write(folder, "exalted1", *cast)


@pytest.mark.parametrize("charm", LIBRARY)
@pytest.mark.sliced
def test_the_lab_uses_each_and_fights_as_play_does(tmp_path, charm):
    path = brawl(tmp_path, charm)
    assert_same_fights(rulezero.load(path))
    sums = Simulation(arena_of(path)).run(1, range(4)).totals()
    assert charm in {*sums.consulted, *(name for _, name in sums.used)}
