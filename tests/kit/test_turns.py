"""The order that the turn loop keeps is the one that asking everyone would give."""

from random import Random

import pytest
from support.files import write_fight

import rulezero
from rulezero.campaign.table import stage_of
from rulezero.engine.run.play import Play
from rulezero.games import exalted1, wod

HEALER = {"name": "Mend", "heals": "9L"}
GAMES = {
    "wod": (wod.game, ["delay", "dodge", "done", "use Mend on {other}"], {"powers": [HEALER], "weapons": ["sword"]}),
    "exalted1": (exalted1.game, ["hold", "full-dodge", "done", "split 2"], {"weapons": ["great sword"]}),
}
RULINGS = {"wod": "surprise {other} certain", "exalted1": "initiative {other} 50"}


def cast(each_side, **keys):
    squad = {"name": "Thug", "side": "foes", "count": 3} | keys
    return [
        *({"name": f"{side}{n}", "side": side} | keys for side in ("ours", "foes") for n in range(each_side)),
        squad,
    ]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("id", GAMES)
def test_whoever_is_up_is_first_of_all_whatever_is_done(id, seed, tmp_path):
    game, actions, keys = GAMES[id]
    ruling = RULINGS[id]
    fight, random, played = rulezero.load(write_fight(tmp_path, cast(3, **keys), game=id)), Random(seed), 0
    with fight.play(seed=seed) as table:
        for _ in range(80):
            who = random.choice([table.overview().up or "ours0"] * 3 + [random.choice(fight.names)])
            line = random.choice([f"{who} {action}" for action in (*actions, *["attack {other}"] * 4)])
            line = random.choice([line] * 12 + ["damage {other} 7L", "heal {other} all", ruling, f"{line} anyway"])
            try:
                table.send(line.format(other=random.choice(fight.names)))
                played += 1
            except rulezero.RulezeroError:
                pass
            while table.prompt:
                table.send("")
            scene = stage_of(table).look().scene
            assert game.up(scene) is scene.first(game.turn_order)
    assert played > 20


@pytest.mark.parametrize("id", GAMES)
def test_finding_who_is_up_asks_nothing_of_those_further_down(id, tmp_path, monkeypatch):
    game, asked, step = GAMES[id][0], set(), Play.step
    with rulezero.load(write_fight(tmp_path, cast(20), game=id)).play(seed=1) as table:
        for _ in range(5):
            table.send("done")
        scene, up = stage_of(table).look().scene, table.overview().up
        monkeypatch.setattr(Play, "step", lambda run, who, *rest: asked.add(who) or step(run, who, *rest))
        assert game.up(scene).subject.name == up
    assert len(asked) <= 2  # The scene, and the one who is up.


def test_a_better_count_does_not_break_into_a_turn_that_is_under_way(tmp_path):
    quick, slow = ({"name": name, "totals": {"base_initiative": base}} for name, base in (("Ann", 30), ("Bob", 0)))
    with rulezero.load(write_fight(tmp_path, [quick, slow], game="exalted1")).play(seed=1) as table:
        table.send("Ann move to 1")
        table.send("initiative Bob 50")
        scene = stage_of(table).look().scene
        assert [exalted1.phase(each) for each in scene] == ["acting", "waiting"]
