"""The book's weapons and armor."""

from rulezero.games.wod.book import book
from rulezero.kit.gear import Line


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
