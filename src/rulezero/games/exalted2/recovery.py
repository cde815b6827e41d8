"""What time restores and wears down: wounds, motes, Willpower, channels, and every timer."""

from rulezero import limits
from rulezero.engine.events import DAY, HOUR, Ease, Ended, TimePassed
from rulezero.engine.terms import Sum
from rulezero.games.exalted2.book import book
from rulezero.games.exalted2.conditions import FATIGUED, MENDING, WEARY
from rulezero.games.exalted2.contexts import About
from rulezero.games.exalted2.excellencies import rating
from rulezero.games.exalted2.health import healable, healing_hours, mend, plight, standing
from rulezero.games.exalted2.motes import CHANNELS, WILLPOWER, regain_motes, regain_willpower, regainable
from rulezero.games.exalted2.rolls import throw
from rulezero.games.exalted2.sheet import Actor, Character, Scene
from rulezero.games.exalted2.ticks import Expired, draw_consequence, pass_ticks, review, take_hold
from rulezero.names import count


class AboutRest(About, frozen=True):
    """A character who is "active", "resting" or "asleep"."""

    ease: Ease


@book.point
def motes_per_hour(about: AboutRest) -> int:
    """The motes regained in an hour."""
    return {"active": 0, "resting": 4, "asleep": 8}[about.ease]


@book.point
def healing_pace(about: AboutRest) -> int:
    """How fast wounds heal, as a percentage of the pace at rest."""
    return 50 if about.ease == "active" and standing(about) else 100


@book.point
def night_hours(about: About) -> int:
    """The hours of sleep that make a night, of which each whole day that passes holds one."""
    return 8


@book.point
def morning_dice(about: About) -> Sum:
    """The dice rolled after a night's sleep, each success of which returns 1 Willpower."""
    return Sum(rating(about, "conviction"))


@book.point
def story_willpower(about: About) -> int:
    """The Willpower that returns at the end of a story."""
    return about.subject.traits.willpower


def _mending(me: Character) -> bool:
    return any(healable(me.status, "rest"))


@book.step
def _heal(me: Character, seconds: int, ease: Ease) -> int:
    """Time that is too short for the next level counts toward it."""
    if not _mending(me) or plight(me) in ("dying", "dead"):
        return 0
    rested, healed = seconds * max(0, healing_pace(AboutRest(me, ease))) // 100 + me.status.value(MENDING), 0
    me.remove(MENDING)
    while _mending(me) and rested >= (needed := max(0, healing_hours(me)) * HOUR):
        rested -= needed
        healed += mend(me, 1, None, "rest")
    if _mending(me) and rested:
        me.add(MENDING(value=rested))
    return healed


@book.step
def _next_timer(me: Character, most: int) -> int:
    return min([most, *(each.left for each in me.status.effects if each.left and me.run.rules.is_live(each))])


@book.step
def _recover(me: Character, seconds: int, ease: Ease) -> None:
    if plight(me) == "dead" or not (me.status.spent or me.status.has(FATIGUED) or me.status.has(WEARY)):
        return
    night = max(1, night_hours(me)) * HOUR
    nights = seconds // DAY + (ease == "asleep" and seconds % DAY >= night)
    asleep = seconds if ease == "asleep" else min(seconds, nights * night)
    if asleep or (ease == "resting" and seconds >= HOUR):
        me.remove(FATIGUED)
        me.remove(WEARY)
    if sum(regainable(me)):
        waking = (seconds - asleep) * motes_per_hour(AboutRest(me, ease))
        regain_motes(me, (waking + (asleep and asleep * motes_per_hour(AboutRest(me, "asleep")))) // HOUR, "rest")
    for _ in range(min(nights, limits.LIST_LENGTH)):
        if me.status.used(WILLPOWER.name) and (dice := morning_dice(me)) > 0:
            regain_willpower(me, throw(me, "Willpower in the morning", dice)["successes"], "a night's sleep")


@book.procedure
def live_through(me: Actor, seconds: int, ease: Ease) -> None:
    """Time goes from one timer to the next, since each may wound, or start another. A tick is a second."""
    take_hold(me)
    left, healed = seconds, 0
    while left:
        draw_consequence(me, review(me))
        span = _next_timer(me, left)
        left -= span
        healed += _heal(me, span, ease)
        for effect in pass_ticks(me, span):
            me.scene.announce(Expired(me.id, effect, True))
    if healed:
        me.say(f"{me} heals {count(healed, 'level')}.")
    draw_consequence(me, review(me))
    _recover(me, seconds, ease)


@book.reaction
def time_passes(scene: Scene, event: TimePassed) -> None:
    for each in scene:
        live_through(each, event.seconds, event.ease)


@book.step
def _renew(me: Character) -> None:
    if plight(me) == "dead":
        return
    if me.status.used(WILLPOWER.name):
        regain_willpower(me, story_willpower(me), "the story's end")
    if spent := [each.name for each in CHANNELS.values() if me.status.used(each.name)]:
        me.say(f"{me}'s Virtue channels return.")
    for name in spent:
        me.use(name, -me.status.used(name))


@book.reaction
def the_story_ends(scene: Scene, event: Ended) -> None:
    for each in scene if event.span == "story" else ():
        _renew(each)
