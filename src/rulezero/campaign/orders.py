"""Reading a line as a command, and carrying it out on a draft."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, get_type_hints

from rulezero.campaign import calendar, requests, roster, rulings
from rulezero.campaign.draft import Draft
from rulezero.campaign.overview import result
from rulezero.campaign.world import Stage
from rulezero.engine import trace
from rulezero.engine.commands import Words, read_form, read_order
from rulezero.engine.forms import Form
from rulezero.engine.handles import Actor
from rulezero.errors import InputError, Refusal
from rulezero.names import key, unknown


@dataclass(frozen=True)
class Command:
    """Something that can be typed, as help and completion see it. `rule` is the house rule that adds it."""

    name: str
    summary: str
    forms: tuple[type[Form], ...]
    group: str
    rule: str = ""


def describe(function: Callable[..., object], group: str) -> Command:
    """The command that a function is: its name, its docstring, and its last parameter's form."""
    form = list(get_type_hints(function).values())[-2]
    return Command(function.__name__.strip("_"), " ".join((function.__doc__ or "").split()), (form,), group)


_TIME_PASSES = re.compile(r"^([0-9]+ +\w+) +pass(es)?\.?$", re.IGNORECASE)
ACTIONS, RULINGS, TABLE = "A character's actions", "The GM's hand", "The table"
OWN: dict[str, tuple[Command, Callable[[Draft, Any], None]]] = {
    command.name: (command, function)
    for group, functions in ((RULINGS, rulings.COMMANDS), (TABLE, roster.COMMANDS), (TABLE, calendar.COMMANDS))
    for function in functions
    for command in [describe(function, group)]
}


def commands(stage: Stage) -> dict[str, Command]:
    """Every command that changes the world."""
    rules = stage.rules
    actions = {
        name: Command(name, each.summary, (each.form, *rules.extras(each)), RULINGS if each.gm else ACTIONS, each.owner)
        for name, each in rules.actions.items()
    }
    return dict(sorted((actions | {name: command for name, (command, _) in OWN.items()}).items()))


def _named_actor(stage: Stage, words: Words, verbs: dict[str, Command]) -> str | None:
    """The character whose name starts the line. One called Guard is not mistaken for the action, nor the reverse."""
    names = {id: sheet.name for id, sheet in stage.sheets.items()}
    actions = {name: name for name, command in verbs.items() if command.group == ACTIONS}
    is_verb = len(words.match({name: name for name in verbs}, exactly=True)) == 1
    words.at = 0
    found = words.match(names, actions, exactly=is_verb)
    after_name = words.at
    if len(found) == 1 and (not is_verb or len(words.match(actions, exactly=True)) == 1):
        words.at = after_name
        return found[0]
    words.at = 0
    return None


def _verb(stage: Stage, words: Words, verbs: dict[str, Command], also: tuple[str, ...] = ()) -> Command:
    options = {name: name for name in verbs}
    if not words.match(options) and (token := words.peek()):
        known = [*verbs, *also, *(sheet.name for sheet in stage.sheets.values())]
        raise InputError(unknown("command or character", token.text, known, "`help` lists the commands."))
    words.at = 0
    return verbs[words.choose("command", options)]


def _take_switches(draft: Draft, words: Words) -> None:
    """Words at the end of an action that say how it is to be run."""
    while len(words.tokens) > 1 and not (last := words.tokens[-1]).quoted and last.text.lower() in ("!", "?", "typed"):
        words.tokens.pop()
        if last.text.lower() == "typed":
            draft.all_typed = True
        else:
            draft.all_asking = "never" if last.text == "!" else "always"


def execute(draft: Draft, line: str, other_words: tuple[str, ...] = ()) -> None:
    stage, words = draft.stage, Words(_TIME_PASSES.sub(r"pass \1", line))
    verbs, game, before = commands(stage), stage.rules.game, result(stage.look())
    who = _named_actor(stage, words, verbs)
    command = None if who else _verb(stage, words, verbs, other_words)
    if command and command.name in OWN:
        OWN[command.name][1](draft, read_form(command.forms[0], words, stage.scope()))
    else:
        _take_switches(draft, words)
        scene = draft.play.scene
        if command and command.group == RULINGS:
            action = stage.rules.actions[command.name]
            action(scene, read_form(action.form, words, stage.scope(), command.forms[1:]))
            game.settle(scene)
        else:
            words.at = words.at if who else 0
            me = _actor(draft, who, words, verbs)
            game.take(me, read_order(words, stage.scope(me.id)))
    requests.grant(draft)
    if not (command and command.name == "override"):
        _end_single_overrides(draft)
    if (now := result(draft.play)) and now != before:
        draft.play.say(now)


def _actor(draft: Draft, who: str | None, words: Words, verbs: dict[str, Command]) -> Actor[Any]:
    scene, token = draft.play.scene, words.peek()
    if who and token and key(token.text) in verbs and verbs[key(token.text)].group != ACTIONS:
        raise InputError(
            f'"{token.text}" is the GM\'s command, so the name comes after it: {token.text} {scene[who]} ...'
        )
    if me := scene[who] if who else draft.stage.rules.game.up(scene):
        return me
    raise Refusal("Nobody is in the order. Start the command with a character's name.")


def _end_single_overrides(draft: Draft) -> None:
    explained = (each for top in draft.play.trace or () for each in top.walk())
    used = {(each.subject, each.name) for each in explained if any(c.rule == trace.GM for c in each.changes)}
    for id, member in draft.world.members.items():
        if spent := [name for name in member.once if (member.name, name) in used]:
            overrides = {name: value for name, value in member.overrides.items() if name not in spent}
            draft.edit_member(id, overrides=overrides, once=tuple(each for each in member.once if each not in spent))


def complete(stage: Stage, line: str) -> list[str]:
    """What could follow the finished words of a command."""
    verbs = commands(stage)
    if not line.strip():
        return [*verbs, *(sheet.name for sheet in stage.sheets.values())]
    if key(line) in (key(sheet.name) for sheet in stage.sheets.values()):
        return [name for name, command in verbs.items() if command.group == ACTIONS]
    with suppress(InputError):
        words = Words(line)
        with suppress(InputError):
            who = _named_actor(stage, words, verbs)
            command = None if who else _verb(stage, words, verbs)
            if command and command.group != ACTIONS:
                read_form(command.forms[0], words, stage.scope(), command.forms[1:])
            elif me := who or getattr(stage.look().scene.first(stage.rules.game.turn_order), "id", None):
                words.at = words.at if who else 0
                read_order(words, stage.scope(me))
        return words.offered
    return []
