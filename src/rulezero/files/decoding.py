"""From bytes to text. The encoding of a file that is not Unicode is a guess, which the user is shown and can change."""

import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from rulezero.errors import InputError
from rulezero.names import printable

ENCODINGS = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese",
    "big5hkscs": "Traditional Chinese",
    "mac-roman": "Western European, Mac",
    "cp850": "Western European, DOS",
}
"""Those that are offered, which are the ones that Excel saves in. Any other that Python knows can be named."""


class Guess(NamedTuple):
    """The encoding that the bytes of the file at `place` seem to be in."""

    place: str
    data: bytes
    encoding: str

    def sample(self, encoding: str) -> str:
        """The first few words that tell encodings apart, as this one reads them."""
        words = re.split(r"""[\t\n\r ,;"'<>=\[\]]+""", _text(self.data, self.place, encoding))
        telling = dict.fromkeys(word for word in words if not word.isascii())
        return printable(", ".join(list(telling)[:4]))[:60]

    def told(self, encoding: str) -> str:
        return f'{self.place} is not Unicode, and is read as {label(encoding)}: "{self.sample(encoding)}".'


def label(encoding: str) -> str:
    return f"{encoding} ({ENCODINGS[encoding]})" if encoding in ENCODINGS else encoding


def _warn(guess: Guess) -> str:
    warnings.warn(guess.told(guess.encoding), UnicodeWarning, stacklevel=1)
    return guess.encoding


_chooser: ContextVar[Callable[[Guess], str]] = ContextVar("chooser", default=_warn)


@contextmanager
def choosing(chooser: Callable[[Guess], str]) -> Iterator[None]:
    """Within this, `chooser` gives the encoding of each file that is not Unicode: one that another names, too."""
    token = _chooser.set(chooser)
    try:
        yield
    finally:
        _chooser.reset(token)


def detect(data: bytes) -> str | None:
    """The likeliest encoding, or None for what is not text."""
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(data, encoding_era=era, max_bytes=len(data) + 1, prefer_superset=False, compat_names=False)
    return found["encoding"]


def is_unicode(encoding: str) -> bool:
    return encoding == "ascii" or encoding.startswith("utf")


def decode(data: bytes, place: str, fix: str = "Save it as plain text.") -> str:
    """With plain line ends. `fix` is the advice for what is not text at all."""
    if (encoding := detect(data)) is None:
        raise InputError(f"this is not text. {fix}", place)
    if not is_unicode(encoding):
        encoding = _chooser.get()(Guess(place, data, encoding))
    return re.sub(r"\r\n?", "\n", _text(data, place, encoding)).lstrip("\ufeff").rstrip("\x1a")


def _text(data: bytes, place: str, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"line {line} is not in {encoding}. Name another encoding, or save it as UTF-8.", place
        ) from None
    except (LookupError, ValueError):
        raise InputError(f'no encoding "{encoding}". The usual ones are {", ".join(map(label, ENCODINGS))}.') from None
