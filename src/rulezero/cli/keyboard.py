"""Lines from a person: editing, completion and history."""

import os
import re
from collections.abc import Callable, Iterable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from rulezero.campaign.store.backups import data_folder
from rulezero.errors import RulezeroError

_LONGEST_NAME = 4


def completions(text: str, follow: Callable[[str], list[str]]) -> list[tuple[str, int]]:
    """Each name that fits what is being typed, which may be several words, and how many characters it replaces."""
    starts = [0, *(match.end() for match in re.finditer(r"[\s,]+", text))][-_LONGEST_NAME:]
    found: dict[str, int] = {}
    for start in starts:
        partial = text[start:].lstrip('"').lower()
        for name in follow(text[:start]):
            if name.lower().startswith(partial):
                found.setdefault(name, len(text) - start)
    return list(found.items())


class _Completer(Completer):
    def __init__(self, follow: Callable[[str], list[str]]) -> None:
        self._follow = follow

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        try:
            found = completions(document.text_before_cursor, self._follow)
        except RulezeroError:
            return []
        return [Completion(name, -length) for name, length in found]


def _history() -> History:
    folder = data_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return InMemoryHistory()
    return FileHistory(folder / "history") if os.access(folder, os.W_OK) else InMemoryHistory()


def typed_lines(prompt: Callable[[], str], follow: Callable[[str], list[str]]) -> Iterator[str]:
    """Ctrl-C drops the line being typed, and on an empty line stops, as Ctrl-D does."""
    session: PromptSession[str] = PromptSession(
        history=_history(), completer=_Completer(follow), complete_while_typing=False, reserve_space_for_menu=4
    )
    while True:
        try:
            yield from (line.strip() for line in session.prompt([("bold", prompt())]).split("\n"))
        except KeyboardInterrupt:
            if not session.default_buffer.text:
                return
        except EOFError:
            return
