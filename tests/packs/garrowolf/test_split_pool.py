import pytest
from support.exalted1 import SWORD, house, person

RULES = house("split-pool")
BLADE = SWORD | {"accuracy": 2, "defense": 1, "rate": 3}
SURGE = {"name": "Surge", "cost": "1m", "dice": 5, "on": ["roll", "defense"]}
ANN, BO = person("Ann"), person("Bo")


def test_each_action_loses_another_die_until_none_are_left(bout):
    ann = person("Ann", weapons=[BLADE], charms=[SURGE])
    fight = bout(BO, ann, person("Cy", {"attack_pool": 9}), rules=RULES)
    fight.do("attack Ann done", "1s", "parry", "1s")
    assert fight.dice("parry") == [7]
    assert [fight.swing("attack Bo") for _ in range(3)] == [7, 6, 5]
    fight.refused("attack Bo", "its Rate")
    for dice in (3, 2):
        fight.do("Cy attack Ann", "1s", "parry", "1s")
        assert fight.dice("parry") == [dice]
    fight.start("attack Ann", "1s")
    fight.refused("parry charm Surge", r"no dice left.*garrowolf/split-pool")


def test_by_the_book_an_early_defense_costs_the_turn(bout):
    fight = bout(BO, ANN, person("Cy"))
    fight.do("attack Ann", "1s", "parry", "1s")
    assert fight.up == "Cy"


def test_the_count_starts_again_with_the_round(bout):
    fight = bout(ANN, BO, rules=RULES)
    assert [fight.swing("attack Bo"), fight.swing("attack Bo done")] == [6, 5]
    fight.do("done")
    assert fight.swing("attack Bo") == 6


@pytest.mark.parametrize("line", ["split 2", "attack Bo split 2", "full-dodge", "full-parry"])
def test_nothing_is_declared(bout, line):
    bout(ANN, BO, rules=RULES).refused(line, "Nothing is declared")


def test_an_attack_meets_one_kind_of_defense(bout):
    fight = bout(ANN, BO, rules=RULES)
    fight.start("attack Bo ?", "1s")
    fight.refused("both", "no defense")


def test_an_easy_action_counts_and_others_are_tested_on_their_own_traits(bout):
    fight = bout(person("Ann", wits=1, lore=1), BO, rules=RULES)
    fight.do("misc")
    fight.do("misc wits+lore easy")
    fight.refused("misc wits+lore", "Wits . Lore is 2, and the penalty is 2")
    assert fight.swing("attack Bo") == 4


def test_a_charm_can_give_dice_for_splitting(bout):
    ann = person("Ann", dexterity=1, melee=1, wits=3, charms=[{"name": "Many", "cost": "1m", "split_dice": 1}])
    fight = bout(ann, BO, rules=RULES)
    fight.do("misc more")
    fight.do("misc more")
    fight.refused("attack Bo", "no dice left")
    assert fight.swing("attack Bo charm Many") == 1


def test_a_simple_charm_bars_actions_but_not_defenses(bout):
    ann = person("Ann", charms=[{"name": "Glow", "cost": "1m", "type": "simple"}])
    fight = bout(BO, ann, person("Cy"), rules=RULES)
    fight.do("attack Ann done", "1s", "1s")
    fight.do("use Glow")
    fight.do("attack Ann", "1s", "1s")
    assert fight.dice("parry") == [4]
    fight.do("next")
    fight.do("done")
    fight.swing("attack Bo")
    fight.refused("use Glow", "no other action")


@pytest.mark.parametrize(("caps", "parry"), [(False, "5"), (True, "-")])
def test_rate_caps_parries_only_as_an_option(bout, caps, parry):
    ann = person("Ann", weapons=[SWORD | {"rate": 1}])
    fight = bout(ann, BO, rules=RULES, options={"garrowolf/split-pool.rate_caps_parries": caps})
    fight.swing("attack Bo")
    assert fight.shown("Ann", "Parry") == parry


def test_an_npc_given_by_totals_can_act_again(bout):
    fight = bout({"name": "Ann", "totals": {"attack_pool": 8, "base_initiative": 9}}, BO, rules=RULES)
    assert [fight.swing("attack Bo"), fight.swing("attack Bo")] == [8, 7]


@pytest.mark.parametrize(
    ("charm", "words"),
    [
        ({"split_dice": 2}, " charm Flow"),
        ({"split_dice": 2, "type": "permanent"}, ""),
        ({"effects": {"action_penalty": -2}}, " charm Flow"),
    ],
)
def test_a_charm_that_gives_dice_for_splitting_buys_a_further_action_in_the_same_turn(bout, charm, words):
    ann = person("Ann", dexterity=1, melee=1, wits=5, charms=[{"name": "Flow", "cost": "1m"} | charm])
    fight = bout(ann, person("Bo"), rules=house("split-pool"))
    fight.swing("attack Bo")
    fight.swing("attack Bo")
    assert fight.up == "Ann"
    assert (fight.swing(f"attack Bo{words}"), fight.time) == (2, 1)


def test_the_turn_ends_once_such_a_charm_could_buy_no_more(bout):
    ann = person("Ann", dexterity=1, melee=1, wits=5, charms=[{"name": "Flow", "cost": "1m", "split_dice": 1}])
    fight = bout(ann, person("Bo"), rules=house("split-pool"))
    assert [fight.swing(f"attack Bo{words}") for words in ("", "", " charm Flow")] == [2, 1, 1]
    assert fight.up == "Bo"
