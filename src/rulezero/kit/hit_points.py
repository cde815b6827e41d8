"""The simplest health: one kind of damage, which puts a character down once it adds up to their health."""

from collections.abc import Callable
from typing import Any

from rulezero import limits
from rulezero.engine.rules.game import Box
from rulezero.engine.rules.handles import Actor, Character, Scene
from rulezero.engine.rules.rulebook import Rulebook
from rulezero.errors import Refusal
from rulezero.kit.contexts import About
from rulezero.kit.gm import Damage, Heal, read_damage, read_healing
from rulezero.kit.health import Health, announce_wound
from rulezero.kit.parts import action, point, private, procedure, step
from rulezero.markers import floored

DAMAGE = "damage"


class HitPoints(Health):
    """`health` is the point that says how much damage puts a character down."""

    def __init__(self, book: Rulebook, health: Callable[[Any], int]) -> None:
        super().__init__(book, About, lambda who: self._plight(who))
        self.health = health

    @point
    def fatal_damage(self, about: About) -> int:
        """The damage at which a character dies: twice their health."""
        return 2 * self.health(about)

    @private
    def _plight(self, about: About) -> str:
        if not about.wounds or about.wounds < self.health(about):
            return ""
        return "dead" if about.wounds >= self.fatal_damage(about) else "down"

    @step
    def _change(self, me: Character[Any], amount: int) -> int:
        before, plight = sum(me.status.wounds), self.plight(me)
        wounds = max(0, min(before + amount, limits.VALUE))
        me.update(wounds=(int(wounds),) if wounds else ())
        if wounds > before:
            me.say(f"{me} takes {amount} damage.", f"{me} is hurt.")
        elif wounds < before:
            me.say(f"{me} heals {before - wounds} damage.", f"{me} heals.")
        if self.plight(me) != plight:
            me.say(f"{me} is {self.plight(me) or 'back up'}.", public=True)
        return abs(wounds - before)

    @procedure
    def harm(self, me: Actor[Any], amount: int, by: Actor[Any] | None = None) -> int:
        """Deal damage, let the rules react to it, and reply with how much was taken."""
        return announce_wound(me, self._change(me, floored(amount)), DAMAGE, by.id if by else "")

    def mend(self, me: Actor[Any], amount: int) -> int:
        """Heal damage, and reply with how much there was to heal."""
        return self._change(me, -max(0, amount))

    def boxes(self, me: Character[Any]) -> tuple[Box, ...]:
        wounds = sum(me.status.wounds)
        return tuple(Box("", "X" if n < wounds else "") for n in range(min(self.health(me), limits.LIST_LENGTH)))

    @action(gm=True)
    def damage(self, scene: Scene[Any], order: Damage) -> None:
        """Deal damage."""
        self.harm(scene[order.who], read_damage(order, [DAMAGE], usual=DAMAGE).size)

    @action(gm=True)
    def heal(self, scene: Scene[Any], order: Heal) -> None:
        """Heal damage."""
        if not self.mend(scene[order.who], read_healing(order, [DAMAGE]).size):
            raise Refusal(f"{scene[order.who]} has no damage to heal.")
