"""The log of format 1, which was all text, as commands, facts and answers.

Its commands stay typed lines, which are read if a correction plays them again. Its numbers lead to no one working.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rulezero.campaign.state.log import ANY_REFUSAL

Object = dict[str, Any]

_AMEND = re.compile(r"amend +#?([0-9]{1,9})(?!\S)(?: +(add|before|drop|dice$)(?!\S))? *(.*)", re.IGNORECASE)
_ROLL = re.compile(r"roll (.+?) for (.+)\.")
_TALLY = re.compile(r"how many (.+) were in that roll for .+\?")
_WITH_DETAIL = re.compile(
    r"((?:defend against|meet|do what to|turn the wound aside|use a Charm against the wound|what does|what is reach"
    r"|is (?=.* (?:too distracted to keep watch|the trigger for|second movement part of))).*?\?) \(.*\)"
)
"""The shipped questions that ended in brackets, which are now their `detail`."""


class Cast:
    """The characters of some worlds, by name. One is secret if hidden in any of those, or in the world as it is now."""

    def __init__(self, worlds: Sequence[Mapping[str, Any]], now: Mapping[str, Any]) -> None:
        self.ids = {member["name"]: id for world in worlds for id, member in _members(world)}
        self.secret = {id for world in (*worlds, now) for id, member in _members(world) if member["seat"].get("hidden")}
        longest_first = sorted(self.ids, key=len, reverse=True)
        self._names = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first)) or '(?!)'})(?!\w)")

    def parts(self, text: str) -> list[Any]:
        pieces = enumerate(self._names.split(text))
        return [{"type": "who", "id": self.ids[each], "text": each} if n % 2 else each for n, each in pieces if each]

    def asked(self, label: str) -> tuple[str, str]:
        """The id of whoever a question was for, and its text."""
        name = max((name for name in self.ids if label.startswith(f"{name}: ")), key=len, default="GM")
        return self.ids.get(name, ""), label.removeprefix(f"{name}: ")


def _members(world: Mapping[str, Any]) -> Iterator[tuple[str, Object]]:
    return ((name.removeprefix("members/"), value) for name, value in world.items() if name.startswith("members/"))


def converted_entry(old: Object, cast: Cast) -> Object:
    verb, edit = old["command"].lower().partition(" ")[0], old.get("edit", "")
    is_fight = '"type":"BeginFight"' in edit if edit else len(verb) > 1 and "fight".startswith(verb)
    return _with_given(old) | {
        "answers": [_answer(each, cast) for each in old["answers"]],
        "rolls": [_roll(each, cast) for each in old["rolls"]],
        "lines": list(_facts(old["lines"], old.get("actor", ""), cast)),
        "trace": [_value(each, cast) for each in old["trace"]],
        "begins_fight": is_fight and not old.get("actor"),
    }


def converted_pending(old: Object, cast: Cast) -> Object:
    new = _with_given(old) | {
        name: [_answer(each, cast) for each in old[name]] for name in ("answers", "undone", "recalled")
    }
    new |= {
        "rolls": [_roll(each, cast) for each in old["rolls"]],
        "then": old["then"] and converted_pending(old["then"], cast),
    }
    if amended := _AMEND.fullmatch(old["command"]):
        number, way, text = amended.groups()
        how = way.lower() if way else "instead" if text else "again"
        new["correction"] = {"number": int(number), "how": how, "given": {"text": text} if text else None}
    return new


def _with_given(old: Object) -> Object:
    kept = {name: value for name, value in old.items() if name not in ("command", "edit")}
    if kept.get("allowed"):  # Known only by their words, which are no longer the same.
        kept["allowed"] = [ANY_REFUSAL]
    return kept | {"given": {"text": old["command"], "edit": old.get("edit", "")}}


def _answer(old: Object, cast: Cast) -> Object:
    who, text = cast.asked(old["question"])
    about, pool = text, ""
    if roll := _ROLL.fullmatch(text):
        pool, about = roll.groups()
    elif tally := _TALLY.fullmatch(text):
        pool = tally[1]
    elif detailed := _WITH_DETAIL.fullmatch(text):
        about = detailed[1]
    return {"subject": {"who": who, "about": about, "pool": pool}, "text": old["text"]}


def _roll(old: Object, cast: Cast) -> Object:
    return old | {"who": cast.ids.get(old["who"], "")}


def _value(old: Object, cast: Cast) -> Object:
    parts = [_value(each, cast) for each in old.get("parts", [])]
    return old | {"who": cast.ids.get(old["subject"], ""), "parts": parts}


def _facts(lines: list[Object], actor: str, cast: Cast) -> Iterator[Object]:
    """A line that named a secret character was for the others in it. One that named nobody went with the last."""
    secrets, parties = [actor] if actor in cast.secret else [], list[str]()
    for line in lines:
        public = cast.parts(line.get("private") or line.get("public", ""))
        named = [part["id"] for part in public if isinstance(part, dict)]
        if named:
            secrets = [id for id in named if id in cast.secret]
            parties = named if secrets else []
        yield {
            "parts": cast.parts(line["text"]),
            "time": line.get("time", 0),
            "rule": line.get("rule", ""),
            "speaker": line.get("owner") or next(iter(named), actor),
            "public": public,
            "own": bool(line.get("owner")),
            "secrets": [[id, 0] for id in secrets],
            "parties": parties,
        }
