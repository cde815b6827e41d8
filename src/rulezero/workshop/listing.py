"""House rules as they are told to a reader: what each is, and what it changes."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from rulezero.engine.rules import catalog
from rulezero.engine.rules.points import Point
from rulezero.engine.rules.rulebook import Amendment, Pack, Rule
from rulezero.engine.state.status import Condition
from rulezero.engine.state.trace import show, storable, words
from rulezero.files.packs.telling import limits_told
from rulezero.names import count, listing, title
from rulezero.workshop.answers import is_from_toml


class OptionInfo(Struct, frozen=True):
    id: str
    default: bool | int | str
    choices: tuple[bool | int | str, ...]
    summary: str


class RuleInfo(Struct, frozen=True):
    """`rulings` are Rulezero's, where the author was silent. `changes` names what the rule touches."""

    id: str
    game: str
    summary: str
    details: str
    credit: str
    rulings: tuple[str, ...]
    options: tuple[OptionInfo, ...]
    needs: tuple[str, ...]
    opt_in: bool
    changes: tuple[str, ...]


def rule_info(rule: Rule, pack: Pack | None) -> RuleInfo:
    options = tuple(OptionInfo(each.id, each.default, each.choices, each.summary) for each in rule.options)
    credit = pack.credit if pack else ""
    return RuleInfo(
        rule.id,
        rule.game,
        rule.summary,
        rule.details,
        credit,
        rule.rulings,
        options,
        rule.needs,
        rule.opt_in,
        changes(rule),
    )


def changes(rule: Rule) -> tuple[str, ...]:
    """Each as the end of a sentence that begins with "It"."""
    told = [
        f"{'replaces' if each.replaces else 'adjusts'} {each.target.name.strip('_')}{terms_of(each)}"
        for each in rule.amendments
        if not _own_words(each.function) or isinstance(each.target, Point)
    ]
    return tuple(dict.fromkeys([*told, *additions(rule)]))


def terms_of(change: Amendment, lead: str = " with") -> str:
    """What a formula gives, when, and for whom."""
    formula, when = f"{lead} `{change.formula}`" * bool(change.formula), f" when `{change.when}`" * bool(change.when)
    firm = ", whatever powers and modifiers do" if change.firm else ""
    return f"{formula}{when}{limits_told(change.only)}{firm}"


def additions(rule: Rule) -> list[str]:
    """All that a rule does but change the book's points and steps."""
    told = [f"drops {title(old)}" + f" for {listing(map(title, to))}" * bool(to) for old, to in rule.retired.items()]
    told += [f"adds the trait {title(each.name)}" for each in rule.traits]
    for name in dict.fromkeys(each.name for each in rule.entries):
        owners = [each.within or "character" for each in rule.entries if each.name == name]
        told.append(f"adds `{name}` to what a {listing(owners, 'or')} can have".replace(" a armor", " armor"))
    told += [f"adds the resource {each.name}" for each in rule.resources]
    told += [f"works out {words(each.name)} as `{_terms(each.book)}`" for each in rule.shown if _terms(each.book)]
    told += [f"adds the condition {each.name}{_lasting(each, rule.game)}" for each in rule.conditions if each.shown]
    told += [f"adds the action {each.name}: {_terms(each.book) or each.summary}".rstrip(".: ") for each in rule.actions]
    told += [f"adds arguments to {listing(each.name for each, _ in rule.arguments)}"] * bool(rule.arguments)
    checks = [(action, check) for action, check in rule.checks if action not in rule.actions]
    told += [_own_words(check.book) or f"restricts {action.name}" for action, check in checks]
    told += [_own_words(each.book) for each in rule.reactions] + [_own_words(each.function) for each in rule.amendments]
    for name, line in (pair for lines in rule.gear.values() for pair in lines.items()):
        told.append(f"gives the {name} {listing(f'{words(entry)} {_plain(value)}' for entry, value in line.items())}")
    return list(dict.fromkeys(filter(None, told)))


def _plain(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{name} {_plain(each)}" for name, each in value.items())
    return ", ".join(map(_plain, value)) if isinstance(value, list) else show(storable(value))


def _lasting(condition: Condition, game: str) -> str:
    if condition.length:
        return f", for {count(condition.length, catalog.game(game).time_unit)}"
    return f", until {condition.until}" if condition.until else ""


def _own_words(function: Callable[..., object]) -> str:
    """What a TOML rule's reader wrote of a part of it."""
    return (function.__doc__ or "") if is_from_toml(function) else ""


def _terms(function: Callable[..., object]) -> str:
    return _own_words(function).partition("\n\n")[2]
