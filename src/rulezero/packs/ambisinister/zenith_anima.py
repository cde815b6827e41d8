"""ambisinister/zenith-anima"""

from collections.abc import Callable

from rulezero.authoring import Sum
from rulezero.games import exalted2 as ex
from rulezero.packs.ambisinister import pack

COST = 5

rule = pack.rule(
    "zenith-anima",
    "A Zenith can pay 5 motes to add Essence to Dodge MDV against a creature of darkness, for an instant.",
    """It is offered against each social attack or unrolled effect, beside the book's powers. It is outside the dice
    cap, and has to be paid for even when the anima runs free.""",
)

UNBOWED = rule.condition("unbowed", "Has more Dodge MDV against the attack in hand.", until=ex.ATTACK_MET)


@rule.wraps(ex.declare_mental_defense)
def offered_first(
    declare: Callable[..., ex.MentalDefense], me: ex.Character, influence: ex.Influence
) -> ex.MentalDefense:
    """Against a creature of darkness, a Zenith is asked whether to pay 5 motes for more Dodge MDV."""
    foe = influence.attacker
    if me.subject.solar_caste == "zenith" and foe.creature_of_darkness:
        with me.rehearsal():
            usual = ex.dodge_mdv(me)
            me.put(UNBOWED())
            gain = ex.dodge_mdv(me) - usual
        question = f"spend {COST} motes for {gain:+} Dodge MDV against {foe}?"
        if not me.objection(lambda: ex.spend_motes(me, COST)) and me.confirm(question, topic=ex.SPEND, against=foe):
            ex.spend_motes(me, COST)
            me.put(UNBOWED())
            me.say(f"{me} spends {COST} motes, and the anima steels their mind.", f"{me}'s anima steels their mind.")
    return declare(me, influence)


@rule.adjusts(ex.dodge_mdv)
def essence_again(about: ex.About, mdv: Sum) -> Sum:
    """A Zenith who has paid adds Essence to Dodge MDV, against that one attack."""
    return mdv.plus("Essence, from the anima", about.subject.traits.essence) if about.status.has(UNBOWED) else mdv
