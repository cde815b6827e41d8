"""ambisinister/min-damage"""

from rulezero.authoring import Sum, total
from rulezero.games import exalted2 as ex
from rulezero.packs.ambisinister import pack

rule = pack.rule(
    "min-damage",
    "Minimum damage against the awakened and heroic mortals is the difference in Essence, and at least 1.",
    """Against anyone else it is the attacker's whole Essence. An Overwhelming weapon gives its rating, or 2 more than
    that figure if the figure is above the rating. A Charm or anima that raises minimum damage works from the book's
    figure, and the higher result counts.""",
    rulings=["As in the book, minimum damage is never more than the raw damage."],
)


@rule.replaces(ex.minimum_damage)
def minimum_damage(about: ex.AboutAttack) -> Sum:
    target, overwhelming = about.target, ex.overwhelming(about)
    dice = total("Essence", about.subject.traits.essence)
    if target.awakened or target.kind == "heroic-mortal":
        dice = dice.plus(f"{target}'s Essence", -target.traits.essence).at_least(1)
    if not overwhelming:
        return dice
    return dice.plus("beyond Overwhelming", 2) if dice > overwhelming else dice.at_least(overwhelming, "Overwhelming")


@rule.replaces(ex.raised_minimum_damage)
def charms_go_by_the_book(about: ex.AboutAttack) -> Sum:
    """A Charm or anima that raises minimum damage works from the book's figure, and the higher result counts."""
    raised = ex.minimum_damage.book(about).including(*ex.minimum_damage_bonus(about).terms)
    return max(raised, ex.minimum_damage(about))
