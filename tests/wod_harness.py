"""World of Darkness characters and fights for tests, played through the public API with typed dice."""

import json

import pytest

import rulezero
from rulezero.campaign.table import stage_of
from rulezero.engine.characters.report import sheet_report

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


class Bout:
    """A fight in which every die is typed in. `initiative` answers the opening rolls."""

    def __init__(self, fight, initiative):
        self.fight = fight
        self.table = fight.play(typed=True, seed=1)
        for face in initiative:
            if self.table.prompt:
                self.table.send(str(face))

    def start(self, *lines):
        """Send a command and some answers, and return the question that is then waiting."""
        self.reports = []
        for position, line in enumerate(lines):
            assert position == 0 or self.table.prompt, f"nothing asked for {line!r} after {self.reports[-1]}"
            self.reports.append(self.table.send(line))
        return self.table.prompt

    def do(self, *lines):
        """Send a command with all of its answers, and return the log."""
        assert self.start(*lines) is None, f"still asking: {self.table.prompt}"
        return "\n".join(filter(None, map(str, self.reports)))

    def each(self, *commands):
        """Send commands that ask nothing."""
        for command in commands:
            self.do(command)

    def pool(self, *lines):
        """The pool of the roll that a command comes to. The command is then taken back."""
        assert "roll" in self.start(*lines).text
        dice = self.value("dice_pool")
        self.table.send("cancel")
        return dice

    def refused(self, line, match):
        before = self.table.overview(), self.table.prompt, self.table.log()
        with pytest.raises(rulezero.RulezeroError, match=match):
            self.table.send(line)
        assert (self.table.overview(), self.table.prompt, self.table.log()) == before

    def value(self, name):
        """The latest value of a point in the last command."""
        return [part.value for top in self.table.why() for part in top.walk() if part.name == name][-1]

    def row(self, name):
        return next(row for row in self.table.overview().rows if row.name == name)

    def track(self, name):
        return "".join(box.mark for box in self.row(name).health)

    def number(self, name, heading):
        return int(self.row(name).numbers[heading] or 0)

    def has(self, name, condition):
        return any(condition in each for each in self.row(name).conditions)

    def sheet(self, name):
        """The sheet as it now is."""
        stage = stage_of(self.table)
        id, sheet = next(pair for pair in stage.sheets.items() if pair[1].name == name)
        return sheet_report(stage.rules, sheet, stage.world.statuses.get(id))

    @property
    def up(self):
        return self.table.overview().up

    @property
    def order(self):
        return [row.name for row in self.table.overview().rows if row.acts is not None]

    @property
    def turn(self):
        return self.table.overview().time


@pytest.fixture
def load(tmp_path):
    def read(*characters, rules=(), **options):
        written = {"game": "wod", "rules": [rules] if isinstance(rules, str) else rules, "characters": characters}
        (path := tmp_path / "fight.json").write_text(json.dumps(written))
        return rulezero.load(path, options=options.pop("set", {}) | {f"wod.{k}": v for k, v in options.items()})

    return read


@pytest.fixture
def bout(load):
    """Those with the same Initiative modifier act in the order that they are given in."""
    opened = []

    def begin(*characters, initiative=(10, 7, 4, 2, 1), **keys):
        opened.append(Bout(load(*characters, **keys), initiative))
        return opened[-1]

    yield begin
    for each in opened:
        each.table.close()


@pytest.fixture
def derived(load):
    return lambda character, **keys: load(character, **keys).sheet(character["name"]).derived


@pytest.fixture
def toml_pack(tmp_path):
    """Writes a pack of one rule, and returns the file's name."""

    def write(keys):
        (tmp_path / "ours.toml").write_text(f'game = "wod"\n[[rules]]\nid = "rule"\nsummary = "A rule."\n{keys}\n')
        return "ours.toml"

    return write
