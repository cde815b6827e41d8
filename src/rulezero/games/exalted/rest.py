"""What rest, sleep and the end of a story give back, apart from health."""

from collections.abc import Callable
from typing import Any, NamedTuple

from rulezero import limits
from rulezero.dice.pools import Roll
from rulezero.engine.rules.events import DAY, HOUR, Ease, Ended
from rulezero.engine.rules.handles import Character, Scene
from rulezero.engine.rules.points import About, Point, Step
from rulezero.engine.rules.rulebook import Rulebook
from rulezero.engine.state.status import Condition
from rulezero.engine.state.sums import Sum, Term
from rulezero.games.exalted.declaring import reads
from rulezero.games.exalted.magic.motes import Reserves


class Rest(NamedTuple):
    """What was declared, for the edition to use."""

    motes_per_hour: Point[Any, int]
    night_hours: Point[Any, int]
    morning_dice: Point[Any, Sum]
    story_willpower: Point[Any, int]
    recover: Step[[int, Ease], None]


def time_rested(me: Character[Any], mending: Condition) -> int:
    """The rest that counts toward the next level, in hundredths of a second, so that no pace is rounded."""
    return sum(each.value * 100 + sum(map(int, each.data)) for each in me.all(mending))


def keep_time_rested(me: Character[Any], mending: Condition, hundredths: int) -> None:
    seconds, part = divmod(hundredths, 100)
    me.put(mending(value=seconds, data=(part,) if part else ()))


def seconds_to_heal(hours: int, rested: int, pace: int) -> int:
    """Until a level that takes so many hours is healed, at a pace in percent. `rested` is from `time_rested`."""
    return -(max(0, hours * HOUR * 100 - rested) // -pace)


def declare_rest(
    book: Rulebook,
    context: type[About[Any]],
    resting: type[Any],
    reserves: Reserves,
    rating: Callable[[Any, str], Term],
    throw: Callable[[Character[Any], str, int], Roll],
    dead: Callable[[Any], bool],
    *tiredness: Condition,
) -> Rest:
    """`resting` is the edition's context with an `ease`. An hour's rest ends each condition of `tiredness`."""
    willpower = reserves.willpower.name

    @book.point
    @reads(resting)
    def motes_per_hour(about: Any) -> int:
        """The motes regained in an hour."""
        return {"active": 0, "resting": 4, "asleep": 8}[about.ease]

    @book.point
    @reads(context)
    def night_hours(about: Any) -> int:
        """The hours of sleep that make a night, of which each whole day that passes holds one."""
        return 8

    @book.point
    @reads(context)
    def morning_dice(about: Any) -> Sum:
        """The dice rolled after a night's sleep, each success of which returns 1 Willpower."""
        return Sum(rating(about, "conviction"))

    @book.point
    @reads(context)
    def story_willpower(about: Any) -> int:
        """The Willpower that returns at the end of a story."""
        return int(about.subject.traits.willpower)

    @book.step
    def recover(me: Character[Any], seconds: int, ease: Ease) -> None:
        if dead(me) or not (me.status.spent or any(map(me.status.has, tiredness))):
            return
        night = max(1, night_hours(me)) * HOUR
        nights = seconds // DAY + (ease == "asleep" and seconds % DAY >= night)
        asleep = seconds if ease == "asleep" else min(seconds, nights * night)
        for condition in tiredness if asleep or (ease == "resting" and seconds >= HOUR) else ():
            me.remove(condition)
        if sum(reserves.regainable(me)):
            waking = (seconds - asleep) * motes_per_hour(resting(me, ease))
            sleeping = asleep and asleep * motes_per_hour(resting(me, "asleep"))
            reserves.regain_motes(me, (waking + sleeping) // HOUR, "rest")
        for _ in range(min(nights, limits.LIST_LENGTH)):
            if me.status.used(willpower) and (dice := morning_dice(me)) > 0:
                rolled = throw(me, "Willpower in the morning", dice)["successes"]
                reserves.regain_willpower(me, rolled, "a night's sleep")

    @book.step
    def renew(me: Character[Any]) -> None:
        if dead(me):
            return
        if me.status.used(willpower):
            reserves.regain_willpower(me, story_willpower(me), "the story's end")
        if spent := [each.name for each in reserves.channels.values() if me.status.used(each.name)]:
            me.say(f"{me}'s Virtue channels return.")
        for name in spent:
            me.use(name, -me.status.used(name))

    @book.reaction
    def the_story_ends(scene: Scene[Any], event: Ended) -> None:
        for each in scene if event.span == "story" else ():
            renew(each)

    return Rest(motes_per_hour, night_hours, morning_dice, story_willpower, recover)
