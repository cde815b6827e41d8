"""A pack written in TOML: what it builds on, and each of its rules."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rulezero.engine import catalog
from rulezero.engine.amending import effect_tables
from rulezero.engine.reading import Table, flattened
from rulezero.engine.rules import Pack, Rule
from rulezero.engine.ruleset import Ruleset
from rulezero.errors import InputError, RuleError, RulezeroError
from rulezero.files.documents import parse
from rulezero.files.packs import actions, additions, triggers
from rulezero.files.packs.drafting import Drafting, slug

_CHANGE = ("replaces", "adjusts", "value", "when", "last", "firm")


class Fault(NamedTuple):
    rule: str
    error: RulezeroError


def includes(text: str, place: str) -> tuple[str, ...]:
    table = parse(text, place)
    if table.has("characters"):
        table.fail("this is a fight file, not a pack of rules. Name it in place of the fight.")
    return table.texts("includes")


def read_pack(id: str, text: str, place: str, bases: Sequence[Rule] = (), faults: list[Fault] | None = None) -> Pack:
    """`bases` are the rules that it includes. With `faults`, a rule with a mistake is listed there and left out."""
    table = parse(text, place)
    game = catalog.game(table.text("game"), place)
    pack = Pack(id, game.id, table.text("credit", ""), table.text("notes", ""))
    pack.includes, pack.without = table.texts("includes"), table.texts("without")
    pack.settings = dict(flattened(table.table("options").written))
    written = table.items("rules")
    if any(isinstance(each, str) for each in written):
        table.fail('a pack names the packs that it builds on in includes = ["..."]. Its own are [[rules]] tables.')
    table.finish()
    if not (written or pack.includes or pack.settings):
        table.fail("this pack has no rules. Add a [[rules]] table.")
    known = Ruleset(game, bases, strict=False)
    for position, each in enumerate(written, start=1):
        earlier = dict(pack.rules)
        try:
            known = _read_rule(table.named(each, "rule", position, by="id"), pack, known)
        except InputError as error:
            if faults is None:
                raise
            faults.append(Fault(next(iter(pack.rules.keys() - earlier), ""), error))
            pack.rules = earlier
    return pack


def _each(table: Table, name: str, by: str = "") -> Iterator[Table]:
    noun = name.removesuffix("s")
    for position, written in enumerate(table.items(name), start=1):
        yield table.named(written, noun, position, by) if by else Table(written, f"{table.place}: {noun} {position}")


def _read_rule(table: Table, pack: Pack, known: Ruleset) -> Ruleset:
    """Replies with the names that later rules can use."""
    try:
        rule = pack.rule(
            slug(table.text("id")),
            table.text("summary"),
            table.text("details", ""),
            table.texts("rulings"),
            table.texts("needs"),
            table.flag("opt_in"),
        )
    except RuleError as error:
        table.fail(str(error))
    draft = Drafting(rule, table, known, [each for each in pack.rules.values() if each is not rule])
    if rule.needs:
        draft.refresh([each for each in catalog.rules_for(known.game) if each.id in rule.needs])

    def add(name: str, read: Callable[[Drafting, Table], None]) -> list[Table]:
        for each in (tables := list(_each(table, name, "name"))):
            read(draft, each)
            draft.refresh()
        return tables

    add("traits", additions.add_trait)
    additions.drop_traits(draft, table.table("drops"))
    add("values", additions.add_value)
    add("resources", additions.add_resource)
    conditions = add("conditions", additions.declare_condition)
    add("actions", actions.add_action)
    for each, condition in zip(conditions, rule.conditions, strict=False):
        additions.complete_condition(draft, each, condition)
    for each in _each(table, "triggers"):
        triggers.read_trigger(draft, each)
        draft.check_size()
    for each in _each(table, "forbids"):
        actions.add_ban(draft, each)
    additions.add_gear(draft, table.table("gear"))
    rule.examples += _each(table, "examples")
    changes = [*_each(table, "changes"), *effect_tables(table)]
    own = {name: table.get(name) for name in _CHANGE if table.has(name)}
    table.finish()
    if own.keys() == {"when"} and not isinstance(table.get("effects"), Mapping):
        table.fail("when goes with replaces or adjusts. Put it inside each change, trigger or ban that it is for.")
    if own.keys() - {"when"} or not (changes or rule.amendments or additions.adds_something(rule)):
        changes.insert(0, Table(own, table.place))
    for each in changes:
        draft.amend(each)
    rule.needs = tuple(dict.fromkeys((*rule.needs, *sorted(draft.used - {"", rule.id}))))
    return draft.rules
