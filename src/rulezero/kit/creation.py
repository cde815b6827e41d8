"""Counting the dots that a new character has spent."""

from collections.abc import Iterable, Mapping


def dots_above(level: int, ratings: Iterable[int]) -> int:
    return sum(max(0, rating - level) for rating in ratings)


def prioritized(spent: Mapping[str, int], budgets: Iterable[int]) -> dict[str, int]:
    """Each group of traits with its budget, largest first. The more dots a group has, the larger the one it takes."""
    groups = sorted(spent, key=lambda group: -spent[group])
    return dict.fromkeys(groups, 0) | dict(zip(groups, sorted(budgets, reverse=True), strict=False))
