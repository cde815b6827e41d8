"""Each talent of the shipped library, played. Everyone has 2 in each characteristic: soak 2, and thresholds of 12."""

import tomllib
from importlib.resources import files

import pytest
from support.genesys import CLUB, foe, person, story_points
from support.same_dice import assert_same_fights

from rulezero.games.genesys.book import PRICES

LIBRARY = files("rulezero") / "libraries" / "genesys.toml"
NAMES = [
    each["name"] for each in tomllib.loads(LIBRARY.read_text("utf-8"))["powers"] if each.get("takes") not in PRICES
]
"""Those that take symbols are in test_own_offers."""


@pytest.fixture
def having(bout):
    """Ann with a club and a talent, and then a foe with a club. A club's hit with 1 success is 6, and 4 past soak."""

    def begin(talent, *others, **keys):
        ann = person("Ann", **{"talents": [talent], "weapons": [CLUB]} | keys)
        return bout(ann, foe(weapons=[CLUB]), *others, library=str(LIBRARY))

    return begin


def test_a_touch_heals_someone_engaged(having):
    fight = having("Steady Hands", person("Al"))
    fight.do("damage Al 5")
    fight.refused("use Steady Hands on Al", "too far off")
    fight.each("move Al", "use Steady Hands on Al")
    assert (fight.wounds("Al"), fight.strain("Ann"), fight.up) == (3, 1, "Foe")


@pytest.mark.parametrize(("rolled", "dice"), [("0s", "ggppkk"), ("1s", "ggpp")])
def test_a_foe_who_fails_to_resist_is_hampered_through_their_turn(having, rolled, dice):
    fight = having("Pocket Sand")
    fight.do("use Pocket Sand on Foe", rolled)
    fight.do("done")
    assert fight.pool("attack Ann") == dice
    fight.do("done")
    assert fight.pool("Foe check cool free") == "ggpp"


def test_an_area_is_a_soaked_hit_on_each_enemy_in_range(having):
    fight = having("Shock Wave", foe("Near", brawn=5), foe("Far", position=1), person("Al"))
    fight.do("use Shock Wave")
    assert [fight.wounds(each) for each in ("Foe", "Near", "Far", "Al")] == [4, 1, 0, 0]


def test_an_aura_reaches_allies_in_range(having):
    fight = having("Rallying Banner", person("Al"), person("Far", position=1))
    fight.do("use Rallying Banner")
    assert [fight.pool(f"{each} check cool free") for each in ("Al", "Far", "Foe")] == ["ggbpp", "ggpp", "ggpp"]


@pytest.mark.parametrize("lines", [("use Heavy Swing 2", "attack Foe"), ("attack Foe power Heavy Swing", "2")])
def test_damage_is_bought_point_by_point_up_to_brawn(having, lines):
    fight = having("Heavy Swing")
    fight.refused("use Heavy Swing 3", "at most 2")
    fight.send(*lines, "1s")
    assert (fight.wounds("Foe"), fight.strain("Ann")) == (6, 2)


def test_each_extra_action_keeps_the_turn(having):
    fight = having("Burst of Speed")
    fight.do("use Burst of Speed 2")
    for up in ("Ann", "Ann", "Foe"):
        fight.miss("attack Foe")
        assert fight.up == up
    assert fight.strain("Ann") == 6


def test_raised_brawn_counts_for_pools_damage_and_soak_until_it_ends(having):
    fight = having("Swelling Might")
    fight.do("use Swelling Might 2")
    assert (fight.pool("attack Foe"), fight.number("Ann", "Soak"), fight.strain("Ann")) == ("ggggpp", 4, 6)
    fight.do("attack Foe", "1s")
    fight.do("Ann release Swelling Might")
    assert (fight.wounds("Foe"), fight.number("Ann", "Soak")) == (6, 2)


@pytest.mark.parametrize(("weapon", "dice"), [("knife", "ggggpp"), (CLUB, "ggpp")])
def test_a_characteristic_is_swapped_for_one_weapon(having, weapon, dice):
    assert having("Knife Dancer", agility=4, weapons=[weapon]).pool("attack Foe") == dice


