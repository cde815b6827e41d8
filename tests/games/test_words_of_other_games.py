"""What a GM who is used to one game types in another."""

import json

import pytest

import rulezero

GAMES = ["exalted1", "exalted2", "genesys", "wod"]


@pytest.fixture
def load(tmp_path):
    def read(game, **keys):
        (path := tmp_path / "fight.json").write_text(
            json.dumps({"game": game, "characters": [{"name": "Ann", **keys}]})
        )
        return rulezero.load(path)

    return read


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("keys", [{"armor": "none"}, {"armor": "None"}, {"weapons": "none"}, {"weapons": ["none"]}])
def test_gear_called_none_is_as_good_as_left_out(load, game, keys):
    assert load(game, **keys).sheet("Ann").derived == load(game).sheet("Ann").derived


def test_so_is_a_shield(load):
    assert load("exalted2", shield="none").sheet("Ann").derived == load("exalted2").sheet("Ann").derived


@pytest.mark.parametrize("command", ["damage", "heal"])
@pytest.mark.parametrize(
    ("game", "foreign", "advised"),
    [
        *(("genesys", foreign, "3 wounds") for foreign in ("3 lethal", "3L", "3 aggravated")),
        *((game, "3 wounds", "3L") for game in GAMES if game != "genesys"),
        *((game, "3 strain", "3B") for game in GAMES if game != "genesys"),
    ],
)
def test_another_games_damage_gets_advice_that_works(load, command, game, foreign, advised):
    table = load(game).play(seed=1)
    table.send(f"damage Ann {advised}")
    with pytest.raises(rulezero.RulezeroError, match=f'use "{advised}"|or stun "{advised}"'):
        table.send(f"{command} Ann {foreign}")
    assert "Ann" in str(table.send(f"{command} Ann {advised}"))
    table.close()
