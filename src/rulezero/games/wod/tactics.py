"""How a sensible player uses a character's powers, for the lab."""

from collections.abc import Iterator
from typing import cast

from rulezero.engine.powers import PERMANENT, TIMED
from rulezero.engine.sheets import Plan, Tactic
from rulezero.games.wod.book import TURN
from rulezero.games.wod.sheet import Character, Power


def _worth_using(power: Power) -> bool:
    """One that takes the action has to outlast the next, or its user would never attack."""
    lasts = (power.length or 0) > 2 if power.duration == TIMED else power.duration not in ("instant", "roll", "action")
    return bool(power.amendments) and (lasts or not power.instant)


def _tactics(powers: list[Power]) -> Iterator[Tactic]:
    for power in powers:
        if power.heals and power.takes <= TURN:
            yield Tactic(f'use "{power.name}"', "wound_penalty > 0")
            yield Tactic(f'use "{power.name}" on {{ally}}', "ally.wound_penalty > 0")
    yield from (Tactic(f'use "{power.name}"') for power in powers if not power.heals and _worth_using(power))


def ready_made(me: Character) -> Plan:
    """Heal whoever's wounds are costing dice, and keep up every power that has an effect."""
    powers = [cast(Power, each) for each in me.subject.powers.values() if each.duration != PERMANENT]
    return Plan(tuple(_tactics([power for power in powers if '"' not in power.name])))
