"""Writing fight files and TOML packs for a test."""

import json
from pathlib import Path


def write_fight(folder, characters, rules=(), game="exalted2", **keys):
    """`rules` is one name or several."""
    names = [rules] if isinstance(rules, str) else list(rules)
    path = Path(folder) / "fight.json"
    path.write_text(json.dumps({"game": game, "rules": names, "characters": list(characters)} | keys))
    return path


def write_pack(folder, *rules, name="ours", game="wod", top=""):
    """One rule for each text of keys, called rule-1 and so on."""
    tables = [f'[[rules]]\nid = "rule-{n}"\nsummary = "A rule."\n{keys}\n' for n, keys in enumerate(rules, 1)]
    path = Path(folder) / f"{name}.toml"
    path.write_text(f'game = "{game}"\n{top}\n' + "".join(tables), "utf-8")
    return path
