"""Small fights in every game, and the same fights played with nothing kept."""

import json
from collections import Counter
from math import sqrt

import rulezero
from rulezero import api
from rulezero.engine.run.play import Play
from rulezero.lab.fight import fight_loop
from rulezero.lab.fight.setups import Arena
from rulezero.lab.simulate.uncached import UncachedFight

SWORD = {"name": "sword", "speed": 5, "accuracy": 0, "damage": "1L", "rate": 2}
DUELISTS = {
    "exalted2": {
        "kind": "solar",
        "traits": {"strength": 2, "dexterity": 2, "stamina": 1, "melee": 2, "essence": 2},
        "weapons": [SWORD],
        "totals": {"health_track": [-1], "join_battle_pool": 1},
    },
    "exalted1": {
        "kind": "solar",
        "traits": {"strength": 2, "dexterity": 2, "stamina": 2, "melee": 1, "essence": 2},
        "weapons": [SWORD],
        "totals": {"health_track": [-1]},
    },
    "wod": {
        "traits": {"strength": 2, "dexterity": 2, "wits": 2, "weaponry": 2, "size": 2},
        "weapons": [{"name": "knife", "damage": "1L"}],
    },
    "genesys": {
        "kind": "rival",
        "traits": {"brawn": 2, "melee": 1, "wound_threshold": 5},
        "weapons": [{"name": "club", "skill": "melee", "damage": "+2", "crit": 5}],
    },
}


def duelist(game, name, traits=(), **keys):
    """Small pools and little health keep the exact answer quick."""
    usual = DUELISTS[game]
    return usual | {"name": name, "side": name, "traits": usual["traits"] | dict(traits)} | keys


def write(folder, game, *characters, rules=(), **keys):
    path = folder / "fight.json"
    path.write_text(json.dumps({"game": game, "rules": list(rules), "characters": characters} | keys))
    return path


def write_pack(folder, game, *rules, name="ours"):
    tables = [f'[[rules]]\nid = "rule-{n}"\nsummary = "A rule."\n{keys}\n' for n, keys in enumerate(rules, 1)]
    (folder / f"{name}.toml").write_text(f'game = "{game}"\n' + "".join(tables))
    return f"{name}.toml"


def setups(path, **keys):
    return api._setups(rulezero.load(path, **keys), (), everyone=False)


def arena_of(path, **keys):
    return Arena(setups(path, **keys)[1])


def compared(path, **keys):
    return rulezero.load(path).compare_fight(**{"cores": 1, "seed": 1} | keys)


def four_sigma(chance, count):
    return 4 * sqrt(chance * (1 - chance) / count) + 1 / count


class Seeded(UncachedFight):
    """A fight with the dice that play throws."""

    roll = Play.roll

    def __init__(self, arena, seed, number):
        super().__init__(arena, seed, number)
        self._seed = f"{seed}/{number}"


def played(arena, count):
    """The wins of each side, in so many fights."""
    return Counter(Seeded(arena, 1, number).fight().winner or fight_loop.DRAW for number in range(count))


def assert_as_uncached(arena, fights, numbers, seed=1):
    """These of some simulated fights went just as they do with nothing kept."""
    for number in numbers:
        alone, row = UncachedFight(arena, seed, number).fight(), fights.rows[number]
        assert (alone.winner or fight_loop.DRAW) == fights.sides[max(0, row["winner"])]
        assert (alone.time, alone.actions) == (row["time"], row["actions"])
        assert alone.fates == list(zip(row["damage"], row["fell"], row["died"], strict=True))
