"""Moving between range bands, and closing in to touch someone."""

from typing import Annotated

from rulezero.engine.rules.forms import Arg, Order
from rulezero.engine.rules.scope import character
from rulezero.errors import Reason
from rulezero.games.genesys.book import BANDS, MANEUVER, Band, book
from rulezero.games.genesys.combat.ranges import (
    at,
    band_between,
    beyond,
    engage,
    engaged_enemies,
    relocate,
    whereabouts,
)
from rulezero.games.genesys.conditions import UNDER_WAY
from rulezero.games.genesys.contexts import About
from rulezero.games.genesys.sheet.sheet import Actor, Character
from rulezero.games.genesys.turns.slots import structured
from rulezero.games.genesys.turns.turn import cannot_prepare, maneuver
from rulezero.remedies import ByCommand


class Move(Order, frozen=True):
    other: Annotated[str, character("toward whom; with nobody, disengage or move within short range")] = ""
    away: Annotated[bool, Arg("away from them instead")] = False


class AboutMove(About, frozen=True):
    """A character moving between two bands next to each other, of which `far` is the farther."""

    far: Band


@book.point
def move_maneuvers(about: AboutMove) -> int:
    """The maneuvers that it takes to cross from one range band to the next."""
    return 2 if beyond(about.far, "medium") else 1


@book.step
def _arrives(me: Character, other: str, way: str, far: Band) -> bool:
    paid = 1 + sum(each.value for each in me.status.all(UNDER_WAY) if (each.source, each.label) == (other, way))
    me.remove(UNDER_WAY)
    if paid < move_maneuvers(AboutMove(me, far)):
        me.add(UNDER_WAY(source=other, label=way, value=paid))
        return False
    return True


def _step_out(me: Actor) -> None:
    told = "disengages" if whereabouts(me)[1] else "moves within short range"
    relocate(me, whereabouts(me)[0])
    me.say(f"{me} {told}.", public=True)


def _join(me: Actor, other: Actor) -> None:
    engage(me, other)
    with me.confronting(other):
        me.say(f"{me} engages {other}.", public=True)


@book.action(MANEUVER)
def move(me: Actor, order: Move) -> None:
    """Move one range band toward someone or away. Whoever is engaged with an enemy only disengages."""
    other = me.scene[order.other or me.id]
    now = BANDS.index(band_between(me, other))
    if not now or engaged_enemies(me):
        _step_out(me)
        return
    then, way = (now + 1, "away from") if order.away else (now - 1, "toward")
    if not _arrives(me, other.id, way, BANDS[max(now, then)]):
        me.say(f"{me} moves {way} {other}, and is still {at(BANDS[now])}.", public=True)
    elif not then:
        _join(me, other)
    else:
        here, there = whereabouts(me)[0], whereabouts(other)[0]
        relocate(me, there + (then - 1) * (-1 if here < there else 1))
        me.say(f"{me} moves {way} {other}, to {BANDS[then]} range.", public=True)


@book.forbids(move)
def nowhere_to_move(me: Actor, order: Move) -> str | None:
    if order.other == me.id:
        return f"{me} moves toward someone else, or away from them. Name another."
    band = band_between(me, me.scene[order.other]) if order.other else None
    if band == ("extreme" if order.away else "engaged"):
        return Reason(
            f"{me} is already {at(band)}{' from' if order.away else ' with'} {me.scene[order.other]}.", public=True
        )
    return None


def steps_to(me: Actor, other: Actor) -> list[str]:
    """What it takes to engage someone at short range, a maneuver for each."""
    if band_between(me, other) == "engaged":
        return []
    return [*["disengage"] * bool(engaged_enemies(me)), f"engage {other}"]


def cannot_touch(me: Actor, other: Actor, first: tuple[str, ...] = ()) -> str | None:
    """Why a character cannot get to another in this turn, after any maneuvers that come `first`."""
    if beyond(band := band_between(me, other), "short") and structured(me.scene):
        return Reason(
            f"{other} is {at(band)}, and {me} has to be engaged with them.",
            ByCommand("To get closer", "move", str(other), by=str(me)),
            public=True,
        )
    return cannot_prepare(me, [*first, *steps_to(me, other)])


@book.procedure
def close_in(me: Actor, other: Actor) -> bool:
    """Engage someone, paying for the maneuvers. False if the strain was too much."""
    steps = steps_to(me, other)
    if not all(maneuver(me) for _ in steps):
        return False
    if steps:
        _join(me, other)
    return True
