"""farne/resolve-health"""

from rulezero.authoring import Sum, total
from rulezero.games import wod
from rulezero.packs.farne import pack

rule = pack.rule("resolve-health", "Health is Size plus the higher of Stamina and Resolve.")


@rule.replaces(wod.health)
def resolve_health(about: wod.About) -> Sum:
    traits = about.subject.traits
    better = total("Resolve", traits.resolve) if traits.resolve > traits.stamina else total("Stamina", traits.stamina)
    return better.plus("Size", traits.size)


rule.example(characters=[{"name": "Ann", "traits": {"stamina": 2, "resolve": 4}}], expect={"Ann": {"health": 9}})
