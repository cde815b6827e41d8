"""Genesys in tests: stock characters, and how an encounter opens."""

import re

from rulezero.games.genesys.combat.ranges import band_between
from support.bout import System

CLUB = {"name": "club", "skill": "melee", "damage": "+3", "crit": 3}
GUN = {"name": "gun", "skill": "ranged", "damage": 6, "crit": 3, "range": "long"}
TRAITS = dict.fromkeys(("brawn", "agility", "intellect", "cunning", "willpower", "presence"), 2)
SHEET_KEYS = {
    *("kind", "side", "weapons", "armor", "talents", "count", "skills", "custom_skills", "position", "reserve"),
    *("totals", "prepared", "painkillers", "implement", "sigils", "answers", "tactics", "ask"),
}


def person(name, **keys):
    """A PC with 2 in every characteristic and a gun: soak 2, and thresholds of 12. Other keywords are traits."""
    sheet = {key: keys.pop(key) for key in SHEET_KEYS & keys.keys()}
    return {"name": name, "side": "heroes", "weapons": [GUN], "traits": TRAITS | keys} | sheet


def foe(name="Foe", **keys):
    return person(name, **{"kind": "nemesis", "side": "foes"} | keys)


def minions(name="Mob", **keys):
    return foe(name, **{"kind": "minion", "count": 3, "wound_threshold": 6, "skills": ["ranged"]} | keys)


def gun(*qualities, **keys):
    return [GUN | {"qualities": list(qualities)} | keys]


def band(bout, one, other):
    """The range band between two characters."""
    return band_between(bout.actor(one), bout.actor(other))


def story_points(bout):
    """Those of the players, and those of the GM."""
    return tuple(int(number) for number in re.findall(r"\d+", bout.panel("Story Points").lines[0]))


def opening(names, results):
    """The results of the initiative checks. By default the slots are in the order given."""
    return list(results or ("2s", "1s 1a", "1s", "2a", "1a", "0s"))


SYSTEM = System("genesys", opening, pool=lambda bout: bout.question.dice)
