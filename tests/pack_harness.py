"""Writing a TOML pack for a test, and playing under it."""

import json
from pathlib import Path

import rulezero
from rulezero.files.selection import Selection, find
from rulezero.workshop.examples import play_example

ANN = {"name": "Ann", "side": "us", "totals": {"initiative_modifier": 40}}
AL = {"name": "Al", "side": "us", "totals": {"initiative_modifier": 20}}
BOB = {"name": "Bob", "side": "them", "totals": {"initiative_modifier": 0}}


def write_pack(folder, *rules, name="ours", game="wod", top=""):
    """One rule for each text of keys, called rule-1 and so on."""
    tables = [f'[[rules]]\nid = "rule-{n}"\nsummary = "A rule."\n{keys}\n' for n, keys in enumerate(rules, 1)]
    (path := Path(folder) / f"{name}.toml").write_text(f'game = "{game}"\n{top}\n' + "".join(tables), "utf-8")
    return path


def fight_under(pack, *characters, game="wod"):
    """By default Ann, who always acts first, and then Bob. Both have 1 in each Attribute, and 6 Health."""
    path = Path(pack).parent / "fight.json"
    path.write_text(json.dumps({"game": game, "characters": list(characters or (ANN, BOB))}))
    return rulezero.load(path, rules=[str(pack)])


class Game:
    """A fight in the World of Darkness, in which every die after Initiative is typed in."""

    def __init__(self, fight, campaign=None):
        self.table = fight.play(campaign, seed=1)
        self.table.send("dice all typed")

    def do(self, *lines):
        self.lines = [line for each in lines for line in self.table.send(each).lines]
        return " ".join(line.text for line in self.lines)

    def row(self, name):
        return next(row for row in self.table.overview().rows if row.name == name)

    def marks(self, name):
        return "".join(box.mark for box in self.row(name).health)

    def has(self, name, condition):
        return any(each.startswith(condition) for each in self.row(name).conditions)

    def value(self, name):
        return [part.value for top in self.table.why() for part in top.walk() if part.name == name][-1]


def wrong_examples(path, game, id):
    """What is not as one rule's examples say, with only that rule and what its pack includes switched on."""
    selection = Selection(game).adding([str(path)])
    rule = find(id, selection.files)
    others = [each for each in find(id.partition("/")[0], selection.files).rules if each not in (id, *rule.needs)]
    return [text for example in rule.examples for text in play_example(example, selection.without(others))]
