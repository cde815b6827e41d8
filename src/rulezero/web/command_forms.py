"""The forms for a command and for a waiting question, which the GM and the players fill in alike."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from msgspec import Struct

from rulezero.campaign.runner import Runner
from rulezero.campaign.state.log import Command
from rulezero.campaign.state.world import Stage
from rulezero.engine.commands.arguments import arguments_of
from rulezero.engine.commands.questions import Asked
from rulezero.engine.commands.spelling import spell_arguments
from rulezero.engine.rules.rulebook import Action
from rulezero.engine.rules.scope import Scope
from rulezero.errors import InputError
from rulezero.markers import plain
from rulezero.web.controls import Control, ControlMaker, Filled, arguments_in, prefilled
from rulezero.web.notices import Notice, Reader

_USUAL = "attack"

Legality = dict[Notice | None, list[Action[Any, Any, Any]]]


class CommandForm(Struct, frozen=True):
    """A command to fill in, for the `actors` with these ids, or with none for the GM.

    A page calls them `who`, and shows them as `whose`.
    """

    name: str
    summary: str
    rule: str
    controls: list[Control]
    actors: tuple[str, ...] = ()
    who: str = ""
    whose: str = ""

    def command(self, filled: Filled) -> Command:
        arguments = arguments_in(self.controls)
        if not self.actors:
            return Command(self.name, arguments)
        typed = bool(filled("typed"))
        return Command(self.name, arguments, self.actors, typed=typed, asking="always" if filled("asking") else None)


class QuestionForm(Struct, frozen=True):
    """A waiting question. With no `controls`, the answer is typed. With `choices`, it is one of those."""

    text: str
    detail: str
    hint: str
    default: str
    controls: list[Control]
    choices: dict[str, str]


def action_form(scope: Scope, name: str, filled: Filled, for_player: bool = False) -> CommandForm:
    """The form of an action of the scope's subject. Enemies come first among the targets."""
    me = scope.subject
    if (action := scope.rules.actions.get(name)) is None or action.gm:
        raise InputError("There is no such action under the rules in force. Choose another.")
    ids = sorted(scope.sheets, key=lambda id: (scope.sheets[id].side == me.side, id == me.id))
    ordered = {id: scope.sheets[id] for id in ids}
    maker = ControlMaker(Scope(scope.rules, ordered, me), filled, for_player, groups=not for_player)
    controls = maker.controls((action.form, *scope.rules.extras(action)))
    return CommandForm(name, action.summary, action.owner, controls, (me.id,), "" if for_player else me.id, me.name)


def default_attack(scope: Scope, for_player: bool) -> CommandForm:
    """An attack on the first of those in the scope."""
    target = {"f.target": [next(iter(scope.sheets))]}
    return action_form(scope, _USUAL, lambda name: target.get(name, []), for_player)


def may_take(stage: Stage, id: str, name: str = _USUAL) -> bool:
    action = stage.rules.actions.get(name)
    return action is not None and not stage.rules.game.barred(stage.look().scene[id], action)


def legality(stage: Stage, barred: Mapping[str, str | None], reader: Reader) -> Legality:
    """Actions by the reason that they are barred, with the legal ones first, under no reason."""
    grouped: Legality = {None: []}
    for name, reason in barred.items():
        grouped.setdefault(reader.notice(reason) if reason else None, []).append(stage.rules.actions[name])
    return grouped


def _answer_controls(asked: Asked, filled: Filled | None, for_player: bool) -> list[Control]:
    """With nothing `filled`, they hold the default."""
    if not (asked.question and asked.scope):
        return []
    default = asked.question.default
    scope = replace(asked.scope, narrowed=asked.question.captioned())
    filled = filled or prefilled(type(default), arguments_of(default, scope), scope)
    return ControlMaker(scope, filled, for_player, meanings=asked.meanings).controls([type(default)])


def question_form(asked: Asked, for_player: bool = False) -> QuestionForm:
    controls = _answer_controls(asked, None, for_player)
    one = len(controls) == 1 and controls[0].field.kind == "choice" and controls[0].main and not controls[0].field.many
    choices = controls[0].options if one else {each: each for each in asked.choices}
    hint = "" if controls else asked.prompt.hint
    return QuestionForm(plain(asked.text), plain(asked.detail), hint, asked.prompt.default, controls, choices)


def give_answer(runner: Runner, asked: Asked, filled: Filled, for_player: bool = False, allowing: bool = False) -> None:
    """Answer with a question's form as it is filled in."""
    if filled("usual") or not (asked.question and asked.scope):
        text = "" if filled("usual") else next(iter(filled("text")), "")
        runner.answer(text.strip("!") if for_player else text, allowing=allowing)  # Only the GM takes every default.
    else:
        arguments = arguments_in(_answer_controls(asked, filled, for_player))
        scope = runner.asked.scope if runner.asked and runner.asked.scope else asked.scope
        text = spell_arguments([type(asked.question.default)], arguments, scope)
        runner.answer(text or "none", arguments, allowing)
