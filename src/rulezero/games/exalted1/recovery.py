"""What time restores and wears down: wounds, motes, Willpower, channels, and every timer."""

from rulezero.engine.events import HOUR, Ease, TimePassed
from rulezero.games.exalted.rest import declare_rest
from rulezero.games.exalted.wounds import hours_to_heal, marked, penalty_at
from rulezero.games.exalted1.book import TURN_SECONDS, book
from rulezero.games.exalted1.charms import charm_terms
from rulezero.games.exalted1.conditions import FATIGUED, MENDING
from rulezero.games.exalted1.contexts import About, AboutRest
from rulezero.games.exalted1.health import dead, health_track, mend, slip_away, standing
from rulezero.games.exalted1.motes import RESERVES
from rulezero.games.exalted1.pools import rating
from rulezero.games.exalted1.rolls import throw
from rulezero.games.exalted1.sheet import Character, Scene
from rulezero.names import count

motes_per_hour, night_hours, morning_dice, story_willpower, _recover = declare_rest(
    book, About, AboutRest, RESERVES, rating, throw, dead, FATIGUED
)


@book.point
def healing_hours(about: About) -> int:
    """The hours of rest that heal the next level: bashing first, and then the deepest."""
    return hours_to_heal(health_track(about), marked(about.status), about.subject.mortal)


@book.point
def healing_pace(about: AboutRest) -> int:
    """How fast the next level heals, as a percentage of the pace at rest. A Charm cannot speed aggravated damage."""
    wounds, active = marked(about.status), about.ease == "active" and standing(about)
    if active and about.subject.mortal and not wounds.bashing and penalty_at(health_track(about), wounds.grave) >= 2:
        return 0
    charms = [term.value for term in charm_terms(about, "healing")] if wounds.bashing or wounds.lethal else []
    return (50 if active else 100) * max([1, *charms])


def _heal(me: Character, seconds: int, ease: Ease) -> int:
    """Time that is too short for the next level counts toward it."""
    rested, healed = me.status.value(MENDING), 0
    me.remove(MENDING)
    while me.status.wounds and (pace := healing_pace(AboutRest(me, ease))) > 0:
        needed = -(max(0, healing_hours(me) * HOUR - rested) * 100 // -pace)
        if needed > seconds:
            rested += seconds * pace // 100
            break
        seconds, rested, healed = seconds - needed, 0, healed + mend(me, 1)
    if me.status.wounds and rested:
        me.add(MENDING(value=rested))
    return healed


@book.step
def live_through(me: Character, seconds: int, ease: Ease) -> None:
    """Time goes from one timer to the next, since a Charm that speeds healing may run out on the way."""
    if turns := seconds // TURN_SECONDS:
        slip_away(me, turns)
    healed, wait, left = 0, me.status.wait, seconds
    while left:
        timers = [each.left * TURN_SECONDS for each in me.status.effects if each.left and me.run.rules.is_live(each)]
        left -= (span := min([left, *timers]))
        healed += _heal(me, span, ease) if me.status.wounds and not dead(me) else 0
        me.pass_time(span // TURN_SECONDS)
    me.update(wait=wait)
    if healed:
        me.say(f"{me} heals {count(healed, 'level')}.")
    _recover(me, seconds, ease)


@book.reaction
def time_passes(scene: Scene, event: TimePassed) -> None:
    for each in scene:
        live_through(each, event.seconds, event.ease)
