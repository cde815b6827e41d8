"""The conditions and the point that every game has."""

from typing import NamedTuple

from rulezero.engine.rules.points import About
from rulezero.engine.rules.rulebook import Rulebook
from rulezero.engine.state.sheets import Sheet, TraitName
from rulezero.engine.state.status import Effect, Status

EVERY_GAME = "*"
common = Rulebook(EVERY_GAME)

RUNNING = common.condition("running", "A power in use, and what is committed to it.", "{label}")
MODIFIER = common.condition("modifier", "The GM's modifier to the point in its data.")
NOTE = common.condition("note", "A reminder with no rule to it.", "{label}", free=True)


class ModifierData(NamedTuple):
    """The name of the point that a modifier adds to."""

    point: str


def modifiers_to(point: str, status: Status) -> list[Effect]:
    kind = MODIFIER.kind  # Asked for every value that is worked out, and so in one pass.
    return [
        each
        for each in status.effects
        if each.kind == kind and not each.pending and each.data_as(ModifierData).point == point
    ]


class AboutPurchase(About[Sheet], frozen=True):
    """A character raising a `trait` of a `group` from `rating`, or else learning the power `power`."""

    trait: TraitName
    group: str
    rating: int
    power: str


@common.point
def experience_cost(about: AboutPurchase) -> int:
    """The XP for one dot of a trait, or for a power. At 0 the rules give no cost, and the GM types one in."""
    cost: int = about._holder.run.rules.game.experience_cost(about)
    return cost
