"""Running a command as far as its answers go, on a world that is left as it is."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from rulezero.campaign import edits, orders
from rulezero.campaign.draft import Draft
from rulezero.campaign.log import Entry, Pending
from rulezero.campaign.world import Stage
from rulezero.engine.play import Diverged, Line, Waiting
from rulezero.errors import Refusal

CONTROLS = {
    "undo": "Take back the last command, or the last answer to a waiting one.",
    "redo": "Put back what undo took.",
    "cancel": "Drop the command that is waiting for an answer.",
    "restart": "Begin the waiting command again, with no answers.",
    "allow": 'Allow anyway what a rule has just refused. Ending a line with "anyway" does so beforehand.',
}
_MOST_WAIVERS = 50


class Attempt(Struct, frozen=True):
    """`entry` is what there is to log, with no number yet, and `lines` what there is to tell."""

    stage: Stage
    entry: Entry
    lines: list[Line]
    waiting: Waiting | None = None


def carry_out(draft: Draft) -> Attempt:
    pending, waiting = draft.pending, None
    try:
        if pending.edit:
            edits.apply(draft, pending.edit)
        else:
            orders.execute(draft, pending.command, (*CONTROLS, "amend", "why", "help", "status", "sheet", "quit"))
    except Waiting as question:
        waiting = question
    play = draft.play
    given, trace, allowed = tuple(play.given), play.explanations(), tuple(draft.waivers.met)
    entry = Entry(0, pending.command, pending.seed, given, play.rolls, play.lines, trace, draft.actor, allowed)
    return Attempt(draft.finish(), replace(entry, edit=pending.edit), play.lines, waiting)


def attempt(stage: Stage, pending: Pending) -> Attempt:
    draft = Draft(stage, pending)
    done = carry_out(draft)
    if draft.play.unused:
        raise Diverged
    return done


def anyway(pending: Pending, run: Callable[[Pending], Attempt]) -> tuple[Pending, Attempt]:
    """Overrule each refusal by a rule that the command meets."""
    pending = replace(pending, insisted=True)
    for _ in range(_MOST_WAIVERS):
        try:
            return pending, run(pending)
        except Refusal as refusal:
            if not refusal.waivable or refusal.reason in pending.allowed:
                raise
            pending = replace(pending, allowed=(*pending.allowed, refusal.reason))
    return pending, run(pending)
