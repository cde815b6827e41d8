from math import sqrt

import icepool
import pytest
from harness import SWORD, person, write_fight

import rulezero

RIPOSTE = {"name": "Riposte", "type": "permanent", "counterattack": True}


def duelist(name, **keys):
    """Small pools and a short track keep the exact answer quick."""
    small = {"strength": 2, "dexterity": 2, "melee": 2, "stamina": 1, "weapons": [SWORD | {"damage": "1L"}]}
    return person(name, totals={"health_track": [-1], "join_battle_pool": 1}, **small | keys)


def house(path, **keys):
    return rulezero.load(path).compare_fight(cores=1, seed=1, **keys).house


def played(path, seed):
    with rulezero.load(path).play(seed=seed) as table:
        while not (view := table.overview()).result:
            table.send(f"attack {next(row.name for row in view.rows if row.name != view.up)} !")
    return view.result


def margin(chance, fights):
    return 4 * sqrt(chance * (1 - chance) / fights)


def test_play_exact_odds_and_cached_simulation_agree_on_a_duel(tmp_path, toml_pack):
    """With knockdown, stunning, a counterattack, both packs and a rule from a TOML file."""
    ours = toml_pack('adjusts = "attack_pool"\nwhen = "name == \'Bob\'"\nvalue = "value + 2"')
    joe = duelist("Joe", steady=False, charms=[RIPOSTE])
    bob = duelist("Bob", steady=False, weapons=[SWORD | {"damage": "1L", "speed": 2}])
    rules = ["ambisinister", "combat-wiki", ours]
    path = write_fight(tmp_path, [joe, bob], rules, without=["ambisinister/described-knockback"])
    exact, simulated = house(path).wins, house(path, fights=4000).wins
    assert 0.2 < exact["Joe"] < 0.8
    for side, chance in exact.items():
        assert simulated[side] == pytest.approx(chance, abs=margin(chance, 4000))
    wins = sum("Joe" in played(path, seed) for seed in range(400))
    assert wins / 400 == pytest.approx(exact["Joe"], abs=margin(exact["Joe"], 400))


def test_a_duel_of_single_blows_agrees_with_its_closed_form(tmp_path):
    """Both act on every fifth tick and fall to one level, so each exchange is the same pair of independent chances."""
    frail = {"health_track": [], "join_battle_pool": 0}
    path = write_fight(tmp_path, [person("Joe", totals=frail), person("Bob", totals=frail, melee=1)])

    def wounds(pool, dv):
        successes = pool @ icepool.Die([0] * 6 + [1] * 3 + [2])
        return sum(float(successes.probability(n)) * (1 - 0.6 ** (6 + n - dv - 1)) for n in successes if n > dv)

    joe, bob = wounds(6, 2), wounds(4, 3)
    ends = 1 - (1 - joe) * (1 - bob)
    expected = {"Joe": joe * (1 - bob) / ends, "Bob": bob * (1 - joe) / ends}
    assert house(path).wins == pytest.approx(expected, abs=1e-9)


def test_twins_are_even_whoever_comes_first_in_the_file(tmp_path):
    exact = house(write_fight(tmp_path, [duelist("Ann", steady=False), duelist("Bea", steady=False)])).wins
    assert exact["Ann"] == pytest.approx(exact["Bea"], abs=1e-9)


def test_a_fight_that_cannot_end_is_a_draw(tmp_path):
    wall = {"name": "wall", "soak": 0, "hardness": 99}
    path = write_fight(tmp_path, [duelist("Ann", armor=wall), duelist("Bea", armor=wall)])
    assert house(path).draw == pytest.approx(1)
    assert house(path, fights=3).draw == 1
