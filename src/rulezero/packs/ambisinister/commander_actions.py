"""ambisinister/commander-actions"""

from typing import Annotated

from msgspec.structs import asdict, replace

from rulezero.authoring import Arg, Order, Refusal, Sum, count, total
from rulezero.games import exalted2 as ex
from rulezero.packs.ambisinister import counting
from rulezero.packs.ambisinister.definition import pack
from rulezero.packs.ambisinister.mass_combat import Volley

rule = pack.rule(
    "commander-actions",
    "A commander can fight in person, direct the attack or coordinate the defense, and a hero can cover for them.",
    """The command roll is Wits + War, against Magnitude less Drill. Personally Engage is the commander's own attack on
    an engaged enemy, whose DV penalty falls on the unit too. Direct the Attack adds the roll's successes to the unit's
    attack, up to half of War + Drill. Coordinate the Defense (Speed 6) adds half of them to its DV, up to a quarter of
    War + Drill, and 1 to its morale. Both cost only the commander 1 DV. With Cover Command a hero leads the unit until
    the commander takes it back.""",
    rulings=[
        counting.RULING,
        "The bonus to DV ends when the commander's DV refreshes. Cover Command takes no time.",
        "A commander and their unit share one place in the order. To attack with both, flurry, or have a hero cover.",
        "The DV penalty of the unit's own attack does not fall on the commander.",
    ],
    needs=["mass-combat"],
)

COUNT = rule.option("count", "all", counting.SUMMARY, counting.CHOICES)

DIRECTED = rule.condition("directed", "So many more successes on the attack in hand.", until=ex.ACTION_END)
EXPOSED = rule.condition("giving-orders", "The commander, but not the unit, is at DV -1.", until=ex.REFRESH)
BRACED = rule.condition("braced", "The unit has more DV, and 1 more morale.", "defense +{value}", ex.REFRESH)


class Engage(ex.AttackOrder, frozen=True):
    pass


class Direct(ex.AttackOrder, frozen=True):
    pass


class Coordinate(Order, frozen=True):
    boost: ex.Boost = ex.PLAIN


class Cover(Order, frozen=True):
    back: Annotated[bool, Arg("hand the unit back to its commander")] = False


class AboutCommand(ex.About, frozen=True):
    """A commander whose command roll has so many `successes` that count."""

    successes: int


@rule.point
def directed_successes(about: AboutCommand) -> Sum:
    """What Direct the Attack adds to the unit's attack."""
    return total("successes", about.successes).at_most(
        (about.subject.traits.war + ex.drill(about)) // 2, "half of War + Drill", firm=True
    )


