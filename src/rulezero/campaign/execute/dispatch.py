"""Carrying out a command on a draft. The terminal and the pages both come through here."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Any

from msgspec.structs import replace

from rulezero.campaign.commands import calls, rule_requests
from rulezero.campaign.commands.describing import mentioned
from rulezero.campaign.commands.draft import WorldDraft
from rulezero.campaign.commands.handing_over import write_up_inventories
from rulezero.campaign.commands.verbs import ACTIONS, THINGS, Verb, verb_named
from rulezero.campaign.execute.offstage import offstage
from rulezero.campaign.execute.secrecy import secretly
from rulezero.campaign.state.log import Command
from rulezero.campaign.state.overview import result
from rulezero.campaign.state.world import Stage
from rulezero.engine.commands.arguments import form_of
from rulezero.engine.rules.forms import Form, group_field
from rulezero.engine.rules.orders import finish_command
from rulezero.engine.rules.scope import Scope
from rulezero.engine.run.play import Play
from rulezero.engine.state import trace
from rulezero.engine.state.facts import Audience, named_in
from rulezero.errors import Refusal
from rulezero.markers import worded

_REASONS_TOLD = 3


def execute(draft: WorldDraft, command: Command) -> None:
    stage, verb = draft.stage, verb_named(draft.stage.rules, command.verb)
    before = _results(stage.look(), stage.audience)
    draft.all_typed, draft.all_asking = command.typed, command.asking
    with offstage(draft) if command.offstage else nullcontext(), secretly(draft, command):
        _dispatch(draft, verb, command)
    rule_requests.grant(draft)
    write_up_inventories(draft)
    if draft.play.clock != stage.world.clock or stage.world.unseen_moment:
        _pass_unseen_moment(draft, stage.world.clock)
    if verb.name != "override":
        _end_single_overrides(draft)
    if reasons := [worded(text, format(reason)) for text, reason in draft.waivers.met.items()]:
        though = " ".join(reasons) if len(reasons) <= _REASONS_TOLD else f"{reasons[0]} And {len(reasons) - 1} more."
        draft.remark(
            "rulings",
            f'"{mentioned(replace(draft.pending.given, command=command), stage)}" was allowed, though: {though}',
        )
        draft.play.say(f"The GM has allowed this anyway: {though}")
    draft.play.mark_the_fallen()
    draft.fallen = _fallen_otherwise(stage, draft.play)
    _tell_result(draft, *before)


def _dispatch(draft: WorldDraft, verb: Verb, command: Command) -> None:
    stage = draft.stage
    if verb.group == ACTIONS:
        calls.make_checks(draft, command)
    elif verb.run:
        _each(draft, partial(verb.run, draft), _forms(verb, command, verb.scope(stage)))
        if verb.group == THINGS and stage.sheets:  # Gear can change what someone can bear.
            stage.rules.game.settle(draft.play.scene)
    else:
        _each(draft, partial(stage.rules.actions[verb.name], draft.play.scene), _forms(verb, command, stage.scope()))
        stage.rules.game.settle(draft.play.scene)
        finish_command(draft.play.scene)


def _fallen_otherwise(before: Stage, play: Play) -> tuple[str, ...]:
    """The names of those who stood before, and whom something other than a blow has brought down."""
    felled = {line.blow.target.id for line in play.lines if line.blow and line.blow.fells}
    named = dict.fromkeys(id for line in play.lines for id in named_in(line.parts) if id not in felled)
    with play.unobserved():
        down = [id for id in named if id in play.sheets and not play.rules.game.standing(play.copy_of(id))]
    stood = (id for id in down if id in before.sheets and before.rules.game.standing(before.look().copy_of(id)))
    return tuple(play.sheets[id].name for id in stood)


def _pass_unseen_moment(draft: WorldDraft, began: int) -> None:
    """Move the clock past a time when only hidden characters had a turn, or the players would wait and wonder."""
    play, game = draft.play, draft.stage.rules.game
    hidden = {id for id in play.sheets if play.is_hidden(id)}

    def due() -> set[str]:
        with play.unobserved():
            glances = {id: game.glance(play.copy_of(id)) for id in play.sheets}
        return {id for id, each in glances.items() if each.wait == 0}

    waiting = due() if hidden else set()
    if hidden and not waiting and (play.clock == began or draft.actor in hidden):
        game.up(play.scene)
        rule_requests.grant(draft)
        waiting = due()
    is_unseen = bool(waiting) and waiting <= hidden
    if is_unseen != draft.world.unseen_moment:
        draft.edit(unseen_moment=is_unseen)


def _results(play: Play, audience: Audience) -> tuple[str | None, str | None]:
    """How the fight has ended, and how it has for the players, who know only of those whom they can see."""
    real = result(play)
    return real, real if play.sheets.keys() == audience.names.keys() else result(play, audience.names)


def _tell_result(draft: WorldDraft, was: str | None, seemed: str | None) -> None:
    play = draft.play
    now, seems = _results(play, play.audience)
    told = now if now != was else None
    public = seems if seems != seemed else None
    if told or public:
        play.say(told or "", public or "")


def _forms(verb: Verb, command: Command, scope: Scope) -> list[Form]:
    """The command's form; or if it names a group, one for each of them."""
    field, each = group_field(verb.forms[0]), [command.arguments]
    if field and isinstance(group := command.arguments.get(field.name), tuple):
        each = [command.arguments | {field.name: id} for id in group]
    return [form_of(verb.forms[0], arguments, scope, verb.forms[1:]) for arguments in each]


def _each(draft: WorldDraft, do: Callable[[Any], object], forms: Sequence[Form]) -> None:
    """Run a command for each of a group. Those for whom it makes no sense, like healing the unhurt, are skipped."""
    if len(forms) == 1:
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
            draft.play.say(refusal.told)


def _end_single_overrides(draft: WorldDraft) -> None:
    """Take off each override that was for one action, if this command has used it."""
    waiting = {id: member for id, member in draft.world.members.items() if any(each.once for each in member.overrides)}
    if not waiting:
        return
    values = [each for top in draft.play.trace or () for each in top.walk()]
    overridden = [each for each in values if any(change.rule == trace.GM for change in each.changes)]
    for id, member in waiting.items():
        topics = {(each.name, trace.topic_key(each.topic)) for each in overridden if each.who == id}
        used = topics | {(point, "") for point, _ in topics}
        kept = tuple(
            each for each in member.overrides if not (each.once and (each.point, trace.topic_key(each.topic)) in used)
        )
        if kept != member.overrides:
            draft.edit_member(id, overrides=kept)
