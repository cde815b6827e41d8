"""farne/wound-layers"""

from rulezero.authoring import Sum
from rulezero.games import wod
from rulezero.packs.farne import pack

rule = pack.rule(
    "wound-layers",
    "All that a full Health track does comes a layer later, and a fourth layer, grievous, is what kills.",
    """A track full of bashing only staggers, for -2 Speed and Defense. Full of lethal, it calls for a Stamina roll each
    turn; of aggravated, its owner is unconscious and bleeding out; of grievous, dead. Nothing deals grievous wounds:
    aggravated ones roll over into them. Their boxes are shaded in.""",
    rulings=[
        "With every box aggravated or worse, each point of any damage or minute of bleeding makes one grievous.",
        "A character is still staggered at the worse layers. Neither Defense nor Speed goes below 0.",
        "Wound penalties are the book's.",
        "A vampire's torpor and Final Death each come a layer later too.",
    ],
)

GRIEVOUS = "grievous"


@rule.adjusts(wod.wound_layers)
def one_more(about: wod.About, layers: tuple[str, ...]) -> tuple[str, ...]:
    """There is a fourth layer of wounds, grievous, after aggravated."""
    return (*layers, GRIEVOUS)


@rule.adjusts(wod.fainting_layer)
@rule.adjusts(wod.bleeding_layer)
def one_later(about: wod.About, layer: int) -> int:
    """Fainting and bleeding out each come one layer later."""
    return layer + 1


@rule.point
def staggered_penalty(about: wod.About) -> int:
    """What a full Health track takes from Speed and Defense: 2."""
    return 2


@rule.adjusts(wod.current_defense)
@rule.adjusts(wod.current_speed)
def staggered(about: wod.About, value: Sum) -> Sum:
    """A full Health track takes 2 from Speed and Defense, down to 0."""
    return value.plus("staggered", -staggered_penalty(about)).at_least(0) if wod.full_layer(about) else value


@rule.adjusts(wod.shown_states)
def shown(about: wod.About, states: tuple[str, ...]) -> tuple[str, ...]:
    """A character whose Health track is full is shown as staggered."""
    return ("staggered", *states) if wod.full_layer(about) else states


rule.example(
    characters=[{"name": "Ann", "traits": {"stamina": 2}}],
    play=["damage Ann 9A"],
    expect={"Ann": {"marks": "##AAAAA"}},
)
