"""combat-wiki/speed-floor"""

from rulezero.authoring import Sum
from rulezero.games import exalted2 as ex
from rulezero.packs.combat_wiki.definition import pack

FLOOR = 3

rule = pack.rule(
    "speed-floor",
    "No attack is faster than Speed 3. Each tick of Speed that is lost to this gives +1 Rate.",
    rulings=["Actions that are not attacks keep their Speed, however low."],
)


@rule.adjusts(ex.attack_speed, last=True)
def no_faster(about: ex.About, speed: Sum) -> Sum:
    return speed.without("floor").at_least(FLOOR, kind=rule.id)


@rule.adjusts(ex.speed, last=True)
def however_it_is_lowered(about: ex.AboutAction, speed: Sum) -> Sum:
    return speed.at_least(FLOOR) if about.action in ("attack", "clinch") else speed


@rule.adjusts(ex.attack_rate)
def more_attacks_instead(about: ex.About, rate: Sum) -> Sum:
    return rate.plus(f"ticks below Speed {FLOOR}", ex.attack_speed(about).only(rule.id))


rule.example(
    characters=[{"name": "Ann", "weapons": [{"name": "needle", "damage": "1L", "speed": 1, "rate": 2}]}],
    expect={"Ann": {"attack_speed": 3, "attack_rate": 4}},
)
