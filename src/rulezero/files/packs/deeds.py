"""What a TOML rule can make happen: damage, healing, conditions, resources, rolls, GM calls and lines of the log."""

import re
from collections.abc import Callable
from typing import Any, NoReturn

from msgspec.structs import replace

from rulezero import limits
from rulezero.dice.pools import TOTAL, Die, Pool
from rulezero.engine.budget import Budget
from rulezero.engine.costs import currencies, currency_named
from rulezero.engine.formulas import FLAG, NUMBER, TEXT
from rulezero.engine.game import Trial
from rulezero.engine.handles import Actor, Character
from rulezero.engine.inputs import stacks
from rulezero.engine.occasions import Facts, Formula, Occasion, fact
from rulezero.engine.points import Step
from rulezero.engine.reading import Table
from rulezero.engine.status import Condition, Effect
from rulezero.engine.trace import Explanation
from rulezero.files.packs.drafting import Drafting
from rulezero.files.packs.durations import read_lasting
from rulezero.names import key, listing, unknown

Deed = Callable[[Actor[Any], Facts], None]
"""Done by the rule's subject."""
_Done = Callable[[Actor[Any], Actor[Any], Facts], None]
"""Done by the rule's subject, to someone."""
_MOST_DEEDS = 100
_DOINGS = Budget(5 * limits.LIST_LENGTH, "what it does sets off too much else")
_WITHIN_STEP = ("add", "remove", "gain", "lose", "ask", "say", "roll")
_GROUPS = ("allies", "enemies")
_DETAILS = ("who", "when", "type", "amount", "lasts", "stacks", "text", "public")


def read_deeds(draft: Drafting, occasion: Occasion, owner: Table, name: str) -> Deed:
    """A list of tables, done in order."""
    items = enumerate(owner.items(name, _MOST_DEEDS), start=1)
    deeds = [read_deed(draft, occasion, Table(each, f"{owner.place}: {name} {n}")) for n, each in items]

    def all_of_them(me: Actor[Any], facts: Facts) -> None:
        for deed in deeds:
            deed(me, facts)

    return all_of_them


def read_deed(draft: Drafting, occasion: Occasion, table: Table) -> Deed:
    verbs = [verb for verb in _VERBS if table.has(verb)]
    if len(verbs) != 1:
        stray = [name for name in table.unread() if name not in _DETAILS]
        guess = f" There is {unknown('key', stray[0], _VERBS)}" if stray and not verbs else ""
        table.fail(f"each entry has just one of {listing(_VERBS, 'or')}.{guess}")
    if occasion.within_step and verbs[0] not in _WITHIN_STEP:
        _too_soon(table)
    groups = () if occasion.within_step or draft.in_group else _GROUPS
    whom = table.choice("who", filter(None, ("self", occasion.other, *groups)), "self")
    when, outer = Formula(draft, occasion, table, "when", FLAG, True), draft.in_group
    draft.in_group |= whom in _GROUPS
    done, draft.in_group = _VERBS[verbs[0]](draft, occasion, table), outer
    table.finish()

    def deed(me: Actor[Any], facts: Facts) -> None:
        with _DOINGS:
            for each in _those(me, whom, facts) if when(me, facts) else ():
                done(me, each, facts)

    return deed


def _too_soon(table: Table) -> NoReturn:
    table.fail(
        "that cannot happen in the middle of a roll. Add a condition here, and have its each_turn or a trigger on "
        '"attacks" do the rest.'
    )


def _those(me: Actor[Any], whom: str, facts: Facts) -> list[Actor[Any]]:
    if whom not in _GROUPS:
        return [me if whom == "self" else facts[whom]]
    others = [each for each in me.scene.those(me.run.rules.game.standing) if each.id != me.id]
    return [each for each in others if (each.subject.side == me.subject.side) == (whom == "allies")]


def _amount(draft: Drafting, occasion: Occasion, table: Table, name: str, label: str) -> Callable[..., int]:
    """A number of 0 or more, which `why` can explain."""
    formula = Formula(draft, occasion, table, name, NUMBER, 1)

    def amount(me: Actor[Any], facts: Facts) -> int:
        value = max(0, int(formula(me, facts)))
        me.run.record(Explanation(label, me.subject.name, value=value, note=f"= {formula.text} ({draft.rule.id})"))
        return value

    return amount


def _cause(draft: Drafting) -> str:
    return draft.rule.id.partition("/")[2].replace("-", " ")


