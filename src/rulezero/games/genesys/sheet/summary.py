"""A character in numbers: those of the sheet, and those that the table keeps in view."""

from collections.abc import Iterator
from typing import Any

from rulezero.engine.rules.game import Box, Glance
from rulezero.engine.rules.points import Point
from rulezero.engine.rules.ruleset import rules_of
from rulezero.engine.state.sheets import Panel
from rulezero.games.genesys.book import book
from rulezero.games.genesys.combat.damage import soak
from rulezero.games.genesys.combat.defense import defense, melee_defense, ranged_defense
from rulezero.games.genesys.conditions import HOLDING, INJURY
from rulezero.games.genesys.contexts import About, AboutDefense, AboutRoll, AboutWeapon
from rulezero.games.genesys.dice.pools import gather
from rulezero.games.genesys.gear.equipment import (
    FIRED,
    SPARES,
    base_damage,
    is_empty,
    names_in_hand,
    rated,
    shots_ready,
    weapon_crit,
    weapon_range,
    weapon_skill,
)
from rulezero.games.genesys.gear.items import QUALITIES, UNRATED, Weapon
from rulezero.games.genesys.health import thresholds
from rulezero.games.genesys.health.injuries import effect_of, named
from rulezero.games.genesys.health.medicine import PAINKILLERS
from rulezero.games.genesys.records import Check
from rulezero.games.genesys.sheet.sheet import Character
from rulezero.games.genesys.sheet.skills import group_ranks
from rulezero.games.genesys.sheet.traits import NOT_SKILLS
from rulezero.games.genesys.turns.slots import turn_order
from rulezero.names import key, title

_MOST_BOXES = 20


def derived(me: Character) -> Iterator[tuple[str, Point[Any, Any], About]]:
    about = About(me)
    points: list[Point[About, Any]] = [soak, thresholds.wound_threshold]
    points += [thresholds.strain_threshold] * (not thresholds.takes_strain_as_wounds(me))
    points += [thresholds.group_threshold, thresholds.minions_left, group_ranks] * (me.subject.kind == "minion")
    yield from ((point.name, point, about) for point in (*points, melee_defense, ranged_defense))
    yield base_damage.name, base_damage, AboutWeapon(me, about.weapon)
    for weapon in me.subject.weapons:
        if weapon != about.weapon:
            yield f"{key(weapon.name)}_{base_damage.name}", base_damage, AboutWeapon(me, weapon)


def _dice(me: Character, skill: str) -> str:
    dice = gather(AboutRoll(me, Check(name=title(skill), skill=skill)))
    pairs = zip("yg", (dice.proficiency, dice.ability), strict=True)
    return "".join(letter * n if n < 10 else f"{n}{letter}" for letter, n in pairs) or "no dice"


def _weapon_line(me: Character, weapon: Weapon) -> str:
    about = AboutWeapon(me, weapon)
    ratings = [(name, rating) for name in QUALITIES if (rating := rated(me, weapon, name))]
    qualities = [title(name) + f" {rating}" * (name not in UNRATED) for name, rating in ratings]
    figures = (
        f"{title(skill := weapon_skill(about))} {_dice(me, skill)}",
        f"damage {int(base_damage(about))}",
        f"crit {weapon_crit(about) or 'by Triumph'}",
        weapon_range(about),
    )
    return f"{weapon.name}: {', '.join((*figures, *qualities, *weapon.other_qualities))}"


@book.panel
def weapons_panel(me: Character) -> Panel:
    weapons = me.subject.weapons or (me.subject.unarmed,)
    warnings = [  # TOML reads +3 as 3.
        f'The {each.name} deals a flat {each.damage}. To add Brawn, write it in quotes: damage = "+{each.damage}".'
        for each in weapons
        if each.melee and not each.adds_brawn and each.damage <= max(3, me.subject.traits.brawn - 1)
    ]
    return Panel("Weapons", tuple(_weapon_line(me, each) for each in weapons), tuple(warnings))


@book.panel
def skills_panel(me: Character) -> Panel | None:
    sheet = me.subject
    skills = [name for name in sheet.traits.as_dict() if name in sheet.group_skills or _is_skill(me, name)]
    pools = [f"{title(name)} {_dice(me, name)}" for name in skills]
    return Panel("Pools", (", ".join(pools),)) if pools else None


def _is_skill(me: Character, name: str) -> bool:
    trait = rules_of(me).traits.get(name)
    return bool(me.subject.traits[name]) and (trait is None or trait.group not in NOT_SKILLS)


@book.panel
def injuries_panel(me: Character) -> Panel | None:
    lines = [f"{e.label} (severity {e.value}): {effect_of(me, named(e.label))}" for e in me.status.all(INJURY)]
    return Panel("Critical Injuries", tuple(lines)) if lines else None


@book.panel
def talents_panel(me: Character) -> Panel | None:
    talents = me.subject.powers.values()
    lines = [each.name + f" {each.ranks}" * (each.ranks > 1) + f": {each.note}" * bool(each.note) for each in talents]
    return Panel("Talents", tuple(lines)) if lines else None


@book.quiet_point
def shown_states(about: About) -> tuple[str, ...]:
    """What the overview says of a character, beside their conditions."""
    return (why,) if (why := thresholds.plight(about)) else ()


def _supplies(me: Character) -> Iterator[str]:
    if me.status.has(HOLDING):
        yield f"holding {' and '.join(names_in_hand(me)) or 'nothing'}"
    for weapon in me.subject.weapons:
        if weapon.grenade and (thrown := me.status.used(SPARES + weapon.name)):
            yield f"{weapon.name}: {max(0, (weapon.stock or 0) - thrown)} left"
        elif me.status.used(FIRED + weapon.name):
            yield f"{weapon.name}: {0 if is_empty(me, weapon) else shots_ready(me, weapon)} loaded"
    if used := me.status.used(PAINKILLERS):
        yield f"painkillers: {max(0, (me.subject.painkillers or 0) - used)} left"


def _boxes(me: Character) -> tuple[Box, ...]:
    """A box for each wound, or for each minion, or for each equal share where there would be too many."""
    wounds, threshold, group = About(me).wounds, max(1, thresholds.group_threshold(me)), me.subject.count
    if 1 < group <= _MOST_BOXES:
        left = thresholds.minions_left(me)
        hurt = wounds > (group - left) * (threshold // group)
        return tuple(Box("", mark.strip()) for mark in ("X" * (group - left) + "W" * hurt).ljust(group)[:group])
    share = -(-threshold // _MOST_BOXES)
    return tuple(Box("", "W" * (wounds > n)) for n in range(0, threshold, share))


def glance(me: Character) -> Glance:
    about, sheet, place = About(me), me.subject, turn_order(me)
    defenses = [defense(AboutDefense(me, sheet, sheet.unarmed, "short", 0, melee)) for melee in (True, False)]
    numbers = {
        "Wounds": f"{about.wounds}/{thresholds.shown_threshold(me)}",
        "Strain": "" if thresholds.takes_strain_as_wounds(me) else f"{about.strain}/{thresholds.strain_threshold(me)}",
        "Soak": f"{soak(me)}",
        "Def": "/".join(map(format, defenses)),
        "At": str(me.status.position),
    }
    group = [f"{thresholds.minions_left(me)} of {sheet.count} standing"] * (sheet.count > 1 and thresholds.standing(me))
    states = (*shown_states(about), *group, *_supplies(me))
    return Glance(None if place is None else int(place[0]), _boxes(me), tuple(numbers.items()), states)
