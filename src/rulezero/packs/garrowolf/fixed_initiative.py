"""garrowolf/fixed-initiative"""

from rulezero.authoring import Sum
from rulezero.games import exalted1 as ex
from rulezero.packs.garrowolf import pack

rule = pack.rule("fixed-initiative", "Initiative is rolled once for the fight, and weapon Speed does not add to it.")


@rule.replaces(ex.rerolls_initiative)
def once(about: ex.About) -> bool:
    """Initiative is rolled once for the fight."""
    return False


@rule.replaces(ex.weapon_speed)
def no_speed(about: ex.About) -> Sum:
    """Weapon Speed does not add to initiative."""
    return Sum()
