"""Reading a Charm or a spell from a sheet, and the effects that one can have."""

import re
from typing import Any

from msgspec.structs import asdict, replace

from rulezero.engine.powers import INSTANT, PERMANENT, Power
from rulezero.engine.reading import Table
from rulezero.engine.ruleset import Ruleset
from rulezero.games.exalted.amounts import read_amount
from rulezero.games.exalted.reading import damage_code
from rulezero.games.exalted.wounds import DAMAGE_TYPES
from rulezero.games.exalted2.contexts import AboutCharm
from rulezero.games.exalted2.gear import Weapon
from rulezero.games.exalted2.sheet import Charm, Spell
from rulezero.names import listing, pick

_ATTACKING, _DEFENDING, _SOAKING, _WOUNDED = (1, 9), (2, 5, 6), (8, 2, 5, 6, 7), (10, 2, 5, 6, 7, 8)

# Each effect, with the steps at which a Charm that has it can be used. The first is the usual one.
AMOUNTS = {
    **dict.fromkeys(("dice", "successes", "damage", "minimum_damage", "harvest_motes"), _ATTACKING),
    **dict.fromkeys(("speed", "rate"), (1,)),
    "dv": _DEFENDING,
    **dict.fromkeys(("soak", "hardness", "remove_dice"), _SOAKING),
    **dict.fromkeys(("remove_levels", "regain_motes", "regain_willpower"), _WOUNDED),
}
FLAGS = {
    **dict.fromkeys(("piercing", "aggravated", "undodgeable", "unblockable", "exposes_victim"), _ATTACKING),
    **dict.fromkeys(("free_flurry", "allows_flurry"), (1,)),
    **dict.fromkeys(("allows_dodge", "allows_parry", "ignores_dv_penalties"), _DEFENDING),
    "perfect": (2, 5, 6, 7, 8),
    "counterattack": (9,),
}
QUALITIES = ("mastery", "works_in_clinch", "ignores_wounds", "obvious", "foreign")
_STEPS = (1, 2, 5, 6, 7, 8, 9, 10)
_TYPES = ("reflexive", "supplemental", "simple", "permanent")


_CIRCLES = ("1", "2", "3", "terrestrial", "celestial", "solar")


def read_power(table: Table, power: Power, rules: Ruleset) -> Power:
    """What has a circle is a spell."""
    return (read_spell if table.has("circle") else read_charm)(table, power, rules)


def _traits(table: Table, name: str, rules: Ruleset) -> tuple[str, ...]:
    """One trait or two, with any Ability last."""
    text = table.text(name, "")
    named = [pick("trait", each, rules.traits, f"{table.place}: {name}") for each in text.split("+") if text]
    if len(named) > 2:
        table.fail(f'{name} is one trait or two, like "perception+occult"; not "{text}".')
    return tuple(sorted(named, key=lambda each: rules.traits[each].group == "Abilities"))


def read_spell(table: Table, power: Power, rules: Ruleset) -> Spell:
    circle = _CIRCLES.index(table.choice("circle", _CIRCLES)) % 3 + 1
    power = replace(power, duration="indefinite") if power.duration == PERMANENT else power
    spell = Spell(
        **asdict(power), circle=circle, roll=_traits(table, "roll", rules), static=_traits(table, "static", rules)
    )
    if spell.static and (spell.roll or table.has("damage")):
        table.fail("a spell has a static value, or else a roll or damage. Leave one out.")
    if not table.has("damage"):
        return spell
    attribute, ability = (
        roll
        if len(roll := spell.roll or ("perception", "occult")) == 2
        else table.fail('the roll of an attack is an Attribute and an Ability, like "perception+occult".')
    )
    code = damage_code(table.text("damage"))
    damage_type: Any = table.choice("damage_type", DAMAGE_TYPES.values(), code[1] if code else "lethal")
    weapon = Weapon(
        name=spell.name,
        spell=True,
        attribute=attribute,
        ability=ability,
        accuracy=table.number("accuracy", 0),
        damage=code[0] if code else 0,
        damage_type=damage_type,
        overwhelming=code[2] if code else 0,
        piercing=table.flag("piercing"),
        range=table.number("range", 100, low=1),
        speed=5,
        defense=0,
        parries=False,
        rate=1,
    )
    formula = None if code else read_amount(table, "damage", rules, AboutCharm)
    return replace(spell, roll=roll, weapon=weapon, damage=formula)


def read_charm(table: Table, power: Power, rules: Ruleset) -> Charm:
    amounts = {name: read_amount(table, name, rules, AboutCharm) for name in AMOUNTS if table.has(name)}
    flags = {name for name in (*FLAGS, *QUALITIES) if table.flag(name)}
    levels = tuple(-abs(level) for level in table.numbers("health_levels"))
    mastery = "mastery" in flags
    always = levels or (power.duration == PERMANENT and not table.has("step"))
    kind = table.choice("type", _TYPES, "simple" if mastery else "permanent" if always else "reflexive")
    duration = power.duration if table.has("duration") else "scene" if mastery else INSTANT
    if duration == PERMANENT and kind != "permanent":
        table.fail(
            f'a {kind} Charm cannot be permanent. Give it duration = "indefinite", or leave out its type and step.'
        )
    duration = PERMANENT if kind == "permanent" else duration
    cost = ({"Willpower": 1} if mastery else {}) | dict(power.cost)
    effects = {name: steps for name, steps in (AMOUNTS | FLAGS).items() if name in amounts or name in flags}
    abilities = [name for name, each in rules.traits.items() if each.group == "Abilities"]
    charm = Charm(
        **asdict(replace(power, duration=duration, cost=tuple(cost.items()))),
        type=kind,
        step=_step(table, effects, kind, duration),
        ability=table.choice("ability", abilities, ""),
        tree=table.choice("tree", rules.traits, table.choice("ability", abilities, "")),
        timing=_timing(table),
        amounts=amounts,
        flags=frozenset(flags),
        health_levels=levels,
    )
    if mastery and not charm.ability:
        table.fail('an Infinite Mastery needs its Ability. Add one, like ability = "melee".')
    if levels and kind != "permanent":
        table.fail('health_levels are for a Charm with type = "permanent".')
    return charm


def _timing(table: Table) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,3})\s*/\s*-?([0-9]{1,3})", table.text("timing", "6/-1"))
    if not match:
        table.fail(f'timing is a Speed and a DV penalty, like "5/-1", not "{table.text("timing")}".')
    return int(match[1]), int(match[2])


def _step(table: Table, effects: dict[str, tuple[int, ...]], kind: str, duration: str) -> int:
    """The step at which the Charm is used. An effect that could never count there is refused, not ignored."""
    lasts = duration != "instant" or kind == "permanent"
    step = table.number("step", 0)
    if step and (step not in _STEPS or kind in ("simple", "permanent")):
        table.fail(f"a Charm's step is {listing(map(str, _STEPS), 'or')}; a simple or permanent Charm has none.")
    if kind == "supplemental":
        step = step or 1
    if lasts or not effects:
        return step
    if kind == "simple":
        table.fail(f'its {listing(effects)} would end at once. Give it a duration, or type = "supplemental".')
    fitting = [each for each in next(iter(effects.values())) if all(each in steps for steps in effects.values())]
    if not fitting:
        table.fail(f"{listing(effects)} cannot count at one step. Split the Charm in two, or give it a duration.")
    if step and step not in fitting:
        table.fail(f"{listing(effects)} cannot count at step {step}. Use step {listing(map(str, fitting), 'or')}.")
    return step or fitting[0]
