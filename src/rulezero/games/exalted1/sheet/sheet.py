"""What a first-edition character is: their kind, caste, gear, specialties and Charms."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from rulezero.engine.rules import handles
from rulezero.engine.rules.powers import Power
from rulezero.engine.state import sheets
from rulezero.errors import Refusal
from rulezero.games.exalted.gear.items import Shield
from rulezero.games.exalted.sheet.traits import EXALTS, MORTALS, Flaw, Kind, Specialty
from rulezero.games.exalted1.gear.items import Armor, Item, Weapon

CharmType = Literal["reflexive", "supplemental", "simple", "extra-action", "permanent"]
Moment = Literal["roll", "defense", "hit", "wound"]
"""When a Charm is used: on its owner's roll, against an attack, before the damage roll, or after it."""


class Charm(Power, frozen=True, eq=False, kw_only=True):
    """The user's data. `amounts` are its numeric effects. One that is `on` no moment is used by itself."""

    type: CharmType
    on: tuple[Moment, ...]
    ability: str
    amounts: Mapping[str, Callable[[Any], int]]
    flags: frozenset[str]
    health_levels: tuple[int, ...]
    motes_per_die: int
    foreign: bool

    @property
    def motes(self) -> int:
        return dict(self.cost).get("motes", 0)

    @property
    def takes_the_action(self) -> bool:
        return self.type in ("simple", "extra-action")


class Sheet(sheets.Sheet, frozen=True, eq=False, kw_only=True):
    """`combat_pool` is what an extra of a `grade` rolls for any Attribute + Ability in a fight."""

    kind: Kind
    caste: str
    awakened: bool
    creature_of_darkness: bool
    grade: str
    combat_pool: int
    weapons: tuple[Weapon, ...]
    limbs: tuple[Weapon, Weapon]
    """The fist and the kick."""
    armor: Armor
    shield: Shield
    specialties: tuple[Specialty, ...]
    favored: tuple[str, ...]
    backgrounds: Mapping[str, int]
    charms: Mapping[str, Charm]
    combos: Mapping[str, frozenset[str]]
    flaw: Flaw
    spend_first: str
    new: bool
    """Whether the sheet is to be checked against the creation budget."""

    @property
    def exalt(self) -> bool:
        return self.kind in EXALTS

    @property
    def mortal(self) -> bool:
        """True of heroic mortals and extras too."""
        return self.kind in MORTALS

    @property
    def extra(self) -> bool:
        return self.kind == "extra"

    @property
    def minor(self) -> bool:
        """An extra, or one of a squad."""
        return self.extra or bool(self.squad)

    def arsenal(self) -> dict[str, Weapon]:
        """The weapons on the sheet, the first of which starts in hand, and then hands and feet."""
        found: dict[str, Weapon] = {}
        for weapon in (*self.weapons, *self.limbs):
            found.setdefault(weapon.name, weapon)
        return found

    def artifacts(self) -> dict[str, Item]:
        return {item.name: item for item in (*self.weapons, self.armor) if item.artifact or item.attune}

    def charm(self, name: str) -> Charm:
        if name not in self.charms:
            raise Refusal(f"{self} does not have the Charm {name}.")
        return self.charms[name]


Character = handles.Character[Sheet]
Actor = handles.Actor[Sheet]
Scene = handles.Scene[Sheet]
