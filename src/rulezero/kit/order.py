"""An order of play by initiative: a die and a bonus, highest first, with ties settled by lot."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

from rulezero.dice.pools import TOTAL, Die, Pool
from rulezero.engine.rules.common import common
from rulezero.engine.rules.handles import Actor, Character, Scene
from rulezero.engine.rules.points import About
from rulezero.engine.state.status import FIGHT_END, Condition, Effect
from rulezero.kit import lineup
from rulezero.kit.health import Health
from rulezero.kit.lots import draw_lot
from rulezero.kit.parts import Part, private, procedure, step
from rulezero.kit.squads import Squad, in_squads, squadmates
from rulezero.markers import worded

INITIATIVE = Condition("initiative", "initiative", "The score that gives a place in the order.", until=FIGHT_END)


class Tiebreak(NamedTuple):
    bonus: int
    lot: int = 0


class Initiative(NamedTuple):
    """The greater is the better. Of those with the same `score` and `bonus`, the `lot` says who won the roll-off."""

    score: int
    bonus: int
    lot: int = 0

    def ties_with(self, other: "Initiative") -> bool:
        return (self.score, self.bonus) == (other.score, other.bonus)

    def effect(self) -> Effect:
        return INITIATIVE(value=self.score, data=Tiebreak(self.bonus, self.lot))


def initiative_of(about: About[Any] | Character[Any]) -> Initiative | None:
    kept = about.status.get(INITIATIVE)
    return Initiative(kept.value, *kept.data_as(Tiebreak)) if kept else None


class Ladder(Part):
    """Everyone rolls a die of so many `sides` and adds their `bonus`, which also breaks a tie. A squad rolls once."""

    roll_name = "initiative"

    def __init__(self, health: Health, bonus: Callable[[Any], int], sides: int | Callable[[Any], int]) -> None:
        super().__init__(health.book, health.about)
        self.health = health
        self.bonus = bonus
        self.sides = sides
        self.book.conditions += [INITIATIVE, *lineup.CONDITIONS]

    def score(self, me: Character[Any], die: int) -> int:
        return die + self.bonus(me)

    def sort_key(self, about: Any) -> tuple[int, ...] | None:
        """The least goes first."""
        initiative = initiative_of(about)
        return tuple(-each for each in initiative) if initiative else None

    def sits_out(self, about: Any) -> bool:
        """Whether a character has lost this round, and rolls only for the next."""
        return False

    @private
    def place(self, about: About[Any]) -> tuple[int, ...] | None:
        """Where a character was last lined up, or else where they would be."""
        place = about.status.get(lineup.PLACE)
        return (place.value,) if place else self.sort_key(about)

    @private
    def unrolled(self, about: About[Any]) -> bool:
        """Whether a character has yet to roll, and could still act in this round."""
        return not about.status.has(INITIATIVE) and not self.sits_out(about) and self.health.standing(about)

    @procedure
    def roll(self, scene: Scene[Any], lots: bool = True) -> None:
        """Give a place to everyone who needs one. Without `lots`, a tie goes to whoever was there first."""
        if unrolled := scene.those(self.unrolled):
            for squad in in_squads(unrolled):
                self._roll_for(scene, squad)
            self.arrange(scene, lots)

    @procedure
    def roll_late(self, scene: Scene[Any]) -> None:
        """As `roll`, into an order that is already settled."""
        if unrolled := scene.those(self.unrolled):
            for squad in in_squads(unrolled):
                has_place = any(map(_initiative, squadmates(squad[0])))
                self._roll_for(scene, squad)
                if not has_place:
                    _challenge_ties(scene, squad)
            self.arrange(scene)

    @procedure
    def _roll_for(self, scene: Scene[Any], squad: Squad) -> None:
        """Those who join a squad late take its initiative."""
        known = filter(None, map(_initiative, squadmates(squad[0])))
        initiative = next(known, None) or self._roll(squad[0])
        for each in squad:
            each.put(initiative.effect())

    @step
    def _roll(self, me: Character[Any]) -> Initiative:
        sides = self.sides if isinstance(self.sides, int) else self.sides(me)
        die = Die.plain(min(max(1, sides), 100))
        score = self.score(me, me.roll(self.roll_name, Pool.of(die, 1))[TOTAL])
        me.say(f"{me.subject.squad or me} has {self.roll_name} {score}.")
        return Initiative(int(score), int(self.bonus(me)))

    @procedure
    def arrange(self, scene: Scene[Any], lots: bool = False) -> None:
        """Line everyone up by their initiative. Those who have none stand at the head, with no place."""
        lineup.clear(scene)
        for each in scene.those(self._has_none):
            lineup.append(each, None)
        for place in count():
            if not self._fill(scene, place, lots):
                break
        lineup.suspend(scene)
        scene.gather(_set_aside)

    @private
    def _has_none(self, about: About[Any]) -> bool:
        return not about.status.has(INITIATIVE) or self.sort_key(about) is None

    @private
    def _unplaced(self, about: About[Any]) -> tuple[int, ...] | None:
        return None if about.status.has(lineup.NEXT) else self.sort_key(about)

    @procedure
    def _fill(self, scene: Scene[Any], place: int, lots: bool) -> bool:
        """Give a place to the best who have none yet. False if nobody is left."""
        best = scene.lowest(self._unplaced)
        if lots and len(tied := in_squads(best)) > 1:
            _break_tie(scene, tuple(tied))
            best = scene.lowest(self._unplaced)
        for each in best:
            lineup.append(each, place)
        return bool(best)

    @private
    def _rank(self, about: About[Any]) -> tuple[int, ...]:
        return self.sort_key(about) or ()

    def keep_in_order(self, scene: Scene[Any]) -> None:
        """Line everyone up again, if the line is no longer what their initiative would give."""
        ranks = [self._rank(each) for each in lineup.members(scene)]
        if len(ranks) < len(list(scene)) or ranks != sorted(ranks):
            self.arrange(scene)

    def set_score(self, me: Actor[Any], score: int) -> None:
        me.put(Initiative(score, int(self.bonus(me))).effect())
        self.arrange(me.scene)

    def put_ahead(self, me: Actor[Any], other: Actor[Any]) -> None:
        """Move a character, for good, to just ahead of another."""
        _rank_above(me.scene, other, {(me,): 1})
        self.arrange(me.scene)

    def drop(self, me: Character[Any]) -> None:
        """Take away a character's place, so that they roll again."""
        me.remove(INITIATIVE)
        me.remove(lineup.PLACE)


