"""A lab result as tables with bars, which the terminal, the report and the web table each draw their own way."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from rulezero.lab.compare.attacks import AttackComparison
from rulezero.lab.compare.fight_results import (
    STOPPED_EARLY,
    FightComparison,
    FightOdds,
    headings,
    marked,
    method_of,
    notes_on,
    percent,
    points,
    remarks,
    verdict,
)
from rulezero.lab.compare.query import LabResult
from rulezero.lab.compare.sweeps import Sweep
from rulezero.lab.compare.tuning import Tuning
from rulezero.markers import plain

VISIBLE = 0.0005
Tone = Literal["book", "house"]
_TONES: tuple[Tone, Tone] = ("book", "house")


class Cell(NamedTuple):
    """A figure, with a `bar` from 0 to 1 if it has one."""

    text: str
    bar: float | None = None
    tone: Tone = "book"


class BarTable(NamedTuple):
    """The first of the `columns` is over the rows' labels."""

    columns: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Cell]]]


class ReportLayout(NamedTuple):
    heading: str
    summary: str
    sections: Sequence[BarTable]
    remarks: Sequence[str]
    method: Sequence[str] = ()
    """How good the figures are."""


def visible(*distributions: Mapping[int, float]) -> range:
    values = [value for each in distributions for value, chance in each.items() if chance >= VISIBLE]
    return range(min(values), max(values) + 1)


def _chances(pair: Sequence[float], tallest: float = 1.0) -> list[Cell]:
    """Here and below, a pair may have only the house's figure."""
    return [Cell(percent(each), each / tallest, tone) for each, tone in zip(pair, _TONES[-len(pair) :], strict=True)]


def _give_or_take(margin: float, digits: int) -> str:
    return f" \u00b1{margin:.{digits}f}" if margin else ""


def _amounts(pair: Sequence[float], tallest: float, margins: Sequence[float] = (0, 0)) -> list[Cell]:
    texts = [f"{each:.2f}{_give_or_take(margin, 2)}" for each, margin in zip(pair, margins, strict=True)]
    tones = _TONES[-len(pair) :]
    return [Cell(text, each / (tallest or 1), tone) for text, each, tone in zip(texts, pair, tones, strict=True)]


def layout(finding: LabResult, tell: Callable[[str], str] = plain) -> ReportLayout:
    """`tell` makes marked text into the terminal's, or a page's."""
    if isinstance(finding, Sweep):
        page = _sweep(finding)
    elif isinstance(finding, Tuning):
        page = _tuning(finding)
    else:
        page = _attack(finding) if isinstance(finding, AttackComparison) else _fight(finding)
    sections = [
        BarTable(
            [*map(tell, each.columns)],
            [(tell(label), [cell._replace(text=tell(cell.text)) for cell in cells]) for label, cells in each.rows],
        )
        for each in page.sections
    ]
    return ReportLayout(tell(page.heading), tell(page.summary), sections, [*map(tell, page.remarks)], page.method)


def _notes(result: AttackComparison) -> list[str]:
    return [marked(each, result.wordings) for each in result.notes]


def _attack(result: AttackComparison) -> ReportLayout:
    book, house = result.book, result.house
    tallest = max(*book.damage.values(), *house.damage.values())
    means = (book.mean_damage, house.mean_damage)
    rows = [("Hits", _chances((book.hit, house.hit))), ("Mean damage", _amounts(means, max(means)))]
    damage = [
        (str(amount), _chances([each.damage.get(amount, 0.0) for each in (book, house)], tallest))
        for amount in visible(book.damage, house.damage)
    ]
    names = headings(result.against)
    heading = f"{result.attacker} makes one plain attack on {result.target}. These odds are exact."
    sections = [BarTable(("", *names), rows), BarTable(("Damage", *names), damage)]
    return ReportLayout(heading, marked(result.summary, result.wordings), sections, _notes(result))


def _methods(pair: Sequence[FightOdds], names: Sequence[str], seed: int) -> list[str]:
    if not any(each.fights for each in pair):
        return ["These odds are exact."]
    told = [
        f"{name}: {method_of(odds)}." if pair[1:] else f"{method_of(odds)}."
        for name, odds in zip(names, pair, strict=True)
    ]
    return [f"{' '.join(told)} Margins are of 95%.", f"The seed was {seed}."]


