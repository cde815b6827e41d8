"""Reading a line as a command, and carrying it out on a draft."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, get_type_hints

from rulezero.campaign import acting, calendar, records, requests, roster, rulings
from rulezero.campaign.draft import Draft
from rulezero.campaign.groups import read_group, with_name
from rulezero.campaign.overview import result
from rulezero.campaign.world import Stage
from rulezero.engine import trace
from rulezero.engine.commands import Token, Words, read_form, read_order
from rulezero.engine.forms import Form, Scope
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


_AS_SPOKEN = {
    r"^([0-9]+ +\w+) +pass(es)?\.?$": r"pass \1",
    r"^(modifier .*?)( for)? until (removed|taken off)$": r"\1 for ever",
    r"^(modifier .*?)( for)? until (\w+ )?next action$": r"\1 for action",
}
_WITH_TEXT = ("answer", "buy", "condition", "join", "modifier")
_REASONS_TOLD = 3
ACTIONS, RULINGS, TABLE = "A character's actions", "The GM's hand", "The table"
RECORDS = "The records"
OWN: dict[str, tuple[Command, Callable[[Draft, Any], None]]] = {
    command.name: (command, function)
    for group, functions in (
        (RULINGS, rulings.COMMANDS),
        (TABLE, roster.COMMANDS),
        (TABLE, calendar.COMMANDS),
        (RECORDS, records.COMMANDS),
    )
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


def _words(line: str) -> Words:
    if line.lower().startswith("note "):
        line = line.replace('"', "'")  # A note's quotes need not pair up.
    for spoken, written in _AS_SPOKEN.items():
        line = re.sub(spoken, written, line, flags=re.IGNORECASE)
    return Words(line)


def execute(draft: Draft, line: str, other_words: tuple[str, ...] = ()) -> None:
    stage, words = draft.stage, _words(line)
    verbs, before = commands(stage), result(stage.look())
    actors = _named_actors(stage, words, verbs)
    command = None if actors else _verb(stage, words, verbs, other_words)
    if command and command.name == "note" and words.peek():
        records.note(draft, records.Note(line.partition(" ")[2].strip()))  # As it was typed, quotes and all.
    elif command and command.name in OWN:
        scope = stage.whole_cast() if command.group == RECORDS else stage.scope()
        _each(draft, partial(OWN[command.name][1], draft), _for_each_named(command, words, scope))
    elif command and command.group == RULINGS:
        _take_switches(draft, words)
        forms = _for_each_named(command, words, stage.scope())
        _each(draft, partial(stage.rules.actions[command.name], draft.play.scene), forms)
        stage.rules.game.settle(draft.play.scene)
    else:
        _take_switches(draft, words)
        words.at = words.at if actors else 0
        actors = actors or [_whoever_is_up(draft)]
        _refuse_ruling(draft.play.scene[actors[0]], words, verbs)
        draft.actor = "" if actors[1:] else actors[0]
        acting.act(draft, actors, words)
    requests.grant(draft)
    if not (command and command.name == "override"):
        _end_single_overrides(draft)
    if reasons := list(draft.waivers.met):
        though = " ".join(reasons) if len(reasons) <= _REASONS_TOLD else f"{reasons[0]} And {len(reasons) - 1} more."
        draft.remark("rulings", f'"{line}" was allowed, though: {though}')
        draft.play.say(f"The GM has allowed this anyway: {though}")
    if (now := result(draft.play)) and now != before:
        draft.play.say(now, now)


def is_ruling(stage: Stage, line: str) -> bool:
    """Whether a line is one of the GM's fixes, which can be made while a question waits."""
    first = key(line.partition(" ")[0]).replace("_", "-")
    command = commands(stage).get(first)
    return command is not None and (
        command.group in (RULINGS, RECORDS) or first in ("dice", "ask", "join", "leave", "conceal", "reveal")
    )