@common.step
def _initiative(me: Character[Any]) -> Initiative | None:
    return initiative_of(me)


@common.step
def _set_aside(me: Character[Any]) -> None:
    """Play goes by places, so the scores are seldom read again."""
    for each in me.all(INITIATIVE):
        me.note(each)


@common.procedure
def _break_tie(scene: Scene[Any], tied: tuple[Squad, ...]) -> None:
    """Draw lots until there is an order among them all."""
    left = list(tied)
    lots: dict[Squad, int] = {}
    while len(left) > 1:
        winner = draw_lot(left, _is_hidden, _roll_off)
        left.remove(winner)
        lots[winner] = len(left)
    _rank_above(scene, left[0][0], lots)


def _challenge_ties(scene: Scene[Any], late: Squad) -> None:
    """A latecomer rolls off against those who tie with them, best first, and goes ahead of the first whom they beat."""
    known = {each: initiative for each in scene if (initiative := _initiative(each))}
    own = known[late[0]]
    tied = [each for each in known if each not in late and known[each].ties_with(own)]
    rivals = in_squads(sorted(tied, key=lambda each: known[each], reverse=True))
    for rival in rivals:
        if draw_lot([late, rival], _is_hidden, _roll_off) == late:
            _rank_above(scene, rival[0], {late: 1})
            return
    if tied:
        last = min(known[each] for each in tied)
        for each in late:
            each.put(last._replace(lot=last.lot - 1).effect())


def _rank_above(scene: Scene[Any], lowest: Actor[Any], steps: Mapping[Squad, int]) -> None:
    """Give squads the initiative of another, but so many steps better in the lot."""
    if below := _initiative(lowest):
        scene.gather(_make_room, below, len(steps))
        for squad, above in steps.items():
            for each in squad:
                each.put(below._replace(lot=below.lot + above).effect())


@common.step
def _make_room(me: Character[Any], below: Initiative, room: int) -> None:
    own = initiative_of(me)
    if own and own > below and own.ties_with(below):
        me.put(own._replace(lot=own.lot + room).effect())


def _is_hidden(squad: Squad) -> bool:
    return all(each.hidden for each in squad)


def _roll_off(among: Sequence[Squad]) -> int:
    names = [f"{each[0]}" if _is_hidden(each) else each[0].subject.squad or f"{each[0]}" for each in among]
    return _pick(among[0][0], tuple(names))


@common.step
def _pick(me: Character[Any], names: tuple[str, ...]) -> int:
    """One die with a face for each, which comes to the same as everyone rolling until the tie is broken."""
    faces = ", ".join(f"{face} for {name}" for face, name in enumerate(names, start=1))
    die = worded(f"(a d{len(names)}: ", "(")
    return me.fair_pick(f"the roll-off {die}{faces})", len(names))
