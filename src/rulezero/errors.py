"""The errors that a user can cause. Each message says what was wrong, where, and what would work."""

from typing import Self

from rulezero.markers import plain


class Reason(str):
    """Why something is refused. A player reads a reason that names another character only if it is `public`."""

    public: bool

    def __new__(cls, text: str, public: bool = False) -> Self:
        made = super().__new__(cls, text)
        made.public = public
        return made


def credited(reason: str, rule: str | None) -> str:
    """With the house rule that gives it, if one does."""
    return Reason(f"{reason} ({rule})", isinstance(reason, Reason) and reason.public) if rule else reason


class RulezeroError(Exception):
    """Something that the user can put right. Whatever raised it changed nothing."""

    @property
    def told(self) -> str:
        """The message, with the characters that it names still marked."""
        return super().__str__()

    def __str__(self) -> str:
        return plain(self.told)


class InputError(RulezeroError):
    """A file, a command or an answer that cannot be read. `place` is where the mistake is, if that is known."""

    def __init__(self, problem: str, place: str = "") -> None:
        self._marked, self.problem, self.place = problem, plain(problem), plain(place)
        super().__init__(self.problem, self.place)

    @property
    def told(self) -> str:
        return f"{self.place}: {self._marked}" if self.place else self._marked


class Refusal(RulezeroError):
    """The rules in force forbid this. `rule` is the house rule that says so, or empty for the book.

    The GM can allow a `waivable` one anyway. Any other is of something that makes no sense.
    """

    def __init__(self, reason: str, rule: str | None = None, *, waivable: bool = False) -> None:
        self._marked, self.reason = reason, plain(reason)
        super().__init__(self.reason)
        self.rule = rule
        self.waivable = waivable

    @property
    def told(self) -> str:
        return credited(self._marked, self.rule)


class RuleError(RulezeroError):
    """House rules that conflict, or one that failed while it ran."""


class CampaignError(RulezeroError):
    """A campaign file that cannot be read or written."""
