"""What the GM can do by hand, on nobody's tick: damage, healing, motes, places, and time."""

from typing import Annotated, Literal

from rulezero import limits
from rulezero.engine.events import HOUR, Ended, TimePassed
from rulezero.engine.forms import Arg, Order, character
from rulezero.errors import InputError, Refusal
from rulezero.games.exalted2.book import book
from rulezero.games.exalted2.conditions import DISTANCE, FATIGUED, RUNNING
from rulezero.games.exalted2.contexts import About
from rulezero.games.exalted2.damage import HARDNESSES, SOAKS, soaked
from rulezero.games.exalted2.gear import DamageType
from rulezero.games.exalted2.gear_file import damage_code
from rulezero.games.exalted2.health import dying_levels, heal_by_rest, mend, plight, wound
from rulezero.games.exalted2.motes import WILLPOWER, regain_motes, regain_willpower, spend, spend_motes
from rulezero.games.exalted2.movement import relocate
from rulezero.games.exalted2.rolls import throw
from rulezero.games.exalted2.sheet import Character, Scene
from rulezero.games.exalted2.ticks import (
    begin_turn,
    end_scene,
    in_ticks,
    is_due,
    judge,
    run_clock,
    set_wait,
    turn_order,
)
from rulezero.names import count, listing

Typed = Annotated[Literal["", "bashing", "lethal", "aggravated"], Arg("the type, in full", True, noun="type of damage")]
Who = Annotated[str, character("whom")]


class Damage(Order, frozen=True):
    who: Who
    amount: Annotated[str, Arg("levels and their type, like 3L, 2B or 1A", positional=True, word=True)]
    of: Typed = ""
    raw: Annotated[bool, Arg("it is raw damage, to be soaked and rolled")] = False


class Heal(Order, frozen=True):
    who: Who
    amount: Annotated[str, Arg('levels, like 3, 2L or "all"; the lightest go first', positional=True, word=True)]
    of: Typed = ""


class Points(Order, frozen=True):
    who: Who
    amount: Annotated[int, Arg("how many", positional=True, low=1)]
    of: Annotated[Literal["motes", "willpower"], Arg("of what", positional=True, noun="resource")] = "motes"


class Spend(Points, frozen=True):
    pass


class Regain(Points, frozen=True):
    pass


class Place(Order, frozen=True):
    who: Who
    yards: Annotated[int, Arg("the place on the line", positional=True, low=-limits.VALUE)]


class Distance(Order, frozen=True):
    who: Who
    other: Annotated[str, character("from whom")]
    yards: Annotated[int, Arg("how far apart they are", positional=True)]


class Delay(Order, frozen=True):
    who: Who
    ticks: Annotated[int, Arg("the ticks from now", positional=True, high=limits.LIST_LENGTH)]


class Next(Order, frozen=True):
    ticks: Annotated[int | None, Arg("the most ticks to go on by", positional=True, low=1, high=limits.LIST_LENGTH)] = (
        None
    )


def _levels(text: str) -> tuple[int, DamageType]:
    code = damage_code(text)
    if code is None or code[0] < 1 or code[2]:
        raise InputError(f'damage is a number and a type, like 3L, 2B or 1A; not "{text}".')
    return code[0], code[1]


@book.step
def _hurt(me: Character, amount: int, damage_type: DamageType, raw: bool) -> None:
    if raw:
        hardness, soak = HARDNESSES[damage_type](me), SOAKS[damage_type](me)
        me.say(f"Raw damage {amount} {damage_type} against {f'hardness {hardness} and ' * bool(hardness)}soak {soak}.")
        amount = throw(me, "damage", soaked(amount, hardness, soak, minimum=1), damage=True)["successes"]
    wound(me, amount, damage_type, True)


@book.action(gm=True)
def damage(scene: Scene, order: Damage) -> None:
    """Deal damage, which is felt at once."""
    _hurt(scene[order.who], *_levels(order.amount + order.of[:1]), order.raw)


