"""The gear that is the same in both editions: arrows, shields, cover and the magical materials."""

from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rulezero.kit.gear import Line

Bow = TypeVar("Bow", bound=Any)

ARROWS: dict[str, Line] = {
    "broadhead": {"damage": 2, "damage_type": "lethal", "piercing": False, "doubles_armor": False},
    "fowling": {"damage": 2, "damage_type": "bashing", "piercing": False, "doubles_armor": False},
    "target": {"damage": 0, "damage_type": "lethal", "piercing": True, "doubles_armor": False},
    "frog crotch": {"damage": 4, "damage_type": "lethal", "piercing": False, "doubles_armor": True},
}

SHIELDS: dict[str, Line] = {
    "buckler": {"close": 1, "ranged": 0, "mobility": 0},
    "target shield": {"close": 1, "ranged": 1, "mobility": -1},
    "tower shield": {"close": 1, "ranged": 2, "mobility": -2},
}

MATERIALS = {
    "orichalcum": "solar",
    "moonsilver": "lunar",
    "jade": "dragon-blooded",
    "starmetal": "sidereal",
    "soulsteel": "abyssal",
}
"""The magical materials, each with the kind of Exalt that it belongs to."""

COVER = {25: (0, 1), 50: (1, 2), 75: (1, 3), 90: (2, 4)}
"""Hard cover, by percentage: the successes that it takes from a close attack, and from a ranged one."""


class Shield(Struct, frozen=True):
    """`close` and `ranged` are the successes that it takes from an attack."""

    name: str
    close: int = 0
    ranged: int = 0
    mobility: int = 0


NO_SHIELD = Shield("no shield")


def loaded(bow: Bow, arrows: str) -> Bow:
    """A bow's damage is listed with broadheads, so that it keeps any of its own whatever it shoots."""
    new: dict[str, Any] = ARROWS[arrows]
    old: dict[str, Any] = ARROWS[bow.arrows]
    return replace(bow, **new | {"arrows": arrows, "damage": bow.damage - old["damage"] + new["damage"]})
