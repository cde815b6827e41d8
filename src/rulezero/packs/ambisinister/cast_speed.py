"""ambisinister/cast-speed"""

from rulezero.authoring import Sum, total
from rulezero.games import exalted2 as ex
from rulezero.packs.ambisinister import pack

rule = pack.rule(
    "cast-speed",
    "Cast Sorcery has a Speed of 8 less Essence, and the caster does not roll Join Battle again.",
    rulings=["The Speed is at least 1."],
)


@rule.replaces(ex.cast_speed)
def faster_with_essence(about: ex.About) -> Sum:
    """Cast Sorcery has a Speed of 8 less Essence, and at least 1."""
    return total("Cast Sorcery", 8).plus("Essence", -about.subject.traits.essence).at_least(1, firm=True)


rule.example(
    characters=[{"name": "Ann", "kind": "solar", "traits": {"essence": 3}, "spells": [{"name": "Glow", "circle": 1}]}],
    play=["shape", "cast"],
    expect={"Ann": {"cast_speed": 5}},
)
