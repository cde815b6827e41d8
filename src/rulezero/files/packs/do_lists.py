"""What a TOML rule can make happen: damage, healing, conditions, resources, rolls, GM calls and lines of the log."""

import re
from collections.abc import Callable
from typing import Any, NoReturn

from msgspec.structs import replace

from rulezero import limits
from rulezero.dice.pools import TOTAL, Die, Pool
from rulezero.engine.formulas.compiler import FLAG, NUMBER, TEXT
from rulezero.engine.formulas.event_formulas import EventSchema, Facts, Formula, fact
from rulezero.engine.formulas.inputs import stacks
from rulezero.engine.formulas.work_limit import WorkLimit
from rulezero.engine.rules.costs import currencies, currency_named
from rulezero.engine.rules.game import Trial
from rulezero.engine.rules.handles import Actor, Character
from rulezero.engine.rules.points import Step
from rulezero.engine.state.status import Condition, Effect
from rulezero.engine.state.trace import Explanation
from rulezero.errors import Where
from rulezero.files.packs.builder import RuleBuilder
from rulezero.files.packs.do_keys import (
    MOST_DEEDS,
    AddKeys,
    AnyDeed,
    AskKeys,
    AttackKeys,
    Deeds,
    GainKeys,
    HarmKeys,
    HealKeys,
    LoseKeys,
    RemoveKeys,
    RollingKeys,
    RollKeys,
    SayKeys,
)
from rulezero.files.packs.durations import read_lasting
from rulezero.names import key, listing, pick, unknown
from rulezero.schema.fields import Record

Deed = Callable[[Actor[Any], Facts], None]
"""Done by the rule's subject."""
_Done = Callable[[Actor[Any], Actor[Any], Facts], None]
"""Done by the rule's subject, to someone."""
_DOINGS = WorkLimit(5 * limits.LIST_LENGTH, "what it does sets off too much else")
_WITHIN_STEP = (AddKeys, RemoveKeys, GainKeys, LoseKeys, AskKeys, SayKeys, RollKeys)
_GROUPS = ("allies", "enemies")


def read_deeds(builder: RuleBuilder, occasion: EventSchema, written: Deeds) -> Deed:
    deeds = [_read_deed(builder, occasion, each) for each in written]

    def all_of_them(me: Actor[Any], facts: Facts) -> None:
        for deed in deeds:
            deed(me, facts)

    return all_of_them


def _read_deed(builder: RuleBuilder, occasion: EventSchema, keys: AnyDeed) -> Deed:
    if occasion.within_step and not isinstance(keys, _WITHIN_STEP):
        _too_soon(keys)
    groups = () if occasion.within_step or builder.in_group else _GROUPS
    whom = pick("who", keys.who, filter(None, ("self", occasion.other, *groups)), keys.place)
    when, outer = builder.formula(occasion, keys, "when", FLAG), builder.in_group
    builder.in_group |= whom in _GROUPS
    done, builder.in_group = _VERBS[type(keys)](builder, occasion, keys), outer

    def deed(me: Actor[Any], facts: Facts) -> None:
        with _DOINGS:
            for each in _those(me, whom, facts) if when(me, facts) else ():
                done(me, each, facts)

    return deed


def _too_soon(keys: Record) -> NoReturn:
    keys.fail(
        "that cannot happen in the middle of a roll. Add a condition here, and have its each_turn or a trigger on "
        '"attacks" do the rest.'
    )


def _those(me: Actor[Any], whom: str, facts: Facts) -> list[Actor[Any]]:
    if whom not in _GROUPS:
        return [me if whom == "self" else facts[whom]]
    others = [each for each in me.scene.those(me.run.rules.game.standing) if each.id != me.id]
    return [each for each in others if (each.subject.side == me.subject.side) == (whom == "allies")]


def _amount(builder: RuleBuilder, occasion: EventSchema, keys: Record, name: str, label: str) -> Callable[..., int]:
    """A number of 0 or more, which `why` can explain."""
    formula = builder.formula(occasion, keys, name)

    def amount(me: Actor[Any], facts: Facts) -> int:
        value = max(0, int(formula(me, facts)))
        note = f"= {formula.text} ({builder.rule.id})"
        return me.run.record(Explanation(label, me.subject.name, value=value, note=note, who=me.id), value)

    return amount


def _cause(builder: RuleBuilder) -> str:
    return builder.rule.id.partition("/")[2].replace("-", " ")


def _harm(builder: RuleBuilder, occasion: EventSchema, keys: HarmKeys) -> _Done:
    game, amount = builder.rules.game, _amount(builder, occasion, keys, "harm", "harm")
    kind = keys.type or game.damage_types[0]

    def harm(me: Actor[Any], whom: Actor[Any], facts: Facts) -> None:
        if levels := amount(me, facts):
            me.say(f"{whom} is hurt by {_cause(builder)}.")
            game.harm(whom, levels, kind)

    return harm


