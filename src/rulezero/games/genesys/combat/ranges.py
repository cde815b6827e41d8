"""Range bands. Characters stand along a line, a band to each step, and those in one place can be engaged."""

from itertools import count
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from rulezero.games.genesys.book import BANDS, Band, book
from rulezero.games.genesys.conditions import COVER, ENGAGED, EXPOSED, UNDER_WAY
from rulezero.games.genesys.health.thresholds import standing
from rulezero.games.genesys.sheet.sheet import Actor, Character, Scene
from rulezero.kit.line import forget_distances, state_distance, stated_distance


def beyond(band: Band, reach: Band) -> bool:
    return BANDS.index(band) > BANDS.index(reach)


def farther(band: Band, steps: int) -> Band:
    """The band that is so many farther, or extreme."""
    return BANDS[min(BANDS.index(band) + steps, len(BANDS) - 1)]


def at(band: Band) -> str:
    return "engaged" if band == "engaged" else f"at {band} range"


class Whereabouts(NamedTuple):
    """A place on the line, and the letter of an engagement there, or none."""

    position: int
    engagement: str


@book.step
def whereabouts(me: Character) -> Whereabouts:
    engaged = me.status.get(ENGAGED)
    return Whereabouts(me.status.position, engaged.label if engaged else "")


@book.step
def _engagement(me: Character) -> tuple[str, str]:
    """A character's id, and the letter of their engagement."""
    return me.id, whereabouts(me).engagement


@book.procedure
def band_between(me: Actor, other: Actor) -> Band:
    """The range between two characters: engaged, or as the GM has stated it, or else by the line."""
    mine, theirs = whereabouts(me), whereabouts(other)
    if me.id == other.id or (mine.engagement and mine.engagement == theirs.engagement):
        return "engaged"
    if (stated := stated_distance(me, other)) is not None:
        return BANDS[stated]
    return farther("short", abs(mine.position - theirs.position))


@book.procedure
def engaged_with(me: Actor) -> tuple[Actor, ...]:
    """Everyone else in a character's engagement, standing or not."""
    letter = whereabouts(me).engagement
    if not letter:
        return ()
    engagements = me.scene.gather(_engagement)
    return tuple(each for each in me.scene if each.id != me.id and (each.id, letter) in engagements)


def engaged_enemies(me: Actor) -> list[Actor]:
    return [each for each in engaged_with(me) if each.subject.side != me.subject.side and standing(each)]


def within(me: Actor, reach: Band) -> list[Actor]:
    """Everyone else who is no farther than this."""
    return [each for each in me.scene if each.id != me.id and not beyond(band_between(me, each), reach)]


@book.step
def _stand_at(me: Character, position: int, letter: str) -> None:
    me.update(position=position)
    for condition in (ENGAGED, EXPOSED, COVER, UNDER_WAY):
        me.remove(condition)
    if letter:
        me.add(ENGAGED(label=letter))


@book.procedure
def relocate(me: Actor, position: int, letter: str = "") -> None:
    """Put a character somewhere else, out of any cover and any engagement that they were in."""
    left = engaged_with(me)
    for each in left:
        each.remove(EXPOSED, me.id)
    if len(left) == 1:
        left[0].remove(ENGAGED)
    _stand_at(me, position, letter)
    forget_distances(me)


def _unused_letter(scene: Scene, hidden: bool) -> str:
    """A letter for a new engagement. The hidden have small letters, since a gap would give them away."""
    taken = {letter for _, letter in scene.gather(_engagement)}
    alphabet = ascii_lowercase if hidden else ascii_uppercase
    letters = (letter * length for length in count(1) for letter in alphabet)
    return next(each for each in letters if each not in taken)


@book.procedure
def engage(me: Actor, other: Actor) -> None:
    """Move a character into another's engagement, which is made if there is none."""
    if band_between(me, other) == "engaged":
        return
    position, letter = whereabouts(other)
    if not letter:
        letter = _unused_letter(me.scene, me.hidden and other.hidden)
        other.put(ENGAGED(label=letter))
    relocate(me, position, letter)


def state_range(me: Actor, other: Actor, band: Band) -> None:
    """The GM's word on the range between two characters, which holds until either moves."""
    if band == "engaged":
        engage(me, other)
        return
    if band_between(me, other) == "engaged":
        relocate(me, whereabouts(me).position)
    state_distance(me, other, BANDS.index(band))
