"""An Anathema character's Charms, Combos and spells. The file has only their ids."""

import re
from typing import Any
from xml.etree.ElementTree import Element

from rulezero import limits
from rulezero.engine.rules.ruleset import Ruleset
from rulezero.files.imports.anathema_xml import rating, text_of, words
from rulezero.files.imports.drafts import SheetDraft, unique
from rulezero.names import key, listing, title

_ORDINALS = {"1st": "First", "2nd": "Second", "3rd": "Third"}
_CIRCLES = {"terrestrial": 1, "celestial": 2, "solar": 3, "shadowlands": 1, "labyrinth": 2, "void": 3}


def read_charms(stats: Element, draft: SheetDraft, rules: Ruleset) -> None:
    is_2e = rules.game.id == "exalted2"
    names: dict[str, str] = {}
    bare = []
    taken: dict[str, int] = {}
    for group in stats.iterfind("Charms/CharmGroup"):
        for element in group.iterfind("Charm"):
            id = element.get("name", "").strip()
            if id in names:
                continue
            trait = key(words(id.rpartition(".")[2]))
            if is_2e and (match := re.search(r"(1st|2nd|3rd)Excellency\.", id)):
                draft.table.setdefault("excellencies", {}).setdefault(trait, []).append(int(match[1][0]))
                names[id] = f"{_ORDINALS[match[1]]} {title(trait)} Excellency"
                continue
            names[id] = unique(_name(id), taken)
            charm: dict[str, Any] = {"name": names[id]}
            if is_2e and (tree := key(words(group.get("name", "")))) in rules.traits:
                charm["tree"] = tree
            if is_2e and "InfiniteMastery." in id:
                charm |= {"mastery": True, "ability": trait}
            elif levels := _health_levels(element, draft):
                charm["health_levels"] = levels
            else:
                charm["note"] = _purchases(element, draft)
                bare.append(names[id])
            draft.add("charms", charm)
    for element in stats.iterfind("Spells/Spell"):
        id = element.get("name", "").strip()
        name, circle = unique(_name(id), taken), id.partition(".")[0]
        spell = {"name": name, "note": f"A spell of the {circle} Circle."}
        if is_2e:
            draft.add("spells", spell | {"circle": _CIRCLES.get(key(circle), 1)})
        else:
            draft.add("charms", spell | {"type": "simple"})
        bare.append(name)
    draft.by_name_only("Charms and spells" if stats.find("Spells/Spell") is not None else "Charms", bare)
    combos: dict[str, int] = {}
    for combo in stats.iterfind("Charms/Combos/Combo"):
        ids = [each.get("name", "").strip() for each in combo.iterfind("Charm")]
        name = unique(text_of(combo, "Name") or "Combo", combos)
        draft.put("combos", name, [names.get(id) or _name(id) for id in ids])
        if described := text_of(combo, "Description"):
            draft.keep("Combos", f"{name}: {described}")


def _name(id: str) -> str:
    """Without the kind of Exalt, or the circle, that an id begins with."""
    return words(id.partition(".")[2] or id) or "Unnamed"


def _health_levels(charm: Element, draft: SheetDraft) -> list[int]:
    """Ox-Body: a tag like Category.-1-2x2 spells the levels of one purchase, and its rating counts the purchases."""
    levels: list[int] = []
    for category in charm.iterfind("Special/Categories/*"):
        spelt, times = category.tag.removeprefix("Category."), rating(category, draft) or 0
        parts = re.findall(r"-([0-9])(?:x([0-9]))?", spelt)
        one = [-int(penalty) for penalty, repeats in parts for _ in range(int(repeats or 1))]
        if len(levels) + len(one) * times > limits.LIST_LENGTH:
            draft.note(f"left out {times:,} purchases of {spelt}: past the limit of {limits.LIST_LENGTH:,} levels.")
            continue
        levels += one * times
        if times and (rest := re.sub(r"-[0-9](x[0-9])?", "", spelt)):
            draft.note(f'left out "{rest}" from the health levels of {_name(charm.get("name", ""))}.')
    return sorted(levels, reverse=True)


def _purchases(charm: Element, draft: SheetDraft) -> str | None:
    """The effects that were bought for it, and how many times it was."""
    learned = [
        words(each.get("id", ""))
        for each in charm.iter("Subeffect")
        if "true" in (each.get("creationlearned"), each.get("experiencelearned"))
    ]
    times = [number for each in charm.iter("LearnCount") if (number := rating(each, draft) or 0) > 1]
    sentences = [f"With {listing(learned)}."] if learned else []
    sentences += [f"Bought {n} times." for n in times]
    return " ".join(sentences) or None
