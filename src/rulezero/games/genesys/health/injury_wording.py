"""In words, what a Critical Injury will add to checks under the rules in force. It is measured on a trial check."""

from collections.abc import Callable

from rulezero.authoring import count
from rulezero.games.genesys.conditions import HURT, HurtData, next_check
from rulezero.games.genesys.contexts import AboutRoll
from rulezero.games.genesys.dice.pools import difficulty, difficulty_upgrades, setback_dice
from rulezero.games.genesys.records import DIFFICULTY, SETBACK, Check
from rulezero.games.genesys.sheet.sheet import Character

_HARDER = {
    "smarting": "brawn",
    "addled": "intellect",
    "shaken": "presence",
    "wrenched": "brawn",
    "weakened": "brawn",
    "hurt limb": "athletics",
}
"""For each injury that makes checks harder, a trait whose checks those are."""
ON_NEXT_CHECK = {"unsteady": SETBACK, "smarting": DIFFICULTY}
_AVERAGE = 2


def _added(me: Character, injury: str, point: Callable[[AboutRoll], int], trait: str) -> int:
    """How much an injury adds to a point, on an Average check of a trait."""
    check = Check(name="a check", skill=trait, difficulty=_AVERAGE)
    with me.rehearsal():
        me.remove(HURT, label=injury)
        before = max(0, point(AboutRoll(me, check)))
        if injury in ON_NEXT_CHECK:
            next_check(me, ON_NEXT_CHECK[injury])
        else:
            me.add(HURT(label=injury, data=HurtData("arm")))
        return int(max(0, point(AboutRoll(me, check))) - before)


def _harder(dice: int) -> str:
    if dice < 0:
        return f"{-dice} easier"
    return {0: "no harder", 1: "one harder"}.get(dice, f"{dice} harder")


def _setback(dice: int) -> str:
    return {0: "no Setback die", 1: "a Setback die"}.get(dice, f"{dice} Setback dice")


def _times(upgrades: int) -> str:
    return {1: "once", 2: "twice", 3: "three times"}.get(upgrades, count(upgrades, "time"))


def penalty_in_words(me: Character, injury: str) -> str:
    """What fills the gap in an injury's line of the table, if it has one."""
    if injury in _HARDER:
        return _harder(_added(me, injury, difficulty, _HARDER[injury]))
    if injury in ("unsteady", "lost limb"):
        return _setback(_added(me, injury, setback_dice, "brawn"))
    if injury == "blind":
        usual, by_sight = (_added(me, injury, difficulty_upgrades, trait) for trait in ("brawn", "perception"))
        exception = f", or {_times(by_sight)} for Perception and Vigilance" if by_sight != usual else ""
        return _times(usual) + exception
    return ""
