import pytest
from support.exalted2 import defense, person

RULE = ["ambisinister/harry"]


@pytest.fixture
def trio(bout):
    def begin(**keys):
        harrier = person("Joe", **{"athletics": 2, "dodge": 9, "melee": 7} | keys)
        return bout(harrier, person("Foe"), person("Ally"), initiative=[0, 1, 2], rules=RULE)

    return begin


@pytest.mark.parametrize(("rolled", "dv"), [(1, 5), (4, 6)])
def test_with_a_shield_1_success_gives_2_dv_and_4_give_3(trio, rolled, dv):
    fight = trio(shield="buckler")
    fight.do("harry Foe", f"{rolled}s")
    fight.miss("attack Ally")
    assert fight.value("final_dv") == dv


def test_it_is_speed_6_and_rolls_dexterity_and_athletics_less_mobility(trio):
    fight = trio(armor="lamellar")
    fight.do("harry Foe", "1s")
    assert (fight.value("dice_pool"), fight.row("Joe").acts) == (3, 6)


def test_the_harrier_is_at_minus_4_with_no_dodge_and_no_cover_against_the_opponent(trio):
    fight = trio()
    fight.do("harry Foe", "3s")
    fight.miss("attack Joe")
    assert defense(fight) == ("parry", 1)
    fight.miss("attack Joe")
    assert defense(fight) == ("dodge", 4)


def test_a_stunt_or_a_charm_allows_the_dodge(trio):
    fight = trio(charms=[{"name": "Ward", "allows_dodge": True}])
    fight.do("harry Foe", "3s")
    for answer in ("dodge stunt 1", "dodge charm Ward"):
        fight.miss("attack Joe", answer)
        assert defense(fight) == ("dodge", 2)
        fight.do("undo")


def test_the_best_cover_counts_and_it_ends_with_the_harriers_next_action(trio):
    fight = trio()
    fight.do("condition Ally cover 90")
    fight.do("harry Foe", "3s")
    fight.miss("attack Ally")
    assert fight.value("final_dv") == 6
    fight.do("misc")
    fight.miss("Foe attack Ally")
    assert fight.value("final_dv") == 4


def test_the_gm_rates_any_other_object(trio):
    fight = trio()
    assert fight.start("harry Foe carrying door").who == "GM"
    fight.do("2", "1s")
    assert fight.value("harry_cover") == 3


def test_it_is_flurried_only_with_a_stunt_or_a_charm(trio):
    fight = trio(charms=[{"name": "Quick", "allows_flurry": True}])
    fight.refused("flurry harry Foe, attack Foe", "harry cannot be part of a flurry")
    for excuse in ("stunt 1", "charm Quick"):
        fight.do(f"flurry harry Foe {excuse}, attack Foe", "1s", "1s")
        assert (fight.value("harry_cover"), fight.attackers) == (1, ["Joe"])
        fight.do("undo")


def test_the_book_has_no_such_action(bout):
    bout(person("Joe"), person("Foe")).refused("harry Foe", 'no command or character "harry"')
