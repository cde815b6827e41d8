"""Play, exact odds and simulation run the same rules, and so must agree."""

import numpy as np
import pytest
from support.lab import SWORD, arena_of, assert_as_uncached, duelist, four_sigma, played, write, write_pack

from rulezero.lab.exact.whole_fight import solve
from rulezero.lab.fight.outcomes import joined
from rulezero.lab.simulate import simulation
from rulezero.lab.simulate.compiling import compile_if_possible
from rulezero.lab.simulate.simulation import Simulation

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


@pytest.fixture(autouse=True)
def compiled():
    compile_if_possible()


def stronger(game):
    return {"brawn" if game == "genesys" else "strength": 3}


@pytest.mark.parametrize(("game", "rules", "bobs"), DUELS.values(), ids=DUELS)
def test_play_exact_odds_and_simulation_agree_on_a_duel(tmp_path, game, rules, bobs):
    rules = [write_pack(tmp_path, game, each) if each == OURS else each for each in rules]
    cast = duelist(game, "Ann", stronger(game)), duelist(game, "Bob", **bobs)
    arena = arena_of(write(tmp_path, game, *cast, rules=rules))
    exact, simulated, wins = solve(arena), Simulation(arena).run(1, range(2000)).totals(), played(arena, 30)
    assert sum(exact.wins.values()) == pytest.approx(1, abs=1e-9)
    assert 0.1 < exact.wins["Ann"] < 0.9
    for side, chance in exact.wins.items():
        assert simulated.wins[side] / 2000 == pytest.approx(chance, abs=four_sigma(chance, 2000))
        assert wins[side] / 30 == pytest.approx(chance, abs=four_sigma(chance, 30))
    for figure in (("time", 0), ("damage", 0), ("damage", 1)):
        assert simulated.totals[figure] / 2000 == pytest.approx(exact.totals[figure], rel=0.1)


@pytest.mark.parametrize("example", EXAMPLES)
def test_given_the_same_dice_a_simulated_fight_goes_just_as_play_does(example):
    """With powers, tactics, squads and armies. The last fights follow the traces that the others have left."""
    arena = arena_of(example)
    assert_as_uncached(arena, Simulation(arena).run(1, range(60)), [0, 57, 58, 59])


LOOKING = {
    "the round": "round > 1",
    "the other party": "foe.wounds > 0",
    "everyone": "enemies > 1 and min(enemy_distances) == 0",
}


@pytest.mark.parametrize("when", LOOKING.values(), ids=LOOKING)
def test_a_rule_that_looks_beyond_its_subject_is_traced_too(tmp_path, monkeypatch, when):
    rule = write_pack(tmp_path, "wod", f'adjusts = "dice_pool"\nwhen = "{when}"\nvalue = "value + 3"')
    cast = [duelist("wod", name, side=name[0]) for name in ("Ann", "Abe", "Bob")]
    arena = arena_of(write(tmp_path, "wod", *cast, rules=[rule]))
    monkeypatch.setattr(simulation, "UncachedFight", None)
    assert_as_uncached(arena, Simulation(arena).run(1, range(200)), range(190, 200))


def brawl(tmp_path):
    cast = [duelist("exalted2", name, side=name[0]) for name in ("Ann", "Abe", "Bob")]
    cast[0] |= {"excellencies": {"melee": [1]}, "tactics": ["attack {target} first 3"]}
    return arena_of(write(tmp_path, "exalted2", *cast))


def test_fights_go_the_same_way_uncompiled_in_any_order_and_with_little_kept(tmp_path, monkeypatch):
    arena = brawl(tmp_path)
    together = Simulation(arena).run(1, range(60))
    assert not np.array_equal(together.rows, Simulation(arena).run(2, range(60)).rows)
    monkeypatch.setattr(simulation, "is_loaded", lambda: False)
    monkeypatch.setattr(simulation, "_MOST_KEPT", 0)
    later, earlier = (Simulation(arena).run(1, numbers) for numbers in (range(40, 60), range(40)))
    apart = joined([earlier, later])
    assert np.array_equal(apart.rows, together.rows)
    assert apart.uses == together.uses


@pytest.mark.parametrize("game", ["exalted2", "exalted1", "wod", "genesys"])
def test_twins_are_even_whichever_comes_first_in_the_file(tmp_path, game):
    wins = solve(arena_of(write(tmp_path, game, duelist(game, "Ann"), duelist(game, "Bea")))).wins
    assert wins["Ann"] == pytest.approx(wins["Bea"], abs=1e-9)
    assert wins["Ann"] > 0.3
