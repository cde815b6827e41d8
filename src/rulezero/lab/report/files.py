"""A lab result as a file: CSV with a row for each figure, or one HTML page that needs nothing else."""

from collections.abc import Iterator
from functools import cache
from math import ceil
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from rulezero.files.csv_cells import csv_text
from rulezero.lab.compare.attacks import AttackComparison
from rulezero.lab.compare.fight_results import FightComparison, FightOdds, headings
from rulezero.lab.compare.query import LabResult
from rulezero.lab.compare.sweeps import Sweep
from rulezero.lab.compare.tuning import Tuning
from rulezero.lab.report.layout import curves_of, layout
from rulezero.markers import in_words
from rulezero.names import rule_title


def _of_fight(rules: str, odds: FightOdds, time_unit: str) -> Iterator[tuple[object, ...]]:
    yield from ((rules, "wins", side, chance, odds.margin) for side, chance in odds.wins.items())
    yield rules, "draw", "", odds.draw, odds.margin
    yield rules, "length", f"{time_unit}s", odds.length, odds.length_margin
    for each in odds.characters:
        yield rules, "damage", each.name, each.damage, each.damage_margin
        yield rules, "falls", each.name, each.falls, ""
        yield rules, "dies", each.name, each.dies, ""


def _figures(result: AttackComparison | FightComparison) -> Iterator[tuple[object, ...]]:
    if isinstance(result, AttackComparison):
        for rules, attack in (("book", result.book), ("house", result.house)):
            yield rules, "hit", "", attack.hit, 0
            yield rules, "mean damage", "", attack.mean_damage, 0
            yield from ((rules, "damage", amount, chance, 0) for amount, chance in attack.damage.items())
        return
    yield from (*_of_fight("book", result.book, result.time_unit), *_of_fight("house", result.house, result.time_unit))
    for side, change in result.difference.items():
        yield "house", "change in wins", side, change, result.difference_margin
    for blame in result.blame:
        yield blame.rule, "came up", "", int(blame.came_up), ""
        yield from ((blame.rule, "change in wins", side, change, blame.margin) for side, change in blame.wins.items())


def csv(finding: LabResult) -> str:
    columns = ("rules", "measure", "of", "value", "margin")
    if isinstance(finding, Tuning):
        figures = [_of_fight("house", each, finding.time_unit) for each in finding.odds]
    elif isinstance(finding, Sweep):
        figures = [_figures(each) for each in finding.comparisons]
    else:
        return csv_text([columns, *_figures(finding)])
    values = [int(each) if each.lstrip("-").isdecimal() else each for each in finding.values]
    rows = [(value, *row) for value, own in zip(values, figures, strict=True) for row in own]
    return csv_text([(finding.name, *columns), *rows])


class _Plot(NamedTuple):
    """Places in a picture of 640 by 300."""

    curves: dict[str, list[tuple[float, float]]]
    names: tuple[str, str]
    across: list[tuple[float, str]]
    up: list[tuple[float, str]]


def _plot(sweep: Sweep) -> _Plot:
    chances = isinstance(sweep.comparisons[0], FightComparison)
    top = 1.0 if chances else max(1, ceil(max(*sweep.book, *sweep.house)))
    xs = [60 + 550 * n / max(1, len(sweep.values) - 1) for n in range(len(sweep.values))]
    curves: dict[str, list[tuple[float, float]]] = {
        tone: [(round(x, 1), round(260 - 240 * y / top, 1)) for x, y in zip(xs, curve, strict=True)]
        for tone, curve in curves_of(sweep).items()
    }
    up = [(260.0 - 60 * n, f"{n / 4:.0%}" if chances else f"{top * n / 4:g}") for n in range(5)]
    labels = [sweep.wordings.get(each, each) for each in sweep.values]
    room = max(4, 36 // len(labels))
    labels = [each if len(each) <= room else f"{each[: room - 1]}\u2026" for each in labels]
    across = list(zip(xs, labels, strict=True))[:: ceil(len(xs) / 13)]
    return _Plot(curves, headings(sweep.comparisons[0].against), across, up)


@cache
def _templates() -> Environment:
    loader = PackageLoader("rulezero.lab.report")
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)


def style() -> str:
    return _templates().get_template("charts.css").render()


def charts(finding: LabResult, links: Markup | str = "") -> Markup:
    """The part of a page that shows a finding, which needs `style`. `links` come after its sentence."""
    plot = _plot(finding) if isinstance(finding, Sweep) else None
    page = layout(finding, in_words)
    return Markup(_templates().get_template("charts.html").render(page=page, plot=plot, links=links))


def html(finding: LabResult, title: str) -> str:
    first = finding.comparisons[0] if isinstance(finding, Sweep) else finding
    rules, against = (
        [*map(rule_title, each)] for each in (first.rules, () if isinstance(first, Tuning) else first.against)
    )
    page = _templates().get_template("report.html")
    return page.render(title=title, charts=charts(finding), rules=rules, against=against)
