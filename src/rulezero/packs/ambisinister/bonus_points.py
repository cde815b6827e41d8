"""ambisinister/bonus-points"""

from rulezero.games import exalted2 as ex
from rulezero.packs.ambisinister.definition import pack

rule = pack.rule("bonus-points", "A new character has 20 bonus points.", "The creation check counts against them.")


@rule.replaces(ex.bonus_points)
def twenty(about: ex.About) -> int:
    return 20


rule.example(characters=[{"name": "Ann", "kind": "solar"}], play=["audit Ann"], says=["of 20 bonus points"])
