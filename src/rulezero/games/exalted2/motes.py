"""Motes, Willpower and Virtue channels: the pools, and spending and regaining them."""

from collections.abc import Iterator
from contextlib import contextmanager

from rulezero.engine.points import Point
from rulezero.engine.terms import Sum, Term, total
from rulezero.games.exalted.traits import VIRTUES
from rulezero.games.exalted2.anima import flare
from rulezero.games.exalted2.book import REWARD, book
from rulezero.games.exalted2.conditions import MUTED, RUNNING
from rulezero.games.exalted2.contexts import About, AboutItem
from rulezero.games.exalted2.materials import commitment
from rulezero.games.exalted2.sheet import Character
from rulezero.names import count

_HUSHED = book.condition("hushed", "Is paying for a muted Charm.")

# For each kind: motes for each dot of Essence, and for each dot of Willpower.
_PERSONAL = {"solar": (3, 1), "abyssal": (3, 1), "lunar": (1, 2), "sidereal": (2, 1), "dragon-blooded": (1, 1)}
_PERIPHERAL = {"solar": (7, 1), "abyssal": (7, 1), "lunar": (4, 2), "sidereal": (6, 1), "dragon-blooded": (4, 1)}


def _pool(about: About, factors: dict[str, tuple[int, int]]) -> Sum:
    if about.subject.kind not in factors:
        return Sum()
    terms = []
    for name, factor in zip(("essence", "willpower"), factors[about.subject.kind], strict=True):
        rating = about.subject.traits[name]
        terms.append(Term(f"({factor} x {name.title()} {rating})" if factor > 1 else name.title(), factor * rating))
    return Sum(*terms)


@book.point
def personal_motes(about: About) -> Sum:
    """The size of the personal pool. A kind of being with no formula states its own among its totals."""
    return _pool(about, _PERSONAL)


@book.point
def peripheral_motes(about: About) -> Sum:
    """The size of the peripheral pool."""
    kind, pool = about.subject.kind, _pool(about, _PERIPHERAL)
    if kind not in _PERIPHERAL:
        return pool
    virtues = sorted(about.subject.traits[virtue] for virtue in VIRTUES)
    if kind == "lunar":
        return pool.plus(f"(4 x highest Virtue {virtues[-1]})", 4 * virtues[-1])
    if kind == "dragon-blooded":
        return pool.plus("two highest Virtues", sum(virtues[-2:]))
    return pool.plus("Virtues", sum(virtues))


@book.point
def attuned_motes(about: About) -> Sum:
    """The motes committed to artifacts. They come from the peripheral pool first."""
    artifacts = about.subject.artifacts().values()
    return Sum().including(*(Term(item.name, int(commitment(AboutItem(about, item)))) for item in artifacts))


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

    channels.__name__, channels.__doc__ = (
        f"{virtue}_channels",
        f"How often {virtue.title()} can be channeled in a story.",
    )
    return book.quiet_point(channels)


CHANNELS = {virtue: book.resource(f"{virtue}-channels", _channels(virtue)) for virtue in VIRTUES}


@book.quiet_point
def willpower_left(about: About) -> int:
    """The Willpower that a character can still spend."""
    return WILLPOWER.left(about)


def motes_left(me: Character) -> int:
    return PERSONAL.left(me) + PERIPHERAL.left(me)


@book.step
def spend_motes(me: Character, amount: int, shows: bool = True) -> tuple[int, int]:
    """Spend motes, and reply with how many were personal and how many peripheral, which the banner `shows`."""
    if amount <= 0:
        return 0, 0
    if amount > motes_left(me):
        me.refuse(f"{me} has {count(motes_left(me), 'mote')} left, and this needs {amount}.")
        amount = motes_left(me)
    personal = _personal_share(me, amount)
    me.use(PERSONAL.name, personal)
    me.use(PERIPHERAL.name, amount - personal)
    if shows and amount > personal and not me.status.has(_HUSHED):
        flare(me, amount - personal)
    return personal, amount - personal


def _personal_share(me: Character, amount: int) -> int:
    if me.subject.spend_first == "personal":
        return min(amount, PERSONAL.left(me))
    return max(0, amount - PERIPHERAL.left(me))


@contextmanager
def muting(me: Character, motes: int, charms: int = 1, obvious: bool = False) -> Iterator[None]:
    """Pay for Charms within this, and a Night who mutes their anima pays more for those that it would show."""
    if not me.status.has(MUTED) or _personal_share(me, motes) >= motes:
        yield
        return
    more = motes if obvious else charms
    if motes + more > motes_left(me):
        me.refuse(f"{me} has {count(motes_left(me), 'mote')} left, and this needs {motes + more} with the anima muted.")
    me.add(_HUSHED())
    yield
    spend_motes(me, min(more, motes_left(me)))
    me.remove(_HUSHED)
    me.say(f"{me} pays {count(more, 'more mote')} to mute the anima.")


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
    if amount > 0 and usable_personal_motes(me) + usable_peripheral_motes(me):
        unused = f", all that there is room for out of {amount}" if personal + peripheral < amount else ""
        me.say(f"{me} regains {count(personal + peripheral, 'mote')} from {reason}{unused}.")


@book.step
def regain_willpower(me: Character, amount: int, reason: str) -> None:
    if (regained := min(amount, me.status.used(WILLPOWER.name))) > 0:
        me.use(WILLPOWER.name, -regained)
        me.say(f"{me} regains {regained} Willpower from {reason}.")


@book.point
def stunt_motes(about: About) -> Sum:
    """The motes that a successful stunt returns for each of its dice."""
    return total("for each stunt die", 2)


@book.step
def reward_stunt(me: Character, stunt: int) -> None:
    """A stunt that succeeded returns motes; one of 2 or 3 dice may return Willpower instead."""
    rewards = ["motes"] if sum(regainable(me)) else []
    rewards += ["willpower"] if stunt >= 2 and me.status.used(WILLPOWER.name) else []
    if not stunt or not rewards:
        return
    if me.choose("take which reward for the stunt?", rewards, topic=REWARD) == "motes":
        regain_motes(me, stunt * stunt_motes(me), "the stunt")
    else:
        regain_willpower(me, 1, "the stunt")
