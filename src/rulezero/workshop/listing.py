"""House rules as they are told to a reader: what each is, and what it changes."""

from msgspec import Struct

from rulezero.engine.rules import Amendment, Pack, Rule
from rulezero.engine.trace import words
from rulezero.names import listing, title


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
    told = [_amendment(each) for each in rule.amendments]
    told += [f"drops {title(old)} for {listing(map(title, heirs))}" for old, heirs in rule.retired.items()]
    told += [f"adds the trait {title(each.name)}" for each in rule.traits]
    told += [f"adds the resource {each.name}" for each in rule.resources]
    told += [f"adds the condition {each.name}" for each in rule.conditions if each.shown]
    told += [f"adds the action {action.name}" for action in rule.actions]
    told += [f"adds arguments to {action.name}" for action, _ in rule.arguments]
    told += [f"adds the key {each.name} to a {each.within or 'sheet'}" for each in rule.entries]
    told += [f"restricts {action.name}" for action, _ in rule.checks if action not in rule.actions]
    for name, line in (pair for lines in rule.gear.values() for pair in lines.items()):
        told.append(f"gives the {name} {listing(f'{words(entry)} {value}' for entry, value in line.items())}")
    return tuple(dict.fromkeys(told))


def _amendment(change: Amendment) -> str:
    limits = [f" for the {kind} {listing(sorted(map(title, names)), 'or')}" for kind, names in change.only.items()]
    formula, when = f" with {change.formula}" * bool(change.formula), f" when {change.when}" * bool(change.when)
    verb = "replaces" if change.replaces else "adjusts"
    return f"{verb} {change.target.name.strip('_')}{formula}{when}{''.join(limits)}"
