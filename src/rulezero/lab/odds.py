"""The exact odds of a bare roll, and of one plain attack."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, cast

from rulezero.engine.game import Outcome, Verdict
from rulezero.engine.handles import Actor
from rulezero.engine.points import Procedure
from rulezero.engine.ruleset import Ruleset
from rulezero.engine.sheets import Sheet
from rulezero.engine.status import Status
from rulezero.lab.exact import Exact
from rulezero.lab.tables import Tables


def distribution(weights: Iterable[tuple[int, float]]) -> dict[int, float]:
    merged: dict[int, float] = defaultdict(float)
    for value, chance in weights:
        merged[int(value)] += chance
    return dict(sorted(merged.items()))


def roll_verdicts(rules: Ruleset, sheet: Sheet, pool: str) -> list[tuple[Verdict, float]]:
    ways = Tables(rules, {sheet.id: sheet}, negligible=0).enumerate(sheet.id, rules.game.bare_roll, (pool,), Status())
    return [(cast(Verdict, way.reply), way.chance) for way in ways]


@Procedure
def _plain_attack(attacker: Actor[Any], target: Actor[Any]) -> Outcome:
    return attacker.run.rules.game.plain_attack(attacker, target)


def attack_outcomes(tables: Tables, attacker: str, target: str) -> list[tuple[Outcome, float]]:
    """Both characters are fresh."""
    root = tables.start(_plain_attack, tables.actors[attacker], tables.actors[target])
    return [(cast(Outcome, outcome), chance) for (outcome, _), chance in Exact().endings(root, tables.fresh).items()]
