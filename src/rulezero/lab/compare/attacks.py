"""One plain attack under two sets of rules, side by side."""

from collections.abc import Iterator
from functools import partial
from math import isclose

from msgspec import Struct
from msgspec.structs import replace

from rulezero.errors import InputError
from rulezero.lab.cache.garbage import collector_paused
from rulezero.lab.compare.fight_results import wordings_of
from rulezero.lab.compare.studies import Progress, Study
from rulezero.lab.compare.worker_pool import WorkerPool
from rulezero.lab.exact.odds import AttackOdds, OneAttack, attack_odds
from rulezero.lab.exact.paths import NEGLIGIBLE
from rulezero.lab.fight.setups import Setup, reshapes_sheets
from rulezero.markers import plain
from rulezero.names import listing, pick, rule_name

_ROUGH = 1e-7
"""Blame needs a run for each rule, but not the far tails of the dice."""


class AttackComparison(Struct, frozen=True, tag="attack"):
    """`rules` are the house rules in force, and `because` those without which the odds would be different.

    `book` is under the rules in `against`, which are usually none. `notes` name the rules that totals hide.
    """

    attacker: str
    target: str
    book: AttackOdds
    house: AttackOdds
    rules: tuple[str, ...]
    against: tuple[str, ...]
    because: tuple[str, ...]
    summary: str
    notes: tuple[str, ...] = ()
    wordings: dict[str, str] = {}
    """How a page has the summary and the notes, where it words them otherwise."""


def places_of(setup: Setup, *parties: str) -> dict[str, int]:
    """The attacker's and the target's, by their names in full."""
    names = [sheet.name for sheet in setup.sheets()]
    attacker, target = (pick("character", name, names, setup.place) for name in parties)
    if attacker == target:
        raise InputError(f"{attacker} is both the attacker and the target. Name two characters.")
    return {name: names.index(name) for name in (attacker, target)}


def compare_attack(book: Setup, house: Setup, attacker: str, target: str, blame: bool = True) -> AttackComparison:
    places = places_of(house, attacker, target)
    (attacker, target), pair = places, places.values()

    def both(setup: Setup) -> Setup:
        return replace(setup, fighters=tuple(setup.fighters[index] for index in pair))

    def odds(setup: Setup, negligible: float = NEGLIGIBLE) -> tuple[AttackOdds, set[str]]:
        one, other = both(setup).sheets()
        sheets = {each.id: replace(each, answers=()) for each in (one, other)}
        exact = OneAttack(setup.selection.ruleset(), sheets, negligible)
        with collector_paused():
            return attack_odds(exact, one.id, other.id), exact.consulted

    rules = house.selection.ruleset()
    now, consulted = odds(house)
    before, _ = (now, consulted) if book == house else odds(book)
    added = [id for id in rules.rules if id not in book.selection.rules and blame and not _alike(before, now)]
    suspects = [id for id in added if id in consulted or reshapes_sheets(rules.rules[id])]
    if len(suspects) > 1:
        rough, _ = odds(house, _ROUGH)
        without = {id: odds(house.without(id), _ROUGH) for id in suspects}
        suspects = [id for id, (other, _) in without.items() if not _alike(rough, other, 100 * _ROUGH)]
    if book == house:
        summary = "No house rules are in force." if not rules.rules else "The two sets of rules are the same."
    elif suspects:
        summary = f"The difference comes from {listing(map(rule_name, suspects))}."
    elif _alike(before, now, 1e-4):
        summary = "The house rules do not change this attack noticeably."
    else:
        summary = "No one rule makes the difference alone."
    in_force = house.selection.rules, book.selection.rules
    notes = [note for setup in (book, house) for note in both(setup).hidden_rules()]
    told, wordings = tuple(dict.fromkeys(map(plain, notes))), wordings_of([summary, *notes])
    return AttackComparison(attacker, target, before, now, *in_force, tuple(suspects), plain(summary), told, wordings)


class AttackStudy(Study[AttackComparison]):
    def __init__(self, book: Setup, house: Setup, pool: WorkerPool, *parties: str) -> None:
        places_of(house, *parties)  # So that a mistake is told at once.
        self._work = partial(pool.run, compare_attack, book, house, *parties)
        self._found: AttackComparison | None = None

    def work(self) -> Iterator[Progress]:
        self._found = self._work()
        yield Progress("The attack", 1)

    def result(self, complete: bool) -> AttackComparison | None:
        return self._found


def _alike(one: AttackOdds, other: AttackOdds, within: float = 1e-12) -> bool:
    pairs = [(one.damage.get(amount, 0.0), other.damage.get(amount, 0.0)) for amount in {*one.damage, *other.damage}]
    return all(isclose(a, b, abs_tol=within) for a, b in [(one.hit, other.hit), *pairs])
