"""A Charm's or a spell's number, which may be a formula."""

from collections.abc import Callable
from typing import Any

from rulezero.engine.formulas.compiler import NUMBER, Expression
from rulezero.engine.formulas.inputs import Inputs
from rulezero.engine.rules.points import About
from rulezero.engine.rules.ruleset import Ruleset
from rulezero.errors import InputError, RuleError
from rulezero.games.exalted.sheet.traits import dormant_traits
from rulezero.schema.fields import Record
from rulezero.schema.tables import whole_number


def _rating(trait: str) -> Expression:
    return Expression(NUMBER, lambda about, value: about.subject.traits[trait] if trait else 0)


Amount = int | str | None
"""A number, or a formula in quotes."""


def amount_of(keys: Record, name: str, rules: Ruleset, context: type[About[Any]]) -> Callable[[Any], int]:
    """One sheet serves under any rules, so a retired trait reads as its heir, and a dormant one as its source."""
    written = getattr(keys, name)
    if whole_number(written) is not None:
        number = keys.source.number(name)
        return lambda about: number
    others = dormant_traits(rules) | {old: heirs[0] if heirs else "" for old, heirs in rules.retired.items()}
    special = {trait: _rating(other) for trait, other in others.items()}
    try:
        formula = Inputs(rules, context, special, with_points=False).compile(written, NUMBER)
    except InputError as error:
        keys.fail(f"{name}: {error}")

    def amount(about: About[Any]) -> int:
        try:
            return int(formula(about, None))
        except ArithmeticError as error:
            raise RuleError(f"{keys.source.place}: {name} failed: {error}. Correct the formula.") from None

    return amount
