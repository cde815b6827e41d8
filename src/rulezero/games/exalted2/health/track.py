"""The health track: marking wounds, their penalty, falling, dying and healing.

Wounds are counts of bashing, lethal and aggravated levels. Lethal past the end of the track is dying levels lost.
"""

from collections.abc import Callable
from typing import Literal

from rulezero.engine.rules.points import private_point
from rulezero.engine.state.status import Status
from rulezero.engine.state.sums import Sum, total
from rulezero.games.exalted.wounds import EXTRA_TRACK, FULL_TRACK, DamageType, Wounds, hours_to_heal, marked, penalty_at
from rulezero.games.exalted2.book import book
from rulezero.games.exalted2.conditions import FRESH_WOUNDS, HELD, INACTIVE, LINGERING, STABLE
from rulezero.games.exalted2.contexts import About, AboutWound
from rulezero.games.exalted2.magic.charms import having
from rulezero.games.exalted2.sheet.sheet import Character
from rulezero.markers import floored
from rulezero.names import count

Plight = Literal["", "held", "inactive", "unconscious", "incapacitated", "dying", "dead"]
Means = Literal["rest", "rest or magic", "treatment", "magic"]
"""What a wound needs in order to heal. Magic heals any, and treatment also those that need only rest."""
_BEYOND = {"rest": ("treatment", "magic"), "treatment": ("rest or magic", "magic"), "magic": ()}
FALLEN = ("unconscious", "incapacitated", "dying", "dead")


def felt(status: Status) -> Wounds:
    """The wounds that count now. Those from this tick hinder nobody until it ends."""
    before = status.get(FRESH_WOUNDS)
    return Wounds._make(before.data) if before else marked(status)


@book.point
def health_track(about: About) -> tuple[int, ...]:
    """The penalty of each health level, without Incapacitated."""
    levels = EXTRA_TRACK if about.subject.extra else FULL_TRACK
    added = [level for charm in about.subject.charms.values() for level in charm.health_levels]
    return tuple(sorted((*levels, *added), reverse=True))


@book.point
def dying_levels(about: About) -> int:
    """How many levels past Incapacitated a character can lose before dying."""
    return 0 if about.subject.extra else about.subject.traits.stamina


@book.point
def wound_penalty(about: About) -> int:
    """What wounds take from pools, DVs and movement: the penalty of the last level filled."""
    filled = sum(felt(about.status))
    if not filled or having(about, "ignores_wounds"):
        return 0
    return penalty_at(health_track(about), filled)


def boxes(about: About) -> int:
    return len(health_track(about)) + 1


def fate(about: About, wounds: Wounds, stable: bool = False) -> Plight:
    """What these wounds would make of the subject."""
    if not any(wounds) or sum(wounds) < (length := boxes(about)):
        return ""
    if wounds.grave < length:
        return "unconscious"
    if stable:
        return "incapacitated"
    return "dead" if wounds.grave - length >= dying_levels(about) else "dying"


@book.quiet_point
def plight(about: About) -> Plight:
    """Why a character can take no action, if they cannot."""
    status = about.status
    fallen = fate(about, felt(status), status.has(STABLE))
    return fallen or ("inactive" if status.has(INACTIVE) else "held" if status.has(HELD) else "")


@book.quiet_point
def standing(about: About) -> bool:
    """Whether a character is still in the fight."""
    return plight(about) not in FALLEN


@book.quiet_point
def dead(about: About) -> bool:
    """Whether a character has died."""
    return plight(about) == "dead"


@book.quiet_point
def will_stand(about: About) -> bool:
    """Whether a character will still be in the fight when this tick ends."""
    return not fate(about, marked(about.status))


@private_point
def will_die(about: About) -> bool:
    """Whether a character will be dead when this tick ends."""
    return fate(about, marked(about.status), about.status.has(STABLE)) == "dead"


@book.point
def levels_taken(about: AboutWound) -> Sum:
    """The levels that are marked, of damage from any source."""
    return total(f"{about.damage_type} levels", about.levels)


def _worsened(about: About, wounds: Wounds, levels: int, damage_type: DamageType) -> Wounds:
    """Each bashing level pushed off the track makes a bashing level on it lethal."""
    wounds, length = wounds._replace(**{damage_type: getattr(wounds, damage_type) + levels}), boxes(about)
    overflow = max(0, min(wounds.bashing, sum(wounds) - length))
    wounds = Wounds(max(0, wounds.bashing - 2 * overflow), wounds.lethal + overflow, wounds.aggravated)
    return wounds.cut_to(length + max(0, dying_levels(about))) if wounds.grave > length else wounds


