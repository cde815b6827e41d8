"""A character in numbers: those of the sheet, and those that the table keeps in view."""

from typing import Any

from rulezero.engine.rules.game import Box, Glance
from rulezero.engine.rules.points import Point
from rulezero.engine.rules.workings import remainder, taken_off
from rulezero.engine.state.sheets import Panel
from rulezero.games.wod import defending, equipment, healing, movement, order, resources, wounds
from rulezero.games.wod.book import book
from rulezero.games.wod.conditions import STABLE
from rulezero.games.wod.contexts import About, AboutLayer, AboutWeapon
from rulezero.games.wod.creatures import spoken
from rulezero.games.wod.gear import Weapon
from rulezero.games.wod.sheet import Character
from rulezero.games.wod.turns import TURNS
from rulezero.kit.cards import Derived, for_other_weapons, shown
from rulezero.kit.order import INITIATIVE
from rulezero.names import title

_POINTS: tuple[Point[About, Any], ...] = (
    wounds.health,
    resources.willpower,
    defending.defense,
    order.initiative_modifier,
    movement.speed,
    equipment.general_armor,
    equipment.ballistic_armor,
)


def derived(me: Character) -> Derived:
    about = About(me)
    yield from shown(about, *_POINTS)
    yield from shown(AboutWeapon(me), equipment.attack_pool)
    yield from for_other_weapons(about, AboutWeapon, [equipment.attack_pool])
    if me.subject.energy:
        yield from shown(about, resources.energy_pool, resources.energy_per_turn)
    if me.status.wounds or me.status.effects:
        yield from shown(about, wounds.wound_penalty, defending.defense_left, movement.current_speed)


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
    again, piercing, left = equipment.weapon_again(about), equipment.armor_piercing(about), equipment.rounds_left(about)
    reaches = equipment.ranges(about) if weapon.ranged else ()
    parts = [
        f"{equipment.weapon_damage(about)}{equipment.weapon_damage_type(about)[0].upper()}",
        f"{again}-again" * (again < 10),
        f"piercing {piercing}" * bool(piercing),
        f"{'/'.join(map(str, reaches))} yards" * bool(reaches),
        f"{left} of {equipment.shots(about)} rounds" * (left is not None),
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
    return Panel("Heals", ("; ".join(_recovery(AboutLayer(me, layer)) for layer in wounds.wound_types(me)),))


def glance(me: Character) -> Glance:
    about, marks = About(me), wounds.marks(wounds.track(me))
    penalties, place = wounds.wound_penalties(about), TURNS.turn_order(about)
    labels = [f"-{abs(penalties[n])}" if n < len(penalties) else "" for n in reversed(range(len(marks)))]
    state, left = wounds.plight(about), equipment.rounds_left(AboutWeapon(me))
    numbers = {
        "Init": str(me.status.value(INITIATIVE)) if me.has(INITIATIVE) else "",
        "Pen": taken_off(wounds.wound_penalty(about)),
        "Def": f"{defending.defense_left(about)}",
        "WP": resources.WILLPOWER.shown(me),
        "Energy": resources.ENERGY.shown(me) if me.subject.energy else "",
        "Shots": "" if left is None else remainder(me, "rounds", equipment.shots, left),
        "At": str(me.status.position),
    }
    states = [
        state,
        "stable" * (state == "unconscious" and me.has(STABLE)),
        *([] if state else wounds.shown_states(about)),
    ]
    boxes = tuple(Box(label, mark.strip(".")) for label, mark in zip(labels, marks, strict=True))
    return Glance(
        me.status.wait if place else None,
        boxes,
        tuple(numbers.items()),
        tuple(filter(None, states)),
        rolled={"Init": order.initiative},
    )
