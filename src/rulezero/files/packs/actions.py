"""A TOML rule's simple actions, each a cost, a roll and what comes of it, and the actions that it forbids."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

from msgspec import defstruct

from rulezero.engine.costs import Cost, cost_text, pay, read_cost
from rulezero.engine.forms import Arg, Order, character
from rulezero.engine.formulas import FLAG, NUMBER
from rulezero.engine.handles import Actor, Character
from rulezero.engine.occasions import Facts, Formula, Occasion, fact
from rulezero.engine.powers import ENDINGS
from rulezero.engine.reading import Table
from rulezero.files.packs.deeds import read_deeds, read_roll
from rulezero.files.packs.drafting import Drafting, declared
from rulezero.files.packs.telling import deeds_told, roll_told
from rulezero.names import RESERVED, key, listing

Objection = Callable[[Actor[Any], Any], str | None]
_ONCE = {"turn": "action", "scene": "scene", "chapter": "chapter", "story": "story"}


def add_action(draft: Drafting, table: Table) -> None:
    rule, game = draft.rule, draft.rules.game
    spoken = draft.new_word(table, "a command", (*draft.rules.actions, *RESERVED))
    name, targeted = spoken.replace("-", "_"), table.flag("target")
    counted, pace = table.has("up_to"), game.paces[takes := table.choice("takes", game.paces, "action")]
    occasion = Occasion(fact("amount", NUMBER) if counted else {}, "target" * targeted)
    most = Formula(draft, occasion, table, "up_to", NUMBER, 1)
    cost, deeds = read_cost(table, "cost", draft.rules), read_deeds(draft, occasion, table, "do")
    draft.used |= {draft.rules.owners.get(("resource", currency), "") for currency, _ in cost}
    roll = read_roll(draft, occasion, table, spoken) if table.has("roll") else None
    once = table.choice("once_per", _ONCE, "")
    used = rule.condition(f"{spoken}-used", f"Has used {spoken}.", until=ENDINGS[_ONCE[once]]) if once else None

    @rule.step
    def pay_for(me: Character[Any], cost: Cost) -> None:
        pay(me, cost)

    def act(me: Actor[Any], order: Order) -> object:
        facts = _facts(me, order)
        told = f"{me} uses {spoken}" + (f" on {facts['target']}" if targeted else "")
        if price := tuple((currency, amount * facts.get("amount", 1)) for currency, amount in cost):
            pay_for(me, price)
        me.say(f"{told}{f' for {cost_text(price)}' if cost else ''}.", f"{told}.")
        if used:
            me.put(used())
        deeds(me, facts)
        if roll:
            roll(me, me, facts)
        return pace.reply

    requires, reason = Formula(draft, occasion, table, "requires", FLAG, True), table.text("reason", "")
    terms = [
        "it is free" if takes == "free" else f"it takes one {takes}",
        f"it is only{draft.for_whom}" * bool(draft.only),
        f"it costs {cost_text(cost)}{' for each of its amount' * counted}" * bool(cost),
        f"its amount is at most `{most.text}`" * counted,
        f"it can be used once a {once}" * bool(once),
        f"it needs `{requires.text}`" * table.has("requires"),
        deeds_told(table, "do"),
        f"the character {roll_told(table)}" if roll else "",
    ]
    told = f"{table.text('summary', rule.summary)}\n\n{'; '.join(filter(None, terms))}"
    table.finish()
    arguments: list[Any] = [("target", Annotated[str, character("on whom")])] * targeted
    arguments += [("amount", Annotated[int, Arg("how much", positional=True, low=1)], 1)] * counted
    form = defstruct(name, arguments, bases=(Order,), frozen=True)
    action = rule.action(*pace.tags)(declared(act, name, told, Actor, form, object))

    @rule.step
    def covered(me: Character[Any]) -> bool:
        return draft.covers(game.about(me))

    @rule.forbids(action)
    def objection(me: Actor[Any], order: Order) -> str | None:
        if draft.only and not covered(me):
            return f"{spoken} is not for {me}."
        if used and me.has(used):
            return f"{me} can use {spoken} once a {once}."
        facts = _facts(me, order)
        if counted and facts["amount"] > (allowed := most(me, facts)):
            return f"{me} can use {spoken} for at most {max(0, allowed)}."
        return None if requires(me, facts) else reason or f"{spoken} needs this to be true: {requires.text}."


def _facts(me: Actor[Any], order: Order) -> Facts:
    target = getattr(order, "target", None)
    facts: dict[str, Any] = {"amount": order.amount} if hasattr(order, "amount") else {}
    return facts | ({"target": me.scene[target]} if isinstance(target, str) and target in me.scene else {})


def forbid(draft: Drafting, table: Table, names: Sequence[str], objection: Objection, when: str) -> None:
    known = {name: action for name, action in draft.rules.actions.items() if not action.gm}
    actions = [draft.named("action", name, known, table.place) for name in names if key(name) != "all"]
    about = draft.rules.game.about

    @draft.rule.step
    def covered(me: Character[Any]) -> bool:
        return draft.covers(about(me))

    def check(me: Actor[Any], order: Order) -> str | None:
        return objection(me, order) if not draft.only or covered(me) else None

    banned = listing(each.name for each in actions) if actions else "every action"
    check.__doc__ = f"forbids {banned}{when}{draft.for_whom}"
    draft.rule.forbids(*actions or [each for each in known.values() if not each.owner])(check)


def add_ban(draft: Drafting, table: Table) -> None:
    when = Formula(draft, Occasion({}, "target"), table, "when", FLAG, True)
    reason, names = table.text("reason", draft.rule.summary), table.texts("actions")
    table.finish()
    if not names:
        table.fail('say what is forbidden, like actions = ["attack"].')

    def objection(me: Actor[Any], order: Order) -> str | None:
        facts = _facts(me, order)
        return reason if when.needs <= facts.keys() and when(me, facts) else None

    forbid(draft, table, names, objection, f" when `{when.text}`" * table.has("when"))
