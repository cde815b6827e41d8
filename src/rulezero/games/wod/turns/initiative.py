"""Initiative, which sets the order of a fight."""

from rulezero.authoring import Sum, total
from rulezero.games.wod.book import book
from rulezero.games.wod.conditions import SURPRISED
from rulezero.games.wod.contexts import About
from rulezero.games.wod.health.track import HEALTH, wound_penalty
from rulezero.games.wod.sheet.sheet import Character
from rulezero.kit.order import Ladder


class AboutInitiative(About, frozen=True):
    """A character who has rolled the `die` for Initiative."""

    die: int


@book.point
def initiative_modifier(about: About) -> Sum:
    """What is added to the Initiative die: Dexterity + Composure. The higher wins a tie."""
    traits = about.subject.traits
    return total("Dexterity", traits.dexterity).plus("Composure", traits.composure)


@book.point
def initiative_die(about: About) -> int:
    """The sides of the Initiative die: 10."""
    return 10


@book.point
def initiative(about: AboutInitiative) -> Sum:
    """The die + the modifier, less the wound penalty. The highest acts first."""
    return total("die", about.die).plus("modifier", initiative_modifier(about)).plus("wounds", -wound_penalty(about))


class _Initiative(Ladder):
    roll_name = "Initiative"

    def sits_out(self, about: About) -> bool:
        return about.status.has(SURPRISED)

    def score(self, me: Character, die: int) -> int:
        return initiative(AboutInitiative(me, die))


ORDER = _Initiative(HEALTH, bonus=initiative_modifier, sides=initiative_die)
