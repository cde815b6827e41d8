"""What a worker can be asked to do. Each task's last argument is the worker's own `Simulations`."""

import gc
import time
from collections.abc import Callable
from typing import Any, TypeVar

from rulezero.lab.exact.whole_fight import solve
from rulezero.lab.fight.outcomes import Fights, FightTotals
from rulezero.lab.fight.setups import Setup, arena_for
from rulezero.lab.simulate.compiling import compile_if_possible
from rulezero.lab.simulate.simulation import Simulation

T = TypeVar("T")
_KEPT = 3


class Simulations(dict[Setup, Simulation]):
    """Keeps what has been learnt of the last few fights."""

    def of(self, setup: Setup) -> Simulation:
        if setup not in self and len(self) == _KEPT:
            del self[next(iter(self))]
            gc.collect()
        simulation = self[setup] = self.pop(setup) if setup in self else Simulation(arena_for(setup))
        return simulation


def simulate(setup: Setup, seed: int, numbers: range, compiled: bool, kept: Simulations) -> tuple[Fights, float]:
    """The fights, and the seconds that they took."""
    simulation = kept.of(setup)
    if compiled:
        compile_if_possible()
    start = time.perf_counter()
    return simulation.run(seed, numbers), time.perf_counter() - start


def solved(setup: Setup, kept: Simulations) -> FightTotals | None:
    return solve(arena_for(setup))


def called(function: Callable[..., T], arguments: tuple[Any, ...], kept: Simulations) -> T:
    return function(*arguments)
