import pytest
from support.exalted2 import person


def parry_dv(bout, melee, motes, command="attack Bob"):
    defender = person("Bob", melee=melee, excellencies={"melee": [1]})
    fight = bout(person("Joe"), defender, rules=["combat-wiki/flat-excellency-defense"])
    fight.do(command, f"parry first {motes}", "1s")
    return fight.value("final_dv")


def test_two_motes_add_one_to_dv(bout):
    assert parry_dv(bout, melee=3, motes=2) == 3 + 1


@pytest.mark.parametrize(("motes", "dv"), [(0, 5), (1, 5), (2, 6), (3, 6)])
def test_a_parry_pool_of_9(bout, motes, dv):
    assert parry_dv(bout, melee=6, motes=motes) == dv


def test_on_an_inapplicable_dv_the_bought_dice_alone_are_halved(bout):
    assert parry_dv(bout, melee=6, motes=3, command="attack Bob unblockable") == 2


@pytest.mark.parametrize(
    ("answer", "mdv"), [("dodge first 1", 5), ("dodge first 3", 6), ("parry first 1", 3), ("parry first 2", 4)]
)
def test_the_dice_join_a_mental_defenses_pool_too(bout, answer, mdv):
    """Dodge MDV is half of 9, rounded down, and Parry MDV half of 5, rounded up."""
    known = {"integrity": [1], "presence": [1]}
    bob = person("Bob", willpower=5, integrity=3, charisma=2, presence=3, excellencies=known)
    fight = bout(person("Joe"), bob, rules=["combat-wiki/flat-excellency-defense"])
    fight.do("persuade Bob", answer, "1s")
    assert fight.value("final_mdv") == mdv
