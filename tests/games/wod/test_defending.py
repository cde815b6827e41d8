import pytest
from support.wod import ANN, BOB, CAL, DEE, person

EVE = person("Eve", wits=3)  # Defense 3.


def missed(fight, line):
    """The Defense that an attack of 9 dice met."""
    fight.do(line, "0s")
    return 9 - fight.value("dice_pool")


def test_defense_wears_down_with_each_attack_of_a_turn(bout):
    fight = bout(ANN, BOB, CAL, DEE, EVE)
    assert [missed(fight, "attack Eve") for _ in range(4)] == [3, 2, 1, 0]


def test_defense_returns_with_the_new_turn_and_not_with_ones_own_action(bout):
    fight = bout(ANN, EVE, BOB)
    missed(fight, "attack Eve")
    fight.do("act")
    assert (missed(fight, "attack Eve"), missed(fight, "attack Eve")) == (2, 3)


def test_withheld_defense_stays_whole(bout):
    fight = bout(ANN, BOB, EVE)
    assert (missed(fight, "attack Eve defense withhold"), missed(fight, "attack Eve")) == (0, 3)


def test_gunfire_does_not_wear_defense(bout):
    fight = bout(person("Ann", weapons=["heavy pistol"]), BOB, EVE)
    assert (missed(fight, "attack Eve"), missed(fight, "attack Eve")) == (0, 3)


def test_a_dodge_doubles_defense_less_the_attacks_so_far_and_takes_the_action(bout):
    fight = bout(ANN, BOB, EVE, CAL)
    missed(fight, "attack Eve")
    fight.do("Eve dodge")
    assert (missed(fight, "attack Eve"), fight.up, missed(fight, "attack Eve")) == (5, "Cal", 4)
    assert missed(fight, "attack Eve") == 3


def test_armor_comes_off_before_doubling_and_willpower_goes_on_after(bout):
    fight = bout(ANN, person("Eve", wits=3, armor={"name": "pads", "defense": -1}))
    assert missed(fight, "attack Eve defense dodge willpower") == 2 * 2 + 2
    assert fight.number("Eve", "WP") == 3


def test_willpower_helps_against_one_attack(bout):
    fight = bout(ANN, BOB, EVE)
    assert (missed(fight, "attack Eve defense willpower"), missed(fight, "attack Eve")) == (5, 2)


def test_whoever_dodges_an_attack_may_still_move(bout):
    fight = bout(ANN, BOB, EVE)
    missed(fight, "attack Eve defense dodge")
    fight.do("Eve move to 11")
    assert fight.number("Eve", "At") == 11


def test_no_dodge_after_acting(bout):
    fight = bout(EVE, ANN)
    fight.do("act")
    fight.refused("Eve dodge", "one action a turn")
    fight.refused("attack Eve defense dodge", "has used it")


@pytest.mark.parametrize("manner", ["all-out", "charge"])
def test_an_all_out_attack_or_a_charge_gives_up_the_turns_defense(bout, manner):
    fight = bout(EVE, ANN)
    missed(fight, f"attack Ann {manner}")
    assert missed(fight, "attack Eve") == 0
    assert fight.number("Eve", "Def") == 3


def test_no_all_out_attack_after_using_defense(bout):
    fight = bout(ANN, EVE)
    missed(fight, "attack Eve")
    fight.refused("attack Ann all-out", "already used it")


@pytest.mark.parametrize("condition", ["unaware", "bound", "unconscious"])
def test_some_conditions_leave_no_defense_until_cleared(bout, condition):
    fight = bout(ANN, EVE, BOB)
    before = fight.table.overview()
    fight.do(f"condition Eve {condition}")
    assert fight.pool("attack Eve") == 9
    fight.do(f"clear Eve {condition}")
    assert fight.table.overview() == before


def test_wounds_do_not_lower_defense(bout):
    fight = bout(ANN, EVE)
    fight.do("damage Eve 6L")
    assert fight.pool("attack Eve") == 6


def test_a_spear_holds_off_the_unarmed(bout):
    fight = bout(ANN, person("Bob", weapons=["spear"]))
    assert (fight.pool("attack Bob"), fight.pool("attack Bob with fists")) == (9 - 2, 5 - 3)


def test_a_standing_answer_dodges_only_whom_it_names(bout):
    wary = person("Eve", wits=3, answers=[{"topic": "defense", "answer": "dodge", "against": "Bob"}])
    fight = bout(ANN, BOB, wary)
    assert (missed(fight, "attack Eve"), missed(fight, "attack Eve")) == (3, 5)


def test_a_formula_for_defense_reads_the_defenders_own_weapon(bout, toml_pack):
    rules = toml_pack('adjusts = "defense"\nvalue = "value + weapon.size"')
    assert bout(ANN, person("Bob", weapons=["knife"]), rules=rules).pool("attack Bob") == 9 - 3
