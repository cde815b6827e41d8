import pytest
from support.genesys import CLUB, foe, person

RULE = ["sigils/defensive-stance"]


@pytest.fixture
def duel(bout):
    def begin(attacker=None, options=(), **keys):
        dodger = person("Ann", **{"agility": 4, "coordination": 2} | keys)
        fight = bout(dodger, attacker or foe(), rules=RULE, options=dict(options))
        fight.do("stance")
        return fight

    return begin


@pytest.mark.parametrize("attacker", [foe(), foe(weapons=[CLUB]), foe(position=2)])
def test_agility_4_and_coordination_2_are_rrpp_at_any_range(duel, attacker):
    assert duel(attacker).pool("attack Ann") == "ggrrpp"


def test_defense_and_adversary_then_apply(duel):
    assert duel(adversary=1, armor={"defense": 1}).pool("attack Ann") == "ggrrrpk"


def test_it_takes_the_action_and_lasts_until_the_next_turn(duel):
    fight = duel()
    assert fight.up == "Foe"
    fight.each("done", "done")
    assert fight.pool("attack Ann") == "ggp"


@pytest.mark.parametrize(("never_easier", "position", "dice"), [(False, 2, "rp"), (True, 2, "ppp"), (True, 1, "rp")])
def test_it_can_make_an_attack_easier_unless_the_option_says_not(duel, never_easier, position, dice):
    options = {"sigils/defensive-stance.never_easier": never_easier}
    assert duel(foe(position=position), options, agility=2, coordination=1).pool("attack Ann") == "gg" + dice


def test_a_spells_effects_are_added_to_it(duel):
    assert duel(foe(arcana=1, weapons=[])).pool("cast attack Ann with fire") == "ygrrppp"


def test_the_book_has_no_stance(bout):
    bout(person("Ann"), foe()).refused("Ann stance", "stance")
