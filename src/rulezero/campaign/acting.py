"""Carrying out a character's action, or the same action for each of a squad."""

from collections.abc import Sequence
from copy import copy
from functools import partial
from typing import Any

from rulezero.campaign.draft import Draft
from rulezero.campaign.groups import read_group, together, with_name
from rulezero.engine.commands import Words, read_order
from rulezero.engine.forms import Form, Order, fields
from rulezero.engine.handles import Actor
from rulezero.engine.status import Status
from rulezero.errors import Refusal
from rulezero.names import key


def keywords(*forms: type[Form]) -> list[str]:
    return [key(field.keyword) for field in fields(*forms) if not field.arg.positional]


def names_one_first(form: type[Form]) -> bool:
    """Whether a form's first words are one character's name."""
    first = next((field for field in fields(form) if field.arg.positional), None)
    return first is not None and first.arg.noun == "character" and not first.many


def _appeal(draft: Draft, target: Actor[Any]) -> tuple[bool, int]:
    """The most hurt of those with any health left: one who is about to fall may still count as standing."""
    game, status = draft.stage.rules.game, draft.play.statuses.get(target.id, Status())
    health = game.glance(draft.play.character(target.id, status)).health
    return not all(box.mark for box in health), game.damage_taken(target)


def _take(draft: Draft, me: Actor[Any], order: Order, insisting: bool) -> None:
    """The GM's "anyway" holds for each of a group, but not for what is answered later."""
    answered = len(draft.play.given)
    try:
        with draft.play.tentatively():
            draft.stage.rules.game.take(me, order)
    except Refusal as refusal:
        if not (insisting and refusal.waivable and answered == len(draft.play.given)):
            raise
        if refusal.reason in draft.waivers:
            raise
        draft.waivers.append(refusal.reason)
        _take(draft, me, order, insisting)


def act(draft: Draft, actors: Sequence[str], words: Words) -> None:
    """Several actors spread themselves over the targets named. One actor takes the most hurt of a squad."""
    stage, start = draft.stage, words.at
    game, actions = stage.rules.game, {name: name for name, each in stage.rules.actions.items() if not each.gm}
    action = stage.rules.actions[words.choose("action", actions, hint="`help` lists them.")]
    first, stops = words.at, keywords(action.form, *stage.rules.extras(action))
    targets = read_group(words, stage.sheets, stops) if names_one_first(action.form) else None
    if len(actors) == 1 and any(token.word in (",", "and") for token in words.tokens[first : words.at]):
        targets = None  # One character's list of names is for the action to read.
    last, done, refused = words.at, 0, dict[str, Refusal]()
    for id in actors:
        me: Actor[Any] = draft.play.scene[id]
        if len(actors) > 1 and not game.standing(me):
            continue
        own = copy(words)
        if targets:
            with draft.play.unobserved():
                others = [me.scene[each] for each in targets if each != id] or [me]
                standing = set(me.scene.those(game.standing))
                up = [each for each in others if each in standing]
                target = up[done % len(up)] if up and actors[1:] else max(up or others, key=partial(_appeal, draft))
            if done and not up:
                me.say(f"No target is left standing for {me} and the rest.")
                break
            own = with_name(words, first, last, target.subject.name)
        own.at = start
        try:
            _take(draft, me, read_order(own, stage.scope(id)), insisting=draft.pending.insisted and len(actors) > 1)
            done += 1
        except Refusal as refusal:
            refused[str(me)] = refusal
    if not done:
        raise next(iter(refused.values()), Refusal("None of them is standing."))
    if refused:
        verb = "does" if len(refused) == 1 else "do"
        draft.play.say(f"{together(refused)} {verb} not {action.name}. {next(iter(refused.values()))}")