def _for_each_named(command: Command, words: Words, scope: Scope) -> list[Any]:
    """A command's form; or where it starts with one character and a group is named, one for each of them."""
    start, is_all = words.at, (token := words.peek()) and token.word == "all" and command.name in ("dice", "ask")
    takes_name = acting.names_one_first(command.forms[0])
    group = read_group(words, scope.sheets, acting.keywords(*command.forms)) if takes_name else None
    if group is None or is_all:
        words.at = start
        return [_read(command, words, scope)]
    return [_read(command, with_name(words, start, words.at, scope.sheets[id].name), scope) for id in group]


def _each(draft: Draft, do: Callable[[Any], object], forms: list[Any]) -> None:
    """Those of a group for whom a command makes no sense, as healing does not for the unhurt, are passed over."""
    if not forms[1:]:
        do(forms[0])
        return
    passed_over = []
    for form in forms:
        stage = draft.stage
        try:
            with draft.play.tentatively():
                do(form)
        except Refusal as refusal:
            passed_over.append(refusal)
            if refusal.waivable or len(passed_over) == len(forms):
                raise
            draft.stage = stage
            draft.recast(stage.world.fight.present)
            draft.play.say(str(refusal))


def _read(command: Command, words: Words, scope: Scope) -> Form:
    """In the commands that take free text, a word that fits nowhere belongs to the one before it."""
    start, problems = words.at, list[InputError]()
    while True:
        try:
            return read_form(command.forms[0], words, scope, command.forms[1:])
        except InputError as error:
            problems.append(error)
        pair = words.tokens[words.at - 1 : words.at + 1]
        if command.name not in _WITH_TEXT or words.at <= start or len(pair) < 2 or any(each.quoted for each in pair):
            raise problems[0]
        words.tokens[words.at - 1 : words.at + 1] = [Token(f"{pair[0].text} {pair[1].text}".replace(" ,", ","))]
        words.at = start


def _named_actors(stage: Stage, words: Words, verbs: dict[str, Command]) -> list[str]:
    actions = {name: name for name, command in verbs.items() if command.group == ACTIONS}
    group = read_group(words, stage.sheets, actions)
    after, is_verb = words.at, bool(words.tokens) and words.tokens[0].word.replace("_", "-") in verbs
    if group and words.peek() and (not is_verb or len(words.match(actions, exactly=True)) == 1):
        words.at = after
        return group
    words.at = 0
    return list(filter(None, [_named_actor(stage, words, verbs)]))


def _whoever_is_up(draft: Draft) -> str:
    """A command that is played again stays with whoever gave it."""
    me = draft.stage.rules.game.up(draft.play.scene) if draft.actor not in draft.play.scene else None
    if me is None and draft.actor not in draft.play.scene:
        raise Refusal("Nobody is in the order. Start the command with a character's name.")
    return me.id if me else draft.actor


def _refuse_ruling(me: Actor[Any], words: Words, verbs: dict[str, Command]) -> None:
    if (token := words.peek()) and token.word == "roll":
        raise InputError(f"a roll from a sheet is a check: {me} check ... `help check` gives its options.")
    if token and key(token.text) in verbs and verbs[key(token.text)].group != ACTIONS:
        raise InputError(f'"{token.text}" is the GM\'s command, so the name comes after it: {token.text} {me} ...')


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
        names = [name for sheet in stage.sheets.values() for name in (sheet.squad, sheet.name) if name]
        return [*verbs, *dict.fromkeys(names)]
    if key(line) in (key(sheet.name) for sheet in stage.sheets.values()):
        return [name for name, command in verbs.items() if command.group == ACTIONS]
    with suppress(InputError):
        words = Words(line)
        with suppress(InputError):
            who = next(iter(_named_actors(stage, words, verbs)), None)
            command = None if who else _verb(stage, words, verbs)
            if command and command.group != ACTIONS:
                read_form(command.forms[0], words, stage.scope(), command.forms[1:])
            elif me := who or getattr(stage.look().scene.first(stage.rules.game.turn_order), "id", None):
                words.at = words.at if who else 0
                read_order(words, stage.scope(me))
        return words.offered
    return []
