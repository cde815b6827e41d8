"""Actions and questions that share one form stay apart."""

import pytest
from support.exalted2 import person

import rulezero
from rulezero.campaign.table import stage_of
from rulezero.engine.rules import catalog
from rulezero.files.fights import example_of
from rulezero.files.scripts import run_script

PACK = '''
from typing import Annotated, Any
from rulezero.authoring import Arg, Order, Pack

pack = Pack("moods", "{game}")
rule = pack.rule("moods", "Actions with one form.")

class Loudness(Order, frozen=True):
    volume: Annotated[int, Arg("how loud")] = 1

@rule.action(gm=True)
def thunder(scene: Any, order: Loudness) -> None:
    """Thunder."""
    scene.say("It thunders.")

@rule.action(*{tags})
def pray(me: Any, order: Loudness) -> None:
    """Pray."""
    me.say(f"prays at {{me.ask('how loud, really?', Loudness(2)).volume}}")

@rule.action(*{tags})
def taunt(me: Any, order: Loudness) -> None:
    """Taunt."""
    me.say(f"taunts, as {{me.spell(order)}}")

@rule.action(*{tags})
def sulk(me: Any, order: Loudness) -> None:
    """Sulk."""

@rule.forbids(sulk)
def never(me: Any, order: Loudness) -> str:
    return "Nobody sulks."
'''
JEERS = """
from rulezero.authoring import Pack
from rulezero.games import exalted2 as ex

pack = Pack("jeers", "exalted2")

@pack.rule("jeers", "An action with the form of an attack.").action()
def jeer(me: ex.Actor, order: ex.AttackOrder) -> ex.Timing:
    "Jeer."
    me.say(f"{me} jeers.")
    return ex.Timing(5, 1)
"""


@pytest.fixture(params=["exalted1", "exalted2", "wod", "genesys"])
def table(request, tmp_path, monkeypatch):
    monkeypatch.setattr(catalog, "scripts", {})
    path = tmp_path / "moods.py"
    path.write_text(PACK.format(game=request.param, tags=catalog.game(request.param).paces["free"].tags))
    run_script(path)
    with rulezero.load(example_of(request.param), rules=[str(path)]).play(seed=1) as table:
        while table.prompt:
            table.send("!")
        yield table


def test_each_action_of_a_form_does_its_own_thing(table):
    assert "prays at 2" in str(table.send("pray !"))
    assert "taunts, as taunt volume 3" in str(table.send("taunt volume 3 !"))
    assert "It thunders." in str(table.send("thunder"))


def test_a_check_bars_only_its_own_action(table):
    with pytest.raises(rulezero.RulezeroError, match="Nobody sulks"):
        table.send("sulk")
    stage = stage_of(table)
    barred = stage.barred(next(id for id, sheet in stage.sheets.items() if sheet.name == table.overview().up))
    assert barred["pray"] is None
    assert barred["taunt"] is None


def test_a_question_with_the_form_of_an_action_is_no_order(table):
    assert table.send("pray ?").prompt.default == "volume 2"
    assert "prays at 5" in str(table.send("volume 5"))


def test_a_house_action_with_a_form_of_the_books_leaves_the_books_action_alone(bout, tmp_path, monkeypatch):
    monkeypatch.setattr(catalog, "scripts", {})
    (tmp_path / "jeers.py").write_text(JEERS)
    run_script(tmp_path / "jeers.py")
    fight = bout(person("Ann"), person("Bob"), rules=["jeers.py"])
    told = fight.do("flurry jeer Bob, attack Bob", "0s", "0")
    assert (told.count("Ann jeers"), told.count("Ann attacks Bob")) == (1, 1)