def _fight(result: FightComparison) -> ReportLayout:
    pair = (result.house,) if result.is_alone else (result.book, result.house)
    names = ("",) if result.is_alone else headings(result.against, result.is_trial)
    lengths = [each.length for each in pair]
    rows = [(side, _chances([each.wins[side] for each in pair])) for side in result.house.wins]
    rows.append(("Draw", _chances([each.draw for each in pair])))
    if not result.is_alone:
        side, change = next(iter(result.difference.items()))
        told = points(change) + _give_or_take(100 * result.difference_margin, 1)
        rows.append((f"Change for {side}", [Cell(""), Cell(told)]))
    time = _amounts(lengths, max(lengths), [each.length_margin for each in pair])
    cast = list(zip(*(each.characters for each in pair), strict=True))
    worst = max(each.damage for both in cast for each in both)
    damage = [
        (both[0].name, _amounts([each.damage for each in both], worst, [each.damage_margin for each in both]))
        for both in cast
    ]
    sections = [
        BarTable(("Who wins", *names), rows),
        BarTable(("How long", *names), [(f"{result.time_unit}s".capitalize(), time)]),
        BarTable(("Damage taken", *names), damage),
        BarTable(("Falls", *names), [(both[0].name, _chances([each.falls for each in both])) for both in cast]),
        BarTable(("Dies", *names), [(both[0].name, _chances([each.dies for each in both])) for both in cast]),
    ]
    if result.blame:
        sections.append(_blame(result))
    heading = "The fight from here" if result.is_under_way else "The whole fight"
    return ReportLayout(heading, result.summary, sections, remarks(result), _methods(pair, names, result.seed))


def _blame(result: FightComparison) -> BarTable:
    side = next(iter(result.house.wins))
    largest = max([abs(each.wins.get(side, 0)) for each in result.blame], default=0)
    rows = []
    for each in result.blame:
        change = each.wins.get(side, 0.0)
        margin = _give_or_take(100 * each.margin, 1)
        cells = [Cell(points(change) + margin, abs(change) / (largest or 1), "house"), Cell(f"{each.length:+.2f}")]
        if not (each.came_up and each.wins):
            cells = [Cell(""), Cell("")]
        rows.append((marked(each.rule, each.wordings), [*cells, Cell(verdict(each))]))
    return BarTable(("Each rule by itself", f"Wins for {side}", f"{result.time_unit}s".capitalize(), ""), rows)


def _shared_remarks(result: Sweep) -> list[str]:
    """The remarks that hold at every value."""
    first, *others = [
        _notes(each) if isinstance(each, AttackComparison) else remarks(each) for each in result.comparisons
    ]
    return [remark for remark in first if all(remark in each for each in others)]


def _sweep(result: Sweep) -> ReportLayout:
    first, pairs = result.comparisons[0], list(zip(result.book, result.house, strict=True))
    names, varied = headings(first.against), marked(result.name, result.wordings)
    values = [marked(each, result.wordings) for each in result.values]
    fights = [each for each in result.comparisons if isinstance(each, FightComparison)]
    cells = [_chances(pair) if fights else _amounts(pair, max(*result.book, *result.house)) for pair in pairs]
    gaps = [round(abs(house - book), 9) for book, house in pairs]
    gap, value = max(gaps), values[gaps.index(max(gaps))]
    margin = max([odds.margin for each in fights for odds in (each.book, each.house)], default=0)
    of_gap = max([each.difference_margin for each in fights], default=0)
    size = points(gap).lstrip("+") if fights else f"{gap:.2f}"
    where = "at every value" if gap - min(gaps) < VISIBLE else f"most where {varied} is {value},"
    summary = f"The rules differ {where} by {size}."
    told = [] if result.complete else [STOPPED_EARLY]
    told += _shared_remarks(result)
    return ReportLayout(
        f"The {result.measure}, as {varied} varies",
        summary if gap > max(VISIBLE, 1.5 * of_gap) else "The rules make no clear difference at any of these values.",
        [BarTable((varied, *names), list(zip(values, cells, strict=True)))],
        told,
        [f"Simulated, give or take {100 * margin:.1f} points (95%)." if margin else "These odds are exact."],
    )


def _tuning(result: Tuning) -> ReportLayout:
    varied, rows = marked(result.name, result.wordings), []
    for value, odds in zip(result.values, result.odds, strict=True):
        chance, tone = odds.wins[result.side], _TONES[value == result.nearest]
        wins = Cell(percent(chance) + _give_or_take(100 * odds.margin_of(result.side), 1), chance, tone)
        rows.append((marked(value, result.wordings), [wins, Cell(f"{odds.fights:,}" if odds.fights else "exact")]))
    told = [] if result.complete else [STOPPED_EARLY]
    told += notes_on(result.odds[result.values.index(result.nearest)])
    method = ["Margins are of 95%. A value that is clearly off gets few fights.", f"The seed was {result.seed}."]
    return ReportLayout(
        f"Tuning {varied}, for a win for {result.side} {100 * result.want:g}% of the time",
        marked(result.summary, result.wordings),
        [BarTable((varied, f"Wins for {result.side}", "Fights"), rows)],
        told,
        method if any(each.fights for each in result.odds) else ["These odds are exact."],
    )
