import pytest
from support.exalted2 import SPEARMEN, general, person
from support.files import write_fight

import rulezero

BRAVE = {"fearless": False}
CALM = {"exalted2.rout_on_engaging": False}


def sized(count, **keys):
    return {"members": [SPEARMEN | {"count": count}]} | keys


def solo(name, **keys):
    return person(name, {"endurance": 0}, **keys)


@pytest.mark.parametrize(
    ("count", "magnitude"), [(2, 1), (10, 1), (11, 2), (75, 2), (76, 3), (651, 6), (10_000, 9), (10_001, 10)]
)
def test_magnitude_goes_by_head_count(derived, count, magnitude):
    assert derived(general("Joe", unit=sized(count)))["magnitude"] == magnitude


def test_a_unit_is_its_commander_with_bonuses_from_its_members(derived):
    numbers = derived(general("Joe", tiring=True, melee=5))
    expected = {"close_rating": 3, "close_damage": 3, "unit_armor": 2, "morale": 2, "endurance": 4, "unit_health": 7}
    expected |= {"attack_pool": 6, "base_damage": 9, "parry_dv": 5, "lethal_soak": 3, "ranged_rating": 0}
    assert {name: numbers[name] for name in expected} == expected


def test_join_war_is_wits_and_war_less_magnitude(derived):
    assert derived(general("Joe", wits=4) | {"totals": {}})["join_battle_pool"] == 3


@pytest.mark.parametrize(
    ("formation", "yards"), [("unordered", 90), ("skirmish", 300), ("relaxed", 210), ("close", 120)]
)
def test_a_formation_multiplies_movement(derived, formation, yards):
    assert derived(general("Joe", unit={"formation": formation}))["move_yards"] == yards


@pytest.mark.parametrize(
    ("own", "theirs", "added"),
    [
        ({"might": 1}, {}, 3 + 1),
        ({}, sized(100), 3 + 1),
        (sized(5), sized(9000), 3 - 3),
        ({"formation": "close"}, {}, 6),
        (sized(50), {"formation": "skirmish"}, 3 + 0),
        (sized(50, formation="close"), {"formation": "skirmish"}, 6 + 2),
    ],
)
def test_an_attack_adds_the_rating_might_and_the_edge_in_magnitude(bout, own, theirs, added):
    fight = bout(general("Joe", unit=own), general("Bob", {"parry_dv": 30}, unit=theirs))
    fight.do("attack Bob", "1s")
    assert fight.value("successes") == 1 + added


def test_the_rating_is_capped_by_war_and_minimum_damage_is_magnitude(bout):
    fight = bout(general("Joe", war=1), general("Bob", {"lethal_soak": 30}))
    fight.do("attack Bob", "6s", "0s")
    assert (fight.value("successes"), fight.value("damage_dice")) == (7, 4)


@pytest.mark.parametrize(
    ("formation", "bow", "cover"), [("relaxed", 0, 1), ("relaxed", 1, 2), ("close", 0, 2), ("close", 1, 1)]
)
def test_formations_double_shields(bout, formation, bow, cover):
    archer = solo("Joe", weapons=["long bow"] if bow else ["knife"], archery=3)
    fight = bout(archer, general("Bob", shield="target shield", unit={"formation": formation}))
    fight.do("attack Bob", "1s")
    assert fight.value("cover") == cover


@pytest.mark.parametrize(("levels", "magnitude", "left"), [(6, "4", "1"), (7, "3", "7"), (16, "2", "5")])
def test_each_full_track_costs_a_magnitude_and_the_excess_carries_over(bout, levels, magnitude, left):
    fight = bout(general("Joe"))
    fight.do(f"damage Joe {levels}L")
    assert (fight.unit("Joe")["Magnitude"], fight.unit("Joe")["Levels"], fight.track("Joe")) == (
        magnitude,
        f"{left} of 7",
        "",
    )


