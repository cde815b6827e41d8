"""What is left of motes, Willpower and Virtue channels, and regaining them. Their sizes are each edition's own."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from rulezero.engine.rules.common import RUNNING
from rulezero.engine.rules.handles import Character
from rulezero.engine.rules.points import About, Point, Step
from rulezero.engine.rules.rulebook import Resource, Rulebook
from rulezero.games.exalted.declaring import reads
from rulezero.games.exalted.sheet.traits import VIRTUES
from rulezero.names import count


@dataclass(frozen=True)
class Reserves:
    """What was declared, for the edition to use."""

    personal: Resource
    peripheral: Resource
    willpower: Resource
    channels: Mapping[str, Resource]
    motes_left: Point[Any, int]
    willpower_left: Point[Any, int]
    regainable: Callable[[Character[Any]], tuple[int, int]]
    regain_motes: Step[[int, str], None]
    regain_willpower: Step[[int, str], None]
    reward_stunt: Step[[int], None]


def _channels(book: Rulebook, context: type[About[Any]], virtue: str) -> Resource:
    @reads(context)
    def channels(about: Any) -> int:
        return int(about.subject.traits[virtue])

    channels.__name__ = f"{virtue}_channels"
    channels.__doc__ = f"How often {virtue.title()} can be channeled in a story."
    return book.resource(f"{virtue}-channels", book.quiet_point(channels))


def declare_reserves(
    book: Rulebook,
    context: type[About[Any]],
    personal_motes: Callable[[Any], int],
    peripheral_motes: Callable[[Any], int],
    attuned_motes: Callable[[Any], int],
    stunt_motes: Callable[[Any], int],
) -> Reserves:
    topic = book.topic("reward", "Whether a stunt returns motes or Willpower.")

    @book.quiet_point
    @reads(context)
    def usable_personal_motes(about: Any) -> int:
        """The personal pool, less attunements that the peripheral pool cannot hold."""
        return max(0, personal_motes(about) - max(0, attuned_motes(about) - peripheral_motes(about)))

    @book.quiet_point
    @reads(context)
    def usable_peripheral_motes(about: Any) -> int:
        """The peripheral pool, less attunements."""
        return max(0, peripheral_motes(about) - attuned_motes(about))

    @book.quiet_point
    @reads(context)
    def willpower_points(about: Any) -> int:
        """The most Willpower that can be spent before any is regained."""
        return int(about.subject.traits.willpower)

    personal = book.resource("personal-motes", usable_personal_motes)
    peripheral = book.resource("peripheral-motes", usable_peripheral_motes)
    willpower = book.resource("willpower-points", willpower_points)
    channels = {virtue: _channels(book, context, virtue) for virtue in VIRTUES}

    @book.quiet_point
    @reads(context)
    def motes_left(about: Any) -> int:
        """The motes that a character can still spend, from both pools."""
        return personal.left(about) + peripheral.left(about)

    @book.quiet_point
    @reads(context)
    def willpower_left(about: Any) -> int:
        """The Willpower that a character can still spend."""
        return willpower.left(about)

    def regainable(me: Character[Any]) -> tuple[int, int]:
        """The spent motes of each pool that are not committed to a running Charm."""
        running = [each for each in me.status.all(RUNNING) if each.data]
        within, without = (
            max(0, me.status.used(pool.name) - sum(int(charm.data[index]) for charm in running))
            for index, pool in enumerate((personal, peripheral))
        )
        return within, without

    @book.step
    def regain_motes(me: Character[Any], amount: int, reason: str) -> None:
        """Ruling: the personal pool fills first."""
        room = regainable(me)
        within = max(0, min(amount, room[0]))
        without = max(0, min(amount - within, room[1]))
        me.use(personal.name, -within)
        me.use(peripheral.name, -without)
        if amount > 0 and usable_personal_motes(me) + usable_peripheral_motes(me):
            unused = f", all that there is room for out of {amount}" if within + without < amount else ""
            me.say(f"{me} regains {count(within + without, 'mote')} from {reason}{unused}.")

    @book.step
    def regain_willpower(me: Character[Any], amount: int, reason: str) -> None:
        if (regained := min(amount, me.status.used(willpower.name))) > 0:
            me.use(willpower.name, -regained)
            me.say(f"{me} regains {regained} Willpower from {reason}.")

    @book.step
    def reward_stunt(me: Character[Any], stunt: int) -> None:
        """A stunt that succeeded returns motes; one of 2 or 3 dice may return Willpower instead."""
        rewards = ["motes"] if stunt and sum(regainable(me)) else []
        rewards += ["willpower"] if stunt >= 2 and me.status.used(willpower.name) else []
        if not rewards:
            return
        if me.choose("take which reward for the stunt?", rewards, topic=topic) == "motes":
            regain_motes(me, stunt * stunt_motes(me), "the stunt")
        else:
            regain_willpower(me, 1, "the stunt")

    pools = (personal, peripheral, willpower, channels)
    return Reserves(*pools, motes_left, willpower_left, regainable, regain_motes, regain_willpower, reward_stunt)
