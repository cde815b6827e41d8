"""What a campaign stores of its commands: those that are finished, and the one that waits on a question."""

from msgspec import Struct

from rulezero.engine.play import Answer, Line, Thrown
from rulezero.engine.trace import Explanation

Changes = dict[str, tuple[str | None, str | None]]


class Entry(Struct, frozen=True, omit_defaults=True):
    """A finished command. `actor` is whose action it was, and `allowed` the refusals that the GM overruled.

    An amendment `replaces` so many of the latest entries with those `replayed`, each of which has its own changes.
    A command that came from a form has its `edit` in JSON, and its `command` only describes it.
    """

    number: int
    command: str
    seed: str
    answers: tuple[Answer, ...]
    rolls: list[Thrown]
    lines: list[Line]
    trace: list[Explanation]
    actor: str = ""
    allowed: tuple[str, ...] = ()
    replaces: int = 0
    replayed: "tuple[tuple[Entry, Changes], ...]" = ()
    edit: str = ""


class Pending(Struct, frozen=True):
    """A command that waits on a question. `undone` are the answers that redo can give back, latest last.

    `recalled` and `rolls` are from an earlier playing of it, and are used where they still fit. `insisted` is
    whether the GM has said "anyway", and `then` a command that was waiting when the GM broke in with this one.
    """

    command: str
    seed: str
    answers: tuple[Answer, ...] = ()
    undone: tuple[Answer, ...] = ()
    actor: str = ""
    allowed: tuple[str, ...] = ()
    recalled: tuple[Answer, ...] = ()
    rolls: tuple[Thrown, ...] = ()
    insisted: bool = False
    then: "Pending | None" = None
    edit: str = ""
