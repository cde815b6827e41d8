"""The parts that games are built from. A part has no switch for any game.

The names here are those that a game of your own may use: see docs/writing-a-game.md.
"""

from rulezero.engine.rules.game import Outcome, Trial
from rulezero.engine.rules.rulebook import Rulebook
from rulezero.kit.assembly import game
from rulezero.kit.contexts import About
from rulezero.kit.dice import SuccessDice
from rulezero.kit.hit_points import HitPoints
from rulezero.kit.order import Ladder
from rulezero.kit.turns import Turns

__all__ = ["About", "HitPoints", "Ladder", "Outcome", "Rulebook", "SuccessDice", "Trial", "Turns", "game"]
