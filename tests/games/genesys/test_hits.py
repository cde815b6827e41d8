import pytest
from support.genesys import foe, gun, minions, person


@pytest.fixture
def shot(bout):
    """Ann, with four dice and a gun of these qualities, against a target of soak 2."""

    def begin(*qualities, others=(), **target):
        return bout(
            person("Ann", agility=4, ranged=2, weapons=gun(*qualities)),
            foe(**{"wound_threshold": 30} | target),
            *others,
        )

    return begin


@pytest.mark.parametrize(
    ("quality", "soak", "wounds"),
    [("", 2, 6), ("", 7, 1), ("", 8, 0), ("", 9, 0), ("pierce 1", 2, 7), ("pierce 5", 2, 8), ("breach 1", 12, 6)],
)
def test_damage_is_base_and_every_net_success_less_soak(shot, quality, soak, wounds):
    fight = shot(quality, totals={"soak": soak})
    fight.do("attack Foe", "3s 1f")
    assert fight.wounds("Foe") == wounds


def test_accurate_and_inaccurate_add_dice(shot):
    assert shot("accurate 2", "inaccurate 1").pool("attack Foe") == "yyggbbpk"


def test_stun_damage_goes_to_strain_after_soak(shot):
    fight = shot("stun damage")
    fight.do("attack Foe", "1s")
    assert (fight.strain("Foe"), fight.wounds("Foe")) == (5, 0)


def test_stun_ignores_soak_and_needs_only_a_hit(shot):
    fight = shot("stun 3", totals={"soak": 20})
    fight.do("attack Foe", "1s 2a", "stun")
    assert fight.strain("Foe") == 3


@pytest.mark.parametrize(
    ("symbols", "soak", "offered"),
    [("1s 2a", 2, False), ("1s 3a", 2, True), ("1tri", 2, True), ("1s 3a", 7, False), ("3a", 2, False)],
)
def test_a_crit_needs_its_rating_or_a_triumph_and_damage_past_soak(shot, symbols, soak, offered):
    assert ("crit" in shot(totals={"soak": soak}).menu("attack Foe", symbols)) == offered


def test_vicious_earlier_injuries_and_extra_activations_add_10_each(shot):
    fight = shot("vicious 2")
    fight.do("injure Foe unsteady")
    fight.do("attack Foe", "1tri 3a", "crit", "crit", "8")
    assert (fight.value("injury_bonus"), fight.value("injury_rolled")) == (40, "addled")


def test_each_linked_hit_is_soaked_by_itself_up_to_the_rating(shot):
    fight = shot("linked 1")
    assert "linked" not in fight.menu("attack Foe", "1s 4a", "linked")
    fight.do("attack Foe", "1s 4a", "linked nothing")
    assert fight.wounds("Foe") == 10


def test_each_hit_can_have_its_own_injury(shot):
    fight = shot("linked 1")
    fight.do("attack Foe", "1tri 5a", "linked crit extra-crit", "21", "21")
    assert len(fight.every("injury_rolled")) == 2


def test_auto_fire_is_harder_and_rolled_against_the_hardest_target(shot):
    fight = shot("auto-fire", others=[foe("Far", position=1)])
    assert "auto-fire" not in fight.menu("attack Foe", "1s 2a")
    fight.do("attack Foe also Far", "1s 4a", "hit Foe", "hit Foe")
    assert fight.every("pool") == ["yyggppp"]
    assert (fight.wounds("Far"), fight.wounds("Foe")) == (5, 10)


@pytest.mark.parametrize(("symbols", "wounds"), [("2s 2a", (6, 5, 0)), ("3a", (3, 3, 0))])
def test_blast_catches_those_engaged_with_the_target_on_a_hit_or_a_miss(shot, symbols, wounds):
    fight = shot("blast 5", others=[foe("Near"), foe("Apart")])
    fight.do("distance Near Foe engaged")
    fight.do("attack Foe", symbols, "blast")
    assert tuple(map(fight.wounds, ("Foe", "Near", "Apart"))) == wounds


def test_blast_hits_each_other_minion_with_its_own_soak(bout):
    fight = bout(person("Ann", weapons=gun("blast 4")), minions())
    fight.do("attack Mob", "1s 2a", "blast")
    assert fight.wounds("Mob") == 5 + 2 * 3


@pytest.mark.parametrize(
    ("silhouette", "symbols", "offered"), [(1, "1s 2a", True), (2, "1s 2a", False), (2, "1s 3a", True)]
)
def test_knockdown_costs_more_against_the_large(shot, silhouette, symbols, offered):
    assert ("knockdown" in shot("knockdown", silhouette=silhouette).menu("attack Foe", symbols)) == offered


@pytest.mark.parametrize(
    ("quality", "condition"), [("disorient", "disoriented"), ("concussive", "staggered"), ("ensnare", "ensnared")]
)
def test_a_condition_ends_with_the_victims_nth_turn(shot, quality, condition):
    fight = shot(f"{quality} 2")
    fight.do("attack Foe", "1s 2a", quality)
    fight.each("Foe done", "Ann done")
    assert fight.has("Foe", condition)
    fight.do("Foe done")
    assert not fight.has("Foe", condition)


def test_a_hard_athletics_check_ends_ensnare(shot):
    fight = shot("ensnare 3")
    fight.do("attack Foe", "1s 2a", "ensnare")
    fight.refused("move", "immobilized")
    fight.do("escape", "1s")
    assert fight.every("pool") == ["ggppp"]
    assert not fight.has("Foe", "ensnared")


def test_burn_deals_the_base_damage_as_each_turn_starts(shot):
    fight = shot("burn 2")
    fight.do("attack Foe", "1s 2a", "burn")
    fight.each(*["done"] * 5)
    assert fight.wounds("Foe") == 5 + 2 * 4


@pytest.mark.parametrize("time", ["5 minutes pass", "rest 1 hour"])
def test_burn_goes_on_while_time_passes(shot, time):
    fight = shot("burn 2")
    fight.do("attack Foe", "1s 2a", "burn")
    fight.each("dice all rolled", time)
    assert fight.wounds("Foe") == 5 + 2 * 4


def test_sunder_damages_what_the_target_holds(shot):
    fight = shot("sunder")
    fight.do("attack Foe", "1s 2a", "sunder")
    assert fight.pool("attack Ann") == "ggpk"
