"""How a sensible player uses a character's talents, for the lab."""

from rulezero.engine.powers import PERMANENT, TIMED
from rulezero.engine.sheets import Plan, Standing, Tactic
from rulezero.games.genesys.book import ACTION, DEFENSE
from rulezero.games.genesys.sheet import Character, Sheet, Talent


def _worth_using(talent: Talent) -> bool:
    """One that takes the action has to outlast the next, or its user would never attack."""
    lasts = (
        (talent.length or 0) > 2 if talent.duration == TIMED else talent.duration not in ("instant", "roll", "action")
    )
    return lasts or talent.activation != ACTION


def _affordable(sheet: Sheet, talent: Talent) -> str:
    """Nobody spends their way past half a threshold."""
    cost = dict(talent.cost)
    strain, wounds = cost.get("strain", 0), cost.get("wounds", 0)
    strain, wounds = (strain, wounds) if sheet.has_strain else (0, strain + wounds)
    tests = [f"strain + {strain} <= strain_threshold / 2"] * bool(strain)
    return " and ".join(tests + [f"wounds + {wounds} <= group_threshold / 2"] * bool(wounds)) or "true"


def ready_made(me: Character) -> Plan:
    """Use every talent that has an effect: those with a trigger when it comes, and the rest before attacking."""
    talents = [t for t in me.subject.powers.values() if t.amendments and t.duration != PERMANENT and '"' not in t.name]
    own = [each for each in talents if not each.trigger and _worth_using(each)]
    return Plan(
        tuple(Tactic(f'use "{each.name}"', _affordable(me.subject, each)) for each in own),
        tuple(Standing(DEFENSE, f'"{each.name}"') for each in talents if each.trigger),
    )
