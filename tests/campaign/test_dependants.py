"""Switching off a rule that others need."""

import pytest
from support import wod
from support.bout import Bout
from support.files import write_pack
from support.packs import fight_under

from rulezero.campaign.table import stage_of
from rulezero.errors import InputError

RULES = [
    'traits = [{ name = "grit", default = 2 }]',
    'values = [{ name = "nerve", value = "grit + 1" }]',
    'effects = { health = "nerve" }',
    "effects = { speed = 1 }",
]


def in_force(game):
    return [id[-1] for id in stage_of(game.table, so_far=True).world.selection.rules]


@pytest.mark.parametrize(("answer", "left", "health"), [("", "4", 6), ("y", "4", 6), ("no", "1234", 9)])
def test_rules_off_offers_to_take_the_dependants_along(tmp_path, answer, left, health):
    game = Bout(wod.SYSTEM, fight_under(write_pack(tmp_path, *RULES)))
    game.send("rules off ours/rule-1")
    assert game.table.prompt.text.startswith("ours/rule-2 and ours/rule-3 cannot stay on")
    assert in_force(game) == list("1234")
    with pytest.raises(InputError, match="yes or no"):
        game.send("perhaps")
    game.send(answer)
    assert (in_force(game), len(game.row("Ann").health)) == (list(left), health)


def test_nothing_is_asked_when_the_dependants_go_anyway(tmp_path):
    game = Bout(wod.SYSTEM, fight_under(write_pack(tmp_path, *RULES)))
    game.send("rules off ours/rule-2,ours/rule-3")
    assert (game.table.prompt, in_force(game)) == (None, ["1", "4"])
