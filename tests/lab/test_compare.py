import icepool
import pytest
from support.exalted2 import SWORD, person
from support.files import write_fight
from support.lab import arena_of

import rulezero
from rulezero.engine.state.status import Status
from rulezero.games.exalted2.records import AttackOrder
from rulezero.lab.exact.odds import foresee

D10, DAMAGE_DIE = icepool.Die([0] * 6 + [1] * 3 + [2]), icepool.Die([0] * 6 + [1] * 4)


def by_icepool(pool, dv, base, soak, hardness, minimum):
    def levels(successes):
        raw = base + successes - dv
        return 0 if successes <= dv or raw <= hardness else max(raw - soak, min(raw, minimum)) @ DAMAGE_DIE

    damage = (pool @ D10).map(levels)
    return float((pool @ D10).probability(">", dv)), {n: float(damage.probability(n)) for n in damage}


@pytest.mark.parametrize("pool", [6, 12])
def test_an_attack_agrees_with_icepool_by_book_and_by_house(tmp_path, pool):
    joe = person("Joe", steady=False, essence=5, weapons=[SWORD | {"accuracy": pool - 6}])
    bob = person("Bob", steady=False, essence=2, armor={"name": "plate", "soak": 9, "hardness": 7})
    odds = rulezero.load(write_fight(tmp_path, [joe, bob], ["ambisinister", "combat-wiki"])).compare_attack(
        "Joe", "Bob"
    )
    for found, minimum in ((odds.book, 5), (odds.house, 3)):
        hit, damage = by_icepool(pool, dv=3, base=6, soak=10, hardness=7, minimum=minimum)
        assert found.hit == pytest.approx(hit, abs=1e-12)
        assert dict.fromkeys(damage, 0) | found.damage == pytest.approx(damage, abs=1e-12)
    assert odds.because == ("ambisinister/min-damage",)


def test_a_users_rule_gets_exact_odds_with_no_more_work(tmp_path, toml_pack):
    ours = toml_pack('adjusts = "raw_damage"\nvalue = "value + 2"')
    odds = rulezero.load(write_fight(tmp_path, [person("Joe"), person("Bob")], [ours])).compare_attack("Joe", "Bob")
    assert odds.house.damage == pytest.approx(by_icepool(6, dv=3, base=8, soak=1, hardness=0, minimum=1)[1], abs=1e-12)


def test_a_plain_attack_spends_nothing_and_starts_in_range(tmp_path):
    bob = person("Bob", position=900, excellencies={"melee": [1, 2, 3]}, charms=[{"name": "Wall", "perfect": True}])
    odds = rulezero.load(write_fight(tmp_path, [person("Joe"), bob])).compare_attack("Joe", "Bob")
    assert odds.book.hit == pytest.approx(float((6 @ D10).probability(">", 3)))


def test_an_attack_with_no_dice_never_hits(tmp_path):
    odds = rulezero.load(write_fight(tmp_path, [{"name": "Nob"}, person("Bob")])).compare_attack("Nob", "Bob")
    assert (odds.book.hit, odds.book.damage) == (0, {0: 1})


def test_foresight_gives_the_odds_of_an_order_as_things_stand(tmp_path):
    """Joe has three levels marked, which cost him a die."""
    arena = arena_of(write_fight(tmp_path, [person("Joe"), person("Bob")]))
    joe, bob = arena.sheets
    odds = foresee(arena.rules, arena.sheets, {joe: Status(wounds=(0, 3, 0))}, joe, AttackOrder(bob))
    assert odds.hit == pytest.approx(float((5 @ D10).probability(">", 3)), abs=1e-7)
