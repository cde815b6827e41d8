"""An Anathema character's equipment, which it only names, and the .item files that hold the numbers."""

from typing import Any
from xml.etree.ElementTree import Element

from rulezero import limits
from rulezero.engine.rules.ruleset import Ruleset
from rulezero.errors import InputError
from rulezero.files.imports.anathema_xml import attribute, text_of, words
from rulezero.files.imports.drafts import Node, SheetDraft, unique
from rulezero.names import key, listing

_FLAGS = {
    "exalted1": {"natural": "natural", "piercing": "piercing"},
    "exalted2": {
        "twohanded": "two_handed",
        "clinchenhancer": "clinch",
        "natural": "natural",
        "piercing": "piercing",
        "reach": "reach",
    },
}
_UNDERSTOOD = ("overwhelming", "martialarts", "bowtype", "thrown")
_SLOTS = {"weapons": "weapons", "armor": "armor", "shields": "shield"}
_MORTALS = ("mortal", "heroic-mortal")
Item = dict[str, Any]


class Equipment:
    """The .item files that were given, by the names inside them."""

    def __init__(self) -> None:
        self._items: dict[str, Node] = {}
        self._unused: dict[str, str] = {}

    def add(self, item: Node, file: str) -> None:
        self._items[key(item["name"].text())] = item
        self._unused[key(item["name"].text())] = file

    def take(self, name: str) -> Node:
        self._unused.pop(key(name), None)
        return self._items.get(key(name), Node(None))

    def unused(self) -> list[str]:
        return list(self._unused.values())


def read_gear(stats: Element, rule_set: str, equipment: Equipment, draft: SheetDraft, rules: Ruleset) -> None:
    found: dict[str, list[Item]] = {slot: [] for slot in _SLOTS.values()}
    taken: dict[str, int] = {}
    for element in stats.iterfind("AdditionalModels/Model[@templateId='Equipment']/Content/item"):
        template = text_of(element, "templateId")
        if key(template) in ("", "natural"):  # Everyone has fists and feet.
            continue
        name = unique(text_of(element, "customTitle") or template, taken)
        file = equipment.take(template).within(draft)
        lines = (file["statsByRuleSet"][rule_set or "CoreRules"] or file["statsList"] or file["stats"]).each()
        items = _from_lines(name, lines, element, draft, rules) if lines else _from_book(name, template, draft, rules)
        if not items:
            why = "no numbers that Rulezero uses" if lines else "no .item file with its numbers among those given"
            draft.note(f"{name} has {why}, so it is only listed.")
            _stow(name, draft, rules)
        made = _making(element, file, lines, draft, name, rules) if items else {}
        for position, (slot, item) in enumerate(items):
            # Each way of using a weapon is a weapon here, and only the first commits motes.
            own = {each: value for each, value in made.items() if each != "attune" or not position}
            found[slot].append(item | (own if slot != "shield" else {}))
        if sum(map(len, found.values())) > limits.LIST_LENGTH:
            raise InputError(f"the equipment is past the limit of {limits.LIST_LENGTH:,} entries. Use less.")
    draft.table["weapons"] = found.pop("weapons") or None
    for slot, choices in found.items():
        choices.sort(key=lambda item: -item.pop("rank", 0))
        for spare in choices[1:]:
            draft.note(f"one {slot} counts at a time: {choices[0]['name']}. {spare['name']} is only listed.")
            _stow(spare["name"], draft, rules)
        draft.table[slot] = choices[0] if choices else None


def _stow(name: str, draft: SheetDraft, rules: Ruleset) -> None:
    if rules.game.id == "exalted2":
        draft.add("inventory", name)
    else:
        draft.keep("Gear", name)


def _from_book(name: str, template: str, draft: SheetDraft, rules: Ruleset) -> list[tuple[str, Item]]:
    """In any order of words: "Articulated Plate (Artifact)" is the artifact articulated plate."""
    for kind, slot in _SLOTS.items():
        for line in rules.gear[kind]:
            if sorted(key(line).split("_")) == sorted(key(template).split("_")):
                draft.note(f"{name} has no .item file with its numbers among those given, so it has Rulezero's own.")
                return [(slot, {"name": name, "base": line})]
    return []


