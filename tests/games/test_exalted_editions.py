import importlib
import pkgutil
import subprocess
import sys

import pytest

from rulezero.engine.formulas.inputs import formula_type
from rulezero.engine.rules.forms import fields
from rulezero.games import exalted1, exalted2

SHARED = ("anima_level", "cover", "motes_left", "ability_dots", "unskilled_penalty", "AboutContest")


@pytest.mark.parametrize("edition", [exalted1, exalted2])
def test_a_pack_can_import_every_point_that_a_formula_can_name(edition):
    named = [point.name for point in edition.game.book.points if formula_type(point.returns)]
    points = {name for name in named if not name.endswith("_channels")}
    assert points | set(SHARED) <= set(edition.__all__)


@pytest.mark.parametrize("command", ["move", "spend", "regain", "place", "distance", "break-oath"])
def test_a_command_that_both_editions_have_takes_the_same_words(command):
    def words(edition):
        action = next(each for each in edition.game.book.actions if each.name == command)
        return {field.keyword for field in fields(action.form)}

    assert words(exalted1) <= words(exalted2)


@pytest.mark.parametrize("edition", ["exalted1", "exalted2", "genesys", "wod"])
def test_importing_a_game_loads_every_module_that_declares_its_rules(edition):
    # In a process of its own, since other tests import modules by name.
    script = f"import sys, rulezero.games.{edition}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    package = importlib.import_module(f"rulezero.games.{edition}")
    assert {each.name for each in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")} <= set(loaded)