def test_a_made_blade_needs_no_readying(having):
    fight = having("Blade of Light")
    fight.do("use Blade of Light")
    fight.do("attack Foe", "1s")
    assert (fight.wounds("Foe"), fight.strain("Ann")) == (2 + 4 + 1 - 1, 2)


def test_a_form_has_its_traits_claws_and_hide(having):
    fight = having("War Shape", armor="heavy jacket")
    fight.do("use War Shape")
    assert fight.number("Ann", "Soak") == 3 + 2
    fight.do("attack Foe", "1s")
    fight.do("Ann release War Shape")
    assert (fight.wounds("Foe"), fight.number("Ann", "Soak")) == (3 + 3 + 1 - 2, 2 + 1)


@pytest.mark.parametrize(("ranks", "wounds"), [(1, 3), (3, 1)])
def test_ranks_lessen_a_hit(having, ranks, wounds):
    fight = having({"name": "Turn the Blade", "ranks": ranks})
    fight.do("done")
    fight.do("attack Ann", "3s", "Turn the Blade")
    assert (fight.wounds("Ann"), fight.strain("Ann")) == (wounds, 3)


def test_ranks_heal_strain_once_an_encounter(having):
    fight = having({"name": "Deep Breath", "ranks": 3})
    fight.each("damage Ann 5 strain", "use Deep Breath")
    fight.refused("use Deep Breath", "once an encounter")
    assert fight.strain("Ann") == 2


@pytest.mark.parametrize(("answer", "wounds"), [("yes", (3, 0)), ("no", (0, 4))])
def test_an_attack_on_an_ally_can_be_taken(having, answer, wounds):
    fight = having("Step Between", person("Al"), brawn=3)
    fight.do("done")
    fight.do("attack Al", answer, "1s")
    assert (fight.wounds("Ann"), fight.wounds("Al")) == wounds


def test_a_miss_is_answered(having):
    fight = having("Answering Cut")
    fight.do("done")
    fight.do("attack Ann", "0s", "yes", "1s")
    assert (fight.wounds("Foe"), fight.strain("Ann")) == (4, 2)


def test_a_failure_is_rerolled_once_a_session(having):
    fight = having("Second Try")
    fight.do("attack Foe", "0s", "yes", "2s")
    assert fight.wounds("Foe") == 5
    fight.do("Ann check cool free", "0s")


def test_a_success_is_bought_for_as_long_as_there_are_story_points(having):
    fight = having("Narrow Escape")
    fight.do("check cool free", "1f")
    fight.do("attack Foe", "1s 1f", "yes")
    assert (fight.wounds("Foe"), story_points(fight)) == (4, (0, 2))
    fight.do("Ann check cool free", "0s")


def test_a_story_point_that_upgrades_a_check_is_not_spent_on_it_again(having):
    fight = having("Narrow Escape")
    fight.do("attack Foe story", "0s")
    assert (fight.wounds("Foe"), story_points(fight)) == (0, (0, 2))


def test_upkeep_is_paid_from_the_next_turn_on(having):
    fight = having("Shimmering Ward")
    fight.each("use Shimmering Ward", "done", "done")
    assert (fight.number("Ann", "Soak"), fight.strain("Ann")) == (4, 0)
    fight.do("done")
    assert fight.strain("Ann") == 1


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.sliced
def test_the_lab_uses_each_talent_and_agrees_with_play(load, name):
    armed = {"weapons": ["knife"], "brawn": 3, "agility": 4}
    club = CLUB | {"qualities": ["stun damage"] if name == "Deep Breath" else []}
    al, brute = person("Al", wound_threshold=5, strain_threshold=5), foe(wound_threshold=25, brawn=4, weapons=[club])
    fight = load(al, person("Ann", talents=[name], **armed), brute, library=str(LIBRARY))
    odds = fight.compare_fight(fights=40, cores=1, seed=1).house
    assert not odds.unused
    assert_same_fights(fight)
    plain = load(al, person("Ann", **armed), brute).compare_fight(fights=40, cores=1, seed=1).house
    assert odds.characters != plain.characters
