"""A character in numbers: those of the sheet, and those that the table keeps in view."""

from typing import Any

from rulezero.engine.rules.game import Box, Glance
from rulezero.engine.rules.points import Point
from rulezero.engine.rules.workings import remainder, taken_off
from rulezero.engine.state.sheets import Panel
from rulezero.games.wod.book import book
from rulezero.games.wod.combat import defense, movement
from rulezero.games.wod.conditions import STABLE
from rulezero.games.wod.contexts import About, AboutLayer, AboutWeapon
from rulezero.games.wod.gear import stats
from rulezero.games.wod.gear.items import Weapon
from rulezero.games.wod.health import recovery as healing
from rulezero.games.wod.health import track
from rulezero.games.wod.magic import energy
from rulezero.games.wod.sheet import willpower
from rulezero.games.wod.sheet.creatures import spoken
from rulezero.games.wod.sheet.sheet import Character
from rulezero.games.wod.turns import initiative
from rulezero.games.wod.turns.turn import TURNS
from rulezero.kit.cards import Derived, for_other_weapons, shown
from rulezero.kit.order import INITIATIVE
from rulezero.names import title

_POINTS: tuple[Point[About, Any], ...] = (
    track.health,
    willpower.willpower,
    defense.defense,
    initiative.initiative_modifier,
    movement.speed,
    stats.general_armor,
    stats.ballistic_armor,
)


def derived(me: Character) -> Derived:
    about = About(me)
    yield from shown(about, *_POINTS)
    yield from shown(AboutWeapon(me), stats.attack_pool)
    yield from for_other_weapons(about, AboutWeapon, [stats.attack_pool])
    if me.subject.energy:
        yield from shown(about, energy.energy_pool, energy.energy_per_turn)
    if me.status.wounds or me.status.effects:
        yield from shown(about, track.wound_penalty, defense.defense_left, movement.current_speed)


@book.panel
def nature(me: Character) -> Panel | None:
    sheet = me.subject
    parts = {
        "Kind": "" if sheet.mortal else sheet.kind,
        "Virtue": title(sheet.virtue),
        "Vice": title(sheet.vice),
        "Specialties": ", ".join(f"{title(each.skill)} ({each.name})" for each in sheet.specialties),
        "Derangements": ", ".join(sheet.derangements),
    }
    told = " ".join(f"{name}: {text}." for name, text in parts.items() if text)
    return Panel("Nature", (told,)) if told else None


def _described(me: Character, weapon: Weapon) -> str:
    about = AboutWeapon(me, weapon)
    again, piercing, left = stats.weapon_again(about), stats.armor_piercing(about), stats.rounds_left(about)
    reaches = stats.ranges(about) if weapon.ranged else ()
    parts = [
        f"{stats.weapon_damage(about)}{stats.weapon_damage_type(about)[0].upper()}",
        f"{again}-again" * (again < 10),
        f"piercing {piercing}" * bool(piercing),
        f"{'/'.join(map(str, reaches))} yards" * bool(reaches),
        f"{left} of {stats.shots(about)} rounds" * (left is not None),
        "in hand" * (weapon == About(me).weapon),
    ]
    return f"{weapon.name} ({', '.join(filter(None, parts))})"


@book.panel
def weapons(me: Character) -> Panel | None:
    carried = "; ".join(_described(me, weapon) for weapon in me.subject.weapons)
    return Panel("Weapons", (carried,)) if carried else None


def _recovery(about: AboutLayer) -> str:
    alone, cost, takes = healing.healing_seconds(about), healing.regeneration_cost(about), healing.paid_seconds(about)
    paid = f"{healing.regeneration_wounds(about)} for {cost} {about.subject.energy}"
    ways = [f"in {spoken(alone)}" * bool(alone), (paid + f" in {spoken(takes)}" * bool(takes)) * (cost > 0)]
    return f"{about.damage_type} {' or '.join(filter(None, ways)) or 'never'}"


@book.panel
def recovery(me: Character) -> Panel:
    return Panel("Heals", ("; ".join(_recovery(AboutLayer(me, layer)) for layer in track.wound_types(me)),))


def glance(me: Character) -> Glance:
    about, marks = About(me), track.marks(track.track(me))
    penalties, place = track.wound_penalties(about), TURNS.turn_order(about)
    labels = [f"-{abs(penalties[n])}" if n < len(penalties) else "" for n in reversed(range(len(marks)))]
    state, left = track.plight(about), stats.rounds_left(AboutWeapon(me))
    numbers = {
        "Init": str(me.status.value(INITIATIVE)) if me.has(INITIATIVE) else "",
        "Pen": taken_off(track.wound_penalty(about)),
        "Def": f"{defense.defense_left(about)}",
        "WP": willpower.WILLPOWER.shown(me),
        "Energy": energy.ENERGY.shown(me) if me.subject.energy else "",
        "Shots": "" if left is None else remainder(me, "rounds", stats.shots, left),
        "At": str(me.status.position),
    }
    states = [
        state,
        "stable" * (state == "unconscious" and me.has(STABLE)),
        *([] if state else track.shown_states(about)),
    ]
    boxes = tuple(Box(label, mark.strip(".")) for label, mark in zip(labels, marks, strict=True))
    return Glance(
        me.status.wait if place else None,
        boxes,
        tuple(numbers.items()),
        tuple(filter(None, states)),
        rolled={"Init": initiative.initiative},
    )
