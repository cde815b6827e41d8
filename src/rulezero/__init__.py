"""Rulezero: tabletop play under a table's own house rules, with every number explained.

These names are the public API. They are imported on first use, so that a command loads only what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rulezero.api import Fight, Odds, Rolled, check_rules, list_rules, load, odds, resume, roll
    from rulezero.campaign.runner import Report
    from rulezero.campaign.state.overview import Overview
    from rulezero.campaign.table import Table
    from rulezero.engine.characters.report import SheetReport
    from rulezero.engine.state.trace import Explanation
    from rulezero.errors import RulezeroError
    from rulezero.lab.compare.attacks import AttackComparison
    from rulezero.lab.compare.fight_results import FightComparison
    from rulezero.lab.compare.sweeps import Sweep
    from rulezero.lab.compare.tuning import Tuning
    from rulezero.workshop.descriptions import RuleInfo

__all__ = [
    "AttackComparison",
    "Explanation",
    "Fight",
    "FightComparison",
    "Odds",
    "Overview",
    "Report",
    "Rolled",
    "RuleInfo",
    "RulezeroError",
    "SheetReport",
    "Sweep",
    "Table",
    "Tuning",
    "check_rules",
    "list_rules",
    "load",
    "odds",
    "resume",
    "roll",
]

_HOMES = {
    "AttackComparison": "lab.compare.attacks",
    "FightComparison": "lab.compare.fight_results",
    "Sweep": "lab.compare.sweeps",
    "Tuning": "lab.compare.tuning",
    "Explanation": "engine.state.trace",
    "Overview": "campaign.state.overview",
    "Report": "campaign.runner",
    "RulezeroError": "errors",
    "SheetReport": "engine.characters.report",
    "Table": "campaign.table",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'rulezero' has no attribute {name!r}")
        return getattr(import_module(f"rulezero.{_HOMES.get(name, 'api')}"), name)
