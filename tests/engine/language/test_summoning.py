"""Rules that bring creatures into a fight and take them out, in every game and in the lab."""

import pytest
from support.lab import Seeded, arena_of, duelist, write
from support.language import table

import rulezero
from rulezero.campaign.table import stage_of
from rulezero.errors import InputError
from rulezero.lab.cache.lab_run import ATTACKED

pytestmark = pytest.mark.parametrize("game", ["exalted2", "exalted1", "wod", "genesys"])
BANISH = table('name = "Banish", target = true, do = { dismiss = true, who = "target" }')


def fight_file(game, folder, deed='summon = "Wolf"', powers=()):
    call = table(f'name = "Call", takes = "action", do = {{ {deed} }}')
    ann = duelist(game, "Ann", powers=[call, *powers], position=1) | {"side": "heroes"}
    wolf = {name: value for name, value in duelist(game, "Wolf").items() if name != "side"}
    return write(folder, game, ann, duelist(game, "Bob", position=1), bestiary=[wolf])


def send(played_at, line):
    for each in ("", line):
        if each:
            played_at.send(each)
        while played_at.prompt:
            played_at.send("")


def test_they_come_on_the_summoners_side_and_can_be_sent_away_or_undone(game, tmp_path):
    with rulezero.load(fight_file(game, tmp_path, 'summon = "Wolves", amount = 2', [BANISH])).play(seed=1) as at:
        send(at, "Ann use Call anyway")
        stage = stage_of(at)
        wolves = {each.name: (each.side, stage.world.status(id).position) for id, each in stage.sheets.items()}
        assert wolves["Wolf 1"] == wolves["Wolf 2"] == (stage.sheet("ann").side, 1)
        assert not stage.is_player("wolf_1")
        send(at, "Ann use Banish on Wolf 1 anyway")
        assert list(stage_of(at).sheets) == ["ann", "bob", "wolf_2"]
        send(at, "undo")
        send(at, "undo")
        assert list(stage_of(at).world.members) == ["ann", "bob"]


def test_a_creature_that_the_bestiary_lacks_is_named(game, tmp_path):
    with rulezero.load(fight_file(game, tmp_path, 'summon = "Bear"')).play(seed=1) as at:
        with pytest.raises(InputError, match='no creature in the bestiary called "Bear"'):
            send(at, "Ann use Call anyway")
        assert list(stage_of(at).sheets) == ["ann", "bob"]


def test_in_the_lab_a_summoner_calls_once_and_the_creature_fights(game, tmp_path):
    fights = [Seeded(arena_of(fight_file(game, tmp_path)), 1, number) for number in range(4)]
    for each in fights:
        each.fight()
    assert max(len(each.sheets) for each in fights) == 3
    assert any(("wolf", ATTACKED) in each.used for each in fights)
