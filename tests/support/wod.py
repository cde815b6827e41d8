"""The World of Darkness in tests: stock characters, and how a fight opens."""

from support.bout import System

TRAITS = {"strength": 3, "dexterity": 3, "stamina": 2, "wits": 2, "resolve": 2, "composure": 2}
SKILLS = {"weaponry": 3, "brawl": 2, "firearms": 3, "athletics": 1}
SHEET_KEYS = {
    *("kind", "side", "weapons", "armor", "specialties", "virtue", "vice", "powers", "merits", "healing", "energy"),
    *("position", "reserve", "count", "answers", "new", "totals", "grid", "moves", "regard"),
}


def person(name, **keys):
    """A mortal with a sword: 9 dice to attack, Defense 2, Health 7, Willpower 4, Speed 11 and Initiative +5.

    Other keywords are traits.
    """
    sheet = {key: keys.pop(key) for key in SHEET_KEYS & keys.keys()}
    return {"name": name, "weapons": ["sword"], "traits": TRAITS | SKILLS | keys} | sheet


ANN, BOB, CAL, DEE = map(person, ("Ann", "Bob", "Cal", "Dee"))


def opening(names, faces):
    """The faces of the Initiative dice. By default, those with the same modifier act in the order given."""
    return [str(face) for face in faces or (10, 7, 4, 2, 1)]


SYSTEM = System("wod", opening)
