"""Weapons and armor, and the book's tables of them."""

from typing import Any, Literal

from msgspec import Struct

from rulezero.engine.state.sheets import TraitName
from rulezero.games.wod.book import book
from rulezero.kit.gear import Line

DamageType = Literal["bashing", "lethal", "aggravated"]
DAMAGE_TYPES: dict[str, DamageType] = {"B": "bashing", "L": "lethal", "A": "aggravated"}


class Weapon(Struct, frozen=True, kw_only=True, cache_hash=True):
    """`damage` is bonus dice. `range` is the short one, and with no `shots` a weapon never runs out."""

    name: str
    base: str = ""
    damage: int = 0
    damage_type: DamageType = "bashing"
    skill: TraitName = "weaponry"
    size: int = 0
    min_strength: int = 0
    again: int = 10
    piercing: int = 0
    range: int = 0
    medium_range: int = 0
    long_range: int = 0
    shots: int = 0
    defense_against_unarmed: int = 0
    two_handed: bool = False
    autofire: bool = False
    bow: bool = False
    improvised: bool = False
    silver: bool = False
    natural: bool = False
    entries: tuple[tuple[str, Any], ...] = ()

    @property
    def shoots(self) -> bool:
        """True of guns and bows."""
        return self.skill == "firearms"

    @property
    def gun(self) -> bool:
        return self.shoots and not self.bow

    @property
    def thrown(self) -> bool:
        return self.skill == "athletics"

    @property
    def ranged(self) -> bool:
        return self.shoots or self.thrown

    @property
    def melee(self) -> bool:
        """Held, and swung or thrust: neither ranged nor part of the body."""
        return not (self.ranged or self.natural)


class Armor(Struct, frozen=True, kw_only=True):
    """`defense` and `speed` are 0 or less."""

    name: str
    base: str = ""
    general: int = 0
    ballistic: int = 0
    min_strength: int = 0
    defense: int = 0
    speed: int = 0
    bulletproof: bool = False
    entries: tuple[tuple[str, Any], ...] = ()


FISTS = Weapon(name="fists", skill="brawl", natural=True)
NO_ARMOR = Armor(name="")


def _gun(damage: str, short: int, shots: int, strength: int, **more: object) -> Line:
    return {"damage": damage, "skill": "firearms", "range": short, "shots": shots, "min_strength": strength} | more


WEAPONS: dict[str, Line] = {
    "club": {"damage": "2B", "size": 2},
    "knife": {"damage": "1L", "size": 1},
    "rapier": {"damage": "2L", "size": 2, "piercing": 1},
    "sword": {"damage": "3L", "size": 2},
    "greatsword": {"damage": "4L", "size": 3, "two_handed": True},
    "great axe": {"damage": "5L", "size": 4, "two_handed": True, "again": 9},
    "spear": {"damage": "3L", "size": 4, "two_handed": True, "defense_against_unarmed": 1},
    "light pistol": _gun("2L", 20, 18, 2),
    "heavy pistol": _gun("3L", 30, 8, 3),
    "shotgun": _gun("4L", 20, 6, 3, two_handed=True, again=9),
    "rifle": _gun("5L", 200, 6, 2, two_handed=True),
    "assault rifle": _gun("4L", 150, 43, 3, two_handed=True, autofire=True),
}
ARMOR: dict[str, Line] = {
    "kevlar vest": {"general": 1, "ballistic": 2, "min_strength": 1, "bulletproof": True},
    "flak jacket": {"general": 2, "ballistic": 3, "min_strength": 1, "defense": -1, "bulletproof": True},
    "full riot gear": {
        "general": 3,
        "ballistic": 4,
        "min_strength": 2,
        "defense": -2,
        "speed": -1,
        "bulletproof": True,
    },
    "chainmail": {"general": 2, "ballistic": 1, "min_strength": 3, "defense": -2, "speed": -2},
}
book.gear_table("weapons", WEAPONS)
book.gear_table("armor", ARMOR)
