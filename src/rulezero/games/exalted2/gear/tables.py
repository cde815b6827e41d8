"""The book's gear, in the shape in which a user writes their own."""

from rulezero.games.exalted.gear.items import SHIELDS
from rulezero.games.exalted2.book import book
from rulezero.kit.gear import Line


def _weapon(speed: int, accuracy: int, damage: str, defense: int | str, rate: int, tags: str, **more: object) -> Line:
    return {
        "speed": speed,
        "accuracy": accuracy,
        "damage": damage,
        "defense": defense,
        "rate": rate,
        "tags": tags,
    } | more


def _armor(soak: str, hardness: int, mobility: int, fatigue: int, attune: int = 0) -> Line:
    return {"soak": soak, "hardness": hardness, "mobility": mobility, "fatigue": fatigue, "attune": attune}


WEAPONS = {
    "punch": _weapon(5, 1, "0B", 2, 3, "N", ability="martial_arts"),
    "kick": _weapon(5, 0, "3B", -2, 2, "N", ability="martial_arts"),
    "clinch": _weapon(6, 0, "0B", "none", 1, "C N P", ability="martial_arts"),
    "knife": _weapon(5, 1, "2L", 0, 3, "T", range=15),  # Ruling: the source gives a knife no Range.
    "short sword": _weapon(4, 2, "3L", 1, 2, ""),
    "straight sword": _weapon(4, 2, "3L", 1, 2, ""),
    "chopping sword": _weapon(4, 1, "5L/2", -1, 2, "O"),
    "great sword": _weapon(6, 1, "7L/2", -2, 2, "2 O R"),
    "daiklave": _weapon(5, 3, "6L/2", 2, 3, "O", attune=5),
    "grand daiklave": _weapon(5, 2, "12L/4", 0, 2, "2 O P R", attune=8),
    "long bow": _weapon(6, 1, "2L", "none", 3, "2", ability="archery", range=200, max_strength=4),
}


ARMOR = {
    "buff jacket": _armor("3L/4B", 0, -1, 2),
    "breastplate": _armor("4L/2B", 0, -1, 1),
    "lamellar": _armor("6L/8B", 0, -2, 1),
    "articulated plate": _armor("9L/9B", 0, -3, 2),
    "artifact reinforced breastplate": _armor("10L/9B", 8, -1, 1, attune=4),
    "artifact articulated plate": _armor("12L/14B", 8, -2, 1, attune=6),
}


POISONS: dict[str, Line] = {
    "arsenic": {"damage": "2L/day", "toxicity": 3, "tolerance": "stamina/month", "penalty": 0},
    "coral snake venom": {"damage": "6L/action", "toxicity": 3, "penalty": -5},
    "arrow frog venom": {"damage": "8L/action", "toxicity": 4, "penalty": -4},
    "yozi venom": {"damage": "10A/action", "toxicity": "5L", "penalty": -5},
}

book.gear_table("poisons", POISONS)
book.gear_table("weapons", WEAPONS)
book.gear_table("armor", ARMOR)
book.gear_table("shields", SHIELDS)