def test_at_magnitude_0_the_commander_stands_alone(bout):
    fight = bout(general("Joe"), solo("Bob"))
    fight.do("damage Joe 40L")
    assert (fight.table.overview().panels, fight.track("Joe")) == ((), "")
    fight.do("damage Joe 2L")
    assert fight.track("Joe") == "LL"
    fight.do("muster Joe")
    assert fight.unit("Joe")["Magnitude"] == "4"


def test_losses_on_a_tick_do_not_weaken_the_blow_struck_on_it(bout):
    fight = bout(general("Joe"), general("Bob"), initiative=[0, 0])
    fight.do("attack Bob", "6s", "7s")
    fight.do("Bob attack Joe", "1s")
    assert (fight.value("magnitude_edge"), fight.unit("Bob")["Magnitude"]) == (0, "3")


@pytest.mark.parametrize(
    ("formation", "rolled", "magnitude"),
    [("relaxed", ["1s"], "3"), ("skirmish", ["1s"], "1"), ("close", ["0s", "0"], "2")],
)
def test_a_rout_costs_a_magnitude_for_each_success_short(bout, formation, rolled, magnitude):
    fight = bout(general("Joe", unit=BRAVE | {"formation": formation}))
    fight.do("damage Joe 7L", *rolled)
    assert (fight.value("rout_pool"), fight.unit("Joe")["Magnitude"]) == (1, magnitude)


@pytest.mark.parametrize(("relays", "pool"), [(2, 1), (3, 3)])
def test_a_unit_short_of_relays_loses_2_dice(bout, relays, pool):
    herald = person("Ann", side="Joe", serves="Joe", role="relay")
    fight = bout(general("Joe", unit=BRAVE | {"drill": 5, "relays": relays}), herald)
    fight.do("rout Joe", "1s")
    assert fight.value("rout_pool") == pool


def test_becoming_engaged_tests_both_units_once(bout):
    fight = bout(general("Joe", unit=BRAVE | {"drill": 5}), general("Bob", kind="mortal", unit=sized(50, **BRAVE)))
    fight.do("attack Bob", "1s", "3s", "1s", "0s")
    assert fight.values("rout_difficulty") == [1, 3]
    fight.do("attack Bob", "1s", "0s")


def test_routed_troops_halt_and_can_be_rallied_but_the_slain_cannot(bout):
    fight = bout(general("Joe", performance=5, unit=BRAVE), solo("Bob"))
    fight.refused("rally numbers", "no routed troops")
    fight.do("damage Joe 7L", "0s", "0")
    fight.refused("move to 50", "has routed")
    fight.do("rally numbers", "1s")
    assert (fight.value("dice_pool"), fight.row("Joe").acts, fight.unit("Joe")["Magnitude"]) == (9, 4, "3")
    fight.refused("rally numbers", "no routed troops")


def test_exhaustion_costs_endurance_and_then_2_dice_until_a_rally(bout):
    fight = bout(general("Joe", {"endurance": 1}), general("Bob", {"parry_dv": 30}))
    fight.do("attack Bob", "1s", "2s")
    assert (fight.value("exhaustion_difficulty"), fight.unit("Joe")["Endurance"]) == (1, "1 of 1")
    fight.do("attack Bob", "1s", "0s", "0")
    fight.do("Bob guard")
    fight.do("Bob guard")
    fight.do("Joe rally", "2s")
    assert (fight.value("dice_pool"), fight.unit("Joe")["Endurance"]) == (5, "1 of 1")


def test_a_charge_is_an_order_that_dashes_and_tires(bout):
    fight = bout(general("Joe", tiring=True, unit=BRAVE), solo("Bob", position=2000))
    fight.refused("dash Bob", "moves or charges")
    fight.do("charge Bob", "2s", "1s")
    assert (fight.value("exhaustion_difficulty"), fight.unit("Joe")["Endurance"]) == (2, "3 of 4")
    assert fight.number("Joe", "At") >= 3 * 9 * 70


