import pytest
from harness import general, person

RULE = ["ambisinister/mass-combat", "ambisinister/commander-actions"]
WALL = {"parry_dv": 30}


@pytest.fixture
def field(bout):
    return lambda *more, ticks=(0, 1), **keys: bout(
        general("Joe", wits=3, melee=5),
        general("Bob", WALL),
        *more,
        rules=RULE,
        ticks=[*ticks, *[6] * len(more)],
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
    assert fight.table.why("Joe morale")[0].value == morale
    fight.do("Bob misc")
    assert fight.number("Joe", "Parry") == "5"


def test_engaging_in_person_needs_an_engaged_enemy_and_costs_both_dvs(field):
    fight = field(ticks=(1, 0))
    fight.refused("Joe personally-engage Bob", "Joe acts in 1 tick")
    fight.do("attack Joe", "1s")
    assert "(sword)" in fight.do("personally-engage Bob", "4s")
    assert (fight.value("dice_pool"), fight.value("successes"), fight.row("Joe").acts) == (8, 4 + 1 - 4, 6)
    assert dv(fight, "attack Joe", "1s") == 5 - 1
    assert dv(fight, "attack Joe single-out", "1s", "0s") == 4 - 1
    field().refused("personally-engage Bob", "not engaged")


def test_a_hero_covers_in_all_statistics_and_takes_no_time(field):
    fight = field(person("Ann", side="Joe", serves="Joe", kind="heroic-mortal", charisma=2, war=1))
    fight.do("damage Joe 3L")
    fight.do("Ann cover-command")
    assert (fight.unit("Ann")["Levels"], fight.number("Ann", "Parry"), fight.row("Ann").acts) == ("4 of 7", "4", 6)
    assert (fight.has("Joe", "hero of Joe's men"), fight.number("Joe", "Parry")) == (True, "4")
    fight.do("Ann cover-command back")
    assert (fight.unit("Joe")["Levels"], fight.number("Joe", "Parry")) == ("4 of 7", "5")
    fight.refused("Bob cover-command", "no hero")


def test_without_the_rule_there_are_no_such_actions(bout):
    bout(general("Joe"), rules=RULE[:1]).refused("coordinate-defense", "no command")
