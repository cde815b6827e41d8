import pytest
from support.exalted2 import defense, person


def charm(name="Gift", **keys):
    return {"name": name, "cost": "2m"} | keys


@pytest.mark.parametrize(
    ("effect", "point", "value"),
    [
        ({"dice": 2}, "dice_pool", 8),
        ({"dice": 9}, "dice_pool", 12),
        ({"dice": "strength + 1"}, "dice_pool", 10),
        ({"successes": 2}, "successes", 6),
        ({"speed": -2}, "attack_speed", 3),
        ({"speed": -9}, "attack_speed", 1),
        ({"damage": 3}, "raw_damage", 10),
        ({"minimum_damage": 2}, "raised_minimum_damage", 3),
        ({"unblockable": True}, "final_dv", 2),
        ({"aggravated": True}, "soak", 4),
        ({"piercing": True}, "soak", 3),
    ],
)
def test_an_attackers_charm_changes_what_it_names(bout, effect, point, value):
    fight = bout(person("Joe", charms=[charm(**effect)]), person("Bob", armor={"name": "mail", "soak": 4}))
    fight.do("attack Bob charm Gift", "4s", "0s")
    assert (fight.value(point), fight.motes("Joe")) == (value, 16)


@pytest.mark.parametrize(
    ("effect", "answers", "track"),
    [
        ({"dv": 1}, ("charm Gift", "4s"), ""),
        ({"dv": 1, "step": 6}, ("4s", "charm Gift"), ""),
        ({"perfect": True}, ("charm Gift", "12s"), ""),
        ({"perfect": True, "step": 8}, ("4s", "Gift"), ""),
        ({"hardness": 7}, ("4s", "Gift"), ""),
        ({"soak": 4}, ("4s", "Gift", "7 7"), "LL"),
        ({"remove_dice": 5}, ("4s", "Gift", "7"), "L"),
        ({"remove_levels": "stamina"}, ("4s", "5s", "Gift"), "LL"),
    ],
)
def test_a_defenders_charm_is_offered_at_its_step(bout, effect, answers, track):
    fight = bout(person("Joe"), person("Bob", charms=[charm(**effect)]))
    fight.do("attack Bob", *answers)
    assert (fight.track("Bob"), fight.motes("Bob")) == (track, 16)


def test_a_charm_that_cannot_be_paid_for_is_not_offered(bout):
    fight = bout(person("Joe"), person("Bob", charms=[charm(perfect=True, cost="19m")]))
    assert fight.asks("attack Bob").dice == 6


def test_an_attacker_can_regain_motes_from_levels_dealt(bout):
    fight = bout(person("Joe", charms=[charm(cost="5m", harvest_motes="levels")]), person("Bob"))
    fight.do("attack Bob charm Gift", "4s", "3s")
    assert fight.motes("Joe") == 16


@pytest.mark.parametrize(("kind", "allowed"), [("solar", False), ("dragon-blooded", True)])
def test_one_charm_between_refreshes_but_for_terrestrial_reflexives(bout, kind, allowed):
    fight = bout(
        person("Joe", kind=kind, charms=[charm(dice=1), charm("Guard", dv=1)]), person("Bob"), initiative=[0, 1]
    )
    fight.miss("attack Bob charm Gift")
    assert (fight.asks("attack Joe").topic == "defense") == allowed


def test_the_same_charm_may_be_repeated_and_another_waits_for_the_refresh(bout):
    fight = bout(person("Joe", charms=[charm(dice=1), charm("Other", dice=1)]), person("Bob"))
    fight.refused("flurry attack Bob charm Gift, attack Bob charm Other", "need a Combo")
    fight.do("flurry attack Bob charm Gift x2", "1s", "1s")
    fight.miss("attack Bob charm Other")
    assert fight.motes("Joe") == 12


def test_a_simple_charm_is_an_action_and_commits_its_motes_while_it_runs(bout):
    fight = bout(
        person("Joe", charms=[charm(type="simple", duration="scene", soak=4)]), person("Bob"), initiative=[0, 1]
    )
    fight.refused("flurry charm Gift, attack Bob", "cannot be part of a flurry")
    fight.do("charm Gift")
    fight.refused("regain Joe 2", "no motes to regain")
    assert (fight.row("Joe").acts, fight.number("Joe", "Parry"), fight.motes("Joe")) == (6, 2, 16)
    fight.do("attack Joe", "3s", "0s")
    assert fight.value("soak") == 5
    fight.do("Joe release Gift")
    fight.do("regain Joe 2")
    assert fight.motes("Joe") == 18


@pytest.mark.parametrize(
    ("duration", "runs"), [("action", False), ("5 ticks", False), ("6 ticks", True), ("scene", True)]
)
def test_a_lasting_charm_ends_when_it_should(bout, duration, runs):
    fight = bout(person("Joe", charms=[charm(duration=duration)]), person("Bob"))
    fight.do("charm Gift")
    fight.do("misc")
    assert fight.has("Joe", "Gift") == runs


def test_a_charm_is_refused_at_the_wrong_step_or_with_the_wrong_ability(bout):
    fight = bout(person("Joe", charms=[charm(dice=1, ability="archery"), charm("Wall", soak=1)]), person("Bob"))
    fight.refused("attack Bob charm Gift", "only with Archery")
    fight.refused("attack Bob charm Wall", "at step 8")
    fight.refused("charm Gift", "at step 1")


def test_charms_can_lift_flurry_and_wound_penalties(bout):
    fight = bout(person("Joe", charms=[charm(duration="action", free_flurry=True, ignores_wounds=True)]), person("Bob"))
    fight.do("damage Joe 6B")
    fight.do("charm Gift")
    fight.do("flurry attack Bob x2", "1s", "1s")
    assert fight.values("dice_pool") == [6]


@pytest.mark.parametrize(("option", "dv"), [("", 3), ("unexpected", 0)])
def test_canceling_penalties_does_not_make_a_dv_applicable(bout, option, dv):
    fight = bout(person("Joe"), person("Bob", charms=[charm(ignores_dv_penalties=True)]))
    fight.do("damage Bob 4B")
    fight.miss(f"attack Bob {option}", "charm Gift")
    assert fight.value("final_dv") == dv


@pytest.mark.parametrize(("first", "left"), [("personal", "0+11"), ("peripheral", "5+6")])
def test_motes_come_from_the_pool_that_the_sheet_prefers(bout, first, left):
    fight = bout(person("Joe", spend_first=first))
    fight.do("spend Joe 7")
    assert fight.shown("Joe", "Motes") == left


def test_a_charm_regains_from_damage_dice_that_give_no_level(bout):
    fight = bout(person("Joe"), person("Bob", charms=[charm(regain_motes="damage_dice")]))
    fight.do("spend Bob 10")
    fight.do("attack Bob", "4s", "0s", "Gift")
    assert fight.motes("Bob") == 8 - 2 + 6


def test_a_charm_for_one_ability_allows_no_parry_with_another(bout):
    guard = charm(type="permanent", ability="melee", allows_parry=True)
    fight = bout(person("Joe"), person("Bob", weapons=[], charms=[guard]))
    fight.miss("attack Bob")
    assert defense(fight) == ("dodge", 2)
