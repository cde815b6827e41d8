import pytest
from support.exalted2 import general, person, weapon_used

RULE = ["ambisinister/mass-combat", "ambisinister/commander-actions"]
WALL = {"parry_dv": 30}
HERO = person("Ann", {"endurance": 0}, side="Joe", serves="Joe", charisma=4, war=3)


@pytest.fixture
def field(bout):
    return lambda *more, initiative=(0, 1), **keys: bout(
        general("Joe", wits=3, melee=5),
        general("Bob", WALL),
        *more,
        rules=RULE,
        initiative=[*initiative, *[6] * len(more)],
        **keys,
    )


def dv(fight, command, *rolls):
    fight.do(command, *rolls)
    found = fight.value("final_dv")
    fight.do("undo")
    return found


@pytest.mark.parametrize(
    ("count", "rolled", "added"), [("all", 5, 2), ("all", 2, 2), ("all", 1, 0), ("threshold", 3, 1)]
)
def test_directing_adds_successes_up_to_half_of_war_and_drill(field, count, rolled, added):
    fight = field(options={f"{RULE[1]}.count": count})
    fight.do("direct-attack Bob", f"{rolled}s", "1s")
    assert (fight.value("order_difficulty"), fight.value("successes"), fight.row("Joe").acts) == (2, 4 + added, 4)


def test_directing_costs_the_commander_1_dv_beside_the_units_own(field):
    fight = field()
    fight.do("direct-attack Bob", "2s", "1s")
    assert dv(fight, "attack Joe", "1s") == 5 - 1
    assert dv(fight, "attack Joe single-out", "1s", "0s") == 4 - 1


@pytest.mark.parametrize(("rolled", "unit", "morale"), [(5, 7, 4), (2, 6, 4), (1, 5, 3)])
def test_coordinating_adds_dv_and_morale_until_the_commander_acts(field, rolled, unit, morale):
    fight = field()
    fight.do("coordinate-defense", f"{rolled}s")
    assert (fight.row("Joe").acts, dv(fight, "attack Joe", "1s")) == (6, unit)
    assert dv(fight, "attack Joe single-out", "1s", "0s") == 4 - 1
    assert fight.sheet("Joe").derived["morale"] == morale
    fight.do("Bob misc")
    assert fight.number("Joe", "Parry") == 5


def test_engaging_in_person_needs_an_engaged_enemy_and_costs_both_dvs(field):
    fight = field(initiative=(1, 0))
    fight.refused("Joe personally-engage Bob", "Joe acts in 1 tick")
    fight.do("attack Joe", "1s")
    fight.do("personally-engage Bob alone", "4s")
    assert weapon_used(fight) == "sword"
    assert (fight.value("dice_pool"), fight.value("successes"), fight.row("Joe").acts) == (8, 4 + 1 - 4, 6)
    assert dv(fight, "attack Joe", "1s") == 5 - 1
    assert dv(fight, "attack Joe single-out", "1s", "0s") == 4 - 1
    field().refused("personally-engage Bob", "not engaged")


def test_a_hero_covers_in_all_statistics_and_takes_no_time(field):
    fight = field(person("Ann", side="Joe", serves="Joe", kind="heroic-mortal", charisma=2, war=1))
    fight.do("damage Joe 3L")
    fight.do("Ann cover-command")
    assert (fight.unit("Ann")["Levels"], fight.number("Ann", "Parry"), fight.row("Ann").acts) == ("4 of 7", 4, 0)
    assert (fight.has("Joe", "hero of Joe's men"), fight.number("Joe", "Parry")) == (True, 4)
    fight.do("Ann cover-command back")
    assert (fight.unit("Joe")["Levels"], fight.number("Joe", "Parry")) == ("4 of 7", 5)
    fight.refused("Bob cover-command", "no hero")


def test_without_the_rule_there_are_no_such_actions(bout):
    bout(general("Joe"), rules=RULE[:1]).refused("coordinate-defense", "no command")


@pytest.fixture
def engaged(field):
    """Joe is up, and rolls 8 dice in person. His unit rolls 7, and Ann is its hero."""
    fight = field(HERO, initiative=(1, 0))
    fight.do("attack Joe", "1s")
    return fight


@pytest.mark.parametrize("order", ["personally-engage Bob", "flurry personally-engage Bob, attack Bob"])
def test_commander_and_unit_each_roll_their_whole_pool_in_one_action(engaged, order):
    engaged.do(order, "4s", "1s")
    assert (engaged.values("dice_pool"), engaged.values("onslaught"), engaged.row("Joe").acts) == ([8, 7], [0, 0], 6)
    assert dv(engaged, "attack Joe", "1s") == 5 - 1
    assert dv(engaged, "attack Joe single-out", "1s", "0s") == 4 - 1


def test_in_a_longer_flurry_the_pair_is_one_action(engaged):
    engaged.do("flurry attack Bob, attack Bob, personally-engage Bob", "1s", "1s", "4s")
    assert engaged.values("dice_pool") == [7 - 2, 7 - 3, 8 - 2]


def test_the_commander_engages_with_the_unit_while_a_hero_covers(engaged):
    engaged.do("Ann cover-command")
    engaged.do("Joe personally-engage Bob", "4s", "1s")
    assert (engaged.values("dice_pool", "Joe"), engaged.values("dice_pool", "Ann")) == ([8], [7])
    assert (engaged.row("Joe").acts, engaged.row("Ann").acts) == (6, 6)
    assert (engaged.number("Ann", "Parry"), engaged.number("Joe", "Parry")) == (4, 3)


def test_a_unit_that_has_acted_does_not_attack_again_but_takes_the_penalty(engaged):
    engaged.do("Ann cover-command")
    engaged.do("Ann attack Bob", "1s")
    engaged.do("Joe personally-engage Bob", "4s")
    assert dv(engaged, "attack Ann", "1s", "0s") == 5 - 1 - 1


@pytest.mark.parametrize(
    ("order", "rolls", "parry", "acts"), [("attack Bob", ["1s"], 4, 4), ("coordinate-defense", ["5s"], 7, 6)]
)
def test_covering_keeps_the_units_wait_penalties_and_bonuses(field, order, rolls, parry, acts):
    fight = field(HERO)
    fight.do(order, *rolls)
    fight.do("Ann cover-command")
    assert (fight.number("Ann", "Parry"), fight.row("Ann").acts) == (parry, acts)
    fight.do("Ann cover-command back")
    assert (fight.number("Joe", "Parry"), fight.row("Joe").acts, fight.number("Ann", "Parry")) == (parry, acts, 3)


def test_a_heros_own_penalty_does_not_fall_on_the_unit(bout):
    fight = bout(HERO, general("Bob", WALL), general("Joe"), rules=RULE, initiative=[0, 1, 6])
    fight.do("attack Bob", "1s")
    fight.do("Ann cover-command")
    assert dv(fight, "attack Ann", "1s") == 5
    assert dv(fight, "attack Ann single-out", "1s", "0s") == 3 - 1
