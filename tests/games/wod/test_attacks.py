import pytest
from support.bout import public_lines
from support.wod import ANN, BOB, CAL, DEE, person

GUNNER = person("Ann", weapons=["heavy pistol"])  # 9 dice, and 30/60/120 yards.
SOLDIER = person("Ann", weapons=["assault rifle"])  # 10 dice.


def test_each_success_is_a_point_of_the_weapons_damage(bout):
    fight = bout(ANN, BOB)
    fight.do("attack Bob", "3s")
    fight.do("attack Ann with fists", "2s")
    assert (fight.track("Bob"), fight.track("Ann")) == ("LLL", "BB")


@pytest.mark.parametrize(
    ("weapon", "manner", "dice"),
    [
        ("sword", "", 3 + 3 + 3 - 2 - 1),
        ("sword", "with fists", 3 + 2 - 2 - 1),
        ("knife", "throw", 3 + 1 + 1 - 2 - 1),
        ("heavy pistol", "", 3 + 3 + 3 - 2),
        ("heavy pistol", "range close", 3 + 3 + 3 - 2 - 2),
        ("rapier", "", 3 + 3 + 2 - 2),
        ("sword", "at head uncovered", 9 - 2 - 3),
    ],
)
def test_the_pool_of_each_kind_of_attack_against_a_kevlar_vest(bout, weapon, manner, dice):
    fight = bout(person("Ann", weapons=[weapon]), person("Bob", armor="kevlar vest"))
    assert fight.pool(f"attack Bob {manner}") == dice


def test_close_combat_uses_strength_and_ranged_attacks_dexterity(derived):
    numbers = derived(person("Ann", strength=5, dexterity=2, weapons=["sword", "light pistol"]))
    assert (numbers["attack_pool"], numbers["light_pistol_attack_pool"]) == (11, 7)


def test_each_manner_of_attack_has_its_dice(bout):
    fight = bout(ANN, BOB)
    spots = {f"at {spot}": -n for n, spot in enumerate(("torso", "limb", "head", "hand", "eye"), start=1)}
    for manner, dice in (spots | {"all-out": 2, "off-hand": -2, "charge": 0, "modifier -1": -1}).items():
        assert fight.pool(f"attack Bob {manner}") == 7 + dice, manner


@pytest.mark.parametrize(("yards", "dice"), [(2, 7), (3, 9), (30, 9), (31, 7), (60, 7), (61, 5), (120, 5)])
def test_range_costs_dice_and_defense_counts_within_two_yards(bout, yards, dice):
    assert bout(GUNNER, person("Bob", position=yards)).pool("attack Bob") == dice


def test_no_shot_past_long_range(bout):
    bout(GUNNER, person("Bob", position=121)).refused("attack Bob", "past the long range")


@pytest.mark.parametrize(("level", "own"), [(1, 0), (2, 1), (3, 2)])
def test_concealment_hinders_shots_at_it_and_from_it(bout, level, own):
    fight = bout(GUNNER, BOB)
    fight.do(f"condition Bob concealed {level}")
    assert fight.pool("attack Bob") == 9 - level
    fight.do(f"condition Ann concealed {level}")
    assert fight.pool("attack Bob") == 9 - level - own


def test_the_prone_are_harder_to_shoot_and_easier_to_strike(bout):
    fight = bout(GUNNER, BOB)
    fight.do("condition Bob prone")
    assert (fight.pool("attack Bob"), fight.pool("attack Bob with fists")) == (9 - 2, 5 - 2 + 2)


def test_each_bystander_costs_two_dice(bout):
    assert bout(GUNNER, BOB).pool("attack Bob bystanders 2") == 5


def test_aiming_adds_a_die_a_turn_up_to_three(bout):
    fight, pools = bout(GUNNER, BOB, CAL), []
    for _ in range(4):
        fight.each("aim Bob", "act", "act")
        pools.append(fight.pool("attack Bob"))
    assert (pools, fight.pool("attack Cal")) == ([10, 11, 12, 12], 9)


