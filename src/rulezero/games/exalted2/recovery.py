"""What time restores and wears down: wounds, motes, Willpower, channels, and every timer."""

from rulezero.engine.events import HOUR, Ease, TimePassed
from rulezero.games.exalted.rest import declare_rest
from rulezero.games.exalted2.book import book
from rulezero.games.exalted2.conditions import FATIGUED, MENDING, WEARY
from rulezero.games.exalted2.contexts import About
from rulezero.games.exalted2.excellencies import rating
from rulezero.games.exalted2.health import dead, healable, healing_hours, mend, plight, standing
from rulezero.games.exalted2.motes import RESERVES
from rulezero.games.exalted2.rolls import throw
from rulezero.games.exalted2.sheet import Actor, Character, Scene
from rulezero.games.exalted2.ticks import Expired, draw_consequence, pass_ticks, review, take_hold
from rulezero.names import count


class AboutRest(About, frozen=True):
    """A character who is "active", "resting" or "asleep"."""

    ease: Ease


motes_per_hour, night_hours, morning_dice, story_willpower, _recover = declare_rest(
    book, About, AboutRest, RESERVES, rating, throw, dead, FATIGUED, WEARY
)


@book.point
def healing_pace(about: AboutRest) -> int:
    """How fast wounds heal, as a percentage of the pace at rest."""
    return 50 if about.ease == "active" and standing(about) else 100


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
