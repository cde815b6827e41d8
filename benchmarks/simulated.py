"""Simulation, beside scripts that were written for one fight each. Both sides have one core."""

import json
import sys
import tempfile
from functools import partial
from math import sqrt
from pathlib import Path

import by_hand
from measuring import Row, agree, exalted, timed, whole_process
from msgspec import to_builtins

FIGHTS = 100_000
MOST_MEGABYTES = 300

# Side, attack pool, DV, base damage, soak, Speed, Essence, Stamina, Resistance and personal motes.
CAST = [
    ("heroes", 10, 5, 7, 6, 5, 2, 3, 2, 11),
    ("heroes", 9, 4, 8, 7, 5, 2, 4, 2, 11),
    ("heroes", 11, 5, 6, 4, 4, 2, 3, 1, 11),
    ("heroes", 8, 4, 10, 8, 6, 2, 4, 3, 11),
    ("foes", 11, 4, 8, 7, 5, 1, 3, 3, 0),
    ("foes", 10, 4, 7, 6, 4, 1, 3, 2, 0),
    *[("foes", 9, 3, 7, 5, 5, 1, 3, 1, 0)] * 4,
]


def character(name, side, pool, dv, damage, soak, speed, essence, stamina, resistance, motes, **totals) -> dict:
    traits = {"strength": 3, "dexterity": 3, "melee": 3, "essence": essence, "stamina": stamina}
    totals |= {"dodge_dv": dv, "parry_dv": dv, "lethal_soak": soak, "join_battle_pool": 4, "personal_motes": motes}
    spending = {
        "excellencies": {"melee": [1]},
        "tactics": [{"when": "left.personal_motes >= 3", "do": "attack {target} first 3"}],
    }
    return {
        "name": name,
        "side": side,
        "kind": "solar" if essence > 1 else "heroic-mortal",
        "traits": traits | {"resistance": resistance},
        "weapons": [{"name": "sword", "speed": speed, "accuracy": pool - 6, "damage": f"{damage - 3}L"}],
        "totals": totals,
    } | (spending if motes else {})


def by_script(found, peer) -> float:
    """The time that a script takes, once it is known to agree with the odds that were `found`."""
    seconds, (wins, length) = timed(peer)
    expected = {side: count / FIGHTS for side, count in wins.items()}
    agree(found["wins"] | {"draw": found["draw"]}, expected, 4 * sqrt(2 * 0.25 / FIGHTS))
    agree({"length": found["length"]}, {"length": length}, 3 * found["length_margin"])
    return seconds


def beside(work, fight, peers) -> Row:
    """Ours is the whole process. `peers` has a script for "book", and if there are house rules, one for "house"."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "fight.json").write_text(json.dumps(fight))
        options = "--fights", str(FIGHTS), "--seed", "1", "--cores", "1", "--json"
        ours = whole_process(sys.executable, "-m", "rulezero", "compare", path, *options)
    theirs = sum(by_script(json.loads(ours.output)[rules], peer) for rules, peer in peers.items())
    over = f" (MISSED: over {MOST_MEGABYTES})" if ours.megabytes > MOST_MEGABYTES else ""
    return Row(f"{work}, whole process", ours.seconds, "by hand", theirs, 1, f", in {ours.megabytes} MB{over}")


def duels():
    steady = {"knockdown_threshold": 99, "stun_threshold": 99}
    pair = [
        character("A", "A", 9, 4, 7, 6, 5, 2, 3, 2, 0, **steady),
        character("B", "B", 9, 4, 6, 6, 4, 2, 3, 2, 0, **steady),
    ]
    peer = partial(by_hand.duels, FIGHTS, (9, 9), (4, 4), (7, 6), (6, 6), (5, 4), 2)
    fight = exalted(*pair)
    fight.compare_fight(fights=200, cores=1)  # Which imports Numba, and loads the walker.
    ours, found = timed(partial(fight.compare_fight, fights=FIGHTS, seed=1, cores=1))
    yield Row(f"{FIGHTS:,} simulated duels", ours, "by hand", by_script(to_builtins(found.book), peer), 5)


def skirmishes():
    cast = [character(f"Fighter {number}", *each) for number, each in enumerate(CAST, start=1)]
    work = f"{FIGHTS:,} Exalted fights of 4 against 6, with motes, stun and knockdown"
    peer = partial(by_hand.skirmishes, FIGHTS, CAST)
    yield beside(work, {"game": "exalted2", "characters": cast}, {"book": peer})


# Side, attack pool, Defense, Initiative modifier, Stamina, Resolve and the weapon's damage.
BRAWLERS = [
    ("heroes", 9, 3, 6, 3, 4, 3),
    ("heroes", 8, 3, 5, 3, 2, 2),
    ("heroes", 9, 2, 5, 2, 3, 4),
    ("heroes", 7, 3, 6, 4, 2, 2),
    ("foes", 8, 3, 5, 3, 3, 2),
    ("foes", 6, 2, 4, 3, 2, 2),
    *[("foes", 5, 2, 4, 2, 2, 1)] * 4,
]


def brawler(name, side, pool, defense, modifier, stamina, resolve, damage) -> dict:
    traits = {"strength": 2, "weaponry": pool - 2 - damage, "dexterity": defense, "wits": defense}
    traits |= {"composure": modifier - defense, "stamina": stamina, "resolve": resolve}
    return {"name": name, "side": side, "traits": traits, "weapons": [{"name": "blade", "damage": f"{damage}L"}]}


def brawls():
    cast = [brawler(f"Fighter {number}", *each) for number, each in enumerate(BRAWLERS, start=1)]
    work = f"{FIGHTS:,} World of Darkness fights of 4 against 6, by the book and under `farne`"
    peers = {rules: partial(by_hand.brawls, FIGHTS, BRAWLERS, rules == "house") for rules in ("book", "house")}
    yield beside(work, {"game": "wod", "rules": ["farne"], "characters": cast}, peers)
