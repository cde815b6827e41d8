"""combat-wiki/pull-killing-blow"""

from collections.abc import Callable

from rulezero.games import exalted2 as ex
from rulezero.packs.combat_wiki import pack

rule = pack.rule(
    "pull-killing-blow",
    "An attacker can turn a killing blow into a coup de grace after seeing the damage.",
    "Nothing has to be declared beforehand, and the attack takes no penalty. The attacker is asked in step 10.",
    rulings=["A blow that would leave its target dying counts as one that would kill."],
)


@rule.wraps(ex.spares)
def spares(declared: Callable[..., bool], me: ex.Actor, target: ex.Actor, attack: ex.Attack) -> bool:
    question = f"this blow would kill {target}. Make it a coup de grace?"
    return declared(me, target, attack) or me.confirm(question, topic=ex.MERCY, against=target.subject)


rule.example(
    characters=[
        {"name": "Ann", "traits": {"dexterity": 3, "melee": 3}, "weapons": ["great sword"]},
        {"name": "Bob", "kind": "extra"},
    ],
    play=["attack Bob", "2s", "4s", "yes", "a scar"],
    says=["It is a coup de grace"],
)