@pytest.mark.parametrize(("rolled", "formation"), [(3, "relaxed"), (4, "close")])
def test_changing_formation_while_engaged_is_2_harder(bout, rolled, formation):
    fight = bout(solo("Bob"), general("Joe"), initiative=[0, 1])
    fight.do("attack Joe", "1s")
    fight.do("reform close", f"{rolled}s")
    assert fight.unit("Joe")["Formation"] == formation


def test_a_formation_needs_its_drill(bout):
    bout(general("Joe", unit={"drill": 1})).refused("reform skirmish", "needs 2")
    with pytest.raises(rulezero.RulezeroError, match="close formation needs Drill 2"):
        bout(general("Joe", unit={"drill": 1, "formation": "close"}))


def test_an_engaged_unit_moves_only_after_beating_the_enemys_drill_and_3(bout):
    fight = bout(general("Joe", wits=4), general("Bob", {"parry_dv": 30}))
    fight.do("attack Bob", "1s")
    fight.refused("Joe move away Bob", "is engaged")
    fight.do("Joe disengage", "4s")
    assert fight.value("dice_pool") == 5
    fight.refused("Joe disengage", "cannot try again")
    fight.do("undo")
    fight.do("Joe disengage", "5s")
    fight.do("Joe move away Bob")


@pytest.mark.parametrize(("formation", "penalty"), [("relaxed", 2), ("unordered", 1)])
@pytest.mark.parametrize(("command", "victim"), [("attack Bob single-out", "Bob"), ("attack Ann", "Ann")])
def test_singling_out_a_leader_costs_half_magnitude_or_drill(bout, formation, penalty, command, victim):
    fight = bout(solo("Joe"), general("Bob", unit={"formation": formation}), solo("Ann", side="Bob", serves="Bob"))
    fight.do(command, "8s", "2s")
    assert (fight.value("successes"), fight.track(victim), fight.unit("Bob")["Levels"]) == (8 - penalty, "LL", "7 of 7")


def test_a_hero_takes_over_the_unit_as_it_is_when_the_commander_falls(bout):
    fight = bout(general("Joe"), solo("Ann", side="Joe", serves="Joe's men"), solo("Bob"))
    fight.do("damage Joe 9L")
    fight.do("damage Joe 20L in-person")
    assert (fight.unit("Ann")["Magnitude"], fight.unit("Ann")["Levels"]) == ("3", "5 of 7")


def test_a_hero_splits_off_troops_and_both_parts_are_a_magnitude_smaller(bout):
    fight = bout(solo("Ann", side="Joe", serves="Joe", war=3), general("Joe"))
    fight.refused("move to 5", "goes where Joe's men goes")
    fight.do("split", "2s")
    assert (fight.unit("Ann")["Magnitude"], fight.unit("Joe")["Magnitude"]) == ("3", "3")


def test_specials_march_with_the_unit_and_a_relay_lends_a_better_pool(bout):
    fight = bout(general("Joe"), solo("Ann", side="Joe", serves="Joe", role="relay", charisma=5, war=5), solo("Bob"))
    fight.do("move to 100")
    assert (fight.start("reform close").who, fight.number("Ann", "At")) == ("Ann", 100)
    fight.do("2s")
    fight.do("Joe misc")
    fight.refused("Ann take-command", "no hero")


def test_the_lab_rates_a_units_attack_and_fights_a_battle_to_its_end(tmp_path):
    one = {"attack_pool": 1, "lethal_soak": 30, "parry_dv": 3, "dodge_dv": 0}
    fight = rulezero.load(write_fight(tmp_path, [general("Joe", one), general("Bob", one)]))
    odds = fight.compare_attack("Joe", "Bob").book
    assert (odds.hit, odds.mean_damage) == pytest.approx((0.4, 0.4 * 4 * 0.4))
    fight = rulezero.load(write_fight(tmp_path, [general("Joe", unit={"might": 5}), general("Bob", unit=sized(5))]))
    assert fight.compare_fight(fights=5, cores=1, seed=1).book.wins["Joe"] == 1
