import pytest
from support.exalted2 import HAIL, person, sorcerer, spending

import rulezero

WARD = {"name": "Ward", "circle": 1, "cost": "5m", "duration": "scene", "effects": {"lethal_soak": 6}}


@pytest.mark.parametrize(("circle", "penalty"), [(1, 2), (2, 3), (3, 4)])
def test_each_circle_is_one_more_action_willpower_and_dv(bout, circle, penalty):
    fight = bout(sorcerer("Joe", spells=[WARD | {"circle": circle}]))
    before = fight.motes("Joe")
    fight.do("shape Ward")
    assert (fight.value("dv_penalty"), before - fight.motes("Joe")) == (penalty, 5)
    for _ in range(circle - 1):
        fight.refused("cast", "more actions? of shaping")
        fight.do("shape")
    fight.refused("shape", "must now be cast")
    assert (fight.time, fight.number("Joe", "WP"), before - fight.motes("Joe")) == (5 * circle, 6 - circle, 5)


@pytest.mark.parametrize(("rolled", "next_tick"), [(3, 9), (7, 6)])
def test_casting_rolls_join_battle_as_a_latecomer_and_costs_no_dv(bout, rolled, next_tick):
    fight = bout(sorcerer("Joe", spells=[WARD]))
    fight.do("shape")
    fight.do("cast", f"{rolled}s")
    assert (fight.value("dv_penalty"), fight.row("Joe").acts, fight.has("Joe", "Ward")) == (0, next_tick, True)


def test_a_lasting_spell_has_its_effects_and_commits_nothing(bout):
    fight = bout(sorcerer("Joe", spells=[WARD]))
    fight.do("end scene")
    fight.do("Joe shape")
    fight.do("Joe cast")
    assert fight.table.why("Joe lethal soak")[0].value == 7
    assert spending(fight, "Joe", "regain Joe 5") == (-5, 0)


def test_a_shaper_uses_no_charm_and_neither_moves_nor_acts_until_the_spell_is_dropped(bout):
    fight = bout(
        sorcerer("Joe", charms=[{"name": "Gift"}], excellencies={"melee": [1]}), person("Bob"), initiative=[0, 2]
    )
    fight.do("shape Hail")
    fight.refused("Joe use Gift", "can use no Charm")
    fight.refused("Joe move to 3", "can only shape or cast")
    fight.miss("Bob attack Joe")
    fight.refused("attack Bob", "can only shape or cast")
    fight.do("release Hail")
    fight.miss("attack Bob")


@pytest.mark.parametrize(("rolled", "kept"), [(2, False), (3, True)])
def test_a_wound_calls_for_a_roll_less_the_levels_lost(bout, rolled, kept):
    fight = bout(sorcerer("Joe"), person("Bob"), initiative=[0, 2])
    fight.do("shape Hail")
    fight.do("attack Joe", "6s", "2s", f"{rolled}s")
    assert fight.has("Joe", "shaping Hail") == kept


def test_a_botch_backfires_as_the_gm_rules(bout):
    fight = bout(sorcerer("Joe"), person("Bob"))
    fight.do("shape Hail")
    assert fight.start("distract Joe", "0s", "1").who == "GM"
    fight.do("4", "2s")
    assert (fight.track("Joe"), fight.has("Joe", "shaping")) == ("LL", False)


@pytest.mark.parametrize(("damage", "raw"), [("8L", 10), ("2 * essence", 8)])
def test_an_attack_spell_uses_its_own_roll_and_damage_with_no_strength(bout, damage, raw):
    fight = bout(sorcerer("Joe", spells=[HAIL | {"damage": damage}]), person("Bob", position=90))
    fight.do("shape Hail")
    fight.refused("cast", "Name its target")
    fight.refused("cast anyway", "Name its target")
    fight.do("cast Bob", "5s", "3s", "1s")
    assert (fight.values("dice_pool")[0], fight.value("raw_damage"), fight.track("Bob")) == (7, raw, "LLL")


def test_by_the_book_no_excellency_helps_a_spell(bout):
    fight = bout(sorcerer("Joe", excellencies={"occult": [1, 3]}), person("Bob"))
    fight.do("shape Hail")
    fight.refused("cast Bob first 2", "no room for an Excellency")
    fight.do("cast Bob stunt 1", "1s", "1s")


def test_a_spell_needs_its_circle(bout):
    with pytest.raises(rulezero.RulezeroError, match='Hail: "circle" is missing'):
        bout(sorcerer("Joe", spells=[{"name": "Hail", "cost": "5m"}]))
