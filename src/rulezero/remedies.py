"""What would put a mistake right, as a value. The terminal shows it as it is typed, and a page as its own control."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass


@dataclass(frozen=True)
class ByCommand:
    """A command to give: `ByCommand("Close in first", "move", str(target))`.

    `first` is its first argument, and `more` is what would be typed after that. `by` is who takes the action, if
    that needs saying. A remedy with no `purpose` is another way to do what the one before it does.
    """

    purpose: str
    command: str
    first: str = ""
    _: KW_ONLY
    more: str = ""
    by: str = ""

    @property
    def typed(self) -> str:
        return " ".join(format(each) for each in (self.by, self.command, self.first, self.more) if each)


@dataclass(frozen=True)
class ByField:
    """A field to fill in, by its label: `ByField("Say how many", "dice", "dice 3")`."""

    purpose: str
    field: str
    typed: str


@dataclass(frozen=True)
class ByKey:
    """Something to write in a file. For a sheet that is in a campaign, the editor has a `control` for it."""

    purpose: str
    control: str
    typed: str


@dataclass(frozen=True)
class ByTyping:
    """What can only be typed, such as a flag. A page leaves it out, or leads to the `page` that does the same."""

    purpose: str
    typed: str
    page: str = ""


Remedy = ByCommand | ByField | ByKey | ByTyping

NEW_FIGHT = ByCommand("To begin a new fight", "fight")


def as_typed(remedies: Iterable[Remedy]) -> list[str]:
    """The remedies as the terminal shows them: a sentence for each purpose."""
    sentences: list[str] = []
    for each in remedies:
        if each.purpose or not sentences:
            sentences.append(f"{each.purpose or 'Try'}: {each.typed}")
        else:
            sentences[-1] += f", or {each.typed}"
    return [f"{each}." for each in sentences]
