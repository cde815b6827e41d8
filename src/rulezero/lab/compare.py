"""One plain attack by the book and under the house rules, side by side."""

from collections.abc import Callable, Sequence
from math import isclose

from msgspec import Struct

from rulezero.engine.ruleset import Ruleset
from rulezero.engine.sheets import Sheet
from rulezero.errors import InputError
from rulezero.lab.odds import attack_outcomes, distribution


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

    def odds(under: Ruleset) -> AttackOdds:
        outcomes = attack_outcomes(under, *pair(under))
        damage = distribution((outcome.damage, chance) for outcome, chance in outcomes)
        hit = float(sum(chance for outcome, chance in outcomes if outcome.hit))
        return AttackOdds(hit, damage, sum(amount * chance for amount, chance in damage.items()))

    book, house = odds(rules.by_the_book()), odds(rules)
    because = (
        () if _alike(book, house) else tuple(id for id in rules.rules if not _alike(house, odds(rules.without(id))))
    )
    return Comparison(attacker.name, target.name, book, house, tuple(rules.rules), because)


def _alike(one: AttackOdds, other: AttackOdds) -> bool:
    pairs = [(one.damage.get(amount, 0.0), other.damage.get(amount, 0.0)) for amount in {*one.damage, *other.damage}]
    return all(isclose(a, b, abs_tol=1e-12) for a, b in [(one.hit, other.hit), *pairs])
