"""A typical fight and an upset, as logs."""

import json

import pytest
from click.testing import CliRunner
from support.lab import duelist, setups, write

from rulezero.cli.main import main
from rulezero.engine.state.facts import Dice
from rulezero.errors import InputError
from rulezero.lab.fight.setups import arena_for
from rulezero.lab.simulate.sample_fight import sample_fight
from rulezero.lab.simulate.simulation import Simulation


@pytest.mark.parametrize("example", ["example", "example-exalted1", "example-wod", "example-genesys", "example-battle"])
def test_the_log_is_of_the_very_fight_that_was_counted(example):
    _, house = setups(example)
    arena = arena_for(house)
    counted = Simulation(arena).run(4, range(25))
    wins = {side: counted.won_by(side).mean() for side in arena.sides}
    fight = sample_fight(house, 4, wins, "typical")
    row, lines = counted.rows[fight.number - 1], [line for each in fight.entries for line in each.lines]
    assert fight.winner == counted.sides[row["winner"]] == max(wins, key=wins.get)
    assert f"after {row['time']} " in fight.summary
    felled = {line.blow.target.id for line in lines if line.blow and line.blow.fells}
    assert felled <= {id for id, fell in zip(arena.sheets, row["fell"], strict=True) if fell}
    assert any(isinstance(part, Dice) and part.faces for line in lines for part in line.parts)
    assert all(each.trace for each in fight.entries if any(line.blow for line in each.lines))


def uneven(tmp_path):
    return write(tmp_path, "wod", duelist("wod", "Ann", {"weaponry": 8}), duelist("wod", "Bob"))


def test_an_exact_result_has_an_upset_too(tmp_path):
    def run(*more):
        return CliRunner().invoke(main, ["compare", str(uneven(tmp_path)), "--cores", "1", "--show", "upset", *more])

    assert "A win for Bob" in run().stdout
    found = json.loads(run("--json").stdout)
    assert found["result"]["house"]["method"] == "exact"
    assert any("Bob hits" in line["text"] for each in found["fight"]["log"] for line in each["lines"])
    assert "one whole fight" in run("--sweep", "Ann.wits=1..2").stderr


def test_where_one_side_always_won_there_is_no_upset(tmp_path):
    with pytest.raises(InputError, match="no side but Ann ever won"):
        sample_fight(setups(uneven(tmp_path))[1], 1, {"Ann": 1.0, "Bob": 0.0}, "upset")
