"""What any game's wounds come to: who is standing, who has died, and whether a side has won."""

from collections.abc import Callable, Collection
from typing import Any

from rulezero.engine.rules.events import Wounded
from rulezero.engine.rules.handles import Actor, Scene
from rulezero.engine.rules.points import About
from rulezero.engine.rules.rulebook import Rulebook
from rulezero.kit.parts import Part, procedure, quiet_point


class Health(Part):
    """`plight` is a point that says why a character cannot act, or nothing. One of its words is "dead".

    Those whose plight is `passing`, such as being held, are still in the fight.
    """

    def __init__(
        self, book: Rulebook, about: type[About[Any]], plight: Callable[[Any], str], passing: Collection[str] = ()
    ) -> None:
        super().__init__(book, about)
        self.plight = plight
        self.passing = passing

    @quiet_point
    def standing(self, about: About[Any]) -> bool:
        """Whether a character is still in the fight."""
        return self.plight(about) in ("", *self.passing)

    @quiet_point
    def dead(self, about: About[Any]) -> bool:
        """Whether a character has died."""
        return self.has_died(about)

    def has_died(self, about: Any) -> bool:
        return self.plight(about) == "dead"

    @quiet_point
    def damage_taken(self, about: About[Any]) -> int:
        """The damage that a character has taken, by which one with no tactics picks a target."""
        return self.damage_seen(about)

    def damage_seen(self, about: Any) -> int:
        return sum(about.status.wounds)

    @procedure
    def decided(self, scene: Scene[Any]) -> bool:
        """Whether no more than one is left standing, of the sides that there were."""
        return len({each.subject.side for each in scene}) > 1 and len(scene.sides(self.standing)) < 2


def announce_wound(me: Actor[Any], amount: int, damage_type: str, by: str = "") -> int:
    """Let the rules react to the damage that a character has taken, if any. Replies with the amount."""
    if amount:
        me.scene.announce(Wounded(me.id, amount, damage_type, by))
    return amount
