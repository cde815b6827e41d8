"""An entry of an adversary list: a stat block in JSON, whose weapons may be in a list of their own."""

import re
from collections.abc import Mapping
from typing import Any

from rulezero.engine.rules.ruleset import Ruleset
from rulezero.files.imports.drafts import Node, SheetDraft
from rulezero.files.imports.genesys_sheets import GenesysSheet
from rulezero.names import key

_WEAPON_LISTS = ("weapons", "specialist_weapons")
_READ = ("id", "name", "type", "characteristics", "derived", "skills", "talents", "abilities", *_WEAPON_LISTS)


def read(entry: Node, weapons: Mapping[str, Node], talents: Mapping[str, Node], rules: Ruleset) -> SheetDraft:
    draft = SheetDraft("", {})
    entry = entry.within(draft)
    draft.table |= {"name": entry["name"].text(), "kind": _kind(entry, draft)}
    builder = GenesysSheet(draft, rules)
    for name, rating in entry["characteristics"].pairs():
        draft.put("traits", key(name), rating.number(1))
        if not rating:
            draft.note(f"{name} has no rating, and is given 1.")
    _derived(entry["derived"], draft)
    if isinstance(entry["skills"].value, dict):
        for name, ranks in entry["skills"].pairs():
            builder.skill(name, ranks.number())
    else:
        for each in entry["skills"].each():
            _listed_skill(each.text(), builder)
    for each in (each for name in _WEAPON_LISTS for each in entry[name].each()):
        _weapon(each, weapons, builder)
    for each in (*entry["talents"].each(), *entry["abilities"].each()):
        name = each["name"].text() if isinstance(each.value, dict) else each.text()
        described = each if isinstance(each.value, dict) else talents.get(key(name.rstrip("0123456789")), Node(None))
        builder.talent(name, note=described["description"].prose())
    for name, value in entry.pairs():
        if key(name) not in _READ:
            draft.keep(name.capitalize(), "; ".join(str(each.value) for each in value.each()))
    return builder.finish()


def _kind(entry: Node, draft: SheetDraft) -> str:
    if (kind := key(entry["type"].text())) in ("minion", "rival", "nemesis"):
        return kind
    if entry["derived"]["strain"]:
        kind = "nemesis"
    elif isinstance(entry["skills"].value, list) and entry["skills"]:
        kind = "minion"
    else:
        kind = "rival"
    draft.note(f'the type is "{entry["type"].text()}", so this is taken for a {kind}.')
    return kind


def _derived(derived: Node, draft: SheetDraft) -> None:
    for name, value in ((key(name), value) for name, value in derived.pairs() if value):
        if name in ("wounds", "strain"):
            if threshold := value.number():
                draft.put("traits", f"{name.removesuffix('s')}_threshold", threshold)
        elif name == "soak":
            if (soak := value.number(-1)) >= 0:
                draft.put("totals", "soak", soak)
        elif name == "defense" and (both := value.each()):
            draft.put("totals", "melee_defense", both[0].number())
            draft.put("totals", "ranged_defense", both[-1].number())
        else:
            draft.keep(name.capitalize(), str(value.value))


def _listed_skill(text: str, builder: GenesysSheet) -> None:
    if match := re.fullmatch(r"(.*\S) ([0-9])", text):
        return builder.skill(match[1], int(match[2]))
    if builder.draft.table["kind"] != "minion":
        builder.draft.note(f"{text} has no ranks in the list, and is given 1.")
    return builder.skill(text, 1)


def _weapon(written: Node, weapons: Mapping[str, Node], builder: GenesysSheet) -> None:
    draft = builder.draft
    if not isinstance(written.value, dict):
        name = written.text()
        if key(name) in weapons:
            written = weapons[key(name)].within(draft)
        elif key(name) in map(key, builder.rules.gear["weapons"]):
            draft.note(f"{name} is in no weapons file that was given, so it has Rulezero's own numbers.")
            return draft.add("weapons", name.lower())
        else:
            draft.note(f"left out the weapon {name}, whose numbers are in no file given. Import weapons.json too.")
            return draft.keep("Weapons", name)
    plus, damage = written["plus-damage"], written["damage"]
    weapon: dict[str, Any] = {
        "name": written["name"].text() or "Weapon",
        "damage": damage.number(),
        "crit": written["critical"].number(),
        "range": key(written["range"].text()) or "engaged",
        "notes": written["notes"].prose(),
    }
    if damage.text().startswith("+") or (plus and not weapon["damage"]):
        weapon["damage"] = f"+{weapon['damage'] or plus.number()}"
    return builder.weapon(weapon, written["skill"].text(), [each.text() for each in written["qualities"].each()])
