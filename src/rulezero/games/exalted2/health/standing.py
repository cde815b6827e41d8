"""Who is still in the fight, who has died, and how hurt each looks."""

from rulezero.games.exalted2.book import book
from rulezero.games.exalted2.contexts import About
from rulezero.games.exalted2.health.track import felt, plight
from rulezero.games.exalted2.war.units import felt_losses, unit_health
from rulezero.kit.health import Health
from rulezero.kit.parts import quiet_point


class _Health(Health):
    @quiet_point
    def damage_taken(self, about: About) -> int:
        """The levels that a character and their unit are seen to have lost. One with no tactics targets by it."""
        lost = felt_losses(about.status)
        levels = sum(felt(about.status)) + lost.levels
        if lost.magnitude:
            levels += lost.magnitude * unit_health(about)
        return levels


HEALTH = _Health(book, About, plight, passing=("inactive", "held"))
standing, dead, damage_taken = HEALTH.standing, HEALTH.dead, HEALTH.damage_taken
