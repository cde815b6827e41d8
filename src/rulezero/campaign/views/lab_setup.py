"""A campaign's fights as the lab takes them: the one in hand, its roster, or an encounter."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rulezero.campaign.state.encounters import staged
from rulezero.campaign.state.overview import result
from rulezero.campaign.state.world import Stage, World
from rulezero.engine.rules.host import SCENE
from rulezero.errors import InputError
from rulezero.lab.fight.setups import Fighter, Moment, Setup, bestiary_of
from rulezero.names import key, pick

Cast = Literal["fight", "here", "roster", "encounter"]
"""The fight in hand from its start, or from where it stands; everyone in the campaign; or a prepared encounter."""


class Matchup(Struct, frozen=True, omit_defaults=True):
    """Who is to fight, and whether that is compared with the book or with the table's rules `without` one."""

    cast: Cast = "fight"
    encounter: str = ""
    without: str = ""

    def setups(self, stage: Stage) -> tuple[Setup, Setup]:
        """What the table's rules are compared with, and the same under them. From here, there is nothing to compare."""
        if self.cast == "here":
            return (house := from_here(stage)), house
        if self.cast == "encounter":
            house = encounter_setup(stage, self.encounter)
        else:
            house = whole_roster(stage.world) if self.cast == "roster" else fight_setup(stage.world)
        if self.without:
            return house.without(pick("rule in force", self.without, stage.rules.rules)), house
        return house.under(replace(house.selection, rules=())), house


def _setup(world: World, reserve: list[str], as_they_are: bool = False) -> Setup:
    """With the GM's lasting changes to the sheets."""

    def fighter(id: str) -> Fighter:
        member = world.members[id]
        lasting = [each for each in member.overrides if not each.once]
        return replace(Fighter.of(member.written, member.ratings.items(), lasting, member.seat.position), id=id)

    fighters = [
        replace(fighter(id), status=world.status(id)) if as_they_are else fighter(id) for id in world.fight.present
    ]
    title, bestiary = world.fight.title or "this fight", bestiary_of(world.holdings)
    return Setup(world.selection, tuple(fighters), title, tuple(map(fighter, reserve)), bestiary)


def _reserve(world: World) -> list[str]:
    return [id for id, each in world.members.items() if each.seat.reserve and id not in world.fight.present]


def fight_setup(world: World) -> Setup:
    """Everyone is fresh."""
    return _setup(world, _reserve(world))


def whole_roster(world: World) -> Setup:
    """Those who are out of the fight come after those who are in it."""
    everyone = tuple(dict.fromkeys([*world.fight.present, *world.members]))
    return fight_setup(replace(world, fight=replace(world.fight, title="the whole roster", present=everyone)))


def encounter_setup(stage: Stage, name: str) -> Setup:
    """As if it started now. Wounds and conditions count, and so does whatever has been spent."""
    world, waiting, _ = staged(stage, name)
    if not has_two_sides(Stage(world, stage)):
        raise InputError(f"{world.fight.title} starts with nobody against the party. Add someone of another side.")
    return _setup(world, waiting, as_they_are=True)


def has_two_sides(stage: Stage) -> bool:
    return len({key(each.side) for each in stage.sheets.values()}) > 1


def is_under_way(stage: Stage) -> bool:
    return has_two_sides(stage) and not result(stage.look()) and bool(stage.up())


def from_here(stage: Stage) -> Setup:
    if not is_under_way(stage):
        raise InputError("No fight is under way, so it has no odds from here. Begin one first.")
    world = stage.world
    setup = _setup(world, _reserve(world), as_they_are=True)
    fighters = tuple(replace(each, position=each.status.position) for each in setup.fighters)
    return replace(setup, fighters=fighters, moment=Moment(world.status(SCENE), world.clock))
