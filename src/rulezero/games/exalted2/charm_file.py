"""Reading a Charm from a sheet, and the effects that one can have."""

import re
from collections.abc import Callable
from typing import Any

from rulezero.engine.formulas import NUMBER
from rulezero.engine.inputs import Inputs
from rulezero.engine.reading import Table, whole_number
from rulezero.engine.ruleset import Ruleset
from rulezero.errors import InputError, RuleError
from rulezero.games.exalted2.contexts import AboutCharm
from rulezero.games.exalted2.sheet import Charm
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
_STEPS = (1, 2, 5, 6, 7, 8, 9, 10)
_TYPES = ("reflexive", "supplemental", "simple", "permanent")
_DURATIONS = ("instant", "action", "scene", "indefinite")


def read_charm(table: Table, rules: Ruleset) -> Charm:
    amounts = {name: _amount(table, name, rules) for name in AMOUNTS if table.has(name)}
    flags = {name for name in (*FLAGS, "mastery", "works_in_clinch", "ignores_wounds") if table.flag(name)}
    levels = tuple(-abs(level) for level in table.numbers("health_levels"))
    mastery = "mastery" in flags
    kind = table.choice("type", _TYPES, "simple" if mastery else "permanent" if levels else "reflexive")
    duration, ticks = _duration(table, "scene" if mastery else "instant")
    motes, willpower = _cost(table)
    effects = {name: steps for name, steps in (AMOUNTS | FLAGS).items() if name in amounts or name in flags}
    charm = Charm(
        name=table.text("name"),
        motes=motes,
        willpower=max(willpower, int(mastery)),
        type=kind,
        step=_step(table, effects, kind, duration),
        duration=duration,
        ticks=ticks,
        ability=table.choice("ability", [name for name, each in rules.traits.items() if each.group == "Abilities"], ""),
        timing=_timing(table),
        amounts=amounts,
        flags=frozenset(flags),
        health_levels=levels,
        note=table.text("note", ""),
    )
    table.finish()
    if mastery and not charm.ability:
        table.fail('an Infinite Mastery needs its Ability. Add one, like ability = "melee".')
    if levels and kind != "permanent":
        table.fail('health_levels are for a Charm with type = "permanent".')
    return charm


def _amount(table: Table, name: str, rules: Ruleset) -> Callable[[Any], int]:
    if not isinstance(table.get(name), str) or whole_number(table.get(name)) is not None:
        number = table.number(name)
        return lambda about: number
    try:
        formula = Inputs(rules, AboutCharm, with_points=False).compile(table.text(name), NUMBER)
    except InputError as error:
        table.fail(f"{name}: {error}")

    def amount(about: AboutCharm) -> int:
        try:
            return int(formula(about, None))
        except ArithmeticError as error:
            raise RuleError(f"{table.place}: {name} failed: {error}. Correct the formula.") from None

    return amount


def _cost(table: Table) -> tuple[int, int]:
    text = table.text("cost", "").lower()
    part = r"([0-9]{1,6})\s*(?:(motes?|m)|(willpower|wp))\b\+?"
    if re.sub(rf"{part}|and|[\s,+;-]", "", text) not in ("", "0", "none"):
        table.fail(f'cost is written like "3m" or "5m, 1wp", not "{text}".')
    paid = re.findall(part, text)
    return sum(int(n) for n, motes, _ in paid if motes), sum(int(n) for n, _, willpower in paid if willpower)


def _duration(table: Table, default: str) -> tuple[str, int | None]:
    text = re.sub(r"^(one|1) (?=action|scene)", "", table.text("duration", default).lower())
    if ticks := re.fullmatch(r"([1-9][0-9]{0,5})( ticks?)?", text):
        return "ticks", int(ticks[1])
    return pick("duration", text, (*_DURATIONS, "10 ticks"), table.place), None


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
