"""farne/no-chance-attack"""

from rulezero.games import wod
from rulezero.packs.farne import pack

rule = pack.rule(
    "no-chance-attack",
    "An attack is never a chance roll, and so never fails dramatically.",
    "With no dice left it still rolls one, which hits on a 10 and is then rolled again.",
    rulings=["A reroll also needs a 10.", "Any other kind of roll still gets its chance die."],
)


@rule.adjusts(wod.chance_roll, firm=True)
def not_for_attacks(about: wod.AboutRoll, chance: bool) -> bool:
    """An attack is never a chance roll."""
    return chance and not about.roll.attack


@rule.adjusts(wod.dramatic_failure, firm=True)
def whatever_else_says_so(about: wod.AboutResult, dramatic: bool) -> bool:
    """An attack never fails dramatically."""
    return dramatic and not about.roll.attack


rule.example(
    summary="With a pool of -3, a 1 only misses.",
    characters=[{"name": "Ann"}, {"name": "Bob", "traits": {"dexterity": 3, "wits": 3}}],
    play=["attack Bob", "1"],
    expect={"Ann": {"dice_pool": -3, "dramatic_failure": False}},
)
