"""The ten-sided die, and a pool of them as it is typed."""

import re
from functools import cache
from typing import Any, NamedTuple

from rulezero.dice.pools import Die, Pool, Roll
from rulezero.engine.rules.handles import Character
from rulezero.engine.rules.points import About, Point
from rulezero.engine.rules.rulebook import Rulebook
from rulezero.errors import InputError
from rulezero.games.exalted.declaring import reads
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


class Dice(NamedTuple):
    """What was declared, for the edition to use."""

    target_number: Point[Any, int]
    tens_count: Point[Any, int]
    tens_from: Point[Any, int]
    extra_die_from: Point[Any, int]
    ones_cancel: Point[Any, int]
    die: Point[Any, Die]


def declare_dice(book: Rulebook, context: type[About[Any]]) -> Dice:
    """`context` says whether the dice are for `damage`."""

    @book.point
    @reads(context)
    def target_number(about: Any) -> int:
        """The lowest face that is a success."""
        return 7

    @book.point
    @reads(context)
    def tens_count(about: Any) -> int:
        """The successes that a 10 gives."""
        return 1 if about.damage or about.subject.extra else 2

    @book.point
    @reads(context)
    def tens_from(about: Any) -> int:
        """The lowest face that gives as many successes as a 10."""
        return 10

    @book.point
    @reads(context)
    def extra_die_from(about: Any) -> int:
        """The lowest face that adds another die to the roll. At 11, none does."""
        return 11

    @book.point
    @reads(context)
    def ones_cancel(about: Any) -> int:
        """The successes that each 1 takes from a roll."""
        return 0

    @book.point
    @reads(context)
    def die(about: Any) -> Die:
        """The die that is rolled. A rule that needs another tally adds it here."""
        tens = max(0, min(10, tens_count(about)))
        return d10(target_number(about), tens, tens_from(about), extra_die_from(about), ones_cancel(about))

    return Dice(target_number, tens_count, tens_from, extra_die_from, ones_cancel, die)
