"""Characters and fights of Exalted 1E for tests, played through the public API with typed dice."""

import json
import re
from pathlib import Path

import pytest

import rulezero
from rulezero.campaign.table import stage_of
from rulezero.engine.characters.report import sheet_report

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


def load(folder, *characters, rules=(), **keys):
    path = Path(folder) / "fight.json"
    path.write_text(json.dumps({"game": "exalted1", "rules": list(rules), "characters": list(characters)} | keys))
    return rulezero.load(path)


class Bout:
    """A fight in which every die is typed in.

    Unless `initiative` gives the faces, or is "manual", the characters act in the order given in every round. A roll
    typed as no successes has no 1s.
    """

    def __init__(self, fight, initiative=None):
        self.table = fight.play(None, typed=True, seed=1)
        self._faces = list(initiative) if isinstance(initiative, list) else []
        self._manual = initiative == "manual"
        self._names = list(fight.names)
        self.said = "\n".join(self._routine())

    def _routine(self):
        while prompt := self.table.prompt:
            if "how many ones" in prompt.text:
                answer = "0"
            elif "for initiative" in prompt.text and not self._manual:
                answer = self._faces.pop(0) if self._faces else max(1, 10 - 2 * self._names.index(prompt.who))
            else:
                return
            yield str(self.table.send(str(answer)))

    def start(self, *lines):
        """Send a command and some answers, and return the question that is then waiting."""
        said = []
        for position, line in enumerate(lines):
            assert position == 0 or self.table.prompt, f"nothing asked for {line!r} after {said}"
            said += [str(self.table.send(line)), *self._routine()]
        self.said = "\n".join(filter(None, said))
        return self.table.prompt

    def do(self, *lines):
        """Send a command with all of its answers, and return the log."""
        assert self.start(*lines) is None, f"still asking: {self.table.prompt}"
        return self.said

    def dice(self, what):
        """The size of each roll for this in the last command."""
        return [int(n) for n in re.findall(rf"rolls (\d+) di\w+ for (?:the )?{re.escape(what)}", self.said)]

    def swing(self, command, *before):
        """An attack whose roll has no success. Returns its dice."""
        self.do(command, *before, "0s")
        return self.dice("attack")[-1]

    def refused(self, line, match):
        before = self.table.overview(), self.table.prompt, self.table.log()
        with pytest.raises(rulezero.RulezeroError, match=match):
            self.table.send(line)
        assert (self.table.overview(), self.table.prompt, self.table.log()) == before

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

    def panel(self, name, title):
        return panel_text(self.sheet(name), title)

    def sheet(self, name):
        stage = stage_of(self.table)
        id = next(id for id, each in stage.sheets.items() if each.name == name)
        return sheet_report(stage.rules, stage.sheets[id], stage.world.statuses.get(id))

    @property
    def up(self):
        return self.table.overview().up

    @property
    def order(self):
        return [row.name for row in self.table.overview().rows]

    @property
    def turn(self):
        return self.table.overview().time


def panel_text(sheet, title):
    return " ".join(line for each in sheet.panels if each.title == title for line in (*each.lines, *each.warnings))


def faults(sheet):
    return " ".join(line for each in sheet.panels for line in each.warnings)


@pytest.fixture
def bout(tmp_path):
    opened = []

    def begin(*characters, initiative=None, **keys):
        opened.append(Bout(load(tmp_path, *characters, **keys), initiative))
        return opened[-1]

    yield begin
    for each in opened:
        each.table.close()


@pytest.fixture
def sheet(tmp_path):
    return lambda character, **keys: load(tmp_path, character, **keys).sheet(character["name"])
