import json

from click.testing import CliRunner
from support.exalted2 import person

from rulezero.cli.main import main


def test_hindsight_counts_how_often_and_how_far_each_rule_changed_a_number(bout, tmp_path):
    """By the book Joe's minimum is his Essence, 5. The house takes the target's from it. What is undone never was."""
    wall, path = {"name": "wall", "soak": 20}, tmp_path / "ours.rulezero"
    cast = person("Joe", essence=5), person("Bob", essence=3, armor=wall), person("Hob", essence=1, armor=wall)
    fight = bout(*cast, rules=["ambisinister/min-damage", "ambisinister/harry"], initiative=[0, 6, 6], campaign=path)
    fight.do("attack Bob", "6s", "0s")
    fight.do("undo")
    fight.do("attack Bob", "6s", "0s")
    fight.do("attack Hob", "6s", "0s")
    fight.table.close()
    minimum, harry = json.loads(CliRunner().invoke(main, ["hindsight", str(path), "--json"]).stdout)
    assert (minimum["rule"], minimum["commands"]) == ("ambisinister/min-damage", 2)
    assert minimum["changes"] == [{"point": "minimum_damage", "times": 2, "mean": -2, "least": -3, "most": -1}]
    assert harry == {"rule": "ambisinister/harry", "commands": 0, "changes": []}
    shown = [" ".join(line.split()) for line in CliRunner().invoke(main, ["hindsight", str(path)]).stdout.splitlines()]
    assert shown[1:] == ["ambisinister/min-damage minimum damage 2 -2.0 -3 to -1", "ambisinister/harry never came up 0"]
