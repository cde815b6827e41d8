"""What a TOML rule can add to a character: traits, derived values, resources and conditions. Gear too."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal

from rulezero import limits
from rulezero.engine.characters.keys import read_character
from rulezero.engine.formulas.amendments import Effects, alone, changes_in, read_formula
from rulezero.engine.formulas.compiler import NUMBER, Expression
from rulezero.engine.formulas.event_formulas import EventSchema, Facts, fact
from rulezero.engine.formulas.inputs import Inputs, stacks
from rulezero.engine.rules.costs import currencies
from rulezero.engine.rules.handles import Actor, Character
from rulezero.engine.rules.points import About, Point
from rulezero.engine.rules.rulebook import Rule
from rulezero.engine.rules.ruleset import Ruleset
from rulezero.engine.state.sheets import Trait
from rulezero.engine.state.status import Condition
from rulezero.engine.state.sums import Sum, total
from rulezero.errors import InputError, Reason, Where
from rulezero.files.packs.actions import ActionKeys, add_action, bannable, forbid
from rulezero.files.packs.deed_keys import Deeds, listed
from rulezero.files.packs.deeds import read_deeds
from rulezero.files.packs.drafting import Drafting, declared
from rulezero.files.packs.durations import NEXT_TURN_OVER, durations, read_lasting
from rulezero.files.packs.telling import deeds_told
from rulezero.files.packs.triggers import moments, react
from rulezero.kit.gear import GearKeys
from rulezero.names import key, nearest, singular, title
from rulezero.remedies import ByCommand, Remedy
from rulezero.schema.fields import Field, FormulaText, Record, given
from rulezero.schema.reader import read
from rulezero.schema.shapes import Key, Nested, Pairs, keys_of, records_within
from rulezero.schema.tables import Table

_REFILLS = {"fight": "fight begins", "turn": "turn begins"} | {s: f"{s} ends" for s in ("scene", "chapter", "story")}

Summary = Annotated[str | None, Field("What it means, if not the rule's summary.")]


class AddedKeys(Record, frozen=True, kw_only=True):
    name: Annotated[str, Field("What it is called.")]

    named_by = "name"


class TraitKeys(AddedKeys, frozen=True, kw_only=True):
    """A rating for sheets, which can be rolled, or a key of gear."""

    of: Annotated[
        Literal["character", "weapon", "armor"], Field("What has it. A weapon's is read as `weapon.NAME`.")
    ] = "character"
    default: Annotated[int | bool, Field("What it is where it is left out. For gear, `false` makes it a flag.")] = 0
    group: Annotated[str, Field("Its heading on a sheet, which can be one of the book's.")] = "House traits"


class ValueKeys(AddedKeys, frozen=True, kw_only=True):
    """A derived number, which sheets show and later rules can change."""

    value: Annotated[FormulaText, Field("How it is worked out.")]
    summary: Summary = None


class ResourceKeys(AddedKeys, frozen=True, kw_only=True):
    """Something to spend and regain."""

    maximum: Annotated[FormulaText, Field("It becomes the point `maximum_NAME`. One that starts empty needs none.")] = (
        None
    )
    starts: Annotated[Literal["full", "empty"], Field("How it starts.")] = "full"
    resets: Annotated[
        str,
        Field(
            "When it goes back to that: as a turn or fight begins, as a scene, chapter or story ends, or in sleep.",
            choices=(*_REFILLS, "sleep"),
        ),
    ] = ""
    heading: Annotated[str | None, Field("Its column in the overview, if not its name.")] = None


class ConditionKeys(AddedKeys, frozen=True, kw_only=True):
    """A state that a rule, or the GM, can put someone in."""

    summary: Summary = None
    lasts: Annotated[str, Field("When it ends by itself.", suggest=durations)] = "indefinite"
    stacks: Annotated[
        int,
        Field(
            "How many times over it can be had. Adding it again builds it up, and starts its time again.",
            low=1,
            high=limits.LIST_LENGTH,
        ),
    ] = 1
    effects: Annotated[Effects, Field("What it adds to its bearer's points. Formulas can read `stacks`.")] = ()
    when: Annotated[FormulaText, Field("When effects that are written in short count.")] = None
    each_turn: Annotated[
        Deeds, listed("What happens as each of its bearer's turns begins, also while time passes.", "each_turn")
    ] = ()
    prevents: Annotated[
        tuple[str, ...],
        Field('Actions, or "all" of the book\'s, which brings the action `skip-NAME`.', suggest=bannable),
    ] = ()


def _taken(draft: Drafting) -> list[str]:
    names = Inputs(draft.rules, draft.rules.game.about, with_points=False).names()
    return [*draft.rules.traits, *draft.rules.points, *names, "book", "value", "options"]


def adds_something(rule: Rule) -> bool:
    named = rule.traits or rule.entries or rule.retired or rule.points or rule.conditions or rule.actions
    return bool(named or rule.reactions or rule.checks or rule.gear)


def _add_quality(draft: Drafting, keys: TraitKeys) -> None:
    """A trait of a weapon or of armor: a number, or else true or false."""
    if keys.has("group"):
        keys.fail("group is for the traits of a character. Leave it out.")
    taken = Inputs(draft.rules, draft.rules.game.about).members()[f"{keys.of}."]
    name = draft.new_name(keys, keys.name, f"a trait of the {keys.of}", taken)
    draft.rule.entry(name, draft.rule.summary, type(keys.default), keys.default, keys.of)


def drop_traits(draft: Drafting, drops: Mapping[str, Sequence[str]], place: str) -> None:
    known = {name: name for name in draft.rules.traits}
    for name, written in drops.items():
        old, *heirs = (draft.named("trait", each, known, place) for each in (name, *written))
        if not heirs or set(map(key, drops)) & set(heirs):
            raise InputError(f'{name} needs a trait that stays to take its place, like {name} = "athletics".', place)
        draft.rule.retires(old, *heirs)
        draft.refresh()


def add_trait(draft: Drafting, keys: TraitKeys) -> None:
    if keys.of != "character":
        _add_quality(draft, keys)
        return
    name = draft.new_name(keys, keys.name, "a trait or a value", _taken(draft))
    if isinstance(keys.default, bool):
        keys.fail("default must be a whole number, since a character's trait is a rating.")
    groups = {key(trait.group): trait.group for trait in draft.rules.traits.values()}
    draft.rule.trait(Trait(name, groups.get(key(keys.group), keys.group), keys.default, min(0, keys.default)))


def _point(draft: Drafting, written: object, place: str, name: str, summary: str) -> Point[Any, Sum]:
    about = draft.rules.game.about
    text, formula = read_formula(written, place, NUMBER, Inputs(draft.rules, about, draft.names, used=draft.used))

    def value(about: About[Any]) -> Sum:
        return total(f"({text})", alone(formula)(about) if draft.covers(about) else 0)

    draft.rule.descriptions[value] = text
    return draft.rule.point(declared(value, name, summary, about, Sum))


def add_value(draft: Drafting, keys: ValueKeys) -> None:
    name = draft.new_name(keys, keys.name, "a trait or a value", _taken(draft))
    draft.rule.shows(
        _point(draft, keys.value, Where(keys.place, "value"), name, given(keys.summary, draft.rule.summary))
    )


def add_resource(draft: Drafting, keys: ResourceKeys) -> None:
    name = draft.new_word(keys, keys.name, "a resource", currencies(draft.rules)).replace("-", "_")
    empty, summary = keys.starts == "empty", f"The most {title(name)} that a character can have."
    draft.new_name(keys, f"maximum_{name}", "a value", _taken(draft))
    if keys.maximum is None and not empty:
        keys.fail('"maximum" is missing. Add a number or a formula.')
    most = _point(
        draft, given(keys.maximum, limits.LIST_LENGTH), Where(keys.place, "maximum"), f"maximum_{name}", summary
    )
    resource = draft.rule.resource(name.replace("_", "-"), most, given(keys.heading, title(name)), empty)
    if not empty:
        draft.rule.shows(most)

    @draft.rule.step
    def reset(me: Character[Any]) -> None:
        me.use(resource.name, -me.status.used(resource.name))

    known, resets = moments(()), keys.resets
    told = f"{'empties' if empty else 'refills'} {title(name)}"
    if resets == "sleep":
        react(draft, known["time passes"], lambda me, facts: reset(me) if facts["asleep"] else None, f"{told} in sleep")
    elif resets:
        react(draft, known[_REFILLS[resets]], lambda me, facts: reset(me), f"{told} when the {_REFILLS[resets]}")


def declare_condition(draft: Drafting, keys: ConditionKeys) -> None:
    name = draft.new_word(keys, keys.name, "a condition", draft.rules.conditions)
    until, length = read_lasting(draft, keys.lasts, keys.place)
    shown, values = (f"{name} {{value}}", range(1, keys.stacks + 1)) if keys.stacks > 1 else (name, range(0))
    draft.rule.condition(name, given(keys.summary, draft.rule.summary), shown, until, True, values, length)


def complete_condition(draft: Drafting, keys: ConditionKeys, condition: Condition) -> None:
    """Its effects are read once everything is declared, so that conditions and actions can name each other."""
    if keys.has("when") and not isinstance(keys.effects, dict):
        keys.fail("when goes with effects written like { dice = -2 }. Put it inside each effect that it is for.")
    own = {"stacks": Expression(NUMBER, lambda about, value: stacks(about.status, condition))}
    for each in changes_in(keys.effects, keys.when, keys.place):
        draft.amend(each, own, lambda about: about.status.has(condition))
        added = draft.rule.amendments[-1]
        when = " and ".join(filter(None, (f"has.{key(condition.name)}", added.when and f"({added.when})")))
        draft.rule.amendments[-1] = replace(added, when=when)
    if keys.each_turn:
        deeds = read_deeds(draft, EventSchema(fact("stacks", NUMBER)), keys.each_turn)
        told = f"acts on each turn of someone with the condition {condition.name}"

        def each_turn(me: Actor[Any], facts: Facts) -> None:
            if effects := me.all(condition):
                deeds(me, {"stacks": sum(effect.value or 1 for effect in effects)})

        react(draft, moments(())["turn begins"], each_turn, f"{told}: {deeds_told(keys.each_turn)}")
    if names := keys.prevents:
        way_out = _add_skip(draft, condition) if "all" in map(key, names) else ()
        forbid(draft, keys, names, _having(condition, way_out), f" to someone with the condition {condition.name}")


def _add_skip(draft: Drafting, condition: Condition) -> tuple[Remedy, ...]:
    """Someone who can take no action still needs a way to let their turn go by."""
    name, has = f"skip-{condition.name}", f"has.{key(condition.name)}"
    summary, reason = f"Lose an action to the condition {condition.name}.", f"That is for someone {condition.name}."
    ends = [{"remove": condition.name}] * (condition.until == NEXT_TURN_OVER)
    written = {"name": name, "summary": summary, "requires": has, "reason": reason, "do": ends}
    add_action(draft, read(ActionKeys, Table(written, draft.rule.id), draft.rules))
    return (ByCommand("To let the turn go by", name),)


def _having(condition: Condition, way_out: tuple[Remedy, ...]) -> Callable[[Actor[Any], Any], str | None]:
    def objection(me: Actor[Any], order: Any) -> str | None:
        return (
            Reason(f"{me} cannot do that with the condition {condition.name}.", *way_out) if me.has(condition) else None
        )

    return objection


class GearTableKeys(Record, frozen=True, kw_only=True):
    """The book's tables of gear. Each holds lines by name, with the keys of that gear on a sheet."""

    @classmethod
    def added(cls, rules: Ruleset) -> Iterable[Key]:
        for record in records_within(Nested(rules.game.sheet_keys, Field()), rules):
            if issubclass(record, GearKeys):
                field = Field(f"Lines of {record.lines}, by name.", suggest=record.short_forms)
                yield Key(record.lines, Pairs(Nested(record, Field()), field))


