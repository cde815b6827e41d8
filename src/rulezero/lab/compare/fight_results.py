"""What the lab reports of a whole fight, and the sentences that say it."""

from collections.abc import Iterable, Mapping
from math import sqrt
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rulezero.engine.rules.powers import PERMANENT
from rulezero.engine.state.sheets import Sheet
from rulezero.lab.cache.lab_run import TARGETED
from rulezero.lab.compare.margins import Z, chance_margin, difference_margin
from rulezero.lab.fight.fight_loop import DRAW, JOINED
from rulezero.lab.fight.outcomes import FightTotals
from rulezero.lab.fight.setups import Arena, Setup, arena_for
from rulezero.lab.simulate.compiling import can_compile
from rulezero.markers import in_words, plain, worded
from rulezero.names import listing

STOPPED_EARLY = "The work was stopped early. These are the figures so far."
UNCOMPILED = "Numba is not installed here, so simulation is many times slower. Its figures are the same."


class CharacterOdds(Struct, frozen=True):
    """The mean damage that a character has when the fight ends, and the chances of being down, and dead."""

    name: str
    side: str
    damage: float
    damage_margin: float
    falls: float
    dies: float


class FightOdds(Struct, frozen=True):
    """`length` is the mean time, in the game's unit. Margins are of 95%; `margin` is the widest of a win or a draw.

    `fights` is 0 where the method is exact. `unused` gives by character the powers that never came into play.
    """

    wins: dict[str, float]
    draw: float
    method: Literal["exact", "simulated"]
    margin: float
    fights: int
    length: float
    length_margin: float
    characters: tuple[CharacterOdds, ...]
    unused: dict[str, tuple[str, ...]]
    notes: tuple[str, ...]
    wordings: dict[str, str] = {}
    """How a page has any of the notes that it words otherwise."""

    def margin_of(self, side: str) -> float:
        return float(chance_margin(self.wins[side], self.fights)) if self.fights else 0.0


class Blame(Struct, frozen=True):
    """What one rule or option does by itself: the change in each side's chance, and in the fight's length.

    Unless it `came_up`, every fight went just as it did without. A `note` tells of one that was not measured alone.
    """

    rule: str
    came_up: bool
    wins: dict[str, float]
    margin: float
    length: float
    note: str = ""
    wordings: dict[str, str] = {}
    """How a page has the rule and the note."""


class FightComparison(Struct, frozen=True, tag="fight"):
    """`house` is under `rules`, and `book` under those in `against`, which are usually none.

    `complete` is false if the work was stopped early. `difference` is each side's chance under `house`, less that under
    `book`. If it `is_alone`, the two are the same. If it `is_under_way`, its length is what is left of the fight.
    """

    book: FightOdds
    house: FightOdds
    rules: tuple[str, ...]
    against: tuple[str, ...]
    time_unit: str
    summary: str
    seed: int
    blame: tuple[Blame, ...] = ()
    complete: bool = True
    is_trial: bool = False
    difference: dict[str, float] = {}
    difference_margin: float = 0.0
    is_alone: bool = False
    is_under_way: bool = False


def _idle_tactics(arena: Arena, sums: FightTotals) -> list[str]:
    """A squad's tactic is idle only if it is for all of the squad."""
    names = {id: sheet.squad or sheet.name for id, sheet in arena.sheets.items()}
    taken = {(names[id], text) for id, text in sums.used if id in names}
    return [
        f'{names[id]} never took the tactic "{move.text}": its time never came, or the rules refused it.'
        for id, moves in arena.moves.items()
        for move in moves
        if move.text in arena.own[id] and not move.plain and (names[id], move.text) not in taken
    ]


def _onlookers(arena: Arena, sums: FightTotals) -> list[str]:
    """Names whoever stayed in reserve, or never attacked, took a tactic or used a power, in any of the fights."""
    active = {id for id, what in sums.used if what != TARGETED}
    idle = [sheet for id, sheet in arena.sheets.items() if id not in active]
    groups = {
        "stayed in reserve, and took no part": [s for id, s in arena.reserve.items() if (id, JOINED) not in sums.used],
        "took no part": [sheet for sheet in idle if (sheet.id, TARGETED) not in sums.used],
        "never got to attack": [sheet for sheet in idle if (sheet.id, TARGETED) in sums.used],
    }
    return [f"{_together(sheets, arena)} {told}." for told, sheets in groups.items() if sheets]


def _together(sheets: list[Sheet], arena: Arena) -> str:
    """Their names, with a squad's name for all of a squad."""
    chosen = {sheet.id for sheet in sheets}
    divided = {sheet.squad for id, sheet in (arena.sheets | arena.reserve).items() if id not in chosen}
    names = [f"{each.squad} (all)" if each.squad and each.squad not in divided else each.name for each in sheets]
    return listing(dict.fromkeys(names))


