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
from rulezero.names import listing, rule_name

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
    """What was compared, and how good the figures are."""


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
    return ReportLayout(
        tell(page.heading), tell(page.summary), sections, [*map(tell, page.remarks)], [*map(tell, page.method)]
    )


def _notes(result: AttackComparison) -> list[str]:
    return [marked(each, result.wordings) for each in result.notes]


def _other_rules(result: AttackComparison | FightComparison) -> list[str]:
    """What they are, if they are not the book's."""
    fewer = [rule_name(each) for each in result.rules if each not in result.against]
    more = [rule_name(each) for each in result.against if each not in result.rules]
    changes = [f"{word} {listing(names)}" for word, names in (("without", fewer), ("with", more)) if names]
    is_trial = isinstance(result, FightComparison) and result.is_trial
    if is_trial or not (result.against and changes):
        return []
    return [f"The other rules are the house's, {', and '.join(changes)}."]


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
    before, now = (f"{each:.2f}" for each in means)
    change = f"Mean damage is {now}" if before == now else f"Mean damage goes from {before} to {now}"
    summary = f"{change}. {marked(result.summary, result.wordings)}"
    return ReportLayout(heading, summary, sections, _notes(result), _other_rules(result))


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
        BarTable(("Damage by the end" if result.is_under_way else "Damage taken", *names), damage),
        BarTable(("Falls", *names), [(both[0].name, _chances([each.falls for each in both])) for both in cast]),
        BarTable(("Dies", *names), [(both[0].name, _chances([each.dies for each in both])) for both in cast]),
    ]
    heading = "The fight from here" if result.is_under_way else "The whole fight"
    method = [*_other_rules(result), *_methods(pair, names, result.seed)]
    page = ReportLayout(heading, result.summary, sections, remarks(result), method)
    return _with_blame(page, result) if result.blame else page


def _with_blame(page: ReportLayout, result: FightComparison) -> ReportLayout:
    first = result.blame[0]
    most = "" if verdict(first) else f" By itself, {marked(first.rule, first.wordings)} does the most."
    return page._replace(
        heading="The whole fight, and each rule by itself",
        summary=page.summary + (most if result.complete else " Any rule that is not listed was not reached."),
        sections=[_blame(result), *page.sections],
    )


def _blame(result: FightComparison) -> BarTable:
    side = next(iter(result.house.wins))
    largest = max([abs(each.wins.get(side, 0)) for each in result.blame], default=0)
    rows = []
    for each in result.blame:
        change = each.wins.get(side, 0.0)
        margin = _give_or_take(100 * each.margin, 1)
        wins = Cell(points(change) + margin, abs(change) / (largest or 1), _TONES[change > 0])
        cells = [wins, Cell(f"{each.length:+.2f}")]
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


def curves_of(result: Sweep) -> dict[Tone, tuple[float, ...]]:
    """With no house rules, there is only one."""
    first = result.comparisons[0]
    is_alone = result.book == result.house and first.rules == first.against
    return {"house": result.house} if is_alone else {"book": result.book, "house": result.house}


def _sweep(result: Sweep) -> ReportLayout:
    first, curves = result.comparisons[0], curves_of(result)
    names = headings(first.against) if "book" in curves else ("",)
    varied, values = marked(result.name, result.wordings), [marked(each, result.wordings) for each in result.values]
    fights = [each for each in result.comparisons if isinstance(each, FightComparison)]
    tallest = max(*result.book, *result.house)
    cells = [_chances(pair) if fights else _amounts(pair, tallest) for pair in zip(*curves.values(), strict=True)]
    ends = [f"{cells[place][-1].text} at {values[place]}" for place in (0, -1)]
    course = f"goes from {ends[0]} to {ends[1]}" if values[1:] else f"is {ends[0]}"
    summary = f"Under the house rules it {course}. {_gap(result, fights)}" if "book" in curves else f"It {course}."
    margin = max([odds.margin for each in fights for odds in (each.book, each.house)], default=0)
    method = ["These odds are exact."]
    if margin:
        method = [f"Simulated, give or take {100 * margin:.1f} points (95%).", f"The seed was {fights[0].seed}."]
    parties = f" of {first.attacker} on {first.target}" if isinstance(first, AttackComparison) else ""
    return ReportLayout(
        f"The {result.measure}{parties}, as {varied} varies",
        summary,
        [BarTable((varied, *names), list(zip(values, cells, strict=True)))],
        [*([] if result.complete else [STOPPED_EARLY]), *_shared_remarks(result)],
        [*_other_rules(first), *method],
    )


def _gap(result: Sweep, fights: Sequence[FightComparison]) -> str:
    """Where the house rules change the most."""
    gaps = [round(house - book, 9) for book, house in zip(result.book, result.house, strict=True)]
    gap = max(gaps, key=abs)
    if abs(gap) <= max([VISIBLE, *(1.5 * each.difference_margin for each in fights)]):
        return "They make no clear difference."
    size = points(gap) if fights else f"{gap:+.2f}"
    if gaps[1:] and max(gaps) - min(gaps) < VISIBLE:
        return f"They change it by {size} at every value."
    return f"They change it most at {marked(result.values[gaps.index(gap)], result.wordings)}, by {size}."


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
