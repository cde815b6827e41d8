"""Odds as bars in a terminal."""

import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.text import Text

from rulezero.cli.display import HOUSE, grid
from rulezero.names import listing

if TYPE_CHECKING:
    from rulezero.api import Odds
    from rulezero.lab.compare import Comparison

_VISIBLE = 0.0005
_EIGHTHS = " \u258f\u258e\u258d\u258c\u258b\u258a\u2589\u2588"


def percent(chance: float) -> Text:
    return Text(
        "<0.1%" if 0 < chance < _VISIBLE else ">99.9%" if 1 - _VISIBLE < chance < 1 - 1e-12 else f"{chance:.1%}"
    )


def _bar(share: float, width: int, style: str) -> Text:
    whole, part = divmod(round(share * width * 8), 8)
    if "utf" not in (sys.stdout.encoding or "").lower():
        return Text(("#" * whole).ljust(width), style)
    return Text((_EIGHTHS[-1] * whole + _EIGHTHS[part].strip()).ljust(width), style)


def _visible(*distributions: Mapping[int, float]) -> range:
    values = [value for each in distributions for value, chance in each.items() if chance >= _VISIBLE]
    return range(min(values), max(values) + 1)


def odds(result: "Odds") -> RenderableType:
    chances, rows = result.successes, [[Text(heading, "dim") for heading in ("Successes", "At least", "Exactly", "")]]
    for value in _visible(chances):
        at_least, chance = sum(p for each, p in chances.items() if each >= value), chances.get(value, 0.0)
        rows.append(
            [Text(str(value)), percent(at_least), percent(chance), _bar(chance / max(chances.values()), 40, "cyan")]
        )
    notes = "".join(f", {note} {percent(chance)}" for note, chance in result.notes.items())
    return Group(Text(f"Success {percent(result.success)}{notes}", "bold"), grid(rows, right=(0, 1, 2)))


def comparison(result: "Comparison") -> RenderableType:
    book, house = result.book, result.house
    tallest = max(*book.damage.values(), *house.damage.values())
    blank = Text()
    rows = [
        [blank, Text("Book", "bold cyan"), blank, Text("House", f"bold {HOUSE}"), blank],
        [Text("Hits"), percent(book.hit), blank, percent(house.hit), blank],
        [Text("Mean damage"), Text(f"{book.mean_damage:.2f}"), blank, Text(f"{house.mean_damage:.2f}"), blank],
    ]
    for amount in _visible(book.damage, house.damage):
        one, other = book.damage.get(amount, 0.0), house.damage.get(amount, 0.0)
        bars = _bar(one / tallest, 22, "cyan"), _bar(other / tallest, 22, HOUSE)
        rows.append([Text(f"Damage {amount}"), percent(one), bars[0], percent(other), bars[1]])
    if not result.rules:
        verdict = "No house rules are in force."
    elif result.because:
        verdict = f"The difference comes from {listing(result.because)}."
    else:
        same = abs(book.mean_damage - house.mean_damage) + abs(book.hit - house.hit) < _VISIBLE
        verdict = (
            "The house rules do not change this attack noticeably."
            if same
            else "No one rule makes the difference alone."
        )
    heading = Text(f"{result.attacker} makes one plain attack on {result.target}. These odds are exact.", "bold")
    return Group(heading, grid(rows, right=(1, 3)), Text(verdict))
