"""sigils/multi-attack"""

from collections.abc import Callable
from typing import Annotated

from msgspec.structs import replace

from rulezero.authoring import Arg, Form, Term, character, count
from rulezero.games import genesys as gs
from rulezero.packs.sigils.definition import pack

rule = pack.rule(
    "multi-attack",
    "Buy more combat checks in one action, up to Agility, each for 2 strain and an upgrade of the difficulty.",
    rulings=[
        "They are declared and paid for before any is rolled.",
        "The strain follows the book: a rival takes it as wounds, and minions cannot choose to suffer it.",
        "They are made with the same weapon, which needs a shot ready for each. Spells cannot be repeated so.",
        "Aim and Story Points count for the first check only.",
        "Once a target is down, the checks left go to another enemy in reach, or are lost.",
    ],
)

UPGRADES = rule.option(
    "upgrades", "all", "Every check has all of the upgrades, or each has one more than the last.", ("all", "stepped")
)
_NOBODY = "nobody"


class Extra(Form, frozen=True):
    extra: Annotated[int, Arg("extra combat checks to buy", high=20)] = 0
    spread: Annotated[tuple[str, ...], character("targets of the extra checks, in turn", positional=False)] = ()


rule.extends(gs.attack, Extra)


@rule.point
def most_extra_attacks(about: gs.About) -> int:
    """The extra combat checks that a character can buy in one action."""
    return int(gs.characteristic(gs.AboutTrait(about, "agility")))


@rule.point
def extra_attack_strain(about: gs.About) -> int:
    """The strain that each extra combat check costs."""
    return 2


def _out_of_range(me: gs.Actor, order: gs.AttackOrder, target: gs.Actor) -> str | None:
    return next(filter(None, (gs.out_of_range(me, target, each) for each in gs.weapons_for(me, order))), None)


@rule.step
def _unwilling(me: gs.Character) -> str | None:
    return gs.unwilling(me) if extra_attack_strain(me) > 0 else None


@rule.forbids(gs.attack)
def too_many(me: gs.Actor, order: gs.AttackOrder) -> str | None:
    bought = order.extra(Extra)
    if len(bought.spread) > bought.extra:
        return f"Spreading needs an extra check for each other target. Add: extra {len(bought.spread)}."
    if not bought.extra:
        return None
    if bought.extra > (most := most_extra_attacks(me)):
        return f"{me}'s Agility allows {count(most, 'extra check')} at most."
    for weapon in gs.weapons_for(me, order):
        if (shots := gs.shots_ready(me, weapon)) is not None and shots <= bought.extra:
            return f"{me}'s {weapon.name} has {count(shots, 'attack')} in it before it needs a maneuver."
        for other in (me.scene[id] for id in bought.spread):
            origin = me.scene[order.target] if weapon.melee else me  # A melee attacker will be beside the first target.
            if other is me or gs.out_of_range(origin, other, weapon):
                return f"{other} is out of the reach of {me}'s {weapon.name}."
    return _unwilling(me)


def _next_target(me: gs.Actor, order: gs.AttackOrder, meant: str) -> str:
    if gs.standing(me.scene[meant]):
        return meant
    enemies = [each for each in me.scene.those(gs.standing) if each.subject.side != me.subject.side]
    names = {str(each): each.id for each in enemies if not _out_of_range(me, order, each)}
    return names.get(me.choose(f"{me.scene[meant]} is down. Whom is the next check against?", [*names, _NOBODY]), "")


@rule.wraps(gs.carry_out)
def several_checks(
    one: Callable[..., gs.Outcome], me: gs.Actor, order: gs.AttackOrder, terms: tuple[Term, ...]
) -> gs.Outcome:
    extra, spread = order.extra(Extra).extra, order.extra(Extra).spread
    if not extra:
        return one(me, order, terms)
    me.say(f"{me} buys {count(extra, 'extra check')}.", public=True)
    gs.spend_strain(me, extra * extra_attack_strain(me))
    targets, outcomes = [order.target, *spread], list[gs.Outcome]()
    for number in range(extra + 1):
        if not gs.standing(me) or (
            number and any(gs.unusable(me, name) for name in (order.weapon, order.second) if name)
        ):
            break
        if number:
            place = number % len(targets)
            targets[place] = _next_target(me, order, targets[place])
            if not targets[place]:
                break
            order = replace(
                order, target=targets[place], boost=replace(order.boost, story=False, counter=False, power=())
            )
        upgrades = Term("extra checks", extra if UPGRADES(me) == "all" else number, gs.DIFFICULTY_UPGRADE)
        outcomes.append(one(me, order, (*terms, upgrades)))
    return gs.Outcome(any(each.hit for each in outcomes), sum(each.damage for each in outcomes))
