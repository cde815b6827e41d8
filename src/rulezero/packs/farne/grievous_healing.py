"""farne/grievous-healing"""

from rulezero.authoring import MINUTE, MONTH
from rulezero.games import wod
from rulezero.packs.farne import pack
from rulezero.packs.farne.wound_layers import GRIEVOUS

rule = pack.rule(
    "grievous-healing",
    "A grievous wound takes a month to heal, or four times what an aggravated one takes by supernatural means.",
    """A creature that heals fast, or by spending energy, needs four times the time and the energy. A power that heals
    aggravated wounds heals grievous ones too, with each of its requirements four times as great.""",
    rulings=[
        "Months have 30 days. Healing clears the box, and leaves no lighter wound.",
        "A creature heals fast if any of its wounds does, so a werewolf needs four weeks.",
        "A hospital is no supernatural power: it makes a grievous wound aggravated for four times the successes.",
    ],
    needs=["wound-layers"],
)


@rule.point
def grievous_factor(about: wod.About) -> int:
    """How many times harder a grievous wound is to heal than an aggravated one: 4."""
    return 4


@rule.adjusts(wod.healing_turns)
@rule.adjusts(wod.regeneration_cost)
@rule.adjusts(wod.regeneration_minutes)
@rule.adjusts(wod.regeneration_turns)
@rule.adjusts(wod.healing_power_factor)
@rule.adjusts(wod.hospital_goal)
def fourfold(about: wod.AboutLayer, value: int) -> int:
    """A grievous wound needs four times what an aggravated one does."""
    return value * grievous_factor(about) if about.damage_type == GRIEVOUS else value


@rule.adjusts(wod.healing_minutes)
def a_month(about: wod.AboutLayer, minutes: int) -> int:
    """A grievous wound heals in a month, or in four times an aggravated one's time for a creature that heals fast."""
    if about.damage_type != GRIEVOUS or about.subject.heals_fast or not minutes:
        return fourfold(about, minutes)
    return MONTH // MINUTE


rule.example(
    characters=[{"name": "Ann"}],
    play=["damage Ann 8A", "heal Ann 4", "30 days pass"],
    expect={"Ann": {"marks": "#"}},
)
