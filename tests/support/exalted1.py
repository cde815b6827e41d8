"""Exalted 1E in tests: stock characters, and the rolls that tests need not answer."""

from support.bout import System

SWORD = {"name": "sword", "damage": "3L"}
TRAITS = {"strength": 3, "dexterity": 3, "stamina": 3, "melee": 3, "dodge": 1, "essence": 1}
SHEET_KEYS = {
    *("kind", "side", "caste", "weapons", "armor", "shield", "charms", "combos", "specialties", "favored", "flaw"),
    *("position", "reserve", "ask", "spend_first", "grade", "count", "new", "backgrounds", "creature_of_darkness"),
    *("stance", "stances", "styles", "foci", "tass", "spirit", "major", "exalted_in_play", "answers", "tactics"),
}


def person(name, totals=(), steady=True, **keys):
    """A Solar with a sword: 6 dice to attack or parry, 4 to dodge, lethal soak 1, Willpower 2, and 5 + 13 motes.

    Other keywords are traits. A steady one is never knocked down or stunned, so that tests of other things have
    fewer rolls.
    """
    sheet = {key: keys.pop(key) for key in SHEET_KEYS & keys.keys()}
    fixed = ({"knockdown_threshold": 99, "stun_threshold": 99} if steady else {}) | dict(totals)
    return {"name": name, "kind": "solar", "weapons": [SWORD], "traits": TRAITS | keys, "totals": fixed} | sheet


def house(*names):
    return [f"garrowolf/{name}" for name in names]


def opening(names, faces):
    """The faces of the initiative dice, for as many rounds as they last."""
    return [str(face) for face in faces or ()]


def routine(bout):
    """A roll typed as no successes has no 1s. With no faces left, the characters act in the order given."""
    question = bout.question
    if question.topic == "ones":
        return "0"
    if question.topic != "initiative":
        return None
    if bout.initiative:
        return bout.initiative.pop(0)
    return str(max(1, 10 - 2 * bout.names.index(question.who)))


SYSTEM = System("exalted1", opening, routine)
