"""combat-wiki/speed-floor"""

from rulezero.authoring import Sum
from rulezero.games import exalted2 as ex
from rulezero.packs.combat_wiki import pack

FLOOR = 3

rule = pack.rule(
    "speed-floor",
    "No attack is faster than Speed 3. Each tick of Speed that is lost to this gives +1 Rate.",
    rulings=["Actions that are not attacks keep their Speed, however low."],
)


@rule.adjusts(ex.attack_speed, firm=True)
def no_faster(about: ex.About, speed: Sum) -> Sum:
    """No weapon is faster than Speed 3."""
    return speed.without("floor").at_least(FLOOR, kind=rule.id)


@rule.adjusts(ex.speed, firm=True)
def however_it_is_lowered(about: ex.AboutAction, speed: Sum) -> Sum:
    """No Charm or modifier takes an attack below Speed 3."""
    if not ex.is_attack(about, about.action):
        return speed
    # Only the GM's override lists an attack below the floor, and that stands.
    return speed.without("floor").at_least(min(FLOOR, about.listed.speed), kind=rule.id)


@rule.adjusts(ex.flurry_speed, firm=True)
def nor_in_a_flurry(about: ex.AboutTimings, speed: Sum) -> Sum:
    """A flurry with an attack in it is no faster than Speed 3."""
    attacks = [timing.speed for action, timing in about.parts if ex.is_attack(about, action)]
    return speed.at_least(min(FLOOR, max(attacks))) if attacks else speed


@rule.adjusts(ex.attack_rate)
def more_attacks_instead(about: ex.About, rate: Sum) -> Sum:
    """Each tick of Speed that is lost to the floor gives +1 Rate."""
    of_weapon = ex.attack_speed(about)
    of_action = ex.speed(ex.AboutAction(about, "attack", ex.Timing(int(of_weapon), 1)))
    return rate.plus(f"ticks below Speed {FLOOR}", of_weapon.only(rule.id) + of_action.only(rule.id))


rule.example(
    characters=[{"name": "Ann", "weapons": [{"name": "needle", "damage": "1L", "speed": 1, "rate": 2}]}],
    expect={"Ann": {"attack_speed": 3, "attack_rate": 4}},
)
