"""For every name that a formula can read, a rule that depends on it gives the same fight in play and in the lab.

A seeded slice runs by default, and all of it with `--every-name`.

The lab keeps a result by the parts of a status that were read, so one name could cover for another. Names therefore
share a rule only where they cannot: the members of one thing, and the other party's names, which are each kept apart.
"""

import json
from functools import cache
from random import Random
from typing import NamedTuple
from unittest.mock import patch
from zlib import crc32

import pytest
from support.lab import arena_of, write_pack
from support.same_dice import FailsInBoth, assert_same_fights, dice_of

import rulezero
from rulezero.engine.formulas.amendments import settable
from rulezero.engine.formulas.compiler import FLAG, LIST, NUMBER, TEXT
from rulezero.engine.formulas.inputs import Inputs, _is_struct, formula_type
from rulezero.engine.language.moments import occasions
from rulezero.engine.state.sheets import Dots
from rulezero.lab.fight import fight_loop
from rulezero.names import key

FIGHTS = {
    "exalted2": [
        ("example", "book"),
        ("example-sorcery", "book"),
        ("example-battle", "book"),
        ("example", "ambisinister"),
        ("example", "combat-wiki"),
    ],
    "exalted1": [("example-exalted1", "book"), ("example-exalted1", "garrowolf")],
    "wod": [("example-wod", "book"), ("example-wod", "farne")],
    "genesys": [("example-genesys", "book"), ("example-genesys", "sigils")],
}
"""A name is tried in the first of its game's fights in which it comes up."""
ALWAYS = {"exalted2": "position", "exalted1": "stacks.initiative", "wod": "stacks.initiative", "genesys": "experience"}
"""What the slice has besides a name drawn for each game, since the lab has a shortcut for it."""
ACTIONS_EACH = 4
TOGETHER = 12


class Case(NamedTuple):
    """Names that are read in a `place`: a context, or what a trigger is on. `points` can read them, likeliest first."""

    place: str
    names: tuple[str, ...]
    points: tuple[str, ...]
    comes_up: bool
    fight: tuple[str, str]


def paths(inputs, members, prefix=""):
    for name, (hint, _) in members.items():
        if not prefix and name in inputs._blank:
            continue
        if isinstance(hint, type) and issubclass(hint, Dots):
            yield f"{prefix}{name}.{next(iter(inputs._rules.traits))}"
        elif not _is_struct(hint):
            yield prefix + name
        elif prefix or name != "subject":  # Its members are bare names too.
            yield from paths(inputs, inputs._members(hint), f"{prefix}{name}.")


def readable(rules, context):
    inputs = Inputs(rules, context)
    state = [f"{head}.{key(each)}" for head in ("has", "stacks") for each in rules.conditions]
    return [*paths(inputs, inputs._top), *state, *(f"left.{key(each)}" for each in rules.resources)]


def batches(names):
    return [tuple(names[n : n + TOGETHER]) for n in range(0, len(names), TOGETHER)]


def groups(rules, names):
    owners = {}
    for name in names:
        head, dot, _ = name.partition(".")
        alone = head in ("has", "stacks", "left") or name.endswith("experience")
        is_trait = name in rules.traits and name not in rules.points
        owners.setdefault(name if alone else "a trait" if is_trait else head + dot, []).append(name)
    return [batch for each in owners.values() for batch in batches(each)]


@cache
def arena_for(fight):
    return arena_of(fight[0], rules=fight[1])


def point_cases(fight, taken):
    """Each name under the most general context that has it."""
    rules = arena_for(fight).rules
    with patch.object(fight_loop, "ACTIONS_EACH", ACTIONS_EACH):
        asked = dice_of(arena_for(fight), 1).asked

    def likelihood(point):
        return (
            asked[point.name] > 0,
            point is rules.game.shorthands["dice"],
            point.returns is not bool,
            asked[point.name],
        )

    points = sorted(settable(rules).values(), key=likelihood, reverse=True)
    known = {each: dict.fromkeys(readable(rules, each)) for each in dict.fromkeys(point.context for point in points)}
    for context, names in known.items():
        place, inherited = context.__name__, {name for each in context.__mro__[1:] for name in known.get(each, ())}
        own = [name for name in names if name not in inherited and (place, name) not in taken]
        able = [each for each in points if issubclass(each.context, context)]
        for group in groups(rules, own) if asked[able[0].name] else batches(own):
            chosen = tuple(p.name for p in able if p.name not in group and set(group) <= known[p.context].keys())
            yield Case(place, group, chosen, bool(chosen and asked[chosen[0]]), fight)


def trigger_cases(fight, taken):
    """The facts of each occasion, and all that can be read of the other party."""
    rules = arena_for(fight).rules
    for on, occasion in occasions(rules).items():
        theirs = [f"{occasion.other}.{name}" for name in readable(rules, rules.game.about)] if occasion.other else []
        for group in groups(rules, [name for name in (*occasion.facts, *theirs) if (on, name) not in taken]):
            yield Case(on, group, (), on != "time passes", fight)


