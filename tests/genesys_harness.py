"""Characters and fights for the Genesys tests, played through the public API with typed dice."""

import json
import re
from pathlib import Path

import pytest

import rulezero

CLUB = {"name": "club", "skill": "melee", "damage": "+3", "crit": 3}
GUN = {"name": "gun", "skill": "ranged", "damage": 6, "crit": 3, "range": "long"}
TRAITS = dict.fromkeys(("brawn", "agility", "intellect", "cunning", "willpower", "presence"), 2)
_FALLING = ("2s", "1s 1a", "1s", "2a", "1a", "0s")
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


def write_fight(folder, characters, rules=(), **keys):
    path = Path(folder) / "fight.json"
    path.write_text(json.dumps({"game": "genesys", "rules": list(rules), "characters": list(characters)} | keys))
    return path


class Encounter:
    """A fight in which every die is typed in. Unless `initiative` is given, the slots are in the order of the file."""

    def __init__(self, path, initiative=None):
        self.table = rulezero.load(path).play(typed=True, seed=1)
        for result in initiative or _FALLING:
            if self.table.prompt:
                self.table.send(result)
        assert self.table.prompt is None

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

    def each(self, *commands):
        """Send commands that ask nothing."""
        return "\n".join([self.do(command) for command in commands])

    def pool(self, *lines):
        """The dice that a command comes to ask for. It is then taken back."""
        dice = re.match(r"roll (.+?) for", self.start(*lines).text)[1]
        self.table.send("cancel")
        return dice

    def menu(self, *lines):
        """What a command comes to offer. It is then taken back."""
        self.start(*lines)
        offered = set(self.table.complete(""))
        self.table.send("cancel")
        return offered

    def refused(self, line, match):
        before = self.table.overview(), self.table.prompt, self.table.log()
        with pytest.raises(rulezero.RulezeroError, match=match):
            self.table.send(line)
        assert (self.table.overview(), self.table.prompt, self.table.log()) == before

    def row(self, name):
        return next(row for row in self.table.overview().rows if row.name == name)

    def wounds(self, name):
        return int(self.row(name).numbers["Wounds"].split("/")[0])

    def strain(self, name):
        return int(self.row(name).numbers["Strain"].split("/")[0])

    def has(self, name, condition):
        return any(condition in each for each in self.row(name).conditions)

    def panel(self, title):
        return next(each.lines[0] for each in self.table.overview().panels if each.title == title)

    @property
    def up(self):
        return self.table.overview().up

    @property
    def round(self):
        return self.table.overview().time


@pytest.fixture
def encounter(tmp_path):
    opened = []

    def begin(*characters, rules=(), initiative=None, **keys):
        opened.append(Encounter(write_fight(tmp_path, characters, rules, **keys), initiative))
        return opened[-1]

    yield begin
    for each in opened:
        each.table.close()


@pytest.fixture
def loaded(tmp_path):
    def load(*characters, rules=(), **keys):
        return rulezero.load(write_fight(tmp_path, characters, rules, **keys))

    return load


@pytest.fixture
def house(tmp_path):
    """Writes one rule for each table of keys, and returns a list of rules that names the file."""

    def write(*rules):
        tables = [f'[[rules]]\nid = "rule-{n}"\nsummary = "A rule."\n{keys}\n' for n, keys in enumerate(rules, 1)]
        (tmp_path / "ours.toml").write_text('game = "genesys"\n' + "".join(tables))
        return ["ours.toml"]

    return write
