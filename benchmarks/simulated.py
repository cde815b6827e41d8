"""Simulation, beside scripts that were written for one fight each. Both sides have one core."""

import multiprocessing
import sys
from functools import partial
from math import sqrt

import by_hand
from measuring import Row, agree, exalted, timed

from rulezero.lab.compare import query  # noqa: F401  (imported here, so that no row pays for it)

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


def simulate(characters):
    import resource

    ours, found = timed(partial(exalted(*characters).compare_fight, fights=FIGHTS, seed=1, cores=1))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return ours, found.book, peak >> (20 if sys.platform == "darwin" else 10)


def beside(work, characters, peer, target) -> Row:
    with multiprocessing.get_context("spawn").Pool(1) as pool:  # A process of its own, to tell its memory.
        ours, found, megabytes = pool.apply(simulate, (characters,))
    theirs, (wins, length) = timed(peer)
    expected = {side: count / FIGHTS for side, count in wins.items()}
    agree(found.wins | {"draw": found.draw}, expected, 4 * sqrt(2 * 0.25 / FIGHTS))
    agree({"length": found.length}, {"length": length}, 3 * found.length_margin)
    note = f", in {megabytes} MB" + f" (MISSED: over {MOST_MEGABYTES})" * (megabytes > MOST_MEGABYTES)
    return Row(work, ours, "by hand", theirs, target, note)


def duels():
    steady = {"knockdown_threshold": 99, "stun_threshold": 99}
    pair = [
        character("A", "A", 9, 4, 7, 6, 5, 2, 3, 2, 0, **steady),
        character("B", "B", 9, 4, 6, 6, 4, 2, 3, 2, 0, **steady),
    ]
    peer = partial(by_hand.duels, FIGHTS, (9, 9), (4, 4), (7, 6), (6, 6), (5, 4), 2)
    yield beside(f"{FIGHTS:,} simulated duels", pair, peer, 3)


def skirmishes():
    cast = [character(f"Fighter {number}", *each) for number, each in enumerate(CAST, start=1)]
    work = f"{FIGHTS:,} simulated fights of 4 against 6, with motes, stun and knockdown"
    yield beside(work, cast, partial(by_hand.skirmishes, FIGHTS, CAST), 1)
