"""farne/weapon-defense"""

from rulezero.authoring import Sum
from rulezero.games import wod
from rulezero.packs.farne import pack

rule = pack.rule(
    "weapon-defense",
    "A melee weapon adds half its damage to its wielder's Defense.",
    "The half is rounded down, and is at least 1. It stacks with Defense from anywhere else.",
    rulings=[
        "The weapon has to be in hand. Someone unarmed gains nothing.",
        "It is Defense in every way: lost when that is, worn down by attacks, and doubled by a dodge.",
    ],
)


@rule.point
def parry_bonus(about: wod.AboutWeapon) -> int:
    """What a melee weapon adds to Defense: half its damage, rounded down, and at least 1."""
    return max(1, wod.weapon_damage(about) // 2)


@rule.adjusts(wod.defense)
def parries(about: wod.About, defense: Sum) -> Sum:
    """The melee weapon in hand adds its parry bonus to Defense."""
    if not about.held.melee:
        return defense
    bonus = parry_bonus(wod.AboutWeapon(about))
    # The floor of 0 is put on again afterwards, so that the bonus first makes up for any penalty.
    return defense.without("floor").plus(about.held.name, bonus).at_least(0)


rule.example(characters=[{"name": "Ann", "weapons": ["greatsword"]}], expect={"Ann": {"defense": 3}})