@book.action(gm=True)
def heal(scene: Scene, order: Heal) -> None:
    """Heal levels of damage."""
    who, amount = scene[order.who], order.amount.lower() + order.of[:1]
    if amount == "all" or (amount.isascii() and amount.isdecimal()):
        healed = mend(who, limits.VALUE if amount == "all" else int(amount))
    else:
        healed = mend(who, *_levels(amount))
    if not healed:
        raise Refusal(f"{who} has no such damage to heal.")
    scene.say(f"{who} heals {count(healed, 'level')}.")


@book.step
def _spend(me: Character, order: Spend) -> None:
    if order.of == "motes":
        spend_motes(me, order.amount)
    else:
        spend(me, WILLPOWER, order.amount)
    me.say(f"{me} spends {count(order.amount, 'mote') if order.of == 'motes' else f'{order.amount} Willpower'}.")


@book.action(gm=True)
def spend_(scene: Scene, order: Spend) -> None:
    """Spend motes or Willpower on something that the GM resolves."""
    _spend(scene[order.who], order)


@book.step
def _regain(me: Character, order: Regain) -> None:
    before = me.status
    (regain_motes if order.of == "motes" else regain_willpower)(me, order.amount, "the GM")
    if me.status == before:
        raise Refusal(f"{me} has no {order.of} to regain. Committed motes return only once they are released.")


@book.action(gm=True)
def regain(scene: Scene, order: Regain) -> None:
    """Give back motes or Willpower."""
    _regain(scene[order.who], order)


@book.action(gm=True)
def place(scene: Scene, order: Place) -> None:
    """Put a character somewhere on the line."""
    relocate(scene[order.who], order.yards)
    scene.say(f"{scene[order.who]} is at {order.yards}.")


@book.action(gm=True)
def distance(scene: Scene, order: Distance) -> None:
    """State the distance between two characters, until one of them moves."""
    if order.who == order.other:
        raise Refusal("Name two different characters.")
    first, second = sorted((order.who, order.other))
    scene.put(DISTANCE(source=first, label=second, value=order.yards))
    scene.say(f"{scene[first]} and {scene[second]} are {count(order.yards, 'yard')} apart.")


@book.action(gm=True)
def delay(scene: Scene, order: Delay) -> None:
    """Set when a character next acts."""
    who = scene[order.who]
    if (wait := turn_order(who)) is None:
        raise Refusal(f"{who} is out of the tick order.")
    set_wait(who, order.ticks)
    if wait and not order.ticks:
        begin_turn(who)
    scene.say(f"{who} acts {in_ticks(order.ticks)}.")


@book.action(gm=True)
def next_(scene: Scene, order: Next) -> None:
    """End the tick, and go on to whoever acts next. The clock waits for this only while someone could abort."""
    if due := scene.those(is_due):
        raise Refusal(f"{listing(map(str, due))} must act on this tick first. `actions` lists what they can do.")
    run_clock(scene, order.ticks or (None if scene.first(turn_order) else 1))


@book.point
def motes_per_hour(about: About) -> int:
    """The motes regained in an hour at ease. Sleep gives twice as many."""
    return 4


@book.step
def _rest(me: Character, hours: int, asleep: bool) -> None:
    if plight(me) == "dying":
        wound(me, dying_levels(me), "lethal", True)
    if plight(me) == "dead":
        return
    for effect in me.status.effects:
        if effect.kind == RUNNING.kind and effect.left:
            me.remove(RUNNING, label=effect.label)
    me.remove(FATIGUED)
    heal_by_rest(me, hours)
    if me.status.spent:
        regain_motes(me, hours * motes_per_hour(me) * (2 if asleep else 1), "rest")


@book.reaction
def scene_ends(scene: Scene, event: Ended) -> None:
    for holder in (scene, *scene):
        end_scene(holder)


@book.reaction
def time_passes(scene: Scene, event: TimePassed) -> None:
    """At rest, wounds heal, motes return, and anyone still dying dies."""
    for each in scene if event.ease != "active" else ():
        _rest(each, event.seconds // HOUR, event.ease == "asleep")
    judge(scene)
