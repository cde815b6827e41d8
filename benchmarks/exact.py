"""Exact odds, beside Icepool and dyce."""

from functools import cache, partial

import icepool
import numpy as np
from dyce import H
from measuring import Row, agree, exalted, timed

import rulezero
from rulezero.dice import odds
from rulezero.games.genesys.dice.dice import TALLIES, read_pool
from rulezero.lab.compare import query  # noqa: F401  (imported here, so that no row pays for it)

ATTACK_FACES, DAMAGE_FACES = [0] * 6 + [1] * 3 + [2], [0] * 6 + [1] * 4
TRACK = [0] * 5 + [-1] * 7 + [-2] * 6 + [-4]
"""With Incapacitated, 20 levels."""

# Successes, advantage, triumphs and despairs, as the digits of one integer.
S, A, TRI, DES = 1, 100, 10_001, 1_000_000 - 1
NARRATIVE = {
    "y": [0, S, S, 2 * S, 2 * S, A, S + A, S + A, S + A, 2 * A, 2 * A, TRI],
    "g": [0, S, S, 2 * S, A, A, S + A, 2 * A],
    "b": [0, 0, S, S + A, 2 * A, A],
    "r": [0, -S, -S, -2 * S, -2 * S, -A, -A, -S - A, -S - A, -2 * A, -2 * A, DES],
    "p": [0, -S, -2 * S, -A, -A, -A, -2 * A, -S - A],
    "k": [0, 0, -S, -S, -A, -A],
}


def by_icepool(die: icepool.Die) -> dict:
    whole = die.denominator()
    return {outcome: weight / whole for outcome, weight in die.items()}


def by_dyce(histogram: H) -> dict:
    whole = histogram.total
    return {outcome: weight / whole for outcome, weight in histogram.items()}


def exalted_pool(size: int) -> dict:
    return by_icepool(size @ icepool.Die(ATTACK_FACES))


def wod_pool(size: int) -> dict:
    """Ten more dice in a row is the least depth that is within 1e-9."""
    return by_icepool(size @ icepool.Die([0] * 7 + [1] * 2 + [1 + icepool.Again], again_depth=10))


def pools():
    games = {"exalted2": ("Exalted", exalted_pool, (20, 40)), "wod": ("World of Darkness", wod_pool, (15, 30))}
    for game, (title, peer, sizes) in games.items():
        for size in sizes:
            theirs, expected = timed(partial(peer, size), 9)
            ours, found = timed(partial(rulezero.odds, game, size), 9)
            agree(found.successes, expected, 1e-9)
            yield Row(f"odds of {size} {title} dice, through the rules", ours, "Icepool", theirs, 5)


def narrative_pool(letters: str) -> dict:
    return by_dyce(sum(letters.count(letter) @ H(faces) for letter, faces in NARRATIVE.items() if letter in letters))


def symbols():
    for letters in ("yyggbrrppk", "yyyyggbbrrrpppkk"):
        theirs, expected = timed(partial(narrative_pool, letters), 3)
        ours, (table, lowest) = timed(partial(odds.joint, read_pool(letters)[0].pool(), TALLIES), 9)
        packed = (np.argwhere(table) + lowest) @ [1, 100, 10_000, 1_000_000]
        agree(dict(zip(packed.tolist(), table[table > 0].tolist(), strict=True)), expected, 1e-12)
        yield Row(f"joint odds of {len(letters)} Genesys dice", ours, "dyce", theirs, 17)


def solar(name: str, accuracy: int, **totals) -> dict:
    """Attacks with 6 dice more than the accuracy, for 6L, and at least 2. Has DV 3 and soak 5."""
    traits = {"strength": 3, "dexterity": 3, "stamina": 3, "melee": 3, "dodge": 1, "essence": 2}
    sword = {"name": "sword", "speed": 5, "accuracy": accuracy, "damage": "3L"}
    armor = {"name": "mail", "soak": "4L/4B"}
    return {"name": name, "kind": "solar", "traits": traits, "weapons": [sword], "armor": armor, "totals": totals}


def damage_dice(successes: int, dv: int) -> int:
    return 0 if successes <= dv else max(6 + successes - dv - 5, 2)


def icepool_attack(pool: int, dv: int = 3) -> icepool.Die:
    return (pool @ icepool.Die(ATTACK_FACES)).map(lambda successes: damage_dice(successes, dv)) @ icepool.Die(
        DAMAGE_FACES
    )


def dyce_attack(pool: int) -> H:
    die = H(DAMAGE_FACES)
    return H.foreach(lambda rolled: n @ die if (n := damage_dice(rolled, 3)) else 0, rolled=pool @ H(ATTACK_FACES))


def attacks():
    for pool in (20, 40):
        fight = exalted(solar("A", pool - 6), solar("B", 2))
        ours, found = timed(partial(fight.compare_attack, "A", "B"), 5)
        peers = {
            "Icepool": timed(lambda pool=pool: by_icepool(icepool_attack(pool)), 5),
            "dyce": timed(lambda pool=pool: by_dyce(dyce_attack(pool)), 3),
        }
        for _, expected in peers.values():
            agree(found.book.damage, expected, 1e-9)
        name = min(peers, key=lambda name: peers[name][0])
        yield Row(f"damage of an Exalted 2E attack with {pool} dice", ours, name, peers[name][0], 0.5)


def icepool_duel() -> dict:
    """Both strike on the same ticks. A chain of so many exchanges is far quicker than `repeat="inf"`."""

    @cache
    def blow(pool: int, penalty: int, their_penalty: int) -> icepool.Die:
        return icepool_attack(pool + penalty, max(0, 3 + their_penalty)).simplify()

    def exchange(a: int, b: int):
        if max(a, b) > len(TRACK):
            return a, b
        one, other = ([0, *TRACK][levels] for levels in (a, b))
        return icepool.tupleize((a + blow(8, other, one)).clip(0, 20), (b + blow(9, one, other)).clip(0, 20))

    ends = by_icepool(icepool.Die([(0, 0)]).map(exchange, star=True, repeat=70))
    return {
        "A": sum(p for (a, b), p in ends.items() if a < 20 == b),
        "B": sum(p for (a, b), p in ends.items() if b < 20 == a),
    }


def duel():
    steady = {"health_track": TRACK, "join_battle_pool": 0, "knockdown_threshold": 99, "stun_threshold": 99}
    fight = exalted(solar("A", 3, **steady), solar("B", 2, **steady))
    ours, found = timed(partial(fight.compare_fight, cores=1), 3)
    theirs, expected = timed(icepool_duel)
    agree(found.book.wins, expected, 1e-6)
    yield Row("an Exalted 2E duel to the end, 20 health levels each", ours, "Icepool", theirs, 20)
