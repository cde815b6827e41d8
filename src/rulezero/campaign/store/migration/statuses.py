"""The statuses of format 1, in which games kept the order of play, and stated distances, in effects of their own."""

from typing import Any

Object = dict[str, Any]

_FIGHT_END = "the fight ends"


def converted_status(old: Object, game: str) -> Object:
    convert = {"exalted1": _from_exalted1, "genesys": _from_genesys, "wod": _from_wod}.get(game)
    if convert is None or "effects" not in old:
        return old
    new = convert(old, {each["kind"]: each for each in old["effects"]})
    return new | {"effects": sorted(new["effects"], key=lambda each: each["kind"])}


def _others(status: Object, *kinds: str) -> list[Object]:
    return [each for each in status["effects"] if each["kind"] not in kinds]


def _from_exalted1(old: Object, kinds: dict[str, Object]) -> Object:
    """Initiative had only the lot as its data, and a turn that was over was no longer marked as begun."""
    effects = _others(old, "fighting", "turn-begun", "initiative")
    if "fighting" in kinds:
        effects.append({"kind": "fight", "until": _FIGHT_END})
    if "turn-begun" in kinds or old.get("wait"):
        effects.append({"kind": "begun", "until": _FIGHT_END})
    if initiative := kinds.get("initiative"):
        [lot] = initiative.get("data") or [0]
        effects.append(initiative | {"data": [0, lot]})
    return old | {"effects": effects}


def _from_genesys(old: Object, kinds: dict[str, Object]) -> Object:
    """A stated distance had its two characters as its data."""
    effects = _others(old, "distance")
    for each in old["effects"]:
        if each["kind"] == "distance":
            source, label = each["data"]
            effects.append(each | {"source": source, "label": label, "data": []})
    return old | {"effects": effects}


def _from_wod(old: Object, kinds: dict[str, Object]) -> Object:
    """Only the place told who had won a roll-off, and one who had lost their place kept their Initiative."""
    effects = _others(old, "initiative", "place")
    if "place" in kinds:
        [modifier] = kinds["initiative"]["data"]
        effects.append(kinds["initiative"] | {"data": [modifier, -kinds["place"].get("value", 0)]})
    return old | {"effects": effects}
