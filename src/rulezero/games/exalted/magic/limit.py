"""Limit: acting against a Virtue, a Flaw's trigger, and the Limit Break. Each edition declares it in its book."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from rulezero.dice.pools import Roll
from rulezero.engine.rules.costs import spend
from rulezero.engine.rules.forms import Arg, Order
from rulezero.engine.rules.handles import Actor, Character, Scene
from rulezero.engine.rules.points import About, Point, Step
from rulezero.engine.rules.rulebook import Action, Resource, Rulebook
from rulezero.engine.rules.scope import character
from rulezero.engine.state.sheets import Panel
from rulezero.engine.state.status import SCENE_END, Condition
from rulezero.errors import Refusal
from rulezero.games.exalted.declaring import reads
from rulezero.games.exalted.sheet.traits import VIRTUES
from rulezero.names import title


class Defy(Order, frozen=True):
    virtue: Annotated[str, Arg("the Virtue to act against", True, lambda scope: VIRTUES, "Virtue")]


class GainLimit(Order, frozen=True):
    who: Annotated[str, character("whose Limit")]
    points: Annotated[int | None, Arg("points to add or take away; with none, the Flaw is rolled", True, low=-100)] = (
        None
    )


@dataclass(frozen=True)
class Limit:
    """What was declared, for the edition to export."""

    points: Resource
    broken: Condition
    breaking_point: Point[Any, int]
    compelling_virtue: Point[Any, int]
    break_willpower: Point[Any, int]
    gain: Step[[int, str], None]
    defy: Action[Any, Any, Any]


def declare_limit(
    book: Rulebook,
    context: type[About[Any]],
    throw: Callable[[Character[Any], str, int], Roll],
    willpower: Resource,
    *tags: str,
) -> Limit:
    """The edition's sheet has a `flaw`. `tags` are those of an action that takes no time."""
    topic = book.topic("virtue", "Whether to pay Willpower to act against a Virtue.")
    broken = book.condition("limit-break", "The Virtue Flaw rules the character.", "Limit Break", SCENE_END, free=True)

    @book.point
    @reads(context)
    def breaking_point(about: Any) -> int:
        """The Limit at which a Limit Break comes, or 0 for a character who has no Limit."""
        return 10 if about.subject.flaw.virtue else 0

    @book.point
    @reads(context)
    def compelling_virtue(about: Any) -> int:
        """The least rating at which a Virtue must be rolled before its owner can act against it."""
        return 3

    @book.point
    @reads(context)
    def break_willpower(about: Any) -> int:
        """The Willpower that a Limit Break gives back."""
        return int(about.subject.traits[about.subject.flaw.virtue]) if about.subject.flaw.virtue else 0

    points = book.resource("limit", breaking_point, "Limit", empty=True)

    @book.step
    def gain_limit(me: Character[Any], amount: int, reason: str) -> None:
        """Ruling: points past the breaking point are lost, and Willpower does not rise past its rating."""
        if not amount or (most := breaking_point(me)) <= 0:
            return
        had = points.left(me)
        points.add(me, amount)
        verb, moved = "gains" if amount > 0 else "loses", abs(points.left(me) - had)
        possible = f", all that is possible out of {abs(amount)}" if moved < abs(amount) else ""
        me.say(f"{me} {verb} {moved} Limit {reason}{possible}, and has {points.left(me)}.")
        if points.left(me) >= most:
            before = willpower.left(me)
            points.add(me, -most)
            willpower.add(me, break_willpower(me))
            me.put(broken())
            flaw = me.subject.flaw.name or "the Virtue Flaw"
            regained = f"Limit returns to 0, and {me} regains {willpower.left(me) - before} Willpower"
            me.say(f"Limit Break: {flaw} rules {me}. {regained}.", f"Something breaks in {me}.")

    @book.step
    def act_against(me: Character[Any], virtue: str) -> None:
        rating, name = me.subject.traits[virtue], title(virtue)
        if rating < compelling_virtue(me) or not throw(me, name, rating)["successes"]:
            me.say(f"{me} is free to act against {name}.")
        elif willpower.left(me) and me.confirm(f"pay 1 Willpower to override {name}?", True, topic=topic):
            spend(me, willpower, 1)
            me.say(f"{me} spends 1 Willpower to override {name}.")
            gain_limit(me, int(virtue == me.subject.flaw.virtue), "for that")
        else:
            me.say(f"{me} must act as {name} demands.")

    @book.action(*tags)
    def defy(me: Actor[Any], order: Defy) -> None:
        """Act against a Virtue. One of 3 or more is rolled, and if it succeeds must be overridden with Willpower."""
        act_against(me, order.virtue)

    @book.step
    def provoke(me: Character[Any], amount: int | None) -> None:
        virtue = me.subject.flaw.virtue
        if breaking_point(me) <= 0 or (amount is None and not virtue):
            raise Refusal(f'{me} has no Virtue Flaw. Give the sheet one, like flaw = "valor".')
        gained = throw(me, "the Virtue Flaw", me.subject.traits[virtue])["successes"] if amount is None else amount
        gain_limit(me, gained, "from the Virtue Flaw" if amount is None else "by the GM's word")
        if not gained:
            me.say(f"{me} gains no Limit.")

    @book.action(gm=True)
    def limit(scene: Scene[Any], order: GainLimit) -> None:
        """Roll for Limit when a Virtue Flaw's trigger occurs, or change Limit by so much."""
        provoke(scene[order.who], order.points)

    @book.panel
    def virtue_flaw(me: Character[Any]) -> Panel | None:
        flaw = me.subject.flaw
        if not flaw.virtue:
            return None
        named = f"{flaw.name} ({title(flaw.virtue)})" if flaw.name else title(flaw.virtue)
        lines = (f"{named}. Limit {points.left(me)} of {breaking_point(me)}.", flaw.trigger)
        return Panel("Virtue Flaw", tuple(filter(None, lines)))

    return Limit(points, broken, breaking_point, compelling_virtue, break_willpower, gain_limit, defy)