def _from_lines(
    name: str, lines: list[Node], element: Element, draft: SheetDraft, rules: Ruleset
) -> list[tuple[str, Item]]:
    """A weapon's ordinary use comes first, and then those that the character's sheet shows."""
    shown = [key(text_of(each)) for each in element.iterfind("printedStats")]
    ordered = sorted(
        lines, key=lambda each: (key(each["name"].text()) != "close", key(each["name"].text()) not in shown)
    )
    items: list[tuple[str, Item]] = []
    taken: dict[str, int] = {}
    for line in ordered:
        kind, use = key(line["type"].text()), line["name"].text()
        called = f"{name} ({use})" if items else name
        if kind.endswith("weapon"):
            weapon = _weapon(unique(called, taken), line, draft, rules)
            items.append(("weapons", weapon | {"specialty": attribute(element, ".//specialty", "name") or None}))
        elif kind == "armor":
            items.append(("armor", _armor(called, line)))
        elif kind == "shield":
            close, ranged = line["closeCombatDv"], line["rangedCombatDv"]
            shield = {"close": close.number(), "ranged": ranged.number(), "mobility": line["mobilityPenalty"].number()}
            items.append(("shield", {"name": called, **shield, "rank": close.number()}))
        elif kind != "artifact":
            numbers = [
                f"{each} {value.text()}" for each, value in line.pairs() if type(value.value) is int and value.value
            ]
            draft.note(f"left out what {name} does as {line['type'].text() or 'gear'}: {listing(numbers)}.")
    return items


def _weapon(name: str, line: Node, draft: SheetDraft, rules: Ruleset) -> Item:
    tags = {key(each.text()): each.text() for each in line["tags"].each()}
    traits, flags = draft.table.get("traits", {}), _FLAGS[rules.game.id]
    weapon: Item = {
        "name": name,
        "speed": line["speed"].number(5 if rules.game.id == "exalted2" else 0),
        "accuracy": line["accuracy"].number(),
        "damage": f"{line['damage'].number()}{key(line['damageTypeString'].text())[:1].upper() or 'L'}",
        "rate": line["rate"].number() or None,
    }
    if "ranged" in key(line["type"].text()) or line["range"].number():
        shot = tags.keys() & {"bowtype", "flametype"} or "thrown" not in tags
        weapon |= {"ability": "archery" if shot else "thrown", "range": line["range"].number()}
    else:
        weapon["defense"] = line["defence"].number() if line["defence"] else "none"
        martial = "martialarts" in tags and traits.get("martial_arts", 0) > traits.get("melee", 0)
        if martial or ("natural" in tags and rules.game.id == "exalted2"):
            weapon["ability"] = "martial_arts"
    if rules.game.id == "exalted2" and (least := line["minimumDamage"].number()) > 1:
        weapon["overwhelming"] = least
    others = [words(text) for tag, text in tags.items() if tag not in (*flags, *_UNDERSTOOD)]
    if "bowtype" in tags:
        draft.note(f"{name} does {weapon['damage']}, which is taken to include its arrows. Check that it does.")
    if line["inflictsNoDamage"].value is True:
        others.append("No Damage")
    if others:
        draft.note(f"the GM must apply these tags of {name}: {listing(others)}.")
    return weapon | {flag: True for tag, flag in flags.items() if tag in tags}


def _armor(name: str, line: Node) -> Item:
    def by_type(values: Node) -> str:
        return f"{values['Lethal'].number()}L/{values['Bashing'].number()}B"

    return {
        "name": name,
        "soak": by_type(line["soakByHealthType"]),
        "hardness": by_type(line["hardnessByHealthType"]),
        "mobility": line["mobilityPenalty"].number(),
        "fatigue": line["fatigue"].number(),
        "rank": line["soakByHealthType"]["Lethal"].number(),
    }


def _making(element: Element, file: Node, lines: list[Node], draft: SheetDraft, name: str, rules: Ruleset) -> Item:
    """The material and the attunement. The game adds the material's bonus, which the file's numbers lack."""
    made: Item = {"material": (text_of(element, "material") or file["material"].text()).lower() or None}
    for line in lines:
        if key(line["type"].text()) == "artifact":
            made |= {"attune": line["attuneCost"].number(), "attuned": draft.table["kind"] not in _MORTALS}
    for how in (key(text_of(each)) for each in element.iterfind("printedStats")):
        if how.endswith("attuned"):
            made["attuned"] = not how.endswith("unattuned")
            if "unharmoniously" in how and rules.game.id == "exalted2":
                made["harmonized"] = True
            elif "expensive" in how:
                draft.note(f"{name} is attuned at its usual cost here, and at more in Anathema.")
    return made