def _heal(builder: RuleBuilder, occasion: EventSchema, keys: HealKeys) -> _Done:
    game, amount = builder.rules.game, _amount(builder, occasion, keys, "heal", "healing")

    def heal(me: Actor[Any], whom: Actor[Any], facts: Facts) -> None:
        if (levels := amount(me, facts)) and (healed := game.mend(whom, levels, keys.type)):
            me.say(f"{whom} is healed by {_cause(builder)}, for {healed}.")

    return heal


@Step
def _stack(me: Character[Any], condition: Condition, effect: Effect) -> int:
    """A condition with values builds up to the highest. Either way, its time starts again."""
    value = min(max(condition.values), stacks(me.status, condition) + effect.value) if condition.values else 0
    allowed = max((each for each in condition.values if each <= value), default=min(condition.values, default=0))
    me.remove(condition)
    me.add(replace(effect, value=allowed))
    return allowed


def _condition(builder: RuleBuilder, keys: Record, verb: str, name: str) -> Condition:
    free = {name: each for name, each in builder.rules.conditions.items() if each.free}
    if key(name) in {key(each) for each in builder.rules.conditions if each not in free}:
        keys.fail(f"only the game's own rules can {verb} {name}. Declare a condition, or use {listing(free, 'or')}.")
    return builder.named("condition", name, free, keys.place)


def _add(builder: RuleBuilder, occasion: EventSchema, keys: AddKeys) -> _Done:
    condition = _condition(builder, keys, "add", keys.add)
    effect, amount = condition(label=keys.text), builder.formula(occasion, keys, "stacks")
    if keys.has("stacks") and not condition.values:
        keys.fail(f"{condition.name} does not stack. Give the condition its most, like stacks = 5.")
    lasts = None
    if timed := re.fullmatch(rf"(.*[^\W\d].*) {builder.rules.game.time_unit}s", keys.lasts):
        lasts = Formula(builder, occasion, timed[1], Where(keys.place, "lasts"), NUMBER)
    elif keys.lasts:
        until, length = read_lasting(builder, keys.lasts, keys.place)
        effect = replace(effect, left=length, until=until)

    def add(me: Actor[Any], whom: Actor[Any], facts: Facts) -> None:
        given = replace(effect, left=lasts(me, facts), until="") if lasts else effect
        if (given.left is None or given.left > 0) and (times := amount(me, facts)) > 0:
            now = _stack(whom, condition, replace(given, value=times))
            me.say(f"{whom} gains the condition {condition.name}{f' {now}' * bool(now)}.")

    return add


def _remove(builder: RuleBuilder, occasion: EventSchema, keys: RemoveKeys) -> _Done:
    condition = _condition(builder, keys, "remove", keys.remove)

    def remove(me: Actor[Any], whom: Actor[Any], facts: Facts) -> None:
        if whom.has(condition, pending=True):
            whom.remove(condition)
            me.say(f"{whom} loses the condition {condition.name}.")

    return remove


@Step
def _change(me: Character[Any], name: str, amount: int) -> None:
    """Losing more than there is takes all that there is."""
    before, currency = me.status, currencies(me.run.rules)[name]
    if resource := me.run.rules.resources.get(name):
        had = resource.left(me)
        resource.add(me, amount)
        if change := resource.left(me) - had:
            me.say(f"{me} {'gains' if change > 0 else 'loses'} {abs(change)} {name}, and has {had + change}.")
    elif amount > 0:
        with me.run.unobserved():
            currency.regain(me, amount)
        if me.status != before:
            me.say(f"{me} regains up to {amount} {name}.")
    else:
        least, most = 0, -amount
        while least < most:
            middle = (least + most + 1) // 2
            least, most = (least, middle - 1) if me.objection(lambda: currency.pay(me, middle)) else (middle, most)  # noqa: B023
        if least:
            me.say(f"{me} loses {least} {name}.")
            currency.pay(me, least)


def _experience(builder: RuleBuilder, amount: Callable[..., int], sign: int) -> _Done:
    def enter(me: Actor[Any], whom: Actor[Any], facts: Facts) -> None:
        if points := amount(me, facts):
            whom.revise("experience", {"amount": sign * points, "reason": builder.rule.id}, append=True)
            me.say(f"{whom} {'gains' if sign > 0 else 'loses'} {points} XP.")

    return enter


def _attack(builder: RuleBuilder, occasion: EventSchema, keys: AttackKeys) -> _Done:
    if not occasion.other:
        keys.fail("there is nobody to attack here. Use it in an action with target = true, or after an attack.")
    game, whom = builder.rules.game, pick("attack", keys.attack, (occasion.other, "self"), keys.place)
    builder.attacks += 1

    def attack(me: Actor[Any], attacker: Actor[Any], facts: Facts) -> None:
        target = me if whom == "self" else facts[whom]
        if attacker.id != target.id and game.standing(attacker) and not game.dead(target):
            game.plain_attack(attacker, target)

    return attack


def _currency(builder: RuleBuilder, occasion: EventSchema, keys: GainKeys | LoseKeys) -> _Done:
    verb, name, sign = ("gain", keys.gain, 1) if isinstance(keys, GainKeys) else ("lose", keys.lose, -1)
    if key(name) in ("xp", "experience"):
        return _experience(builder, _amount(builder, occasion, keys, "amount", "XP"), sign)
    if (currency := currency_named(name, builder.rules)) is None:
        keys.fail(f"{verb}: {unknown('resource', name, currencies(builder.rules))}")
    builder.used.add(builder.rules.owners.get(("resource", currency.name), ""))
    amount = _amount(builder, occasion, keys, "amount", currency.name)
    return lambda me, whom, facts: _change(whom, currency.name, sign * amount(me, facts))