@pytest.mark.parametrize(("answer", "dice"), [("usual", 9), ("withhold", 10)])
def test_using_defense_forfeits_the_aim(bout, answer, dice):
    fight = bout(GUNNER, BOB)
    fight.do("aim Bob")
    fight.do("attack Ann", answer, "0s")
    assert fight.pool("attack Bob") == dice


@pytest.mark.parametrize(("burst", "dice", "left"), [("short", 11, 40), ("medium", 12, 33), ("long", 13, 23)])
def test_autofire_adds_dice_and_uses_rounds(bout, burst, dice, left):
    fight = bout(SOLDIER, BOB)
    fight.do(f"attack Bob burst {burst}", "1s")
    assert (fight.value("dice_pool"), fight.number("Ann", "Shots")) == (dice, left)


def test_a_burst_rolls_for_each_target_less_their_number(bout):
    fight = bout(SOLDIER, BOB, CAL, DEE, person("Eve"))
    fight.refused("attack Bob also Cal burst short", "can have 1 target")
    fight.refused("attack Bob also Cal, Dee, Eve burst medium", "can have 3 targets")
    fight.do("attack Bob also Cal, Dee burst medium", "1s", "0s", "2s")
    assert (fight.value("dice_pool"), *map(fight.track, ("Bob", "Cal", "Dee"))) == (10 + 2 - 3, "L", "", "LL")


def test_an_empty_gun_takes_an_action_to_reload(bout):
    fight = bout(person("Ann", weapons=[{"base": "rifle", "shots": 1}]), BOB)
    fight.do("attack Bob", "0s")
    fight.do("act")
    fight.refused("attack Bob", "0 rounds left")
    fight.do("reload")
    assert (fight.up, fight.number("Ann", "Shots")) == ("Bob", 1)


@pytest.mark.parametrize(("piercing", "dice", "mark"), [(0, 7, "B"), (2, 9, "B"), (3, 9, "L")])
def test_bulletproof_armor_fails_once_piercing_exceeds_it(bout, piercing, dice, mark):
    gun = {"base": "heavy pistol", "piercing": piercing}
    fight = bout(person("Ann", weapons=[gun]), person("Bob", armor="kevlar vest"))
    fight.do("attack Bob", "1s")
    assert (fight.value("dice_pool"), fight.track("Bob")) == (dice, mark)


def test_bulletproof_armor_does_not_blunt_a_sword(bout):
    fight = bout(ANN, person("Bob", armor="kevlar vest"))
    fight.do("attack Bob", "1s")
    assert fight.track("Bob") == "L"


def test_a_killing_blow_deals_the_pool_less_armor_unrolled(bout):
    fight = bout(person("Ann", weapons=["knife"]), person("Bob", armor="flak jacket"))
    fight.refused("attack Bob killing-blow", "unconscious or bound")
    fight.each("condition Bob bound", "attack Bob killing-blow")
    assert fight.track("Bob") == "L" * (7 - 2)


def test_what_passes_full_cover_is_rolled_again_less_armor(bout):
    fight = bout(GUNNER, person("Bob", armor="chainmail"))
    assert fight.pool("attack Bob through stone") == 9
    fight.do("attack Bob through stone", "2s")
    assert (fight.value("barrier_durability"), fight.hits, fight.track("Bob"), len(fight.rolls)) == (2, [False], "", 1)
    fight.do("act")
    assert fight.asks("attack Bob through stone", "5s").dice == 2
    fight.do("8 3")
    assert fight.track("Bob") == "L"


def test_a_great_axe_has_nine_again(bout):
    fight = bout(person("Ann", strength=4, weapons=["great axe"]), BOB)
    fight.do("attack Bob", "9 1 1 1 1 1 1 1 1 1", "8")
    assert fight.track("Bob") == "LL"


