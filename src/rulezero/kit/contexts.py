"""What the points of a game are asked about, where its sheets have only what every sheet has."""

from rulezero.engine.rules import points
from rulezero.engine.rules.game import Trial
from rulezero.engine.state.sheets import Sheet


class About(points.About[Sheet], frozen=True):
    """A character."""

    @property
    def wounds(self) -> int:
        """The damage taken so far."""
        return sum(self.status.wounds)


class AboutRoll(About, frozen=True):
    """A character making a `roll`."""

    roll: Trial

    @property
    def _topic(self) -> str:
        return self.roll.name
