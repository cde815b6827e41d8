"""Simulated margins against exact duels: they must hold the exact answer 19 times in 20.

Each bound is the count that a true 95% falls short of less than once in a hundred.
"""

import pytest
from support.lab import duelist, setups, write, write_pack

from rulezero.lab.compare import blame
from rulezero.lab.compare.margins import chance_margin, difference_margin
from rulezero.lab.compare.trials import Bench, Trial
from rulezero.lab.compare.worker_pool import WorkerPool
from rulezero.lab.exact.whole_fight import solve
from rulezero.lab.fight.setups import arena_for

WHEN_HURT = 'adjusts = "dice_pool"\nwhen = "name == \'Ann\' and wounds > 0"\nvalue = "value + 1"'


def duel(tmp_path, **anns):
    cast = duelist("wod", "Ann", anns), duelist("wod", "Bob")
    return setups(write(tmp_path, "wod", *cast, rules=[write_pack(tmp_path, "wod", WHEN_HURT)]))


def exact(setup):
    return solve(arena_for(setup)).wins["Ann"]


def settled(seeds, *trials):
    """For each seed, the figures of each trial's setups."""
    with WorkerPool(1) as pool:
        for seed in range(seeds):
            fresh = [Trial(*each, may_be_exact=False) for each in trials]
            list(Bench(pool, seed, None, watched=False).settle(fresh))
            yield [figures for each in fresh for figures in each.figures]


def chance(figures):
    return figures.wins["Ann"] / figures.fights


@pytest.mark.parametrize(("anns", "seeds", "fewest"), [({"strength": 3}, 40, 34), ({"weaponry": 9}, 100, 89)])
def test_stopping_at_the_margin_leaves_a_chance_within_one_point(tmp_path, anns, seeds, fewest):
    book, _ = duel(tmp_path, **anns)
    found, truth = [figures for [figures] in settled(seeds, [(book,)])], exact(book)
    assert all(chance_margin(chance(each), each.fights) <= 0.01 for each in found)
    assert sum(abs(chance(each) - truth) <= chance_margin(chance(each), each.fights) for each in found) >= fewest


def test_blame_stops_on_the_margin_of_the_difference_and_pairing_makes_that_soon(tmp_path):
    book, house = duel(tmp_path)
    truth, pairs = exact(house) - exact(book), list(settled(200, [(book, house), blame._shortfall]))
    assert truth > 0.02
    margins = [difference_margin(*pair, "Ann") for pair in pairs]
    assert max(margins) <= blame.MARGIN
    misses = [abs(chance(now) - chance(before) - truth) for before, now in pairs]
    assert sum(miss <= margin for miss, margin in zip(misses, margins, strict=True)) >= 182
    unpaired = 2 * 1.96**2 * 0.25 / blame.MARGIN**2
    assert max(before.fights for before, _ in pairs) < unpaired / 3


def test_the_margin_of_a_difference_holds_when_the_two_have_unequal_numbers_of_fights(tmp_path):
    book, house = duel(tmp_path, weaponry=7)
    truth, pairs = exact(house) - exact(book), list(settled(60, [(book,)], [(house,)]))
    assert any(before.fights != now.fights for before, now in pairs)
    held = [abs(chance(now) - chance(before) - truth) <= difference_margin(before, now, "Ann") for before, now in pairs]
    assert sum(held) >= 53
