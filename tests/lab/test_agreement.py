"""Play, exact odds and simulation run the same rules, and so must agree."""

import pytest
from support.lab import SWORD, arena_of, duelist, four_sigma, played, write, write_pack

from rulezero.lab.exact.whole_fight import solve
from rulezero.lab.simulate import batches, simulation
from rulezero.lab.simulate.one_fight import Sampler
from rulezero.lab.simulate.simulation import Simulation
from rulezero.lab.simulate.uncached import UncachedFight

RIPOSTE = {"name": "Riposte", "type": "permanent", "counterattack": True}
OURS = 'adjusts = "dice_pool"\nwhen = "name == \'Bob\' and wounds > 0"\nvalue = "value + 2"'
DUELS = {
    "exalted2": ("exalted2", [], {}),
    "ambisinister": ("exalted2", ["ambisinister"], {"charms": [RIPOSTE]}),
    "combat-wiki": ("exalted2", ["combat-wiki"], {"weapons": [SWORD | {"speed": 2}]}),
    "exalted1": ("exalted1", [], {}),
    "garrowolf": ("exalted1", ["garrowolf"], {}),
    "wod": ("wod", [], {}),
    "farne": ("wod", ["farne"], {}),
    "genesys": ("genesys", [], {}),
    "sigils": ("genesys", ["sigils"], {}),
    "a user's pack": ("wod", [OURS], {}),
}
EXAMPLES = ["example", *(f"example-{name}" for name in ("battle", "sorcery", "exalted1", "wod", "genesys"))]


def stronger(game):
    return {"brawn" if game == "genesys" else "strength": 3}


@pytest.mark.parametrize(("game", "rules", "bobs"), DUELS.values(), ids=DUELS)
def test_play_exact_odds_and_simulation_agree_on_a_duel(tmp_path, game, rules, bobs):
    rules = [write_pack(tmp_path, game, each) if each == OURS else each for each in rules]
    cast = duelist(game, "Ann", stronger(game)), duelist(game, "Bob", **bobs)
    arena = arena_of(write(tmp_path, game, *cast, rules=rules))
    exact, simulated, (wins, _) = solve(arena), Simulation(arena).run(1, range(2000)), played(arena, 30)
    assert sum(exact.wins.values()) == pytest.approx(1, abs=1e-9)
    assert 0.1 < exact.wins["Ann"] < 0.9
    for side, chance in exact.wins.items():
        assert simulated.wins[side] / 2000 == pytest.approx(chance, abs=four_sigma(chance, 2000))
        assert wins[side] / 30 == pytest.approx(chance, abs=four_sigma(chance, 30))
    for figure in (("time", 0), ("damage", 0), ("damage", 1)):
        assert simulated.totals[figure] / 2000 == pytest.approx(exact.totals[figure], rel=0.1)


@pytest.mark.parametrize("example", EXAMPLES)
def test_given_the_same_dice_a_simulated_fight_goes_just_as_play_does(example, monkeypatch):
    """With powers, tactics, squads and armies. This holds only if nothing that the tables keep is wrong."""
    monkeypatch.setattr(batches, "FEW", -99)
    arena = arena_of(example)
    sums, (wins, totals) = Simulation(arena).run(1, range(3)), played(arena, 3, UncachedFight)
    assert +sums.wins == wins
    assert {figure: sums.totals[figure] for figure in totals} == totals


def brawl(tmp_path):
    cast = [duelist("exalted2", name, side=name[0]) for name in ("Ann", "Abe", "Bob")]
    cast[0] |= {"excellencies": {"melee": [1]}, "tactics": ["attack {target} first 3"]}
    return arena_of(write(tmp_path, "exalted2", *cast))


def test_fights_go_the_same_way_together_one_by_one_and_with_little_kept(tmp_path, monkeypatch):
    arena = brawl(tmp_path)
    together = Simulation(arena).run(1, range(150))
    assert together.digest != Simulation(arena).run(2, range(150)).digest
    monkeypatch.setattr(batches, "FEW", 1000)
    monkeypatch.setattr(Sampler, "largest_tree", 20)
    monkeypatch.setattr(simulation, "_MOST_KEPT", 0)
    alone = Simulation(arena)
    apart = alone.run(1, range(100, 150))
    apart.add(alone.run(1, range(100)))
    assert apart == together


@pytest.mark.parametrize("game", ["exalted2", "exalted1", "wod", "genesys"])
def test_twins_are_even_whichever_comes_first_in_the_file(tmp_path, game):
    wins = solve(arena_of(write(tmp_path, game, duelist(game, "Ann"), duelist(game, "Bea")))).wins
    assert wins["Ann"] == pytest.approx(wins["Bea"], abs=1e-9)
    assert wins["Ann"] > 0.3
