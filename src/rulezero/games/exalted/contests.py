"""What came of two sides' dice: an opposed roll, or an attack and its defense."""

from typing import Any, NamedTuple

from rulezero.authoring import Condition
from rulezero.engine.rules.events import AttackEnded, AttackResolved, Struck, Wounded
from rulezero.engine.rules.handles import Actor, Character, Scene
from rulezero.engine.rules.points import About
from rulezero.engine.rules.rulebook import Rulebook
from rulezero.games.exalted.magic.charms import still_in_force
from rulezero.kit.parts import Part, point, quiet_point, step


class Contestant(NamedTuple):
    """One side of an opposed roll, with the Charms that were declared on it."""

    who: Actor[Any]
    successes: int
    charms: tuple[str, ...] = ()


def scores_are_noted(scene: Scene[Any]) -> bool:
    """They are only where something could ask about them."""
    return any(scene.is_awaited(each) for each in (AttackEnded, AttackResolved, Struck, Wounded))


class Contests(Part):
    """`met_with` is put on a target, with what each of "attack", "dodge", "parry" and "nothing" scored."""

    def __init__(self, book: Rulebook, about: type[About[Any]], opposed: type[About[Any]], met_with: Condition) -> None:
        super().__init__(book, about)
        self.contest_margin.context = opposed
        self.met_with = met_with
        points = (self.contest_margin, self.parried, self.dodged, self.attack_scored, self.defense_scored)
        book.newer |= {each.name for each in points}

    @point
    def contest_margin(self, about: Any) -> int:
        """By how much a character wins an opposed roll: their successes - the other's, so that 0 is a tie. Whoever
        began it is asked first, and the other is then asked about what that leaves.
        """
        return int(about.margin)

    @step
    def _margin_for(self, me: Character[Any], margin: int, charms: tuple[str, ...]) -> int:
        with still_in_force(me, charms):
            return int(self.contest_margin(self.contest_margin.context(me, margin)))

    def margin(self, first: Contestant, second: Contestant) -> int:
        """By how much the first wins."""
        claimed = self._margin_for(first.who, first.successes - second.successes, first.charms)
        return -self._margin_for(second.who, -claimed, second.charms)

    @quiet_point
    def parried(self, about: Any) -> bool:
        """For a trigger on an attack: whether its target met it with a parry, be that enough or not."""
        return any(each.label == "parry" for each in about.status.all(self.met_with))

    @quiet_point
    def dodged(self, about: Any) -> bool:
        """For a trigger on an attack: whether its target met it with a dodge, be that enough or not."""
        return any(each.label == "dodge" for each in about.status.all(self.met_with))

    @quiet_point
    def attack_scored(self, about: Any) -> int:
        """For a trigger on an attack: the successes that its target had to meet."""
        return sum(each.value for each in about.status.all(self.met_with) if each.label == "attack")

    @quiet_point
    def defense_scored(self, about: Any) -> int:
        """For a trigger on an attack: what its target's defense came to. A perfect one scores all that it had to."""
        return sum(each.value for each in about.status.all(self.met_with) if each.label != "attack")
