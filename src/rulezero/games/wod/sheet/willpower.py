"""Willpower: spending it, and regaining it by Vice, Virtue, rest and a story's end."""

from rulezero.engine.rules.costs import spend
from rulezero.engine.rules.events import Ease, TimePassed
from rulezero.engine.rules.forms import Order
from rulezero.engine.state.sums import Sum, total
from rulezero.errors import Reason, Refusal
from rulezero.games.wod.book import book
from rulezero.games.wod.conditions import FULFILLED, INDULGED, WILLED
from rulezero.games.wod.contexts import About
from rulezero.games.wod.health.track import dead
from rulezero.games.wod.sheet.sheet import Character, Scene
from rulezero.kit.gm import Who
from rulezero.kit.recovery import at_the_end_of, nights_in
from rulezero.names import count, title
from rulezero.remedies import ByCommand


@book.point
def willpower(about: About) -> Sum:
    """The most Willpower that a character can hold."""
    traits = about.subject.traits
    return total("Resolve", traits.resolve).plus("Composure", traits.composure)


@book.point
def willpower_per_turn(about: About) -> int:
    """The Willpower that can be spent in one turn."""
    return 1


@book.point
def willpower_resistance(about: About) -> int:
    """What a point of Willpower adds to Defense, Stamina, Resolve or Composure against one roll."""
    return 2


WILLPOWER = book.resource("willpower", willpower)


@book.step
def spend_willpower(me: Character, amount: int) -> None:
    spent = me.status.value(WILLED) + amount
    if spent > (most := willpower_per_turn(me)):
        me.refuse(f"{me} can spend only {count(most, 'point')} of Willpower a turn. Go without, or wait for the next.")
    spend(me, WILLPOWER, amount)
    me.put(WILLED(value=spent))


@book.step
def regain_willpower(me: Character, amount: int, reason: str = "the rule") -> int:
    """Give back up to so much, and reply with how much that was."""
    regained = max(0, min(amount, me.status.used(WILLPOWER.name)))
    if regained:
        me.use(WILLPOWER.name, -regained)
        me.say(f"{me} regains {regained} Willpower from {reason}, and has {WILLPOWER.left(me)}.")
    return regained


class Vice(Order, frozen=True):
    who: Who


class Virtue(Order, frozen=True):
    who: Who


@book.point
def vice_willpower(about: About) -> int:
    """The Willpower regained by indulging the Vice, once a scene."""
    return 1


@book.point
def virtue_willpower(about: About) -> int:
    """The Willpower regained by fulfilling the Virtue, once a chapter."""
    return int(willpower(about))


@book.point
def willpower_per_night(about: About) -> int:
    """The Willpower regained by a night's rest."""
    return 1


@book.point
def story_willpower(about: About) -> int:
    """The Willpower regained when a story ends."""
    return int(willpower(about))


@book.point
def night_hours(about: About) -> int:
    """The hours of sleep that make a night's rest."""
    return 6


@book.step
def _live_up_to(me: Character, noun: str) -> None:
    kind, span, point = (
        (INDULGED, "scene", vice_willpower) if noun == "Vice" else (FULFILLED, "chapter", virtue_willpower)
    )
    if me.has(kind):
        me.refuse(
            Reason(
                f"A {noun} gives Willpower once a {span}, and {me}'s has.", ByCommand("To begin the next", "end", span)
            )
        )
    named = me.subject.vice if noun == "Vice" else me.subject.virtue
    if not regain_willpower(me, point(me), title(named) or f"their {noun}"):
        raise Refusal(f"{me}'s Willpower is full, and cannot go above its rating.")
    me.put(kind())


@book.action(gm=True)
def vice(scene: Scene, order: Vice) -> None:
    """A character has indulged their Vice: 1 Willpower, once a scene."""
    _live_up_to(scene[order.who], "Vice")


@book.action(gm=True)
def virtue(scene: Scene, order: Virtue) -> None:
    """A character has fulfilled their Virtue: all their Willpower, once a chapter."""
    _live_up_to(scene[order.who], "Virtue")


@at_the_end_of(book, "story")
def _end_story(me: Character) -> None:
    if not dead(me):
        regain_willpower(me, story_willpower(me), "the story's end")


@book.step
def _sleep(me: Character, seconds: int, ease: Ease) -> None:
    nights = nights_in(seconds, ease, night_hours(me))
    if nights and not dead(me):
        regain_willpower(me, nights * willpower_per_night(me), "rest")


@book.reaction
def time_passes(scene: Scene, event: TimePassed) -> None:
    """Each whole day holds a night's rest."""
    for each in scene:
        _sleep(each, event.seconds, event.ease)
