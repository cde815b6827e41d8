"""The errors that a user can cause. Each message says what was wrong, where, and what would work."""


class RulezeroError(Exception):
    """Something that the user can put right. Whatever raised it changed nothing."""


class InputError(RulezeroError):
    """A file, a command or an answer that cannot be read. `place` is where the mistake is, if that is known."""

    def __init__(self, problem: str, place: str = "") -> None:
        super().__init__(problem, place)
        self.problem = problem
        self.place = place

    def __str__(self) -> str:
        return f"{self.place}: {self.problem}" if self.place else self.problem


class Refusal(RulezeroError):
    """The rules in force forbid this. `rule` is the house rule that says so, or empty for the book.

    The GM can allow a `waivable` one anyway. Any other is of something that makes no sense.
    """

    def __init__(self, reason: str, rule: str | None = None, *, waivable: bool = False) -> None:
        super().__init__(reason)
        self.reason = reason
        self.rule = rule
        self.waivable = waivable

    def __str__(self) -> str:
        return f"{self.reason} ({self.rule})" if self.rule else self.reason


class RuleError(RulezeroError):
    """House rules that conflict, or one that failed while it ran."""


class CampaignError(RulezeroError):
    """A campaign file that cannot be read or written."""
