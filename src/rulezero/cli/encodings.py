"""The terminal's choice of encoding for files that are not Unicode."""

from collections.abc import Callable

import click

from rulezero.files.decoding import Guess


class Encodings:
    """`asked` is from --encoding. Without it, `recall` gives the one that was asked for earlier, if any."""

    def __init__(self, asked: str | None = None) -> None:
        self.asked = asked
        self.recall: Callable[[], str | None] = lambda: None
        self._taken: dict[Guess, str] = {}

    def choose(self, guess: Guess) -> str:
        if self.asked:
            return self.asked
        if guess not in self._taken:
            taken = self._taken[guess] = self.recall() or guess.encoding
            other = "cp1250" if taken == "cp1252" else "cp1252"
            click.echo(f"{guess.told(taken)} If that is wrong, add --encoding with another, like {other}.", err=True)
        return self._taken[guess]


def of_this_command() -> Encodings:
    context = click.get_current_context(silent=True)
    return context.ensure_object(Encodings) if context else Encodings()
