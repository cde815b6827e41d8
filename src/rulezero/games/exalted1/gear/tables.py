"""The book's gear, in the shape in which a user writes their own."""

from rulezero.games.exalted.gear.items import SHIELDS
from rulezero.games.exalted1.book import book
from rulezero.kit.gear import Line

Numbers = tuple[int, int, str, int]
_KEYS = ("speed", "accuracy", "damage", "defense")


def _weapon(core: Numbers, power: Numbers | None, rate: int, min_strength: int, **more: object) -> Line:
    """Where Power Combat's numbers are not known, the core book's serve for both."""
    both = {"core": dict(zip(_KEYS, core, strict=True))} if power else {}
    return dict(zip(_KEYS, power or core, strict=True)) | {"rate": rate, "min_strength": min_strength} | both | more


WEAPONS: dict[str, Line] = {
    "fist": _weapon((0, 0, "0B", 0), (0, 1, "0B", 2), 5, 1, natural=True),
    "kick": _weapon((-3, -1, "2B", -1), (-3, 1, "3B", -3), 3, 1, natural=True),
    "chopping sword": _weapon((0, 1, "4L", 0), (3, 2, "4L", -1), 3, 2),
    "great sword": _weapon((0, 2, "6L", -1), (7, 2, "6L", -1), 2, 3),
    "straight sword": _weapon((0, 1, "3L", 1), (4, 3, "3L", 1), 3, 2),
    "slashing sword": _weapon((3, 1, "2L", 1), (6, 1, "4L", 0), 2, 1),
    "short sword": _weapon((0, 1, "2L", 1), (2, 1, "3L", 1), 3, 1),
    "knife": _weapon((3, 0, "1L", -2), None, 4, 1),
    "spear": _weapon((3, 1, "3L", 0), None, 2, 2),
    "long bow": {"accuracy": 1, "damage": "2L", "rate": 3, "ability": "archery", "range": 200, "max_strength": 4},
    "javelin": {"accuracy": 1, "damage": "3L", "rate": 2, "ability": "thrown", "range": 30},
}


def _armor(weight: str, soak: str, mobility: int, fatigue: int) -> Line:
    return {"class": weight, "soak": soak, "mobility": mobility, "fatigue": fatigue}


ARMOR = {
    "buff jacket": _armor("light", "3L/4B", -1, 2),
    "chain shirt": _armor("light", "3L/1B", 0, 1),
    "lamellar": _armor("medium", "6L/8B", -2, 1),
    "reinforced breastplate": _armor("heavy", "7L/6B", -2, 1),
    "articulated plate": _armor("heavy", "9L/9B", -3, 2),
    "superheavy plate": _armor("superheavy", "12L/12B", -4, 3),
}


book.gear_table("weapons", WEAPONS)
book.gear_table("armor", ARMOR)
book.gear_table("shields", SHIELDS)