@rule.point
def coordinated_dv(about: AboutCommand) -> Sum:
    """What Coordinate the Defense adds to the unit's DV."""
    most = -(-(about.subject.traits.war + ex.drill(about)) // 4)
    return total("half the successes", -(-about.successes // 2)).at_most(most, "a quarter of War + Drill", firm=True)


_COMMAND_ROLL = ex.Check(name="the command roll", attribute="wits", ability="war")


def _command(me: ex.Actor, roll: ex.Check) -> AboutCommand:
    me.add(EXPOSED(pending=True))
    return AboutCommand(me, counting.counted(me, replace(roll, difficulty=int(ex.order_difficulty(me))), COUNT(me)))


def _as_attack(order: ex.AttackOrder) -> ex.AttackOrder:
    return ex.AttackOrder(**asdict(order))


@ex.rehearse.register
def _(order: Engage, me: ex.Character) -> ex.Check | None:
    me.add(ex.IN_PERSON(label=rule.id))
    roll = ex.rehearse(_as_attack(order), me)
    me.remove(ex.IN_PERSON, label=rule.id)
    return roll


@rule.action(ex.ATTACKS, ex.LEADS)
def personally_engage(me: ex.Actor, order: Engage) -> ex.Timing | None:
    """A commander attacks, as a solo unit, an enemy that their unit is engaged with."""
    me.add(ex.IN_PERSON(label=rule.id))
    timing = ex.attack(me, _as_attack(order))
    me.remove(ex.IN_PERSON, label=rule.id)
    return timing


@rule.action(ex.ATTACKS, ex.LEADS)
def direct_attack(me: ex.Actor, order: Direct) -> ex.Timing | None:
    """A unit attacks, and its commander rolls Wits + War to add successes."""
    added = directed_successes(_command(me, ex.offer_boost(me, _COMMAND_ROLL)))
    me.say(
        f"{me} directs the attack, for {count(added, 'more success', 'more successes')}.", f"{me} directs the attack."
    )
    me.put(DIRECTED(value=added))
    timing = ex.attack(me, _as_attack(order))
    me.remove(DIRECTED)
    return timing


rule.extends(direct_attack, Volley)


@ex.rehearse.register
def _coordinating(order: Coordinate, me: object) -> ex.Check:
    return replace(_COMMAND_ROLL, boost=order.boost)


@rule.action(ex.LEADS, ex.TACTICAL)
def coordinate_defense(me: ex.Actor, order: Coordinate) -> ex.Timing:
    """A commander rolls Wits + War to raise their unit's DV and morale."""
    about = _command(me, _coordinating(order, me))
    if about.successes:
        me.put(BRACED(value=(dv := coordinated_dv(about)), pending=True))
        me.say(f"{me}'s unit has +{dv} DV and +1 morale until {me} next acts.", f"{me}'s unit braces.")
    return ex.Timing(6, 0)


@rule.forbids(personally_engage, direct_attack, coordinate_defense)
def only_a_commander(me: ex.Actor, order: Engage | Direct | Coordinate) -> str | None:
    if not ex.leads_unit(me):
        raise Refusal(f"{me} leads no unit.")
    if isinstance(order, Engage):
        target = me.scene[order.target]
        engaged = me.has(ex.ENGAGED, (ex.leader_of(target) or target).id)
        return None if engaged else f"{me}'s unit is not engaged with {target}. An attack by either engages them."
    return ex.why_not(me, _as_attack(order)) if isinstance(order, Direct) else None


@rule.action(ex.REFLEXIVE)
def cover_command(me: ex.Actor, order: Cover) -> None:
    """A hero leads their unit while its commander is occupied; or, with "back", hands it back."""
    if not order.back:
        return ex.hand_over(ex.heros_leader(me), me)
    commanders = [each for each in me.scene if each.subject.unit.name and ex.leader_of(each) is me]
    if not commanders or ex.plight(commanders[0]):
        raise Refusal(f"{me} is covering for no one who could take command again.")
    return ex.hand_over(me, commanders[0])


@rule.forbids(cover_command)
def only_a_hero(me: ex.Actor, order: Cover) -> None:
    if not order.back:
        ex.heros_leader(me)


@rule.adjusts(ex.war_successes)
def directed(about: ex.AboutAttack, successes: Sum) -> Sum:
    return successes.plus("directed", about.status.value(DIRECTED))


@rule.adjusts(ex.dv_modifier)
def braced(about: ex.About, dv: Sum) -> Sum:
    return (
        dv.plus("coordinated defense", about.status.value(BRACED))
        if about.status.has(BRACED) and ex.shielded(about)
        else dv
    )


@rule.adjusts(ex.morale)
def steeled(about: ex.About, morale: Sum) -> Sum:
    return morale.plus("coordinated defense", int(about.status.has(BRACED)))


@rule.adjusts(ex.standing_dv_penalties)
def the_commanders_own(about: ex.About, penalties: Sum) -> Sum:
    if about.status.has(EXPOSED) and not ex.shielded(about):
        penalties = penalties.plus("giving orders", len(about.status.all(EXPOSED)))
    if not about.status.has(ex.IN_PERSON):
        return penalties
    troops = [each.value for each in about.status.all(ex.DV_PENALTY) if each.label in ("attack", direct_attack.name)]
    return penalties.plus("the unit's, not the commander's", -sum(troops))
