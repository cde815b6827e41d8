"""The ten-sided die, and a pool of them as it is typed."""

import re
from functools import cache

from rulezero.dice.pools import Die
from rulezero.errors import InputError


@cache
def d10(target: int, tens: int) -> Die:
    """A face of `target` or more is a success, and a 10 is `tens` of them."""
    successes = [int(face >= target) for face in range(1, 10)] + [tens]
    counted = Die.numbered(10).tallying("successes", successes)
    return counted.tallying("ones", [1] + [0] * 9).tallying("tens", [0] * 9 + [1])


def pool_size(pool: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,18}", pool.strip()):
        raise InputError(f'an Exalted pool is a number of dice, like 7, not "{pool[:40]}".')
    return int(pool)
