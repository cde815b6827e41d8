"""What the GM does by hand, on nobody's turn, and what the ends of scenes and the passing of time bring."""

import re
from typing import Annotated, Literal

from rulezero import limits
from rulezero.engine.rules import costs
from rulezero.engine.rules.events import DAY, HOUR, Ended, TimePassed
from rulezero.engine.rules.forms import Arg, Order
from rulezero.engine.rules.scope import character
from rulezero.engine.state.sums import Term
from rulezero.errors import InputError, Reason, Refusal
from rulezero.games.wod.book import book
from rulezero.games.wod.conditions import DELAYING, FULFILLED, INDULGED, MOVED, PLACE, SURPRISED
from rulezero.games.wod.contexts import About
from rulezero.games.wod.equipment import general_armor
from rulezero.games.wod.gear_file import damage_code
from rulezero.games.wod.healing import OTHER_WORDS, layer_named, layer_names
from rulezero.games.wod.movement import forget_distances, relocate, state_distance
from rulezero.games.wod.records import Boost, Check
from rulezero.games.wod.resources import ENERGY, WILLPOWER, restore, spend_energy, willpower
from rulezero.games.wod.rolls import attempt, throw
from rulezero.games.wod.rounds import fighting, leave_fight
from rulezero.games.wod.sheet import Character, Scene
from rulezero.games.wod.wounds import dead, harm, mend, standing
from rulezero.names import count, title
from rulezero.remedies import NEW_FIGHT, ByCommand

Who = Annotated[str, character("whom")]
Typed = Annotated[str, Arg("the type, in full", positional=True, word=True, suggest=layer_names)]


class Damage(Order, frozen=True):
    who: Who
    amount: Annotated[str, Arg("points and their type, like 3L, 2B or 1A", positional=True, word=True)]
    of: Typed = ""
    raw: Annotated[bool, Arg("the amount is dice, to be rolled less general armor")] = False


class Heal(Order, frozen=True):
    who: Who
    amount: Annotated[str, Arg('points, like 3, 2L or "all"; the lightest go first', positional=True, word=True)]
    of: Typed = ""


class Points(Order, frozen=True):
    who: Who
    amount: Annotated[int, Arg("how many", positional=True, low=1)] = 1
    of: Annotated[Literal["willpower", "energy", "vitae", "essence"], Arg("of what", True, noun="resource")] = (
        "willpower"
    )


class Spend(Points, frozen=True):
    pass


class Regain(Points, frozen=True):
    pass


class Vice(Order, frozen=True):
    who: Who


class Virtue(Order, frozen=True):
    who: Who


class Place(Order, frozen=True):
    who: Who
    yards: Annotated[int, Arg("the place on the line", positional=True, low=-limits.VALUE)]


class Distance(Order, frozen=True):
    who: Who
    other: Annotated[str, character("from whom")]
    yards: Annotated[int, Arg("how far apart they are", positional=True, low=1)]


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
    """Deal damage."""
    who, code = scene[order.who], damage_code(order.amount + order.of)
    if code is None or code[0] < 1:
        written = f"{order.amount} {order.of}".strip()
        raise InputError(f'damage is a number and a type, like 3L, 2B or 1A; not "{written}". {OTHER_WORDS}')
    harm(who, _roll_damage(who, code[0]) if order.raw else code[0], code[1])


@book.step
def _heal(me: Character, text: str) -> None:
    match = re.fullmatch(r"(all|[1-9][0-9]{0,5})([a-z]*)", text.lower())
    if not match:
        raise InputError(f'healing is a number, perhaps with a type, like 3 or 2L, or else "all"; not "{text}".')
    if not mend(me, limits.VALUE if match[1] == "all" else int(match[1]), match[2] and layer_named(me, match[2])):
        raise Refusal(f"{me} has no such damage to heal.")


@book.action(gm=True)
def heal(scene: Scene, order: Heal) -> None:
    """Heal damage."""
    _heal(scene[order.who], order.amount + order.of)


@book.step
def _spend(me: Character, order: Spend) -> None:
    if order.of == "willpower":
        costs.spend(me, WILLPOWER, order.amount)
    else:
        spend_energy(me, order.amount, False)
    me.say(f"{me} spends {order.amount} {'Willpower' if order.of == 'willpower' else me.subject.energy}.")


@book.action(gm=True)
def spend(scene: Scene, order: Spend) -> None:
    """Take Willpower or energy, for something that the GM resolves."""
    _spend(scene[order.who], order)


@book.action(gm=True)
def regain(scene: Scene, order: Regain) -> None:
    """Give back Willpower, as for a notable achievement, or energy."""
    who = scene[order.who]
    if not restore(who, WILLPOWER if order.of == "willpower" else ENERGY, order.amount, "the GM"):
        raise Refusal(f"{who} has spent no {title(order.of)}, and cannot go above the rating.")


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


@book.action(gm=True)
def place(scene: Scene, order: Place) -> None:
    """Put a character somewhere on the line."""
    relocate(scene[order.who], order.yards)
    forget_distances(scene[order.who])
    scene.say(f"{scene[order.who]} is at {order.yards}.")


@book.action(gm=True)
def distance(scene: Scene, order: Distance) -> None:
    """State the distance between two characters, whatever their places are."""
    if order.who == order.other:
        raise Refusal("Name two different characters.")
    state_distance(scene[order.who], scene[order.other], order.yards)
    scene.say(f"{scene[order.who]} and {scene[order.other]} are {count(order.yards, 'yard')} apart.")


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
    me.remove(PLACE)
    me.remove(DELAYING)
    me.put(SURPRISED())
    me.put(MOVED())
    me.say(f"{me} is surprised, and has no action and no Defense this turn.", public=True)


@book.action(gm=True)
def surprise(scene: Scene, order: Surprise) -> None:
    """Have someone who is ambushed roll Wits + Composure. If they fail, they roll Initiative next turn."""
    if not fighting(scene):
        raise Refusal(Reason("Surprise lasts for a turn of a fight.", NEW_FIGHT))
    _surprise(scene[order.who], order)


@book.step
def _end_story(me: Character) -> None:
    if not dead(me):
        restore(me, WILLPOWER, story_willpower(me), "the story's end")


@book.reaction
def something_ends(scene: Scene, event: Ended) -> None:
    for holder in (scene, *scene) if event.span == "scene" else ():
        leave_fight(holder)
    for each in scene if event.span == "story" else ():
        _end_story(each)


@book.step
def _sleep(me: Character, seconds: int, asleep: bool) -> None:
    nights = seconds // DAY + (asleep and seconds % DAY >= max(1, night_hours(me)) * HOUR)
    if nights and not dead(me):
        restore(me, WILLPOWER, nights * willpower_per_night(me), "rest")


@book.reaction
def time_passes(scene: Scene, event: TimePassed) -> None:
    """Each whole day holds a night's rest."""
    for each in scene:
        _sleep(each, event.seconds, event.ease == "asleep")
