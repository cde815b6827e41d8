"""The fight in hand, as the lab takes it."""

from msgspec.structs import replace

from rulezero.campaign.world import World
from rulezero.lab.setups import Fighter, Setup


def setups(world: World) -> tuple[Setup, Setup]:
    """By the book, and under the table's rules. Everyone is fresh, with the GM's lasting changes to their sheets."""
    fighters = [
        Fighter.of(
            each.written, each.ratings.items(), [pair for pair in each.overrides.items() if pair[0] not in each.once]
        )
        for each in map(world.members.__getitem__, world.fight.present)
    ]
    house = Setup(world.selection, tuple(fighters), world.fight.title or "this fight")
    return house.under(replace(world.selection, rules=())), house


def whole_roster(world: World) -> Setup:
    """Under the table's rules, with those who are out of the fight after those who are in it."""
    everyone = tuple(dict.fromkeys([*world.fight.present, *world.members]))
    return setups(replace(world, fight=replace(world.fight, present=everyone)))[1]
