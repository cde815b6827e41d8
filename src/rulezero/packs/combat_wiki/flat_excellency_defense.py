"""combat-wiki/flat-excellency-defense"""

from rulezero.authoring import Sum
from rulezero.games import exalted2 as ex
from rulezero.packs.combat_wiki import pack

rule = pack.rule(
    "flat-excellency-defense",
    "First Excellency dice on defense are not rolled: they join the pool that is halved to give DV.",
    rulings=["Where the DV is inapplicable, the bought dice are halved by themselves.", "Mental defenses count too."],
)


@rule.replaces(ex.excellency_defense_dice)
def none_are_rolled(about: ex.AboutDefense) -> int:
    """First Excellency dice are not rolled for a DV."""
    return 0


@rule.replaces(ex.excellency_mdv_dice)
def nor_on_a_mental_defense(about: ex.AboutMentalDefense) -> int:
    """First Excellency dice are not rolled for an MDV."""
    return 0


@rule.adjusts(ex.defense_pool_bonus)
@rule.adjusts(ex.mdv_pool_bonus)
def they_join_the_pool(about: ex.About, bonus: Sum) -> Sum:
    """First Excellency dice join the pool that is halved."""
    return bonus.plus("First Excellency", about.boost.first)


rule.example(
    characters=[
        {"name": "Ann", "traits": {"dexterity": 3, "melee": 3}, "weapons": ["great sword"]},
        {"name": "Bob", "kind": "solar", "traits": {"dexterity": 4, "dodge": 4}, "excellencies": {"dodge": [1]}},
    ],
    play=["attack Bob", "dodge first 2", "1s"],
    expect={"Bob": {"final_dv": 5}},
)
