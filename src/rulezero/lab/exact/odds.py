"""The exact odds of a bare roll, of one plain attack, and of an attack that is about to be made."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, cast

from msgspec import Struct

from rulezero.engine.rules.events import AttackEnded
from rulezero.engine.rules.forms import Order
from rulezero.engine.rules.game import Outcome, Verdict
from rulezero.engine.rules.handles import Actor, Event
from rulezero.engine.rules.points import Procedure
from rulezero.engine.rules.purity import Impure
from rulezero.engine.rules.ruleset import Ruleset, rules_of
from rulezero.engine.state.sheets import Sheet
from rulezero.engine.state.status import Status
from rulezero.errors import RuleError
from rulezero.lab.cache.lab_run import CLOCK, attempt
from rulezero.lab.cache.replies import Halt, delivered, is_halt
from rulezero.lab.exact.paths import ExactRun, TooLarge
from rulezero.names import listing

_FORESIGHT = 1_000_000
_WITH_TRIGGERS = 5_000_000


class AttackOdds(Struct, frozen=True):
    hit: float
    damage: dict[int, float]
    mean_damage: float


def distribution(weights: Iterable[tuple[int, float]]) -> dict[int, float]:
    merged: dict[int, float] = defaultdict(float)
    for value, chance in weights:
        merged[int(value)] += chance
    return dict(sorted(merged.items()))


def roll_verdicts(rules: Ruleset, sheet: Sheet, pool: str) -> list[tuple[Verdict, float]]:
    exact = ExactRun(rules, {sheet.id: sheet}, negligible=0)
    call = exact.step_call(sheet.id, rules.game.brief_roll or rules.game.bare_roll, (pool,))
    return [(cast(Verdict, delivered(reply)), chance) for reply, chance in exact.results(call)]


@Procedure
def _plain_attack(attacker: Actor[Any], target: Actor[Any]) -> Outcome:
    return rules_of(attacker).game.plain_attack(attacker, target)


def _summed(outcomes: Sequence[tuple[Outcome, float]]) -> AttackOdds:
    damage = distribution((outcome.damage, chance) for outcome, chance in outcomes)
    hit = float(sum(chance for outcome, chance in outcomes if outcome.hit))
    return AttackOdds(hit, damage, sum(amount * chance for amount, chance in damage.items()))


class OneAttack(ExactRun):
    """Stops at the end of the first attack that is no reaction, since what that sets off cannot change how it went."""

    def witness(self, event: Event) -> None:
        if isinstance(event, AttackEnded) and not self.causes:
            raise Halt(Outcome(bool(event.hit), int(event.damage)))


def _outcome(reply: Any) -> Any:
    return reply.arguments[0] if is_halt(reply) else delivered(reply)


def attack_odds(exact: OneAttack, attacker: str, target: str) -> AttackOdds:
    """Both characters are fresh."""
    if exact.company.triggers:
        exact.budget = _WITH_TRIGGERS
    exact.parties = (attacker, target)
    try:
        results = exact.results(exact.procedure_call(_plain_attack, exact.actors[attacker], exact.actors[target]))
    except TooLarge:
        rules = listing(dict.fromkeys(exact.company.triggers.values()))
        raise RuleError(
            f"with the triggers of {rules}, this attack has too many outcomes to work out exactly. "
            "Compare the whole fight, which can be simulated, or leave some of them out."
        ) from None
    exact.require_purity()
    return _summed([(_outcome(reply), chance) for reply, chance in results])


class _Foresight(ExactRun):
    """Stops at the end of the first attack by `attacker`."""

    attacker = ""

    def witness(self, event: Event) -> None:
        if isinstance(event, AttackEnded) and event.attacker == self.attacker:
            raise Halt(Outcome(bool(event.hit), int(event.damage)))


def foresee(
    rules: Ruleset, sheets: Mapping[str, Sheet], statuses: Mapping[str, Status], who: str, order: Order, clock: int = 0
) -> AttackOdds | None:
    """The odds of an order's first attack, as things stand, if everyone answers by default.

    None if it makes no attack, has too many outcomes to be worked out while the table waits, or a rule is not pure.
    """
    try:
        exact = _Foresight(rules, sheets, 1e-9, _FORESIGHT)
        exact.attacker, exact.parties = who, (who, getattr(order, "target", ""))
        exact.expect(statuses)
        state = exact.state_of({**statuses, CLOCK: Status(wait=clock)})
        results = exact.results(exact.procedure_call(attempt, exact.actors[who], order), state)
        seen = [(_outcome(reply), chance) for reply, chance in results]
    except (TooLarge, Impure):
        return None
    if not any(isinstance(each, Outcome) for each, _ in seen):
        return None
    return _summed([(each if isinstance(each, Outcome) else Outcome(False), chance) for each, chance in seen])
