"""The GM's common commands have one grammar in every game."""

import pytest
from support.files import write_fight

import rulezero
from rulezero.campaign.table import stage_of
from rulezero.engine.rules import catalog
from rulezero.engine.rules.forms import fields
from rulezero.engine.rules.ruleset import Ruleset

GAMES = ("exalted1", "exalted2", "genesys", "wod")


@pytest.mark.parametrize("command", ["damage", "heal", "spend", "regain", "place", "release"])
def test_a_command_takes_the_same_words_in_the_same_places(command):
    actions = [Ruleset(catalog.game(game)).actions.get(command) for game in GAMES]
    shapes = [
        [(each.kind, each.required) for each in fields(action.form) if each.arg.positional]
        for action in filter(None, actions)
    ]
    assert len(shapes) >= 3
    assert shapes == [shapes[0]] * len(shapes)


@pytest.mark.parametrize("spelling", ["2{letter}", "2 {letter}", "2 {name}", "+2{letter}", '"2 ({letter})"'])
@pytest.mark.parametrize("game", GAMES)
def test_an_amount_is_spelt_alike_in_every_game(game, spelling, tmp_path):
    name = catalog.game(game).damage_types[0]
    amount = spelling.format(name=name, letter=name[0].upper())
    with rulezero.load(write_fight(tmp_path, [{"name": "Ann"}], game=game)).play(seed=1) as table:
        for line, wounds in [(f"damage Ann {amount}", 2), (f"damage Ann {amount}", 4), (f"heal Ann {amount}", 2)]:
            table.send(line)
            assert sum(stage_of(table).world.statuses["ann"].wounds) == wounds
