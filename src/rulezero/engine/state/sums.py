"""Numbers that remember the labelled terms that they were added up from."""

from typing import Self

from msgspec import Struct

from rulezero.markers import Explained


class Term(Struct, frozen=True, array_like=True):
    """One part of a sum. `kind` is for the rules that treat some parts differently: caps, floors, piercing.

    A `bound` is what a floor or a cap added to the terms before it.
    """

    label: str
    value: int
    kind: str = ""
    bound: bool = False


class FirmLimit(Struct, frozen=True):
    """A firm floor or cap, which holds against powers and the GM's modifiers."""

    value: int
    is_floor: bool
    label: str
    kind: str

    def allows(self, value: int) -> bool:
        return value >= self.value if self.is_floor else value <= self.value


class Sum(Explained):
    """An int with its terms. It compares and hashes as the int, so read the terms in the step that made it."""

    terms: tuple[Term, ...]
    limits: tuple[FirmLimit, ...] = ()
    """Only a sum that ends in a firm floor or cap has any: what is added to it afterwards is free of them."""

    def __new__(cls, *terms: Term) -> Self:
        total = super().__new__(cls, sum([term.value for term in terms]))
        total.terms = terms
        return total

    def __getnewargs__(self) -> tuple[Term, ...]:  # type: ignore[override]
        return self.terms

    def copy(self) -> "Sum":
        made = int.__new__(Sum, self)
        made.terms, made.limits = self.terms, self.limits
        return made

    def plus(self, label: str, value: int, kind: str = "") -> "Sum":
        return Sum(*self.terms, Term(label, int(value), kind)) if value else self

    def including(self, *terms: Term) -> "Sum":
        return Sum(*self.terms, *[term for term in terms if term.value]) if terms else self

    def at_least(self, least: int, label: str = "", kind: str = "floor", *, firm: bool = False) -> "Sum":
        if firm:
            return self.within(*self.limits, FirmLimit(int(least), True, label, kind))
        return Sum(*self.terms, Term(label, least - self, kind, True)) if self < least else self

    def at_most(self, most: int, label: str = "", kind: str = "cap", *, firm: bool = False) -> "Sum":
        if firm:
            return self.within(*self.limits, FirmLimit(int(most), False, label, kind))
        return Sum(*self.terms, Term(label, most - self, kind, True)) if self > most else self

    def within(self, *limits: FirmLimit) -> "Sum":
        """Brought within these limits, which it remembers."""
        limited = Sum(*self.terms)
        for limit in limits:
            if not limit.allows(limited):
                limited = Sum(*limited.terms, Term(limit.label, limit.value - limited, limit.kind, True))
        limited.limits = limits
        return limited

    def unlimited(self) -> "Sum":
        """As it was before its limits raised or cut it."""
        value = self
        for limit in reversed(self.limits):
            if value.terms and value == limit.value:
                last = value.terms[-1]
                if last.bound and (last.label, last.kind) == (limit.label, limit.kind):
                    value = Sum(*value.terms[:-1])
        return value

    def only(self, *kinds: str) -> "Sum":
        return Sum(*[term for term in self.terms if term.kind in kinds])

    def without(self, *kinds: str) -> "Sum":
        return Sum(*[term for term in self.terms if term.kind not in kinds])


def total(label: str, value: int, kind: str = "") -> Sum:
    """A sum of one term, to go on from with `plus`."""
    return Sum(Term(label, int(value), kind))
