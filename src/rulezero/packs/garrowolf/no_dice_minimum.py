"""garrowolf/no-dice-minimum"""

from rulezero.authoring import Sum
from rulezero.games import exalted1 as ex
from rulezero.packs.garrowolf import pack

rule = pack.rule(
    "no-dice-minimum",
    "Exalts have no minimum pool, and a pool of 0 or less is rolled only with a stunt, whose dice are all of it.",
    "Power Combat's Essence bonus to dodges stays.",
)


@rule.replaces(ex.least_dice)
def no_minimum(about: ex.AboutRoll) -> int:
    """Nobody has a minimum pool."""
    return 0


@rule.adjusts(ex.dice_pool, firm=True)
def a_stunt_is_the_slim_chance(about: ex.AboutRoll, pool: Sum) -> Sum:
    """A pool is never smaller than its stunt's dice."""
    return pool.at_least(about.stunt, "the stunt's dice alone") if about.stunt else pool
