"""What the GM does by hand, on nobody's turn, and what the ends of scenes and the passing of time bring."""

from typing import Annotated, cast

from rulezero import limits
from rulezero.engine.rules import costs
from rulezero.engine.rules.events import Ease, TimePassed
from rulezero.engine.rules.forms import Arg, Order
from rulezero.engine.state.sums import Term
from rulezero.errors import Reason, Refusal
from rulezero.games.wod.book import book
from rulezero.games.wod.conditions import DELAYING, FULFILLED, INDULGED, MOVED, SURPRISED
from rulezero.games.wod.contexts import About
from rulezero.games.wod.equipment import general_armor
from rulezero.games.wod.gear import DAMAGE_TYPES, DamageType
from rulezero.games.wod.healing import OTHER_WORDS
from rulezero.games.wod.order import ORDER
from rulezero.games.wod.records import Boost, Check
from rulezero.games.wod.resources import ENERGY, WILLPOWER, restore, spend_energy, willpower
from rulezero.games.wod.rolls import attempt, throw
from rulezero.games.wod.sheet import Character, Scene
from rulezero.games.wod.turns import TURNS
from rulezero.games.wod.wounds import dead, harm, mend, standing, wound_types
from rulezero.kit.gm import Damage, Heal, Regain, Spend, Who, read_damage, read_healing
from rulezero.kit.recovery import at_the_end_of, nights_in
from rulezero.names import title
from rulezero.remedies import ByCommand


class Vice(Order, frozen=True):
    who: Who


class Virtue(Order, frozen=True):
    who: Who


class Surprise(Order, frozen=True):
    who: Who
    certain: Annotated[bool, Arg("there is no chance to notice")] = False
    willpower: Annotated[bool, Arg("they spend a point of Willpower on the roll")] = False
    modifier: Annotated[int, Arg("dice added or taken by circumstances", low=-limits.DICE)] = 0


@book.step
def _roll_damage(me: Character, dice: int) -> int:
    pool = dice - general_armor(me)
    return throw(me, Check(name="damage", dice=(Term("damage", pool),)), pool).successes


@book.action(gm=True)
def damage(scene: Scene, order: Damage) -> None:
    """Deal damage, like 3L. Raw damage is dice, which are rolled less general armor."""
    who = scene[order.who]
    amount, damage_type = read_damage(order, list(DAMAGE_TYPES.values()), advice=OTHER_WORDS)
    harm(who, _roll_damage(who, amount) if order.raw else amount, cast(DamageType, damage_type))


@book.action(gm=True)
def heal(scene: Scene, order: Heal) -> None:
    """Heal damage."""
    who = scene[order.who]
    if not mend(who, *read_healing(order, wound_types(who), OTHER_WORDS)):
        raise Refusal(f"{who} has no such damage to heal.")


@book.step
def _spend(me: Character, order: Spend) -> None:
    if order.of in ("", "willpower"):
        costs.spend(me, WILLPOWER, order.amount)
        me.say(f"{me} spends {order.amount} Willpower.")
    else:
        spend_energy(me, order.amount, False)
        me.say(f"{me} spends {order.amount} {me.subject.energy}.")


@book.action(gm=True)
def spend(scene: Scene, order: Spend) -> None:
    """Take Willpower or energy, for something that the GM resolves."""
    _spend(scene[order.who], order)


@book.action(gm=True)
def regain(scene: Scene, order: Regain) -> None:
    """Give back Willpower, as for a notable achievement, or energy."""
    who = scene[order.who]
    name = order.of or "willpower"
    if not restore(who, WILLPOWER if name == "willpower" else ENERGY, order.amount, "the GM"):
        raise Refusal(f"{who} has spent no {title(name)}, and cannot go above the rating.")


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
    if not restore(me, WILLPOWER, point(me), title(named) or f"their {noun}"):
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


@book.step
def _surprise(me: Character, order: Surprise) -> None:
    if me.has(SURPRISED) or not standing(me):
        raise Refusal(f"{me} is already unable to act.")
    if me.status.wait and not me.has(DELAYING):
        me.refuse(f"Surprise comes before a character's action, and {me} has acted this turn.")
    boost = Boost(willpower=order.willpower, modifier=order.modifier)
    check = Check(name="surprise", attribute="wits", skill="composure", boost=boost, extras=order.extras)
    if not order.certain and attempt(me, check).successes:
        me.say(f"{me} is not surprised.", public=True)
        return
    ORDER.drop(me)
    me.update(wait=1)
    me.remove(DELAYING)
    me.put(SURPRISED())
    me.put(MOVED())
    me.say(f"{me} is surprised, and has no action and no Defense this turn.", public=True)


@book.action(gm=True)
def surprise(scene: Scene, order: Surprise) -> None:
    """Have someone who is ambushed roll Wits + Composure. If they fail, they roll Initiative next turn."""
    TURNS.need_fight(scene, "Surprise lasts for a turn of a fight.")
    _surprise(scene[order.who], order)


@at_the_end_of(book, "story")
def _end_story(me: Character) -> None:
    if not dead(me):
        restore(me, WILLPOWER, story_willpower(me), "the story's end")


@book.step
def _sleep(me: Character, seconds: int, ease: Ease) -> None:
    nights = nights_in(seconds, ease, night_hours(me))
    if nights and not dead(me):
        restore(me, WILLPOWER, nights * willpower_per_night(me), "rest")


@book.reaction
def time_passes(scene: Scene, event: TimePassed) -> None:
    """Each whole day holds a night's rest."""
    for each in scene:
        _sleep(each, event.seconds, event.ease)