def add_gear(draft: Drafting, gear: Mapping[str, Mapping[str, Mapping[str, object]]], place: str) -> None:
    """For each of the game's tables, lines by name: corrections of the book's, or new ones."""
    for written, lines in gear.items():
        tables = {**{singular(kind): kind for kind in draft.rules.gear}, **{kind: kind for kind in draft.rules.gear}}
        kind, within = draft.named("table of gear", written, tables, place), Where(place, written)
        known = {key(each): each for each in draft.rules.gear[kind]}
        if len(lines) > limits.LIST_LENGTH:
            raise InputError(f"this table is past the limit of {limits.LIST_LENGTH:,} lines. Use fewer.", within)
        for name, line in lines.items():
            draft.rule.gear_table(kind, {known.get(key(name), name): {key(k): value for k, value in line.items()}})
        draft.refresh()
        try:
            for name in lines:
                _try_on(draft, kind, name, within)
        except InputError as error:
            guesses = (nearest(name, known.values()) for name in lines if key(name) not in known)
            fix = "".join(f' To correct a line of the book\'s, spell it "{each}".' for each in guesses if each)
            told = error.within(within).told
            raise InputError(
                Reason(told.problem + fix[:200], *told.remedies, choices=told.choices), told.place
            ) from None


def _try_on(draft: Drafting, kind: str, name: str, place: str) -> None:
    """Have the game read a line now, if a sheet can hold such an item, so that a mistake is found in the pack."""
    known = [each.name for each in keys_of(draft.rules.game.sheet_keys, draft.rules)]
    for entry in (kind, singular(kind)):
        if entry in known:
            read_character(Table({"name": "Someone", entry: name}, place), draft.rules)
            return
