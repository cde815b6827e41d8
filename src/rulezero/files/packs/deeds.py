"""What a TOML rule can make happen: damage, healing, conditions, resources, rolls, GM calls and lines of the log."""

import re
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from rulezero import limits
from rulezero.dice.pools import TOTAL, Die, Pool
from rulezero.engine.costs import currencies, currency_named
from rulezero.engine.formulas import FLAG, NUMBER, TEXT
from rulezero.engine.game import Trial
from rulezero.engine.handles import Actor, Character
from rulezero.engine.inputs import stacks
from rulezero.engine.occasions import Facts, Formula, Occasion, fact
from rulezero.engine.points import Step
from rulezero.engine.powers import ENDINGS, read_duration
from rulezero.engine.reading import Table
from rulezero.engine.status import Condition, Effect
from rulezero.engine.trace import Explanation
from rulezero.files.packs.drafting import Drafting
from rulezero.names import listing, unknown

Deed = Callable[[Actor[Any], Facts], None]
"""Done by the rule's subject."""
_Done = Callable[[Actor[Any], Actor[Any], Facts], None]
"""Done by the rule's subject, to someone."""
_MOST_DEEDS = 100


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
        stray = [name for name in table.unread() if name not in ("who", "when", "type", "amount", "lasts", "stacks")]
        guess = f" There is {unknown('key', stray[0], _VERBS)}" if stray and not verbs else ""
        table.fail(f"each entry has just one of {listing(_VERBS, 'or')}.{guess}")
    whom = table.choice("who", filter(None, ("self", occasion.other, "allies", "enemies")), "self")
    when, done = Formula(draft, occasion, table, "when", FLAG, True), _VERBS[verbs[0]](draft, occasion, table)
    table.finish()

    def deed(me: Actor[Any], facts: Facts) -> None:
        if when(me, facts):
            for each in _those(me, whom, facts):
                done(me, each, facts)

    return deed


def _those(me: Actor[Any], whom: str, facts: Facts) -> list[Actor[Any]]:
    if whom not in ("allies", "enemies"):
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


def _harm(draft: Drafting, occasion: Occasion, table: Table) -> _Done:
    game, amount = draft.rules.game, _amount(draft, occasion, table, "harm", "harm")
    kind = table.choice("type", game.damage_types, game.damage_types[0])

    def harm(me: Actor[Any], whom: Actor[Any], facts: Facts) -> None:
        if levels := amount(me, facts):
            game.harm(whom, levels, kind)

    return harm


def _heal(draft: Drafting, occasion: Occasion, table: Table) -> _Done:
    game, amount = draft.rules.game, _amount(draft, occasion, table, "heal", "healing")
    kind = table.choice("type", game.damage_types, "")

    def heal(me: Actor[Any], whom: Actor[Any], facts: Facts) -> None:
        if (levels := amount(me, facts)) and (healed := game.mend(whom, levels, kind)):
            me.say(f"{whom} heals {healed} {kind or 'damage'}.")

    return heal


@Step
def _stack(me: Character[Any], condition: Condition, effect: Effect) -> None:
    """A condition with values builds up to the highest. Either way, its time starts again."""
    value = min(max(condition.values), stacks(me.status, condition) + effect.value) if condition.values else 0
    allowed = max((each for each in condition.values if each <= value), default=min(condition.values, default=0))
    me.remove(condition)
    me.add(replace(effect, value=allowed))


def _add(draft: Drafting, occasion: Occasion, table: Table) -> _Done:
    free = {name: each for name, each in draft.rules.conditions.items() if each.free}
    condition = draft.named("condition", table.text("add"), free, table.place)
    effect, amount = condition(label=table.text("text", "")), Formula(draft, occasion, table, "stacks", NUMBER, 1)
    if table.has("stacks") and not condition.values:
        table.fail(f"{condition.name} does not stack. Give the condition its most, like stacks = 5.")
    if table.has("lasts"):
        duration, length = read_duration(table, "lasts", draft.rules, "")
        effect = replace(effect, left=length, until=ENDINGS.get(duration, ""))

    def add(me: Actor[Any], whom: Actor[Any], facts: Facts) -> None:
        if (times := amount(me, facts)) > 0:
            me.say(f"{whom} gains the condition {condition.name}.")
            _stack(whom, condition, replace(effect, value=times))

    return add


def _remove(draft: Drafting, occasion: Occasion, table: Table) -> _Done:
    free = {name: each for name, each in draft.rules.conditions.items() if each.free}
    condition = draft.named("condition", table.text("remove"), free, table.place)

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


def _currency(verb: str, sign: int) -> Callable[[Drafting, Occasion, Table], _Done]:
    def read(draft: Drafting, occasion: Occasion, table: Table) -> _Done:
        if (currency := currency_named(table.text(verb), draft.rules)) is None:
            table.fail(f"{verb}: {unknown('resource', table.text(verb), currencies(draft.rules))}")
        draft.used.add(draft.rules.owners.get(("resource", currency.name), ""))
        amount = _amount(draft, occasion, table, "amount", currency.name)
        return lambda me, whom, facts: _change(whom, currency.name, sign * amount(me, facts))

    return read


def _say(draft: Drafting, occasion: Occasion, table: Table) -> _Done:
    text = table.text("say")

    def say(me: Actor[Any], whom: Actor[Any], facts: Facts) -> None:
        me.say(text.replace("{name}", str(whom)))

    return say


def _ask(draft: Drafting, occasion: Occasion, table: Table) -> _Done:
    text, yes, no = table.text("ask"), *(read_deeds(draft, occasion, table, name) for name in ("yes", "no"))
    default = table.flag("default")

    def ask(me: Actor[Any], whom: Actor[Any], facts: Facts) -> None:
        (yes if whom.confirm(text.replace("{name}", str(whom)), default, gm=True) else no)(
            whom, _turned(me, whom, facts)
        )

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
    "roll": read_roll,
    "ask": _ask,
    "say": _say,
}
