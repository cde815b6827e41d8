"""Characters and fights for tests, played through the public API with typed dice."""

import json
from pathlib import Path

import pytest

import rulezero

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


def write_fight(folder, characters, rules=(), **keys):
    path = Path(folder) / "fight.json"
    path.write_text(json.dumps({"game": "exalted2", "rules": list(rules), "characters": list(characters)} | keys))
    return path


class Bout:
    """A fight in which every die is typed in. Unless `ticks` says otherwise, the first acts on 0 and the rest on 6."""

    def __init__(self, path, ticks=None, campaign=None):
        fight = rulezero.load(path)
        self.table = fight.play(campaign, typed=True, seed=1)
        waiting = list(ticks or [0, *[6] * len(fight.names)])
        while self.table.prompt and ticks != "unrolled":
            self.table.send(f"{7 - waiting.pop(0)}s")

    def start(self, *lines):
        """Send a command and some answers, and return the question that is then waiting."""
        reports = []
        for position, line in enumerate(lines):
            assert position == 0 or self.table.prompt, f"nothing asked for {line!r} after {reports[-1]}"
            reports.append(self.table.send(line))
        self.said = "\n".join(filter(None, map(str, reports)))
        return self.table.prompt

    def do(self, *lines):
        """Send a command with all of its answers, and return the log."""
        assert self.start(*lines) is None, f"still asking: {self.table.prompt}"
        return self.said

    def miss(self, command, *before):
        """An attack whose roll has no success."""
        return self.do(command, *before, "0s", "0")

    def refused(self, line, match):
        before = self.table.overview(), self.table.prompt, self.table.log()
        with pytest.raises(rulezero.RulezeroError, match=match):
            self.table.send(line)
        assert (self.table.overview(), self.table.prompt, self.table.log()) == before

    def values(self, name, subject=None):
        """Each value of a point in the last command, headline values before their parts."""
        tops = self.table.why()
        for found in (tops, [part for top in tops for part in top.walk()]):
            if found := [each.value for each in found if each.name == name and subject in (None, each.subject)]:
                return found
        return []

    def value(self, name, subject=None):
        return self.values(name, subject)[-1]

    def row(self, name):
        return next(row for row in self.table.overview().rows if row.name == name)

    def track(self, name):
        return "".join(box.mark for box in self.row(name).health)

    def number(self, name, heading):
        return self.row(name).numbers[heading]

    def motes(self, name):
        return sum(map(int, self.number(name, "Motes").split("+")))

    def has(self, name, condition):
        return any(condition in each for each in self.row(name).conditions)

    @property
    def tick(self):
        return self.table.overview().time
