"""The dice that the manner and the circumstances of an attack add and take away."""

from rulezero.engine.state.sums import Sum
from rulezero.games.wod.book import book
from rulezero.games.wod.conditions import AIMING, CONCEALED
from rulezero.games.wod.contexts import AboutAttack


@book.point
def all_out_bonus(about: AboutAttack) -> int:
    """The dice that an all-out attack adds."""
    return 2


@book.point
def charge_bonus(about: AboutAttack) -> int:
    """The dice that a charge adds."""
    return 0


@book.point
def aim_limit(about: AboutAttack) -> int:
    """The most dice that aiming adds, at one a turn."""
    return 3


@book.point
def range_penalty(about: AboutAttack) -> int:
    """The dice lost to range."""
    return {"medium": 2, "long": 4}.get(about.range, 0)


@book.point
def concealment_penalty(about: AboutAttack) -> int:
    """The dice that a ranged attack loses to the target's concealment."""
    return about.stance.concealment


@book.point
def own_concealment_penalty(about: AboutAttack) -> int:
    """The dice that a ranged attack loses to the attacker's own concealment."""
    return max(0, about.status.value(CONCEALED) - 1)


@book.point
def prone_target_modifier(about: AboutAttack) -> int:
    """The dice gained or lost against someone who is prone."""
    return 2 if about.range == "close" else -2


@book.point
def off_hand_penalty(about: AboutAttack) -> int:
    """The dice lost with the off hand."""
    return 2


@book.point
def called_shot_penalty(about: AboutAttack) -> int:
    """The dice lost for going after one spot."""
    return {"torso": 1, "limb": 2, "head": 3, "hand": 4, "eye": 5}.get(about.manner.spot, 0)


@book.point
def bystander_penalty(about: AboutAttack) -> int:
    """The dice lost for shooting into a melee."""
    return 2 * about.manner.bystanders


@book.point
def burst_bonus(about: AboutAttack) -> int:
    """The dice that autofire adds."""
    return {"short": 1, "medium": 2, "long": 3}.get(about.manner.burst, 0)


@book.point
def rounds_used(about: AboutAttack) -> int:
    """The rounds that one attack uses up."""
    return {"short": 3, "medium": 10, "long": 20}.get(about.manner.burst, 1)


@book.point
def most_targets(about: AboutAttack) -> int:
    """How many targets one attack can have."""
    return {"medium": 3, "long": about.targets}.get(about.manner.burst, 1)


@book.point
def spread_penalty(about: AboutAttack) -> int:
    """The dice lost against each of several targets."""
    return about.targets


@book.point
def barrier_durability(about: AboutAttack) -> int:
    """The successes that full cover stops."""
    return about.manner.durability or {"wood": 1, "glass": 1, "stone": 2, "steel": 3}.get(about.manner.through, 0)


@book.point
def attack_modifiers(about: AboutAttack) -> Sum:
    """All that the target and the circumstances add to an attack's pool, or take from it."""
    manner, stance, ranged = about.manner, about.stance, about.weapon.ranged
    aim = about.status.get(AIMING, about.target.id) if ranged else None
    sees = not manner.covered and not manner.killing_blow
    dice = Sum().plus("aim", min(aim.value, aim_limit(about)) if aim else 0)
    for applies, label, sign, point in (
        (manner.all_out, "all-out", 1, all_out_bonus),
        (manner.charge, "charge", 1, charge_bonus),
        (manner.burst, "autofire", 1, burst_bonus),
        (about.targets > 1, "several targets", -1, spread_penalty),
        (ranged, f"{about.range} range", -1, range_penalty),
        (ranged and sees and stance.concealment, "concealed target", -1, concealment_penalty),
        (ranged and about.status.has(CONCEALED), "own concealment", -1, own_concealment_penalty),
        (sees and stance.prone, "prone target", 1, prone_target_modifier),
        (manner.off_hand, "off hand", -1, off_hand_penalty),
        (manner.spot, f"at the {manner.spot}", -1, called_shot_penalty),
        (manner.bystanders, "bystanders", -1, bystander_penalty),
    ):
        dice = dice.plus(label, sign * point(about)) if applies else dice
    return dice.plus("Defense", -stance.defense, "defense").plus(
        "armor", 0 if manner.covered else -stance.armor, "armor"
    )