def _wording(builder: RuleBuilder, occasion: EventSchema, text: str, place: str) -> Callable[..., str]:
    """Text with {name}, or a formula for a number, between braces."""
    parts = re.split(r"\{([^{}]*)\}", text, maxsplit=MOST_DEEDS)
    formulas = {part: Formula(builder, occasion, part, place, NUMBER) for part in parts[1::2] if part != "name"}

    def wording(me: Actor[Any], whom: Actor[Any], facts: Facts) -> str:
        values = {"name": whom} | {part: formula(me, facts) for part, formula in formulas.items()}
        return "".join(format(values[part]) if n % 2 else part for n, part in enumerate(parts))

    return wording


def _say(builder: RuleBuilder, occasion: EventSchema, keys: SayKeys) -> _Done:
    text = _wording(builder, occasion, keys.say, Where(keys.place, "say"))

    def say(me: Actor[Any], whom: Actor[Any], facts: Facts) -> None:
        me.say(text(me, whom, facts), keys.public)

    return say


def _ask(builder: RuleBuilder, occasion: EventSchema, keys: AskKeys) -> _Done:
    text = _wording(builder, occasion, keys.ask, Where(keys.place, "ask"))
    yes, no = read_deeds(builder, occasion, keys.yes), read_deeds(builder, occasion, keys.no)

    def ask(me: Actor[Any], whom: Actor[Any], facts: Facts) -> None:
        agreed = whom.confirm(text(me, whom, facts), keys.default, gm=True)
        (yes if agreed else no)(whom, _turned(me, whom, facts))

    return ask


def _turned(me: Actor[Any], whom: Actor[Any], facts: Facts) -> Facts:
    """What follows a roll or a question is about whoever it was for, and the other party is then the first one."""
    swapped = {name: me for name, each in facts.items() if isinstance(each, Actor)} if whom.id != me.id else {}
    return {**facts, **swapped}


@Step
def _throw(me: Character[Any], name: str, pool: Pool) -> int:
    return me.roll(name, pool)[TOTAL]


def _roll(builder: RuleBuilder, occasion: EventSchema, keys: RollKeys) -> _Done:
    return read_roll(builder, occasion, keys, keys.name or builder.rule.id.partition("/")[2])


def read_roll(builder: RuleBuilder, occasion: EventSchema, keys: RollingKeys, name: str) -> _Done:
    """Traits, rolled as the game rolls them, or plain dice like "2d6"."""
    if not keys.roll:
        keys.fail("roll is empty. Fill it in.")
    if plain := re.fullmatch(r"([1-9][0-9]?)?d([1-9][0-9]?|100)", keys.roll.lower()):
        for stray in filter(keys.has, ("dice", "difficulty", "success", "failure")):
            keys.fail(f'{stray} is for a roll of traits. After plain dice, use "then", whose formulas read total.')
        pool = Pool.of(Die.plain(int(plain[2])), int(plain[1] or 1))
        then = read_deeds(builder, occasion.knowing(**fact(TOTAL, NUMBER)), keys.then)
        return lambda me, whom, facts: then(whom, {**_turned(me, whom, facts), TOTAL: _throw(whom, name, pool)})
    if occasion.within_step:
        _too_soon(keys)
    known = {name: name for name in builder.rules.traits}
    traits = tuple(
        builder.named("trait", each.strip(), known, Where(keys.place, "roll")) for each in keys.roll.split("+")
    )
    if len(traits) > 2:
        keys.fail('a roll is one or two traits, like "wits + medicine". Put the rest in dice = "...".')
    dice = builder.formula(occasion, keys, "dice")
    difficulty = builder.formula(occasion, keys, "difficulty") if keys.has("difficulty") else None
    after = occasion.knowing(**fact("successes", NUMBER), **fact("result", TEXT))
    success, failure, always = (read_deeds(builder, after, each) for each in (keys.success, keys.failure, keys.then))

    def roll(me: Actor[Any], whom: Actor[Any], facts: Facts) -> None:
        needed = max(0, min(limits.DICE, difficulty(me, facts))) if difficulty else None
        verdict = builder.rules.game.attempt(whom, Trial(name, traits, dice(me, facts), needed))
        known = {**_turned(me, whom, facts), "successes": max(0, verdict.successes), "result": verdict.note}
        (success if verdict.success else failure)(whom, known)
        always(whom, known)

    return roll


_VERBS: dict[type, Callable[[RuleBuilder, EventSchema, Any], _Done]] = {
    HarmKeys: _harm,
    HealKeys: _heal,
    AddKeys: _add,
    RemoveKeys: _remove,
    GainKeys: _currency,
    LoseKeys: _currency,
    AttackKeys: _attack,
    RollKeys: _roll,
    AskKeys: _ask,
    SayKeys: _say,
}