def _mark(me: Character, change: Callable[[Wounds], Wounds], at_once: bool = True) -> None:
    """Change the wounds. A change that counts `at_once` is also made to those from before this tick's."""
    if at_once and me.status.has(FRESH_WOUNDS):
        me.put(FRESH_WOUNDS(data=change(felt(me.status))))
    elif not at_once and not me.status.has(FRESH_WOUNDS):
        me.add(FRESH_WOUNDS(data=marked(me.status)))
    me.update(wounds=change(marked(me.status)).stored())


def healable(status: Status, means: Means) -> Wounds:
    """The wounds that such means can heal."""
    counts = marked(status)._asdict()
    for each in status.all(LINGERING):
        if each.source in _BEYOND[means]:
            counts[each.label] -= each.value
    return Wounds(**{kind: max(0, levels) for kind, levels in counts.items()})


def linger(me: Character, levels: int, damage_type: str, needs: str) -> None:
    """Note that so many more of the levels marked, or so many fewer, need more than rest."""
    levels += sum(each.value for each in me.status.all(LINGERING) if (each.source, each.label) == (needs, damage_type))
    me.remove(LINGERING, needs, damage_type)
    if levels > 0:
        me.add(LINGERING(source=needs, label=damage_type, value=levels))


def _relinger(me: Character, worsened: bool = False, means: Means = "magic") -> None:
    """Ordinary levels go first, and then those that the means can heal. Bashing that overflows lingers as lethal."""
    for kind in Wounds._fields if me.status.has(LINGERING) else ():
        lingering = [each for each in me.status.all(LINGERING) if each.label == kind]
        room = getattr(marked(me.status), kind)
        for each in sorted(lingering, key=lambda each: (each.source not in _BEYOND[means], each.source)):
            gone, room = max(0, each.value - room), max(0, room - each.value)
            linger(me, -gone, kind, each.source)
            if gone and worsened and kind == "bashing":
                linger(me, gone, "lethal", each.source)


@book.step
def would_kill(me: Character, levels: int, damage_type: DamageType) -> bool:
    """Whether so much damage would leave a living character dying or dead."""
    with me.rehearsal():
        about, taken = About(me), levels_taken(AboutWound(me, levels, damage_type))
        alive = not will_die(about)
        return (
            alive
            and taken > 0
            and fate(about, _worsened(about, marked(me.status), taken, damage_type)) in ("dying", "dead")
        )


@book.step
def wound(me: Character, levels: int, damage_type: DamageType, at_once: bool = False, needs: Means = "rest") -> int:
    """Mark damage, and reply with the levels taken. Unless `at_once`, they are felt when the tick ends."""
    about = About(me)
    taken = floored(levels_taken(AboutWound(me, levels, damage_type)))
    if not taken:
        me.say(f"{me} takes no damage.", public=True)
        return 0
    _mark(me, lambda wounds: _worsened(about, wounds, taken, damage_type), at_once)
    if needs != "rest":
        linger(me, taken, damage_type, needs)
    _relinger(me, True)
    me.remove(STABLE)
    me.say(f"{me} takes {count(taken, f'{damage_type} level')}.", f"{me} is wounded.")
    return taken


@book.step
def make_stable(me: Character) -> None:
    """Leave a character Incapacitated, with no dying levels lost."""
    _mark(me, lambda wounds: wounds.cut_to(boxes(About(me))))
    _relinger(me)
    me.put(STABLE())


@book.step
def slay(me: Character) -> None:
    """Kill a character outright."""
    length = boxes(About(me)) + max(0, dying_levels(me))
    _mark(me, lambda wounds: Wounds(0, length, wounds.aggravated).cut_to(length))
    _relinger(me, True)
    me.remove(STABLE)


@book.step
def mend(me: Character, levels: int, damage_type: DamageType | None = None, means: Means = "magic") -> int:
    """Heal levels of one type, or else the lightest first, and reply with how many there were to heal."""
    before, within_reach = sum(marked(me.status)), healable(me.status, means)
    healed = [had - has for had, has in zip(within_reach, within_reach.healed(levels, damage_type), strict=True)]
    _mark(me, lambda wounds: Wounds._make(max(0, had - gone) for had, gone in zip(wounds, healed, strict=True)))
    _relinger(me, False, means)
    if marked(me.status).grave < boxes(About(me)):
        me.remove(STABLE)
    return before - sum(marked(me.status))


@book.point
def healing_hours(about: About) -> int:
    """The hours of rest that heal the next level: bashing first, then the deepest."""
    # Ruling: the source gives no times for mortals, so they take those of the first edition.
    wounds = marked(about.status)._replace(bashing=healable(about.status, "rest").bashing)
    return hours_to_heal(health_track(about), wounds, about.subject.mortal)
