"""The ten-sided die, and a pool of them as it is typed."""

import re
from functools import cache
from typing import Any

from rulezero.dice.pools import Die, Pool, Roll
from rulezero.engine.handles import Character
from rulezero.errors import InputError
from rulezero.names import count

_CANCELED = "canceled"


@cache
def d10(target: int, tens: int, tens_from: int = 10, adds_from: int = 11, ones_cancel: int = 0) -> Die:
    """From `target` up a face is a success, from `tens_from` it is `tens` of them, and `adds_from` adds a die."""
    successes = [tens if face >= min(10, tens_from) else int(face >= target) for face in range(1, 11)]
    counted = Die.numbered(10).tallying("successes", successes)
    counted = counted.tallying("ones", [1] + [0] * 9).tallying("tens", [0] * 9 + [1])
    if ones_cancel > 0:
        counted = counted.tallying(_CANCELED, [ones_cancel] + [0] * 9)
    return counted.followed(range(max(2, adds_from), 11))


class _Lessened(Roll):
    """A roll from whose successes its 1s have taken some."""

    def __init__(self, pool: Pool, fallen: Roll, successes: int) -> None:
        super().__init__(pool, lambda tally, known: successes if tally == "successes" else fallen[tally])
        self.fallen = fallen


def roll_dice(me: Character[Any], name: str, die: Die, dice: int) -> Roll:
    roll = me.roll(name, pool := Pool.of(die, dice))
    if not ((each := die.values(_CANCELED)[0]) and roll["successes"] and roll["ones"]):
        return roll
    left = max(0, roll["successes"] - each * roll["ones"])
    me.say(f"The 1s leave {count(left, 'success', 'successes')}.")
    return _Lessened(pool, roll, left)


def shown(roll: Roll) -> int:
    """The successes on the dice, before 1s take any. Ruling: one that was canceled still prevents a botch."""
    return (roll.fallen if isinstance(roll, _Lessened) else roll)["successes"]


def pool_size(pool: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,18}", pool.strip()):
        raise InputError(f'an Exalted pool is a number of dice, like 7, not "{pool[:40]}".')
    return int(pool)
