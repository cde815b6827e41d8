"""combat-wiki/flurry-floor"""

from rulezero.authoring import Order
from rulezero.games import exalted2 as ex
from rulezero.packs.combat_wiki import pack

rule = pack.rule(
    "flurry-floor",
    "A flurry cannot hold an action that would have no dice left before Excellencies.",
    "A high Rate, bought successes and Infinite Mastery do not get round this.",
    rulings=[
        "Everything but Excellency dice counts toward the pool, a stunt included.",
        "The whole flurry is refused as it is declared, so nothing is spent.",
    ],
)


def _first_without_dice(me: ex.Actor, actions: tuple[Order, ...]) -> int | None:
    pools = ex.plan_flurry(me, actions)
    return None if isinstance(pools, str) or 0 not in pools else pools.index(0) + 1


@rule.forbids(ex.flurry)
def runs_out_of_dice(me: ex.Actor, order: ex.Flurry) -> str | None:
    place = _first_without_dice(me, order.actions)
    if place is None:
        return None
    shorter = range(len(order.actions) - 1, 1, -1)
    longest = next((length for length in shorter if not _first_without_dice(me, order.actions[:length])), None)
    way_out = f"The longest possible flurry is {longest} actions." if longest else "Take a single action instead."
    return f"Action {place} of this flurry would have no dice before Excellencies. {way_out}"
