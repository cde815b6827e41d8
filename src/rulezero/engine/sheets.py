"""What a character is, as the rules in force see it. A game subclasses `Sheet` with its gear and powers."""

from collections.abc import Callable, Mapping
from typing import Annotated

from msgspec import Struct

from rulezero.engine import trace
from rulezero.errors import RuleError
from rulezero.names import title, unknown

TraitName = Annotated[str, "trait"]
"""Text that formulas and overrides check against the traits in force."""


class Trait(Struct, frozen=True):
    """A rating on a sheet. `default` may be worked out from the traits declared before it."""

    name: str
    group: str
    default: int | Callable[[Mapping[str, int]], int] = 0
    least: int = 0


class Traits:
    """A character's ratings, read as `traits.dexterity` or `traits["dexterity"]`."""

    __slots__ = ("_owner", "_ratings")

    def __init__(self, owner: str, ratings: Mapping[str, int]) -> None:
        self._owner = owner
        self._ratings = dict(ratings)

    def __getitem__(self, name: str) -> int:
        if (rating := self._ratings.get(name)) is None:
            raise RuleError(
                f"a rule asks for a trait that {self._owner} lacks: {unknown('trait', name, self._ratings)}"
            )
        if (reader := trace.current.get()) is not None:
            whose = "" if reader.subject == self._owner else f"{self._owner}'s "
            if (note := f"{whose}{title(name)} {rating}") not in reader.reads:
                reader.reads.append(note)
        return rating

    def __getattr__(self, name: str) -> int:
        if name.startswith("_") or name not in self._ratings:
            raise AttributeError(f'no trait "{name}"')
        return self[name]

    def as_dict(self) -> dict[str, int]:
        return dict(self._ratings)


class Fixed(Struct, frozen=True):
    """A point's value as the sheet or the GM states it, in place of what the rules give."""

    value: trace.Value
    by: str


class Sheet(Struct, frozen=True, eq=False, kw_only=True):
    """Hashed by identity, so that it is a cheap argument to a step."""

    id: str
    name: str
    side: str
    traits: Traits
    fixed: Mapping[str, Fixed]

    def __str__(self) -> str:
        return self.name
