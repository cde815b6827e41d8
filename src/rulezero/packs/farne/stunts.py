"""farne/stunts"""

from collections.abc import Callable
from typing import Annotated

from rulezero.authoring import Arg, Form, Sum
from rulezero.games import wod
from rulezero.packs.farne.definition import pack

rule = pack.rule(
    "stunts",
    "A well-told stunt adds dice to any roll but channeling.",
    """A scene can hold any number of stunts, so long as each pushes the drama on. They are meant mostly for instant and
    contested actions.""",
    rulings=[
        "A stunt is worth 1 to 3 dice, which is the GM's call: `stunt 2`.",
        "Channeling is the setting's magic, so any roll can be marked `channeling`. A stunt on one is refused.",
    ],
)


class Stunt(Form, frozen=True):
    stunt: Annotated[int, Arg("the dice that the GM gives for a stunt", high=3)] = 0
    channeling: Annotated[bool, Arg("the roll is channeling, and can have no stunt")] = False


for action in (*(each for each in wod.game.book.actions if wod.ROLLS in each.tags), wod.surprise):
    rule.extends(action, Stunt)


@rule.wraps(wod.declare)
def not_while_channeling(declare: Callable[..., wod.Check], me: wod.Character, check: wod.Check) -> wod.Check:
    check = declare(me, check)
    told = check.extra(Stunt)
    if told.stunt and told.channeling:
        me.refuse("A channeling roll can have no stunt. Leave the stunt out.")
    return check


@rule.adjusts(wod.dice_pool)
def stunt_dice(about: wod.AboutRoll, pool: Sum) -> Sum:
    return pool.plus("stunt", about.roll.extra(Stunt).stunt)


rule.example(
    characters=[{"name": "Ann", "traits": {"wits": 3}}],
    play=["check wits stunt 2", "1s"],
    expect={"Ann": {"dice_pool": 5}},
)