def _harm(draft: Drafting, occasion: Occasion, table: Table) -> _Done:
    game, amount = draft.rules.game, _amount(draft, occasion, table, "harm", "harm")
    kind = table.choice("type", game.damage_types, game.damage_types[0])

    def harm(me: Actor[Any], whom: Actor[Any], facts: Facts) -> None:
        if levels := amount(me, facts):
            me.say(f"{whom} is hurt by {_cause(draft)}.")
            game.harm(whom, levels, kind)

    return harm


def _heal(draft: Drafting, occasion: Occasion, table: Table) -> _Done:
    game, amount = draft.rules.game, _amount(draft, occasion, table, "heal", "healing")
    kind = table.choice("type", game.damage_types, "")

    def heal(me: Actor[Any], whom: Actor[Any], facts: Facts) -> None:
        if (levels := amount(me, facts)) and (healed := game.mend(whom, levels, kind)):
            me.say(f"{whom} is healed by {_cause(draft)}, for {healed}.")

    return heal


@Step
def _stack(me: Character[Any], condition: Condition, effect: Effect) -> int:
    """A condition with values builds up to the highest. Either way, its time starts again."""
    value = min(max(condition.values), stacks(me.status, condition) + effect.value) if condition.values else 0
    allowed = max((each for each in condition.values if each <= value), default=min(condition.values, default=0))
    me.remove(condition)
    me.add(replace(effect, value=allowed))
    return allowed


def _condition(draft: Drafting, table: Table, verb: str) -> Condition:
    free = {name: each for name, each in draft.rules.conditions.items() if each.free}
    if key(name := table.text(verb)) in {key(each) for each in draft.rules.conditions if each not in free}:
        table.fail(f"only the game's own rules can {verb} {name}. Declare a condition, or use {listing(free, 'or')}.")
    return draft.named("condition", name, free, table.place)


def _add(draft: Drafting, occasion: Occasion, table: Table) -> _Done:
    condition = _condition(draft, table, "add")
    effect, amount = condition(label=table.text("text", "")), Formula(draft, occasion, table, "stacks", NUMBER, 1)
    if table.has("stacks") and not condition.values:
        table.fail(f"{condition.name} does not stack. Give the condition its most, like stacks = 5.")
    lasts = None
    if timed := re.fullmatch(rf"(.*[^\W\d].*) {draft.rules.game.time_unit}s", table.text("lasts", "")):
        lasts = Formula(draft, occasion, Table({"lasts": timed[1]}, table.place), "lasts", NUMBER, 0)
    elif table.has("lasts"):
        until, length = read_lasting(draft, table)
        effect = replace(effect, left=length, until=until)

    def add(me: Actor[Any], whom: Actor[Any], facts: Facts) -> None:
        given = replace(effect, left=lasts(me, facts), until="") if lasts else effect
        if (given.left is None or given.left > 0) and (times := amount(me, facts)) > 0:
            now = _stack(whom, condition, replace(given, value=times))
            me.say(f"{whom} gains the condition {condition.name}{f' {now}' * bool(now)}.")

    return add


def _remove(draft: Drafting, occasion: Occasion, table: Table) -> _Done:
    condition = _condition(draft, table, "remove")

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


def _experience(draft: Drafting, amount: Callable[..., int], sign: int) -> _Done:
    def enter(me: Actor[Any], whom: Actor[Any], facts: Facts) -> None:
        if points := amount(me, facts):
            whom.revise("experience", {"amount": sign * points, "reason": draft.rule.id}, append=True)
            me.say(f"{whom} {'gains' if sign > 0 else 'loses'} {points} XP.")

    return enter


def _attack(draft: Drafting, occasion: Occasion, table: Table) -> _Done:
    if not occasion.other:
        table.fail("there is nobody to attack here. Use it in an action with target = true, or after an attack.")
    game, whom = draft.rules.game, table.choice("attack", (occasion.other, "self"))
    draft.attacks += 1

    def attack(me: Actor[Any], attacker: Actor[Any], facts: Facts) -> None:
        target = me if whom == "self" else facts[whom]
        if attacker.id != target.id and game.standing(attacker) and not game.dead(target):
            game.plain_attack(attacker, target)

    return attack


def _currency(verb: str, sign: int) -> Callable[[Drafting, Occasion, Table], _Done]:
    def read(draft: Drafting, occasion: Occasion, table: Table) -> _Done:
        if key(table.text(verb)) in ("xp", "experience"):
            return _experience(draft, _amount(draft, occasion, table, "amount", "XP"), sign)
        if (currency := currency_named(table.text(verb), draft.rules)) is None:
            table.fail(f"{verb}: {unknown('resource', table.text(verb), currencies(draft.rules))}")
        draft.used.add(draft.rules.owners.get(("resource", currency.name), ""))
        amount = _amount(draft, occasion, table, "amount", currency.name)
        return lambda me, whom, facts: _change(whom, currency.name, sign * amount(me, facts))

    return read


