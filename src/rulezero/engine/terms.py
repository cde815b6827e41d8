"""Numbers that remember the labelled terms that they were added up from."""

from typing import Self

from msgspec import Struct


class Term(Struct, frozen=True, array_like=True):
    """One part of a sum. `kind` is for the rules that treat some parts differently: caps, floors, piercing.

    A `bound` is what a floor or a cap added to the terms before it.
    """

    label: str
    value: int
    kind: str = ""
    bound: bool = False


class Sum(int):
    """An int with its terms. It compares and hashes as the int, so read the terms in the step that made it."""

    terms: tuple[Term, ...]

    def __new__(cls, *terms: Term) -> Self:
        total = super().__new__(cls, sum([term.value for term in terms]))
        total.terms = terms
        return total

    def __getnewargs__(self) -> tuple[Term, ...]:  # type: ignore[override]
        return self.terms

    def plus(self, label: str, value: int, kind: str = "") -> "Sum":
        return Sum(*self.terms, Term(label, int(value), kind)) if value else self

    def including(self, *terms: Term) -> "Sum":
        return Sum(*self.terms, *[term for term in terms if term.value]) if terms else self

    def at_least(self, least: int, label: str = "", kind: str = "floor") -> "Sum":
        return Sum(*self.terms, Term(label, least - self, kind, True)) if self < least else self

    def at_most(self, most: int, label: str = "", kind: str = "cap") -> "Sum":
        return Sum(*self.terms, Term(label, most - self, kind, True)) if self > most else self

    def only(self, *kinds: str) -> "Sum":
        return Sum(*[term for term in self.terms if term.kind in kinds])

    def without(self, *kinds: str) -> "Sum":
        return Sum(*[term for term in self.terms if term.kind not in kinds])


def total(label: str, value: int, kind: str = "") -> Sum:
    """A sum of one term, to go on from with `plus`."""
    return Sum(Term(label, int(value), kind))
