"""A fight of the largest size, beside one of a quarter of it."""

import json
import tempfile
from functools import partial
from pathlib import Path

from measuring import Row, timed

import rulezero

FIGHTERS = {
    "exalted2": {"dexterity": 3, "melee": 3, "stamina": 4},
    "exalted1": {"dexterity": 3, "melee": 3, "stamina": 4},
    "wod": {"strength": 2, "weaponry": 1},
    "genesys": {"brawn": 2},
}


def _times(game: str, size: int) -> tuple[float, float]:
    """Of reading and starting a fight between two squads, and of an attack by all of one."""
    fighter = {"traits": FIGHTERS[game], "weapons": ["knife"], "ask": "never", "count": size // 2}
    squads = [fighter | {"name": name, "side": f"{name}s"} for name in ("Red", "Blue")]
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "fight.json").write_text(json.dumps({"game": game, "characters": squads}))
        start, table = timed(lambda: rulezero.load(path).play(seed=1))
        with table:
            return start, timed(partial(table.send, "Reds attack Blues ! anyway"))[0]


def crowds():
    for game in FIGHTERS:
        _times(game, 4)  # Imports the game.
        small, large = _times(game, 125), _times(game, 500)
        for work, quarter, whole in zip(("starting a fight", "a side's attack in a fight"), small, large, strict=True):
            yield Row(f"{work} of 500, `{game}`", whole, "of 125", quarter, 1 / 6)
