"""The forms for an action and for a waiting question, which the GM and the players fill in alike."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from rulezero.campaign.world import Stage
from rulezero.engine.forms import Scope, fields
from rulezero.engine.play import Waiting
from rulezero.engine.rules import Action
from rulezero.errors import InputError
from rulezero.web.controls import Control, Filling, prefilled, spelled

_USUAL = "attack"

Offered = Callable[[str, str], bool] | None
Given = Callable[[str], list[str]]


class Blank(Struct, frozen=True):
    """A command to fill in. `who` acts, by id or as "/" and a squad's name; it is empty for the GM's own commands."""

    name: str
    summary: str
    rule: str
    who: str
    whose: str
    controls: list[Control]


class Question(Struct, frozen=True):
    """With no `controls`, the answer is typed. With `choices`, it is one of those."""

    who: str
    text: str
    hint: str
    default: str
    controls: list[Control]
    choices: dict[str, str]


def action_named(scope: Scope, name: str) -> Action[Any, Any, Any]:
    if (action := scope.rules.actions.get(name)) is None or action.gm:
        raise InputError("There is no such action under the rules in force. Choose another.")
    return action


def action_blank(scope: Scope, name: str, given: Given, offered: Offered = None, groups: bool = False) -> Blank:
    """Enemies come first among the targets."""
    action, me = action_named(scope, name), scope.subject
    ordered = dict(sorted(scope.sheets.items(), key=lambda pair: (pair[1].side == me.side, pair[0] == me.id)))
    filling = Filling(Scope(scope.rules, ordered, me), given, offered, groups)
    controls = filling.controls((action.form, *scope.rules.extras(action)))
    return Blank(name, action.summary, action.owner, me.id, me.name, controls)


def attack_blank(scope: Scope, offered: Offered, groups: bool) -> Blank:
    """An attack on the first of those in the scope."""
    target = {"f.target": [next(iter(scope.sheets))]}
    return action_blank(scope, _USUAL, lambda name: target.get(name, []), offered, groups)


def may(stage: Stage, id: str, name: str = _USUAL) -> bool:
    action = stage.rules.actions.get(name)
    return action is not None and not stage.rules.game.barred(stage.look().scene[id], action)


def legality(stage: Stage, id: str) -> dict[str, list[Action[Any, Any, Any]]]:
    """A character's actions by the reason that they are barred, with the legal ones first, under no reason."""
    grouped = {"": list[Action[Any, Any, Any]]()}
    for name, reason in stage.barred(id).items():
        grouped.setdefault(reason or "", []).append(stage.rules.actions[name])
    return grouped


def _answer_controls(waiting: Waiting, given: Given, offered: Offered) -> Sequence[Control]:
    default, scope = waiting.asked.default, waiting.asked.scope
    return Filling(scope, given, offered).controls([type(default)]) if default is not None and scope else []


def question(waiting: Waiting, masked: Callable[[str], str] = str, offered: Offered = None) -> Question:
    prompt, default = waiting.prompt, waiting.asked.default
    controls = list(_answer_controls(waiting, (lambda name: []) if default is None else prefilled(default), offered))
    one = len(controls) == 1 and controls[0].field.kind == "choice" and controls[0].main and not controls[0].field.many
    hint = "" if controls else masked(prompt.hint)
    choices = controls[0].options if one else {"yes": "yes", "no": "no"} if hint == "type yes or no" else {}
    return Question(prompt.who, masked(prompt.text), hint, masked(prompt.default), controls, choices)


def answer(waiting: Waiting, given: Given, offered: Offered = None) -> str:
    """The line for a question's form. A lone comma fills in nothing, where an empty line would take the default."""
    default = waiting.asked.default
    if given("usual") or default is None:
        return "" if given("usual") else next(iter(given("text")), "")
    needs_none = not any(field.required for field in fields(type(default)))
    return spelled(_answer_controls(waiting, given, offered)) or "," * needs_none


def switches(given: Given) -> str:
    return " typed" * bool(given("typed")) + " ?" * bool(given("asking"))
