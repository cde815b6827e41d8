"""The same small fight in each game, for what the campaign promises in all of them."""

import json
from dataclasses import dataclass

import pytest

import rulezero
from rulezero.campaign.table import stage_of
from rulezero.engine.state.status import Status

EXALT = {"strength": 3, "dexterity": 3, "stamina": 3, "melee": 3, "dodge": 1, "conviction": 3, "essence": 2}
BLADE = {"name": "blade", "speed": 5, "accuracy": 0, "damage": "3L", "defense": 0, "rate": 3}


@dataclass
class Game:
    """`check` rolls so many `dice` of a `skill` at any time. `idle` spends a turn. `cost` shows in a `column`."""

    id: str
    hero: dict
    mook: dict
    check: str
    dice: int = 6
    skill: str = "melee"
    idle: str = "misc"
    wound: str = "1L"
    cost: str = "1m"
    column: str = "Motes"
    unit: str = "turn"


SOLAR = {"kind": "solar", "traits": EXALT, "weapons": [BLADE]}
EXTRA = {"kind": "extra", "traits": {"dexterity": 2, "melee": 1}, "weapons": [BLADE]}
GAMES = [
    Game("exalted2", SOLAR | {"excellencies": {"melee": [1]}}, EXTRA, "dexterity + melee", unit="tick"),
    Game("exalted1", SOLAR, EXTRA, "dexterity + melee"),
    Game(
        "wod",
        {"traits": {"strength": 3, "stamina": 5, "weaponry": 3, "resolve": 3}, "weapons": ["knife"]},
        {"traits": {"stamina": 3, "weaponry": 1}, "weapons": ["knife"]},
        "strength + weaponry",
        skill="weaponry",
        idle="act",
        cost="1 willpower",
        column="WP",
    ),
    Game(
        "genesys",
        {"kind": "pc", "traits": {"brawn": 4, "melee": 2}},
        {"kind": "rival", "traits": {"brawn": 2}},
        "melee average free",
        idle="done",
        wound="1",
        cost="1 strain",
        column="Strain",
        unit="round",
    ),
]


class Sitting:
    """A table at which every question that a test does not answer gets its default."""

    def __init__(self, table, game):
        self.table, self.game = table, game
        self.finish()

    def finish(self):
        said = []
        while self.table.prompt:
            said.append(str(self.table.send("")))
        return said

    def do(self, *lines):
        return "\n".join(filter(None, [*(str(self.table.send(line)) for line in lines), *self.finish()]))

    def wait_for(self, name):
        for _ in range(30):
            if (up := self.table.overview().up).startswith(name):
                return
            self.do(f"{up} {self.game.idle}")
        pytest.fail(f"{name} never came up")

    @property
    def world(self):
        return stage_of(self.table).world

    def status(self, name):
        return self.world.statuses.get(name.lower().replace(" ", "_"), Status())

    def row(self, name):
        return next(row for row in self.table.overview().rows if row.name == name)


@pytest.fixture(params=GAMES, ids=lambda game: game.id)
def game(request):
    return request.param


@pytest.fixture
def fight_file(game, tmp_path):
    """Ann and Bo against three Guards, with two Archers in reserve."""

    def write(rules=(), **anns):
        characters = [
            game.hero | {"name": "Ann", "side": "heroes"} | anns,
            game.hero | {"name": "Bo", "side": "heroes"},
            game.mook | {"name": "Guard", "side": "watch", "count": 3},
            game.mook | {"name": "Archer", "side": "watch", "count": 2, "reserve": True},
        ]
        powers = [
            {"name": "Glow", "cost": game.cost, "duration": "scene", "note": "You shine."},
            {"name": "Flash", "cost": game.cost, "duration": f"2 {game.unit}s"},
            {"name": "Knack", "cost": game.cost, "effects": {"dice": 2}},
        ]
        path = tmp_path / "fight.json"
        path.write_text(json.dumps({"game": game.id, "rules": list(rules), "powers": powers, "characters": characters}))
        return path

    return write


@pytest.fixture
def sit(fight_file, game):
    tables = []

    def down(**anns):
        tables.append(rulezero.load(fight_file(**anns)).play(seed=1))
        return Sitting(tables[-1], game)

    yield down
    for each in tables:
        each.close()
