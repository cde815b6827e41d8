"""The order of play: rolling Initiative, breaking ties, and finding a place for a latecomer.

The order goes by ranks. The totals that earned them are noted, since only the overview, latecomers and
house rules read them.
"""

from collections.abc import Sequence

from rulezero.dice.pools import TOTAL, Die, Pool
from rulezero.engine.state.sums import Sum, total
from rulezero.games.wod.book import book
from rulezero.games.wod.conditions import BEGUN, INITIATIVE, PLACE, ROLLED
from rulezero.games.wod.contexts import About
from rulezero.games.wod.sheet import Actor, Character, Scene
from rulezero.games.wod.wounds import standing, wound_penalty
from rulezero.kit.lots import draw_lot

Score = tuple[int, int]
"""An Initiative, and the modifier that breaks a tie."""


class AboutInitiative(About, frozen=True):
    """A character who has rolled the `die` for Initiative."""

    die: int


@book.point
def initiative_modifier(about: About) -> Sum:
    """What is added to the Initiative die. The higher wins a tie."""
    traits = about.subject.traits
    return total("Dexterity", traits.dexterity).plus("Composure", traits.composure)


@book.point
def initiative_die(about: About) -> int:
    """The sides of the Initiative die."""
    return 10


@book.point
def initiative(about: AboutInitiative) -> Sum:
    """A character's Initiative. The highest acts first."""
    return total("die", about.die).plus("modifier", initiative_modifier(about)).plus("wounds", -wound_penalty(about))


@book.quiet_point
def rank(about: About) -> int | None:
    """A character's place in the order, from 0."""
    place = about.status.get(PLACE)
    return place.value if place else None


@book.quiet_point
def turn_order(about: About) -> tuple[int, int, bool] | None:
    """Those yet to act come first, by rank. Within a squad, it is whoever has begun."""
    place = rank(about)
    return None if place is None or not standing(about) else (about.status.wait, place, not about.status.has(BEGUN))


@book.quiet_point
def unseated(about: About) -> Score | None:
    """A sort key for those who have rolled Initiative and have no place yet."""
    rolled = about.status.get(ROLLED)
    return (-rolled.value, -int(rolled.data[0])) if rolled else None


@book.step
def roll_initiative(me: Character) -> None:
    die = me.roll("Initiative", Pool.of(Die.plain(min(max(1, initiative_die(me)), 100)), 1))[TOTAL]
    score = initiative(AboutInitiative(me, die))
    me.remove(PLACE)
    me.put(ROLLED(value=score, data=(int(initiative_modifier(me)),)))
    me.say(f"{me.subject.squad or me} has Initiative {score}.")


@book.step
def seat(me: Character, place: int, score: Score | None) -> None:
    me.remove(ROLLED)
    me.put(PLACE(value=place))
    if score:
        me.note(INITIATIVE(value=score[0], data=(score[1],)))


@book.step
def score_of(me: Character) -> Score:
    kept = me.status.get(ROLLED) or me.status.get(INITIATIVE)
    return (kept.value, int(kept.data[0])) if kept else (0, 0)


@book.step
def _id_if_tied(me: Character, score: Score) -> str | None:
    return me.id if me.has(ROLLED) and score_of(me) == score else None


@book.step
def _roll_off(me: Character, names: tuple[str, ...]) -> int:
    """One die with a face for each, which comes to the same as everyone rolling until the tie is broken."""
    faces = ", ".join(f"{face} for {name}" for face, name in enumerate(names, start=1))
    return me.roll(f"the roll-off (a d{len(names)}: {faces})", Pool.of(Die.plain(len(names)), 1))[TOTAL] - 1


def _first_of(tied: list[Actor]) -> Actor:
    def is_hidden(me: Actor) -> bool:
        return me.hidden and all(each.hidden for each in squad_of(me))

    def roll(among: Sequence[Actor]) -> int:
        names = tuple(f"{each}" if is_hidden(each) else each.subject.squad or f"{each}" for each in among)
        return _roll_off(among[0], names)

    return draw_lot(tied, is_hidden, roll)


def squad_of(me: Actor) -> list[Actor]:
    return [each for each in me.scene if each.subject.squad == me.subject.squad] if me.subject.squad else [me]


@book.procedure
def _tied(scene: Scene, score: Score) -> tuple[Actor, ...]:
    ids = scene.gather(_id_if_tied, score)
    return tuple(each for each in scene if each.id in ids)


@book.procedure
def _seat_next(scene: Scene, place: int) -> None:
    if best := scene.first(unseated):
        score = score_of(best)
        for each in squad_of(_first_of(list(_tied(scene, score)))):
            seat(each, place, score)


@book.procedure
def roll_order(scene: Scene) -> None:
    """Everyone who can act rolls Initiative, and a squad rolls once."""
    able: dict[tuple[str, str], Actor] = {}
    for each in scene.those(standing):
        able.setdefault((each.subject.squad, "" if each.subject.squad else each.id), each)
    for each in scene:
        each.remove(PLACE)
    for each in able.values():
        roll_initiative(each)
    for place in range(len(able)):
        _seat_next(scene, place)


@book.procedure
def insert(me: Actor, place: int, score: Score) -> None:
    """Put a character just ahead of whoever has this rank."""
    for each in me.scene:
        if each.id != me.id and (theirs := rank(each)) is not None and theirs >= place:
            seat(each, theirs + 1, None)
    seat(me, place, score)


@book.procedure
def come_late(me: Actor) -> None:
    """Find a place in an order that is already settled: with one's squad, or by a roll."""
    placed = sorted(((at, each) for each in me.scene if (at := rank(each)) is not None), key=lambda pair: pair[0])
    for at, each in placed:
        if me.subject.squad and each.subject.squad == me.subject.squad:
            seat(me, at, score_of(each))
            return
    roll_initiative(me)
    score = score_of(me)
    for at, each in dict(placed).items():
        if score > score_of(each) or (score == score_of(each) and _first_of([me, each]) is me):
            insert(me, at, score)
            return
    seat(me, placed[-1][0] + 1 if placed else 0, score)
