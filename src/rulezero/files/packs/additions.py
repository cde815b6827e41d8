"""What a TOML rule can add to a character: traits, derived values, resources and conditions. Gear too."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rulezero import limits
from rulezero.engine.amending import alone, effect_tables, read_formula
from rulezero.engine.characters import read_character
from rulezero.engine.costs import currencies
from rulezero.engine.formulas import NUMBER, Expression
from rulezero.engine.handles import Actor, Character
from rulezero.engine.inputs import Inputs, stacks
from rulezero.engine.occasions import Facts, Occasion, fact
from rulezero.engine.points import About, Point
from rulezero.engine.reading import Table
from rulezero.engine.rules import Rule
from rulezero.engine.schema.shapes import keys_of
from rulezero.engine.sheets import Trait
from rulezero.engine.status import Condition
from rulezero.engine.terms import Sum, total
from rulezero.errors import InputError
from rulezero.files.packs.actions import add_action, forbid
from rulezero.files.packs.deeds import read_deeds
from rulezero.files.packs.drafting import Drafting, declared
from rulezero.files.packs.durations import NEXT_TURN_OVER, read_lasting
from rulezero.files.packs.telling import deeds_told
from rulezero.files.packs.triggers import moments, react
from rulezero.names import key, nearest, singular, title

_REFILLS = {"fight": "fight begins", "turn": "turn begins"} | {s: f"{s} ends" for s in ("scene", "chapter", "story")}


def _taken(draft: Drafting) -> list[str]:
    names = Inputs(draft.rules, draft.rules.game.about, with_points=False).names()
    return [*draft.rules.traits, *draft.rules.points, *names, "book", "value", "options"]


def adds_something(rule: Rule) -> bool:
    named = rule.traits or rule.entries or rule.retired or rule.points or rule.conditions or rule.actions
    return bool(named or rule.reactions or rule.checks or rule.gear)


def _add_quality(draft: Drafting, table: Table, item: str) -> None:
    """A trait of a weapon or of armor: a number, or else true or false."""
    taken = Inputs(draft.rules, draft.rules.game.about).members()[f"{item}."]
    name, summary = draft.new_name(table, f"a trait of the {item}", taken), draft.rule.summary
    if isinstance(table.get("default"), bool):
        draft.rule.entry(name, summary, Table.flag, table.flag("default"), item)
    else:
        draft.rule.entry(name, summary, Table.number, table.number("default", 0), item)
    table.finish()


def drop_traits(draft: Drafting, table: Table) -> None:
    known = {name: name for name in draft.rules.traits}
    for name in table.names():
        old, *heirs = (draft.named("trait", each, known, table.place) for each in (name, *table.texts(name)))
        if not heirs or {key(each) for each in table.names()} & set(heirs):
            table.fail(f'{name} needs a trait that stays to take its place, like {name} = "athletics".')
        draft.rule.retires(old, *heirs)
        draft.refresh()


def add_trait(draft: Drafting, table: Table) -> None:
    if (owner := table.choice("of", ("character", "weapon", "armor"), "character")) != "character":
        return _add_quality(draft, table, owner)
    name = draft.new_name(table, "a trait or a value", _taken(draft))
    groups = {key(trait.group): trait.group for trait in draft.rules.traits.values()}
    group, default = table.text("group", "House traits"), table.number("default", 0)
    draft.rule.trait(Trait(name, groups.get(key(group), group), default, min(0, default)))
    return table.finish()


def _point(draft: Drafting, table: Table, entry: str, name: str, summary: str, default: object) -> Point[Any, Sum]:
    about = draft.rules.game.about
    inputs = Inputs(draft.rules, about, draft.names, used=draft.used)
    if (written := table.get(entry)) is None and default is None:
        table.fail(f'"{entry}" is missing. Add a number or a formula.')
    text, formula = read_formula(table, entry, default if written is None else written, NUMBER, inputs)

    def value(about: About[Any]) -> Sum:
        return total(f"({text})", alone(formula)(about) if draft.covers(about) else 0)

    return draft.rule.point(declared(value, name, f"{summary}\n\n{text}", about, Sum))


def add_value(draft: Drafting, table: Table) -> None:
    name = draft.new_name(table, "a trait or a value", _taken(draft))
    draft.rule.shows(_point(draft, table, "value", name, table.text("summary", draft.rule.summary), None))
    table.finish()


def add_resource(draft: Drafting, table: Table) -> None:
    name = draft.new_word(table, "a resource", currencies(draft.rules)).replace("-", "_")
    empty = table.choice("starts", ("full", "empty"), "full") == "empty"
    summary = f"The most {title(name)} that a character can have."
    draft.new_name(Table({"name": f"maximum_{name}"}, table.place), "a value", _taken(draft))
    most = _point(draft, table, "maximum", f"maximum_{name}", summary, limits.LIST_LENGTH if empty else None)
    resource = draft.rule.resource(name.replace("_", "-"), most, table.text("heading", title(name)), empty)
    if not empty:
        draft.rule.shows(most)

    @draft.rule.step
    def reset(me: Character[Any]) -> None:
        me.use(resource.name, -me.status.used(resource.name))

    known, resets = moments(()), table.choice("resets", (*_REFILLS, "sleep"), "")
    told = f"{'empties' if empty else 'refills'} {title(name)}"
    if resets == "sleep":
        react(draft, known["time passes"], lambda me, facts: reset(me) if facts["asleep"] else None, f"{told} in sleep")
    elif resets:
        react(draft, known[_REFILLS[resets]], lambda me, facts: reset(me), f"{told} when the {_REFILLS[resets]}")
    table.finish()


def declare_condition(draft: Drafting, table: Table) -> None:
    name = draft.new_word(table, "a condition", draft.rules.conditions)
    until, length = read_lasting(draft, table)
    most = table.number("stacks", 1, low=1, high=limits.LIST_LENGTH)
    shown, values = (f"{name} {{value}}", range(1, most + 1)) if most > 1 else (name, range(0))
    summary = table.text("summary", draft.rule.summary)
    draft.rule.condition(name, summary, shown, until, True, values, length)


def complete_condition(draft: Drafting, table: Table, condition: Condition) -> None:
    """Its effects are read once everything is declared, so that conditions and actions can name each other."""
    own = {"stacks": Expression(NUMBER, lambda about, value: stacks(about.status, condition))}
    for each in effect_tables(table):
        draft.amend(each, own, lambda about: about.status.has(condition))
        added = draft.rule.amendments[-1]
        when = " and ".join(filter(None, (f"has.{key(condition.name)}", added.when and f"({added.when})")))
        draft.rule.amendments[-1] = replace(added, when=when)
    if table.items("each_turn"):
        deeds = read_deeds(draft, Occasion(fact("stacks", NUMBER)), table, "each_turn")

        told = f"acts on each turn of someone with the condition {condition.name}"

        def each_turn(me: Actor[Any], facts: Facts) -> None:
            if effects := me.all(condition):
                deeds(me, {"stacks": sum(effect.value or 1 for effect in effects)})

        react(draft, moments(())["turn begins"], each_turn, f"{told}: {deeds_told(table, 'each_turn')}")
    if names := table.texts("prevents"):
        way_out = _add_skip(draft, condition) if "all" in map(key, names) else ""
        forbid(draft, table, names, _having(condition, way_out), f" to someone with the condition {condition.name}")
    table.finish()


def _add_skip(draft: Drafting, condition: Condition) -> str:
    """Someone who can take no action still needs a way to let their turn go by."""
    name, has = f"skip-{condition.name}", f"has.{key(condition.name)}"
    summary, reason = f"Lose an action to the condition {condition.name}.", f"That is for someone {condition.name}."
    ends = [{"remove": condition.name}] * (condition.until == NEXT_TURN_OVER)
    written = {"name": name, "summary": summary, "requires": has, "reason": reason, "do": ends}
    add_action(draft, Table(written, draft.rule.id))
    return f" To let the turn go by: {name}."


def _having(condition: Condition, way_out: str) -> Callable[[Actor[Any], Any], str | None]:
    def objection(me: Actor[Any], order: Any) -> str | None:
        return f"{me} cannot do that with the condition {condition.name}.{way_out}" if me.has(condition) else None

    return objection


def add_gear(draft: Drafting, table: Table) -> None:
    """For each of the game's tables, lines by name: corrections of the book's, or new ones."""
    for written in table.names():
        tables = {**{singular(kind): kind for kind in draft.rules.gear}, **{kind: kind for kind in draft.rules.gear}}
        kind, lines = draft.named("table of gear", written, tables, table.place), table.table(written)
        known = {key(each): each for each in draft.rules.gear[kind]}
        if len(lines.names()) > limits.LIST_LENGTH:
            lines.fail(f"this table is past the limit of {limits.LIST_LENGTH:,} lines. Use fewer.")
        for name in lines.names():
            line = lines.table(name)
            draft.rule.gear_table(kind, {known.get(key(name), name): {key(k): line.get(k) for k in line.names()}})
        draft.refresh()
        try:
            for name in lines.names():
                _try_on(draft, kind, name, f"{lines.place}: {name}")
        except InputError as error:
            guesses = (nearest(name, known.values()) for name in lines.names() if key(name) not in known)
            fix = "".join(f' To correct a line of the book\'s, spell it "{each}".' for each in guesses if each)
            problem = str(error) if str(error).startswith(lines.place) else f"{lines.place}: {error}"
            raise InputError(problem + fix[:200]) from None


def _try_on(draft: Drafting, kind: str, name: str, place: str) -> None:
    """Have the game read a line now, if a sheet can hold such an item, so that a mistake is found in the pack."""
    known = [each.name for each in keys_of(draft.rules.game.sheet_keys, draft.rules)]
    for entry in (kind, singular(kind)):
        if entry in known:
            read_character(Table({"name": "Someone", entry: name}, place), draft.rules)
            return
