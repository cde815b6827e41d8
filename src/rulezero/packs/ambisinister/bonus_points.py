"""ambisinister/bonus-points"""

from rulezero.games import exalted2 as ex
from rulezero.packs.ambisinister import pack

rule = pack.rule(
    "bonus-points",
    "A new character of any kind has 20 bonus points.",
    "The creation check counts against them.",
    rulings=["Every kind has a Solar's free dots and prices, but the unawakened have Essence 1 and no Charms."],
)


@rule.replaces(ex.bonus_points)
def twenty(about: ex.About) -> int:
    return 20


@rule.replaces(ex.creation_checked)
def for_everyone(about: ex.About) -> bool:
    """A new character of any kind gets the creation check."""
    return True


rule.example(characters=[{"name": "Ann", "kind": "solar"}], play=["audit Ann"], says=["of 20 bonus points"])
