"""Range bands. Characters stand along a line, a band to each step, and those in one place can be engaged."""

from itertools import count
from string import ascii_lowercase, ascii_uppercase

from rulezero.games.genesys.book import BANDS, Band, book
from rulezero.games.genesys.conditions import COVER, DISTANCE, ENGAGED, EXPOSED, UNDER_WAY
from rulezero.games.genesys.health.thresholds import standing
from rulezero.games.genesys.sheet.sheet import Actor, Character


def beyond(band: Band, reach: Band) -> bool:
    return BANDS.index(band) > BANDS.index(reach)


def at(band: Band) -> str:
    return "engaged" if band == "engaged" else f"at {band} range"


@book.step
def whereabouts(me: Character) -> tuple[int, str]:
    """A character's place on the line, and the letter of their engagement if they are in one."""
    engagement = me.status.get(ENGAGED)
    return me.status.position, engagement.label if engagement else ""


@book.step
def _engagement(me: Character) -> tuple[str, str]:
    return me.id, whereabouts(me)[1]


@book.procedure
def band_between(me: Actor, other: Actor) -> Band:
    (here, mine), (there, theirs) = whereabouts(me), whereabouts(other)
    if me.id == other.id or (mine and mine == theirs):
        return "engaged"
    stated = [each.value for each in me.scene.all(DISTANCE) if set(each.data) == {me.id, other.id}]
    return BANDS[stated[0] if stated else min(1 + abs(here - there), len(BANDS) - 1)]


@book.procedure
def engaged_with(me: Actor) -> tuple[Actor, ...]:
    """Everyone else in a character's engagement, standing or not."""
    if not (letter := whereabouts(me)[1]):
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


@book.step
def _forget_distances(scene: Character, who: str) -> None:
    for each in scene.status.all(DISTANCE):
        if who in each.data:
            scene.remove(DISTANCE, label=each.label)


@book.procedure
def relocate(me: Actor, position: int, letter: str = "") -> None:
    """Put a character somewhere else, out of any cover and any engagement that they were in."""
    left = engaged_with(me)
    for each in left:
        each.remove(EXPOSED, me.id)
    if len(left) == 1:
        left[0].remove(ENGAGED)
    _stand_at(me, position, letter)
    _forget_distances(me.scene, me.id)


@book.procedure
def engage(me: Actor, other: Actor) -> None:
    if band_between(me, other) == "engaged":
        return
    position, letter = whereabouts(other)
    if not letter:
        taken = {used for _, used in me.scene.gather(_engagement)}
        alphabet = ascii_lowercase if me.hidden and other.hidden else ascii_uppercase  # A gap would give them away.
        letters = (alphabet[n % 26] * (1 + n // 26) for n in count())
        other.put(ENGAGED(label=(letter := next(each for each in letters if each not in taken))))
    relocate(me, position, letter)


def state_distance(me: Actor, other: Actor, band: Band) -> None:
    """The GM's word on the range between two characters, which holds until either moves."""
    if band == "engaged":
        engage(me, other)
        return
    if band_between(me, other) == "engaged":
        relocate(me, whereabouts(me)[0])
    pair = tuple(sorted((me.id, other.id)))
    me.scene.put(DISTANCE(label=" ".join(pair), value=BANDS.index(band), data=pair))
