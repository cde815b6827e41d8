"""What the Exalted oracles share: Icepool's dice, and a check of a plain attack against them."""

from functools import cache

import icepool
import pytest


@cache
def successes(dice, tens=2):
    return max(0, dice) @ icepool.Die([0] * 6 + [1] * 3 + [tens])


def assert_odds(found, net, levels):
    """`net` is the successes left over, and `levels` gives the damage of a hit with so many."""
    damage = net.map(lambda left: levels(left) if left > 0 else 0)
    wanted = {n: float(damage.probability(n)) for n in damage.outcomes()}
    assert found.hit == pytest.approx(float(net.probability(">", 0)), abs=1e-8)
    for n in {*wanted, *found.damage}:
        assert found.damage.get(n, 0) == pytest.approx(wanted.get(n, 0), abs=1e-8)
