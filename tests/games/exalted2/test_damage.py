import pytest
from support.exalted2 import SWORD, person


def damage_dice(fight, command="attack Bob", rolled=4):
    """With 4 successes against DV 3, the harness's sword has raw damage 7."""
    fight.start(command, f"{rolled}s")
    return fight.value("damage_dice")


def armored(soak, **more):
    return person("Bob", armor={"name": "plate", "soak": soak} | more)


@pytest.mark.parametrize(("hardness", "dice"), [(6, 6), (7, 0), (8, 0)])
def test_hardness_stops_everything_or_nothing(bout, hardness, dice):
    assert damage_dice(bout(person("Joe", essence=3), armored(0, hardness=hardness))) == dice


@pytest.mark.parametrize(("essence", "overwhelming", "dice"), [(1, 0, 1), (3, 0, 3), (3, 4, 4), (5, 4, 5), (9, 0, 7)])
def test_minimum_damage_is_essence_or_overwhelming_up_to_raw(bout, essence, overwhelming, dice):
    attacker = person("Joe", essence=essence, weapons=[SWORD | {"overwhelming": overwhelming}])
    assert damage_dice(bout(attacker, armored(20))) == dice


def test_piercing_halves_armor_rounding_down_and_leaves_natural_soak(bout):
    assert damage_dice(bout(person("Joe", weapons=[SWORD | {"piercing": True}]), armored(5))) == 7 - 1 - 2


@pytest.mark.parametrize(
    ("arrows", "raw", "soak"), [("broadhead", 6, 4), ("fowling", 6, 7), ("target", 4, 2), ("frog crotch", 8, 7)]
)
def test_each_kind_of_arrow_has_its_damage_and_meets_its_soak(bout, arrows, raw, soak):
    fight = bout(person("Joe", weapons=["long bow"]), armored("3L/4B"))
    fight.start(f"attack Bob arrows {arrows}", "4s")
    assert (fight.value("raw_damage"), fight.value("soak")) == (raw, soak)


def test_wounds_do_not_reduce_damage_dice(bout):
    fight = bout(person("Joe"), person("Bob"))
    fight.do("damage Joe 4B")
    assert damage_dice(fight) == 6


def test_a_declared_coup_de_grace_maims_where_it_would_kill(bout):
    fight = bout(person("Joe"), person("Bob", kind="extra"))
    fight.do("attack Bob coup", "5s", "6s", "a lost hand")
    assert fight.row("Bob").conditions == ("incapacitated", "maimed: a lost hand")


@pytest.mark.parametrize(("resistance", "checked"), [(3, True), (4, False), (5, False)])
def test_knockdown_needs_raw_damage_above_stamina_and_resistance(bout, resistance, checked):
    fight = bout(person("Joe"), person("Bob", steady=False, resistance=resistance))
    assert bool(fight.start("attack Bob", "4s", "0s")) == checked


@pytest.mark.parametrize(("rolled", "prone"), [(1, True), (2, False)])
def test_knockdown_is_resisted_at_difficulty_2_with_the_best_pool(bout, rolled, prone):
    fight = bout(person("Joe"), person("Bob", steady=False, dexterity=4, melee=2, athletics=2, resistance=1))
    assert fight.asks("attack Bob", "4s", "0s").dice == 6
    fight.do(f"{rolled}s")
    assert fight.has("Bob", "prone") == prone


def test_the_knockback_option_throws_a_third_of_raw_damage(bout):
    fight = bout(person("Joe"), person("Bob", steady=False), options={"exalted2": {"knockback": True}})
    fight.do("attack Bob", "5s", "0s", "1s")
    assert (fight.number("Bob", "At"), fight.has("Bob", "prone"), fight.track("Bob")) == (2, True, "")


@pytest.mark.parametrize(
    ("levels", "rolled", "stunned"), [(3, None, False), (4, 1, False), (5, 1, True), (5, 2, False)]
)
def test_stunning_needs_levels_above_stamina_and_a_failed_roll(bout, levels, rolled, stunned):
    fight = bout(person("Joe"), person("Bob", steady=False, resistance=5), initiative=[0, 2])
    fight.do("attack Bob", "4s", f"{levels}s", *([f"{rolled}s"] if rolled else []))
    assert fight.has("Bob", "stunned") == stunned


def test_a_stun_lasts_until_the_attacker_next_acts(bout):
    fight = bout(person("Joe"), person("Bob", steady=False, resistance=5), initiative=[0, 2])
    fight.do("attack Bob", "4s", "5s", "1s")
    fight.miss("attack Joe")
    assert (fight.value("dice_pool"), fight.time, fight.has("Bob", "stunned")) == (2, 5, False)


def test_a_sweep_costs_two_dice_and_forces_a_check_on_any_hit(bout):
    fight = bout(person("Joe"), person("Bob"))
    fight.do("attack Bob sweep", "4s", "0s", "1s")
    assert (fight.values("dice_pool", "Joe"), fight.has("Bob", "prone")) == ([4], True)


def test_a_tackle_checks_both_and_stuns_a_target_who_stays_up(bout):
    fight = bout(person("Joe"), person("Bob"), initiative=[0, 2])
    fight.do("attack Bob tackle", "4s", "0s", "2s", "1s")
    assert (fight.has("Bob", "stunned"), fight.has("Bob", "prone"), fight.has("Joe", "prone")) == (True, False, True)


def test_piercing_halves_the_armor_within_a_stated_total(bout):
    target = person("Bob", armor="lamellar", totals={"lethal_soak": 7})
    assert damage_dice(bout(person("Joe", weapons=[SWORD | {"piercing": True}]), target)) == 7 - 4


def test_a_bow_keeps_its_own_damage_whatever_it_shoots(bout):
    fight = bout(person("Joe", weapons=[{"base": "long bow", "damage": "5L"}]), person("Bob"))
    fight.start("attack Bob arrows target", "4s")
    assert fight.value("raw_damage") == 3 + 3 + 1