@pytest.mark.parametrize(("strength", "per_dot", "lost"), [(4, False, 0), (3, False, 1), (1, False, 1), (1, True, 3)])
def test_a_weapon_that_is_too_heavy_costs_dice(derived, strength, per_dot, lost):
    axeman = person("Ann", strength=strength, weapons=["great axe"])
    assert derived(axeman, options={"wod.strength_per_dot": per_dot})["attack_pool"] == strength + 3 + 5 - lost


def test_one_hand_raises_the_strength_that_a_greatsword_needs(bout):
    fight = bout(person("Ann", weapons=["greatsword"]), BOB)
    assert (fight.pool("attack Bob"), fight.pool("attack Bob one-handed")) == (8, 7)


def test_improvised_weapons_and_heavy_armor_each_cost_a_die(derived):
    chair = {"name": "chair", "damage": "2B", "improvised": True}
    assert derived(person("Ann", strength=2, weapons=[chair], armor="chainmail"))["attack_pool"] == 2 + 3 + 2 - 1 - 1


def test_drawing_a_weapon_takes_the_action(bout):
    fight = bout(person("Ann", weapons=["sword", "knife"]), BOB)
    fight.refused("attack Bob with knife", "takes an action")
    fight.each("draw knife", "act")
    assert fight.pool("attack Bob") == 5


def test_a_thrown_knife_leaves_the_hand_empty(bout):
    fight = bout(person("Ann", weapons=["knife"]), BOB)
    fight.do("attack Bob throw", "0s")
    fight.do("act")
    assert fight.pool("attack Bob") == 3 + 2 - 2


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("attack Ann", "both the attacker and the target"),
        ("attack Bob all-out", "Only a Brawl or Weaponry attack"),
        ("attack Bob burst short", "needs a weapon with autofire"),
        ("attack Bob uncovered", "Only a called shot"),
        ("attack Bob defense dodge", "no Defense against this attack"),
        ("attack Bob with fists range long", "close combat"),
    ],
)
def test_an_illegal_attack_is_refused_and_costs_nothing(bout, line, reason):
    bout(GUNNER, BOB).refused(f"{line} willpower", reason)


def test_the_gm_can_allow_what_a_rule_refuses(bout):
    fight = bout(GUNNER, BOB)
    fight.do("attack Bob all-out anyway", "1s")
    assert fight.value("dice_pool") == 11


def test_players_read_of_a_hit_but_no_number(bout):
    fight = bout(ANN, person("Bob", armor="chainmail"))
    fight.do("attack Bob defense willpower", "3s")
    public = public_lines(fight.table)
    assert "Ann hits." in public
    assert not any(letter.isdigit() for letter in "".join(public))


@pytest.mark.parametrize("weapon", ["fists", "with fists"])
def test_the_weapon_is_named_after_the_target_even_in_a_squad(bout, weapon):
    fight = bout(ANN, person("Thug", count=2))
    assert fight.pool(f"attack Thug {weapon}") == fight.pool(f"attack Thug 2 {weapon}") == 3


def test_a_stated_distance_holds_for_that_pair_alone_until_one_is_placed(bout):
    fight = bout(person("Ann", weapons=["light pistol"]), BOB, person("Cal"))
    fight.do("distance Bob Ann 41")
    assert (fight.pool("attack Bob"), fight.pool("attack Cal")) == (4, 8)
    fight.do("place Bob 21")
    assert fight.pool("attack Bob") == 6
    fight.refused("distance Ann Ann 5", "two different")


def test_a_stated_distance_shrinks_by_a_move_toward_the_other(bout):
    fight = bout(ANN, BOB)
    fight.do("distance Ann Bob 30")
    fight.refused("attack Bob", "needs 28 yards")
    fight.each("move toward Bob", "done")
    fight.refused("attack Ann", "needs 17 yards")
    fight.each("move away from Ann", "done")
    fight.refused("attack Bob", "needs 28 yards")


def test_a_mistyped_option_is_not_taken_for_a_weapon(bout):
    fight = bout(ANN, BOB)
    fight.refused("attack Bob wilpower", 'no option "wilpower". Did you mean "willpower"')
    fight.refused("attack Bob sworrd", 'no weapon "sworrd"')
