"""Exalted 2E in tests: stock characters, and how a fight opens."""

from support.bout import System

SWORD = {"name": "sword", "speed": 5, "accuracy": 0, "damage": "3L", "defense": 0, "rate": 5}
TRAITS = {"strength": 3, "dexterity": 3, "stamina": 3, "melee": 3, "martial_arts": 3, "dodge": 1, "essence": 1}
SHEET_KEYS = {
    *("kind", "side", "weapons", "armor", "shield", "charms", "excellencies", "combos", "specialties", "aspect"),
    *("awakened", "position", "reserve", "ask", "spend_first", "caste", "favored", "spells", "unit", "serves"),
    *("role", "inventory", "poisons", "experience", "augmented", "creature_of_darkness", "fearless", "flaw"),
}


def person(name, totals=(), steady=True, **keys):
    """A Solar with a sword: 6 dice to attack, Parry DV 3, Dodge DV 2, lethal soak 1, and 5 + 13 motes.

    Other keywords are traits. A steady one is never knocked down or stunned, so that tests of other things have
    fewer rolls.
    """
    sheet = {key: keys.pop(key) for key in SHEET_KEYS & keys.keys()}
    unshaken = {"knockdown_threshold": 99, "stun_threshold": 99} if steady else {}
    fixed = {"join_battle_pool": 9} | unshaken | dict(totals)
    return {"name": name, "kind": "solar", "weapons": [SWORD], "traits": TRAITS | keys, "totals": fixed} | sheet


SPEAR = {"name": "spear", "speed": 4, "accuracy": 1, "damage": "4L", "defense": 0, "rate": 2}
SPEARMEN = {
    "count": 200,
    "traits": {"strength": 3, "dexterity": 3, "stamina": 2, "melee": 3, "valor": 2},
    "weapons": [SPEAR],
    "armor": {"name": "mail", "soak": "5L/4B", "fatigue": 1},
}
HAIL = {"name": "Hail", "circle": 1, "cost": "5m", "roll": "perception+occult", "damage": "8L"}


def general(name, totals=(), tiring=False, unit=(), **keys):
    """A person with Charisma 4, War 3, Valor 3 and Essence 3, who leads 200 spearmen: Magnitude 4, Drill 2, relaxed.

    Unless told otherwise the unit is fearless and never rolls for exhaustion, so that other tests have fewer rolls.
    """
    troops = {"name": f"{name}'s men", "drill": 2, "fearless": True, "members": [SPEARMEN]} | dict(unit)
    traits = {"side": name, "charisma": 4, "war": 3, "valor": 3, "essence": 3} | keys
    return person(name, ({} if tiring else {"endurance": 0}) | dict(totals), unit=troops, **traits)


def sorcerer(name, **keys):
    """A person with 7 dice for a spell's roll, Essence 3 and Willpower 6."""
    return person(name, **{"spells": [HAIL], "perception": 3, "occult": 4, "essence": 3, "willpower": 6} | keys)


def new_solar(**changes):
    """A Dawn called Joe who has used every free dot and no bonus point. Other keywords are traits."""
    traits = {"strength": 4, "dexterity": 4, "stamina": 3, "charisma": 3, "manipulation": 3, "appearance": 3}
    traits |= {"perception": 3, "intelligence": 2, "wits": 2, "conviction": 3, "valor": 4, "essence": 2}
    traits |= dict.fromkeys(("archery", "martial_arts", "melee", "thrown", "lore", "occult", "medicine"), 3)
    traits |= {"dodge": 3, "awareness": 1, "athletics": 1, "resistance": 1, "integrity": 1}
    sheet = {
        "name": "Joe",
        "kind": "solar",
        "caste": "dawn",
        "new": True,
        "backgrounds": {"manse": 3, "allies": 3, "cult": 1},
    }
    sheet["favored"] = ["dodge", "awareness", "athletics", "resistance", "integrity"]
    sheet["excellencies"] = {"melee": [1, 2, 3], "archery": [1, 2, 3], "dodge": [1, 2], "lore": [1, 2]}
    keys = {name: changes.pop(name) for name in (SHEET_KEYS | {"backgrounds"}) & changes.keys()}
    return sheet | keys | {"traits": traits | changes}


def defense(bout):
    """How the last attack was met, and with what DV: ("parry", 3)."""
    return bout.topic("final_dv"), bout.value("final_dv")


def mental_defense(bout):
    """How the last social attack was met, and with what MDV."""
    return bout.topic("final_mdv"), bout.value("final_mdv")


def weapon_used(bout):
    return bout.topic("attack_speed")


def spending(bout, name, *lines):
    """Carry out a command, and return the motes and the Willpower that it cost someone."""
    motes, willpower = bout.motes(name), bout.number(name, "WP")
    bout.do(*lines)
    return motes - bout.motes(name), willpower - bout.number(name, "WP")


def opening(names, ticks):
    """Join Battle rolls that put each on their tick. By default the first acts on 0, and the rest on 6."""
    if ticks is None:
        ticks = [0] + [6] * len(names)
    return [f"{7 - tick}s" for tick in ticks]


SYSTEM = System("exalted2", opening, no_success=("0s", "0"))