def _wording(draft: Drafting, occasion: Occasion, table: Table, name: str) -> Callable[..., str]:
    """Text with {name}, or a formula for a number, between braces."""
    parts = re.split(r"\{([^{}]*)\}", table.text(name), maxsplit=_MOST_DEEDS)
    formulas = {
        part: Formula(draft, occasion, Table({name: part}, table.place), name, NUMBER, 0)
        for part in parts[1::2]
        if part != "name"
    }

    def wording(me: Actor[Any], whom: Actor[Any], facts: Facts) -> str:
        values = {"name": whom} | {part: formula(me, facts) for part, formula in formulas.items()}
        return "".join(str(values[part]) if n % 2 else part for n, part in enumerate(parts))

    return wording


def _say(draft: Drafting, occasion: Occasion, table: Table) -> _Done:
    text, public = _wording(draft, occasion, table, "say"), table.flag("public")

    def say(me: Actor[Any], whom: Actor[Any], facts: Facts) -> None:
        me.say(text(me, whom, facts), public)

    return say


def _ask(draft: Drafting, occasion: Occasion, table: Table) -> _Done:
    text, default = _wording(draft, occasion, table, "ask"), table.flag("default")
    yes, no = (read_deeds(draft, occasion, table, name) for name in ("yes", "no"))

    def ask(me: Actor[Any], whom: Actor[Any], facts: Facts) -> None:
        agreed = whom.confirm(text(me, whom, facts), default, gm=True)
        (yes if agreed else no)(whom, _turned(me, whom, facts))

    return ask


def _turned(me: Actor[Any], whom: Actor[Any], facts: Facts) -> Facts:
    """What follows a roll or a question is about whoever it was for, and the other party is then the first one."""
    swapped = {name: me for name, each in facts.items() if isinstance(each, Actor)} if whom.id != me.id else {}
    return {**facts, **swapped}


@Step
def _throw(me: Character[Any], name: str, pool: Pool) -> int:
    return me.roll(name, pool)[TOTAL]


def read_roll(draft: Drafting, occasion: Occasion, table: Table, name: str = "") -> _Done:
    """Traits, rolled as the game rolls them, or plain dice like "2d6"."""
    written, name = table.text("roll"), name or table.text("name", draft.rule.id.partition("/")[2])
    if plain := re.fullmatch(r"([1-9][0-9]?)?d([1-9][0-9]?|100)", written.lower()):
        pool = Pool.of(Die.plain(int(plain[2])), int(plain[1] or 1))
        then = read_deeds(draft, occasion.knowing(**fact(TOTAL, NUMBER)), table, "then")
        return lambda me, whom, facts: then(whom, {**_turned(me, whom, facts), TOTAL: _throw(whom, name, pool)})
    if occasion.within_step:
        _too_soon(table)
    known = {name: name for name in draft.rules.traits}
    traits = tuple(draft.named("trait", each.strip(), known, f"{table.place}: roll") for each in written.split("+"))
    if len(traits) > 2:
        table.fail('a roll is one or two traits, like "wits + medicine". Put the rest in dice = "...".')
    dice, has_difficulty = Formula(draft, occasion, table, "dice", NUMBER, 0), table.has("difficulty")
    difficulty = Formula(draft, occasion, table, "difficulty", NUMBER, 0)
    after = occasion.knowing(**fact("successes", NUMBER), **fact("result", TEXT))
    success, failure, always = (read_deeds(draft, after, table, each) for each in ("success", "failure", "then"))

    def roll(me: Actor[Any], whom: Actor[Any], facts: Facts) -> None:
        needed = max(0, min(limits.DICE, difficulty(me, facts))) if has_difficulty else None
        verdict = draft.rules.game.attempt(whom, Trial(name, traits, dice(me, facts), needed))
        known = {**_turned(me, whom, facts), "successes": max(0, verdict.successes), "result": verdict.note}
        (success if verdict.success else failure)(whom, known)
        always(whom, known)

    return roll


_VERBS: dict[str, Callable[[Drafting, Occasion, Table], _Done]] = {
    "harm": _harm,
    "heal": _heal,
    "add": _add,
    "remove": _remove,
    "gain": _currency("gain", 1),
    "lose": _currency("lose", -1),
    "attack": _attack,
    "roll": read_roll,
    "ask": _ask,
    "say": _say,
}
