"""Motes, Willpower and Virtue channels: the pools, spending and regaining them, and the anima that they stir."""

from rulezero.engine.common import RUNNING
from rulezero.engine.points import Point
from rulezero.engine.terms import Sum, Term, total
from rulezero.games.exalted.traits import VIRTUES
from rulezero.games.exalted1.book import DOUBLE_STUNTS, REWARD, book
from rulezero.games.exalted1.conditions import ANIMA, ATTUNEMENT, MUTED
from rulezero.games.exalted1.contexts import About
from rulezero.games.exalted1.gear import Item
from rulezero.games.exalted1.sheet import Character
from rulezero.names import count

_DISPLAYS = ((16, "totem"), (11, "beacon"), (8, "bright aura"), (4, "mark shines"), (1, "mark glints"))


def _pool(about: About, factor: int) -> Sum:
    traits = about.subject.traits
    return total(f"({factor} x Essence {traits.essence})", factor * traits.essence).plus("Willpower", traits.willpower)


@book.point
def personal_motes(about: About) -> Sum:
    """The size of the personal pool. Anyone but a Solar states their own among their totals."""
    return _pool(about, 3) if about.subject.kind == "solar" else Sum()


@book.point
def peripheral_motes(about: About) -> Sum:
    """The size of the peripheral pool."""
    if about.subject.kind != "solar":
        return Sum()
    return _pool(about, 7).plus("Virtues", sum(about.subject.traits[virtue] for virtue in VIRTUES))


def attuned(about: About, item: Item) -> bool:
    return next((bool(each.value) for each in about.status.all(ATTUNEMENT) if each.label == item.name), item.attuned)


@book.point
def attuned_motes(about: About) -> Sum:
    """The motes committed to artifacts. They come from the peripheral pool first."""
    artifacts = about.subject.artifacts().values()
    return Sum().including(*(Term(item.name, item.attune) for item in artifacts if attuned(about, item)))


@book.quiet_point
def usable_personal_motes(about: About) -> int:
    """The personal pool, less attunements that the peripheral pool cannot hold."""
    return max(0, personal_motes(about) - max(0, attuned_motes(about) - peripheral_motes(about)))


@book.quiet_point
def usable_peripheral_motes(about: About) -> int:
    """The peripheral pool, less attunements."""
    return max(0, peripheral_motes(about) - attuned_motes(about))


@book.quiet_point
def willpower_points(about: About) -> int:
    """The most Willpower that can be spent before any is regained."""
    return about.subject.traits.willpower


PERSONAL = book.resource("personal-motes", usable_personal_motes)
PERIPHERAL = book.resource("peripheral-motes", usable_peripheral_motes)
WILLPOWER = book.resource("willpower-points", willpower_points)


def _channels(virtue: str) -> Point[About, int]:
    def channels(about: About) -> int:
        return about.subject.traits[virtue]

    channels.__name__ = f"{virtue}_channels"
    channels.__doc__ = f"How often {virtue.title()} can be channeled in a story."
    return book.quiet_point(channels)


CHANNELS = {virtue: book.resource(f"{virtue}-channels", _channels(virtue)) for virtue in VIRTUES}


@book.quiet_point
def motes_left(about: About) -> int:
    """The motes that a character can still spend, from both pools."""
    return PERSONAL.left(about) + PERIPHERAL.left(about)


@book.quiet_point
def willpower_left(about: About) -> int:
    """The Willpower that a character can still spend."""
    return WILLPOWER.left(about)


@book.point
def anima_level(about: About) -> int:
    """The peripheral motes that the anima shows."""
    return about.status.value(ANIMA)


def anima_display(about: About) -> str:
    level = anima_level(about) if about.status.has(ANIMA) else 0
    return next((name for least, name in _DISPLAYS if level >= least), "")


@book.step
def spend_motes(me: Character, amount: int) -> tuple[int, int]:
    """Spend motes, and reply with how many were personal and how many peripheral. A muted anima doubles those."""
    if amount <= 0:
        return 0, 0
    price = 2 if me.status.has(MUTED) else 1
    within, without = PERSONAL.left(me), PERIPHERAL.left(me) // price
    if amount > within + without:
        me.refuse(f"{me} can spend {count(within + without, 'mote')}, and this needs {amount}.")
        amount = within + without
    personal = min(amount, within) if me.subject.spend_first == "personal" else max(0, amount - without)
    peripheral = (amount - personal) * price
    me.use(PERSONAL.name, personal)
    me.use(PERIPHERAL.name, peripheral)
    if peripheral and price == 1:
        before = anima_display(About(me))
        me.put(ANIMA(value=me.status.value(ANIMA) + peripheral))
        if (now := anima_display(About(me))) != before:
            me.say(f"{me}'s anima flares: {now}.", public=True)
    return personal, peripheral


def regainable(me: Character) -> tuple[int, int]:
    """The spent motes of each pool that are not committed to a running Charm."""
    running = [each for each in me.status.all(RUNNING) if each.data]
    personal, peripheral = (
        max(0, me.status.used(pool.name) - sum(int(charm.data[index]) for charm in running))
        for index, pool in enumerate((PERSONAL, PERIPHERAL))
    )
    return personal, peripheral


@book.step
def regain_motes(me: Character, amount: int, reason: str) -> None:
    """Ruling: the personal pool fills first."""
    room = regainable(me)
    personal = max(0, min(amount, room[0]))
    peripheral = max(0, min(amount - personal, room[1]))
    me.use(PERSONAL.name, -personal)
    me.use(PERIPHERAL.name, -peripheral)
    if personal + peripheral:
        me.say(f"{me} regains {count(personal + peripheral, 'mote')} from {reason}.")


@book.step
def regain_willpower(me: Character, amount: int, reason: str) -> None:
    if (regained := min(amount, me.status.used(WILLPOWER.name))) > 0:
        me.use(WILLPOWER.name, -regained)
        me.say(f"{me} regains {regained} Willpower from {reason}.")


@book.point
def stunt_motes(about: About) -> Sum:
    """The motes that a successful stunt returns for each of its dice."""
    return total("for each stunt die", 2 if DOUBLE_STUNTS(about) else 1)


@book.step
def reward_stunt(me: Character, stunt: int) -> None:
    """A stunt that succeeded returns motes; one of 2 or 3 dice may return Willpower instead."""
    rewards = ["motes"] if stunt and sum(regainable(me)) else []
    rewards += ["willpower"] if stunt >= 2 and me.status.used(WILLPOWER.name) else []
    if not rewards:
        return
    if me.choose("take which reward for the stunt?", rewards, topic=REWARD) == "motes":
        regain_motes(me, stunt * stunt_motes(me), "the stunt")
    else:
        regain_willpower(me, 1, "the stunt")
