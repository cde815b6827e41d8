"""A character in numbers: those of the sheet, and those that the table keeps in view."""

from collections.abc import Iterator
from typing import Any

from rulezero.engine.rules.game import Glance
from rulezero.engine.rules.points import Point
from rulezero.engine.rules.workings import taken_off
from rulezero.engine.state.sheets import Panel
from rulezero.games.exalted.gear.items import NO_SHIELD
from rulezero.games.exalted.sheet.summary import kit_panel
from rulezero.games.exalted.wounds import drawn, marked
from rulezero.games.exalted1.book import book
from rulezero.games.exalted1.combat import damage, movement
from rulezero.games.exalted1.combat.defense import guard_roll
from rulezero.games.exalted1.conditions import SPLIT
from rulezero.games.exalted1.contexts import About, AboutRoll, AboutWeapon
from rulezero.games.exalted1.dice import checks, pools
from rulezero.games.exalted1.dice.rolls import dice_pool
from rulezero.games.exalted1.gear.items import NO_ARMOR
from rulezero.games.exalted1.health import track
from rulezero.games.exalted1.magic import motes
from rulezero.games.exalted1.sheet.sheet import Character
from rulezero.games.exalted1.turns import action_costs, initiative
from rulezero.kit.order import INITIATIVE
from rulezero.markers import floored
from rulezero.names import count, key

_WEAPON_POINTS = (pools.attack_pool, damage.base_damage, pools.attack_rate, pools.parry_pool)
_POINTS: tuple[Point[About, Any], ...] = (
    initiative.base_initiative,
    *_WEAPON_POINTS,
    pools.dodge_pool,
    *damage.SOAKS.values(),
    pools.mobility_penalty,
    checks.fatigue_value,
    damage.knockdown_threshold,
    damage.stun_threshold,
    track.dying_levels,
    movement.move_yards,
    movement.sprint_yards,
    motes.personal_motes,
    motes.peripheral_motes,
    motes.attuned_motes,
)


def derived(me: Character) -> Iterator[tuple[str, Point[Any, Any], About]]:
    about = About(me)
    yield "health_levels", track.health_track, about
    yield from ((point.name, point, about) for point in _POINTS)
    for weapon in me.subject.weapons:
        if weapon != about.weapon:
            yield from ((f"{key(weapon.name)}_{each.name}", each, AboutWeapon(me, weapon)) for each in _WEAPON_POINTS)
    if me.status.wounds:
        yield track.wound_penalty.name, track.wound_penalty, about


@book.panel
def kit(me: Character) -> Panel | None:
    sheet = me.subject
    weapons = [each.name for each in sheet.weapons if each not in sheet.limbs]
    worn = [sheet.armor.name] * (sheet.armor != NO_ARMOR) + [sheet.shield.name] * (sheet.shield != NO_SHIELD)
    return kit_panel(weapons + worn, sheet.specialties)


@book.quiet_point
def shown_states(about: About) -> tuple[str, ...]:
    """What the overview says of a character, beside their conditions."""
    states = [f"anima: {display}"] if (display := motes.anima_display(about)) else []
    if split := about.status.value(SPLIT):
        states.append(f"{max(0, action_costs.actions_left(about))} of {split} actions left")
    return tuple(states)


def _defense_now(about: About, kind: str) -> str:
    """The dice of the next dodge or parry, or a dash where there can be none."""
    if track.plight(about) or (kind == "parry" and not about.in_hand.parries):
        return "-"
    roll = AboutRoll(about, guard_roll(about, kind, about.in_hand))
    return "-" if action_costs.cannot_afford(roll) else f"{floored(dice_pool(roll))}"


def glance(me: Character) -> Glance:
    about = About(me)
    state: str = track.plight(about)
    if state == "dying":
        state = f"dying, {count(track.dying_levels(about) - track.overflow(about), 'turn')} left"
    rolled, has_motes = me.status.get(INITIATIVE), motes.personal_motes(about) or motes.peripheral_motes(about)
    numbers = {
        "Init": str(rolled.value) if rolled else "",
        "Pen": taken_off(track.wound_penalty(about)),
        "Dodge": _defense_now(about, "dodge"),
        "Parry": _defense_now(about, "parry"),
        "Motes": f"{motes.PERSONAL.shown(me)}+{motes.PERIPHERAL.shown(me)}" if has_motes else "",
        "WP": "" if me.subject.extra else motes.WILLPOWER.shown(me),
        "At": str(me.status.position),
    }
    wait = None if initiative.TURNS.turn_order(about) is None else me.status.wait
    states = tuple(filter(None, (state, *shown_states(about))))
    return Glance(
        wait,
        drawn(track.health_track(about), marked(me.status)),
        tuple(numbers.items()),
        states,
        rolled={"Init": initiative.initiative},
    )
