"""One plain attack by the book and under the house rules, side by side."""

from collections.abc import Callable, Sequence
from math import isclose

from msgspec import Struct

from rulezero.engine.ruleset import Ruleset
from rulezero.engine.sheets import Sheet
from rulezero.errors import InputError
from rulezero.lab.odds import attack_outcomes, distribution
from rulezero.lab.tables import NEGLIGIBLE, Tables

_ROUGH = 1e-7
"""Blame needs a run for each rule, but not the far tails of the dice."""


class AttackOdds(Struct, frozen=True):
    hit: float
    damage: dict[int, float]
    mean_damage: float


class Comparison(Struct, frozen=True):
    """`rules` are the house rules in force, and `because` those without which the odds would be different."""

    attacker: str
    target: str
    book: AttackOdds
    house: AttackOdds
    rules: tuple[str, ...]
    because: tuple[str, ...]


def compare_attack(rules: Ruleset, pair: Callable[[Ruleset], Sequence[Sheet]]) -> Comparison:
    """`pair` gives the attacker and the target, as a set of rules sees them."""
    attacker, target = pair(rules)
    if attacker.id == target.id:
        raise InputError(f"{attacker} is both the attacker and the target. Name two characters.")

    def odds(under: Ruleset, negligible: float = NEGLIGIBLE) -> tuple[AttackOdds, set[str]]:
        tables = Tables(under, {sheet.id: sheet for sheet in pair(under)}, negligible)
        outcomes = attack_outcomes(tables, attacker.id, target.id)
        damage = distribution((outcome.damage, chance) for outcome, chance in outcomes)
        hit = float(sum(chance for outcome, chance in outcomes if outcome.hit))
        return AttackOdds(hit, damage, sum(amount * chance for amount, chance in damage.items())), tables.consulted

    house, consulted = odds(rules)
    suspects = [id for id in rules.rules if id in consulted]
    book = odds(rules.by_the_book())[0] if rules.rules else house
    if _alike(book, house):
        suspects = []
    elif len(suspects) > 1:
        rough = odds(rules, _ROUGH)[0]
        suspects = [id for id in suspects if not _alike(rough, odds(rules.without(id), _ROUGH)[0], 100 * _ROUGH)]
    return Comparison(attacker.name, target.name, book, house, tuple(rules.rules), tuple(suspects))


def _alike(one: AttackOdds, other: AttackOdds, within: float = 1e-12) -> bool:
    pairs = [(one.damage.get(amount, 0.0), other.damage.get(amount, 0.0)) for amount in {*one.damage, *other.damage}]
    return all(isclose(a, b, abs_tol=within) for a, b in [(one.hit, other.hit), *pairs])
