"""The walker as machine code, by Numba, which takes about a second to load and so waits until it is worth that."""

from collections.abc import Callable
from functools import cache
from importlib.util import find_spec

from rulezero.lab.cache import kernel


def can_compile() -> bool:
    """Numba is not installed on a Python that it does not yet support."""
    return find_spec("numba") is not None


def compile_if_possible() -> None:
    if can_compile():
        compiled_walker()


def is_loaded() -> bool:
    return compiled_walker.cache_info().currsize > 0


@cache
def compiled_walker() -> Callable[..., int]:
    from numba import njit
    from numba.extending import register_jitable

    for helper in (kernel.mixed, kernel.begin_dice, kernel.drawn, kernel.write, kernel.begin_fight, kernel.edge):
        register_jitable(forceinline=True)(helper)
    walker: Callable[..., int] = njit(cache=True)(kernel.walk)
    return walker