def every_case(game):
    """A case that never comes up is kept only from the last fight that has it."""
    found, idle, taken = [], {}, set()
    for fight in FIGHTS[game]:
        cases = [*point_cases(fight, taken), *trigger_cases(fight, taken)]
        found += [each for each in cases if each.comes_up]
        idle |= {(each.place, each.names): each for each in cases if not each.comes_up}
        taken |= {(each.place, name) for each in found for name in each.names}
    return found + [each for each in idle.values() if any((each.place, name) not in taken for name in each.names)]


@cache
def slice_of(game):
    fight = FIGHTS[game][0]
    cases = [each for each in (*point_cases(fight, ()), *trigger_cases(fight, ())) if each.comes_up]
    always = next(each for each in cases if each.place == "About" and ALWAYS[game] in each.names)
    return always, Random(game).choice(cases)


def number_from(name, expression):
    """A formula for a number from 0 to 4, which differs for most values of a name."""
    if expression.type == TEXT:
        choices = [each for each in expression.choices if each][:6]
        tests = [f"{name} == '{each}'" for each in choices] or [f"'{letter}' in {name}" for letter in "aeiost"]
        name = " + ".join(f"({test}) * {n % 3 + 1}" for n, test in enumerate(tests))
    elif expression.type == LIST:
        name = f"count({name})" + (f" + sum({name})" if expression.items == NUMBER else "")
    return f"(1 + ({name}) % 4 if ({name}) else 0)"


def inline(**keys):
    return "{ " + ", ".join(f"{name} = {json.dumps(value)}" for name, value in keys.items()) + " }"


def trigger(on, deeds):
    return f'[[rules.triggers]]\non = "{on}"\ndo = [{", ".join(deeds)}]\n' if deeds else ""


def stirring(rules, name):
    """Deeds that make a name's value change in a fight, where the fight itself might not."""
    head, _, last = name.removeprefix("target.").removeprefix("attacker.").partition(".")
    if head in ("has", "stacks") and last in [key(kind) for kind, each in rules.conditions.items() if each.free]:
        return [inline(add=last, when="hit", **{"text": "a note"} if last == "note" else {})]
    if head == "left":
        return [inline(lose=last, when="hit"), inline(gain=last, when="not hit")]
    return [inline(gain="xp")] if name.endswith("experience") else []


def change(point, number, sign):
    kind = formula_type(point.returns)
    if kind == NUMBER:
        return inline(adjusts=point.name, value=f"max(0, value {sign} {number})")
    if kind == FLAG:
        return inline(adjusts=point.name, value=f"value != ({number} % 2 == 1)")
    return inline(adjusts=point.name, value="value + value" if kind == LIST else "book", when=f"{number} % 2")


def rules_reading(case):
    """Ways to depend on a case's names, of which a name may itself depend on the first few."""
    rules = arena_for(case.fight).rules
    stirred = trigger("is attacked", [deed for name in case.names for deed in stirring(rules, name)])
    for point in map(rules.points.get, case.points):
        inputs = Inputs(rules, point.context)
        numbers = [number_from(name, inputs.lookup(tuple(name.split(".")))) for name in case.names]
        yield f"changes = [{', '.join(change(point, each, '+-'[n % 2]) for n, each in enumerate(numbers))}]\n{stirred}"
    if occasion := occasions(rules).get(case.place):
        theirs, deeds = Inputs(rules, rules.game.about), []
        for name in case.names:
            number = number_from(name, occasion.facts.get(name) or theirs.lookup(tuple(name.split(".")[1:])))
            # Wounds that are given and healed in turn depend on each name, and do not end the fight at once.
            wound = inline(**{"heal" if len(deeds) % 2 else "harm": number})
            deeds.append(inline(add="prone", when=f"{number} % 2") if occasion.within_step else wound)
        yield trigger(case.place, deeds) + stirred


def pytest_generate_tests(metafunc):
    """The slice is drawn only when it is run, since that takes a fight."""
    if metafunc.config.getoption("every_name"):
        chosen = [(game, case) for game in FIGHTS for case in every_case(game)]
        ids = [f"{game}: {case.place}: {' '.join(case.names)}" for game, case in chosen]
    else:
        chosen, ids = [(game, place) for game in FIGHTS for place in (0, 1)], None
    metafunc.parametrize(("game", "case"), chosen, ids=ids)


def test_a_rule_gives_the_same_fight_in_play_and_in_the_lab(tmp_path, monkeypatch, game, case):
    monkeypatch.setattr(fight_loop, "ACTIONS_EACH", ACTIONS_EACH)
    case = case if isinstance(case, Case) else slice_of(game)[case]
    example, packs = case.fight
    for number, rule in enumerate(rules_reading(case)):
        pack = tmp_path / write_pack(tmp_path, game, rule, name=f"ours-{number}")
        if packs != "book":
            pack.write_text(f'includes = ["{packs}"]\n{pack.read_text()}')
        try:
            came_up = assert_same_fights(rulezero.load(example, rules=[str(pack)]), crc32(str(case.names).encode()))
            break
        except FailsInBoth:
            continue
    else:
        pytest.skip("no point is left that can read these without depending on itself")
    if f"{pack.stem}/rule-1" not in came_up:
        pytest.skip("the fights agree, but the rule did not come up in them")