def fight_odds(arena: Arena, sums: FightTotals) -> FightOdds:
    fights, whole = sums.fights, sums.fights or 1

    def mean(name: str, number: int = 0) -> tuple[float, float]:
        average = sums.totals[name, number] / whole
        square = sums.totals[f"{name} squared", number] / whole
        return average, Z * sqrt(max(0.0, square - average * average) / max(1, fights - 1)) if fights else 0.0

    wins = {side: sums.wins[side] / whole for side in arena.sides}
    draw = sums.wins[DRAW] / whole
    characters = tuple(
        CharacterOdds(sheet.name, sheet.side, *mean("damage", n), mean("falls", n)[0], mean("dies", n)[0])
        for n, sheet in enumerate(arena.sheets.values())
    )
    unused = {
        sheet.name: tuple(
            name for name, power in sheet.powers.items() if power.duration != PERMANENT and (id, name) not in sums.used
        )
        for id, sheet in arena.sheets.items()
    }
    notes = [*arena.hidden_rules, *arena.skipped, *_idle_tactics(arena, sums), *_onlookers(arena, sums)]
    if sums.endless / whole > 1e-9:
        notes.append(f"{percent(sums.endless / whole)} of fights do not end, and count as draws.")
    if arena.sides[2:]:
        notes.append("Of enemies who are equally hurt, the first in the list is attacked, which favors the last side.")
    if fights and not can_compile():
        notes.append(UNCOMPILED)
    length, length_margin = mean("time")
    length -= arena.time_before
    margin = float(max(chance_margin(chance, fights) for chance in (*wins.values(), draw))) if fights else 0.0
    method: Literal["exact", "simulated"] = "simulated" if fights else "exact"
    unused = {name: powers for name, powers in unused.items() if powers}
    told = tuple(dict.fromkeys(map(plain, notes)))
    wordings = wordings_of(notes)
    return FightOdds(wins, draw, method, margin, fights, length, length_margin, characters, unused, told, wordings)


def compared(
    book: Setup, house: Setup, before: FightTotals, now: FightTotals, seed: int, is_trial: bool = False
) -> FightComparison:
    one, other = fight_odds(arena_for(book), before), fight_odds(arena_for(house), now)
    margins = [difference_margin(before, now, side) for side in other.wins if book != house]
    result = FightComparison(
        one,
        other,
        house.selection.rules,
        book.selection.rules,
        house.selection.ruleset().game.time_unit,
        "",
        seed,
        is_trial=is_trial,
        difference={side: chance - one.wins.get(side, 0.0) for side, chance in other.wins.items()},
        difference_margin=min(1.0, max(margins, default=0.0)),
        is_alone=book == house and not is_trial,
        is_under_way=house.moment is not None,
    )
    return replace(result, summary=sentence(result))


def wordings_of(texts: Iterable[str]) -> dict[str, str]:
    """For a result, which holds plain text: how a page has each of these that it words otherwise."""
    return {plain(each): in_words(each) for each in texts if plain(each) != in_words(each)}


def marked(text: str, wordings: Mapping[str, str]) -> str:
    return worded(text, wordings[text]) if text in wordings else text


def percent(chance: float, digits: int = 1) -> str:
    least = 0.1**digits / 100
    if 1e-12 < min(chance, 1 - chance) < least / 2:
        return f"<{least:.{digits}%}" if chance < 0.5 else f">{1 - least:.{digits}%}"
    return f"{chance:.{digits}%}"


def points(change: float) -> str:
    return f"{round(100 * change, 1) + 0:+.1f} points"


def method_of(odds: FightOdds) -> str:
    return f"{odds.fights:,} simulated fights, give or take {100 * odds.margin:.1f} points" if odds.fights else "exact"


def headings(against: tuple[str, ...], is_trial: bool = False) -> tuple[str, str]:
    if is_trial:
        return "Without it", "With it"
    return ("Other rules" if against else "Book"), "House"


def sentence(result: FightComparison) -> str:
    """A summary for the GM to repeat to the table, about the side that comes first in the file."""
    book, house, against, is_trial = result.book, result.house, result.against, result.is_trial
    side = next(iter(house.wins))
    before, now = book.wins[side], house.wins[side]
    chance, length = f"the chance of a win for {side}", f"{house.length:.1f} {result.time_unit}s"
    if house.draw > 1 - 1e-9 and book.draw > 1 - 1e-9:
        return "Nobody can win this fight."
    if result.is_under_way:
        return f"From here, {chance} is {percent(now, 0)}, and the fight goes on for about {length}."
    if result.is_alone:
        rules = "Both sets of rules are the same" if against else "No house rules are in force"
        return f"{rules}: {chance} is {percent(now, 0)}, and the fight lasts about {length}."
    other = "without it" if is_trial else "under the other rules" if against else "by the book"
    subject, ending = ("It", "s") if is_trial else ("The house rules", "")
    if abs(now - before) <= max(0.005, result.difference_margin):
        wins = f"{subject} make{ending} no clear difference to {chance}, which is {percent(before, 0)} {other}."
    else:
        verb = "raise" if now > before else "lower"
        digits = 1 if abs(now - before) < 0.02 else 0
        wins = f"{subject} {verb}{ending} {chance} from {percent(before, digits)} {other} to {percent(now, digits)}."
    if abs(house.length - book.length) <= max(0.05, house.length_margin + book.length_margin):
        if round(house.length, 1) == round(book.length, 1):
            return f"{wins} The fight lasts about {length} either way."
        return f"{wins} The fight lasts about {length}, and {book.length:.1f} {other}, which may be chance."
    return f"{wins} The fight lasts about {length}, not {book.length:.1f}."


def notes_on(odds: FightOdds) -> list[str]:
    unused = [f"{name} never used {listing(powers)}." for name, powers in odds.unused.items()]
    return [*(marked(note, odds.wordings) for note in odds.notes), *unused]


def remarks(result: FightComparison) -> list[str]:
    """What a reader should know beside the figures."""
    told = [] if result.complete else [STOPPED_EARLY]
    pairs = [notes_on(result.book), notes_on(result.house)]
    told += [each for each in pairs[0] if each in pairs[1]]
    for heading, own, other in zip(headings(result.against, result.is_trial), pairs, reversed(pairs), strict=True):
        told += [f"{heading}: {each}" for each in own if each not in other]
    return told


def verdict(blame: Blame) -> str:
    if blame.note or not blame.came_up:
        return marked(blame.note, blame.wordings) or "never came up in this fight"
    change = next(iter(blame.wins.values()))
    return "no clear effect on who wins" if abs(change) <= blame.margin or abs(change) < 0.0005 else ""
