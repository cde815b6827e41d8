"""The public API: what the commands do, as typed functions. `rulezero` re-exports it."""

import secrets
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, cast

from msgspec import Struct

from rulezero.engine.characters.keys import anyone
from rulezero.engine.characters.report import SheetReport, sheet_report
from rulezero.engine.rules import catalog
from rulezero.engine.rules.house_rules import Pack, Rule
from rulezero.engine.rules.ruleset import Ruleset
from rulezero.engine.run.play import Play
from rulezero.engine.state.sheets import Sheet
from rulezero.errors import InputError
from rulezero.files import selection
from rulezero.files.decoding import choosing
from rulezero.files.fights import FightFile, read_fight, split
from rulezero.files.scripts import is_script, run_script
from rulezero.markers import plain
from rulezero.names import pick
from rulezero.workshop.descriptions import RuleInfo, rule_info

if TYPE_CHECKING:
    from rulezero.campaign.table import Table
    from rulezero.lab.compare.attacks import AttackComparison
    from rulezero.lab.compare.fight_results import FightComparison
    from rulezero.lab.compare.query import LabQuery
    from rulezero.lab.compare.sweeps import Sweep
    from rulezero.lab.compare.tuning import Tuning
    from rulezero.lab.fight.setups import Setup
    from rulezero.workshop.check import Checked

Names = str | Iterable[str]
"""Packs, rules or pack files: a list, or one text with commas between them."""
Options = Mapping[str, object]


class Rolled(Struct, frozen=True):
    faces: tuple[str, ...]
    successes: int
    success: bool
    note: str


class Odds(Struct, frozen=True):
    """`notes` gives the chance of each special result, such as a botch."""

    success: float
    successes: dict[int, float]
    notes: dict[str, float]


class Fight:
    """A fight or sheet file, read and checked. Made by `load`."""

    def __init__(self, file: FightFile) -> None:
        self._file = file
        self._rules = file.selection.ruleset()
        self._entrants = {each.sheet.name: each for each in file.entrants(self._rules).values()}

    @property
    def title(self) -> str:
        return self._file.title

    @property
    def names(self) -> list[str]:
        return list(self._entrants)

    @property
    def rules(self) -> list[str]:
        """The ids of the house rules in force."""
        return list(self._rules.rules)

    def sheet(self, name: str) -> SheetReport:
        """A character's derived numbers, unhurt and as equipped."""
        return sheet_report(self._rules, self._entrants[self._named(name)].sheet)

    def compare_attack(self, attacker: str, target: str, *, against: Names = ()) -> "AttackComparison":
        """The exact odds of one plain attack, under the house rules and by the book, or else `against` other rules."""
        from rulezero.lab.compare.attacks import compare_attack

        return compare_attack(*_setups(self, against, everyone=True), attacker, target)

    def compare_fight(
        self,
        *,
        against: Names = (),
        fights: int | None = None,
        blame: bool = False,
        seed: int | None = None,
        cores: int | None = None,
    ) -> "FightComparison":
        """The whole fight: exactly if it is small and no number of `fights` is given, and otherwise simulated."""
        from rulezero.lab.compare.query import LabQuery

        query = LabQuery(fights=fights, blame=blame, seed=seed)
        return cast("FightComparison", query.answer(*lab_setups(self, query, against), cores))

    def sweep(
        self,
        vary: str,
        *,
        attacker: str | None = None,
        target: str | None = None,
        against: Names = (),
        fights: int | None = None,
        seed: int | None = None,
        cores: int | None = None,
    ) -> "Sweep":
        """Compare the fight, or one attack, at each value of a trait or an option: `sweep("Bob.essence=1..7")`."""
        from rulezero.lab.compare.query import LabQuery

        query = LabQuery(attacker, target, fights, sweep=vary, seed=seed)
        return cast("Sweep", query.answer(*lab_setups(self, query, against), cores))

    def tune(
        self, vary: str, want: str, *, fights: int | None = None, seed: int | None = None, cores: int | None = None
    ) -> "Tuning":
        """The value that gives a side a chance, under the house rules: `tune("Thug.count=1..12", "heroes=70%")`."""
        from rulezero.lab.compare.query import LabQuery

        query = LabQuery(fights=fights, tune=vary, want=want, seed=seed)
        return cast("Tuning", query.answer(*lab_setups(self, query, ()), cores))

    def play(self, campaign: str | Path | None = None, *, seed: int | None = None, typed: bool = False) -> "Table":
        """Begin the fight, or carry on with `campaign` if that file exists. With none, nothing is stored.

        With `typed`, every roll of a new campaign is asked for.
        """
        from rulezero.campaign.table import Table

        return Table(None if campaign is None else Path(campaign), self._file, seed, typed)

    def _named(self, name: str) -> str:
        return pick("character", name, self._entrants, str(self._file.path))


def _setups(fight: Fight, against: Names, everyone: bool) -> "tuple[Setup, Setup]":
    """The fight under the rules to compare with, and under its own. The game's own options are the same in both."""
    from rulezero.lab.fight.setups import Fighter, Setup, bestiary_of

    cast: list[Fighter] = []
    reserve: list[Fighter] = []
    for each in fight._entrants.values():
        among = reserve if each.seat.reserve and not everyone else cast
        among.append(Fighter.of(each.written, position=each.seat.position))
    house = Setup(
        fight._file.selection, tuple(cast), str(fight._file.path), tuple(reserve), bestiary_of(fight._file.holdings)
    )
    return house.under(house.selection.adjusted(trusted(against))), house


def lab_setups(fight: Fight, query: "LabQuery", against: Names) -> "tuple[Setup, Setup]":
    return _setups(fight, against, everyone=bool(query.attacker))


def load(
    file: str | Path,
    *,
    rules: Names | None = None,
    without: Names = (),
    options: Options | None = None,
    encoding: str | None = None,
) -> Fight:
    """Read a fight or sheet file, or "example". `rules` takes the place of the file's own; "book" means none.

    `encoding` is for files that are not Unicode. Without it, a UnicodeWarning names the one that was guessed.
    """
    with choosing(lambda guess: encoding) if encoding else nullcontext():
        return Fight(read_fight(file, None if rules is None else trusted(rules), _names(without), options))


def resume(campaign: str | Path, *, seed: int | None = None) -> "Table":
    """Carry on with a stored campaign."""
    from rulezero.campaign.table import Table

    if not Path(campaign).is_file():
        raise InputError(f"{campaign}: there is no such campaign. Check the name, or start one from a fight file.")
    return Table(Path(campaign), None, seed)


def roll(
    game: str,
    pool: str | int,
    *,
    seed: int | None = None,
    rules: Names = (),
    without: Names = (),
    options: Options | None = None,
) -> Rolled:
    """Roll a pool, written as the game writes it."""
    ruleset, roller = _anyone(game, rules, without, options)
    dice = secrets.token_hex(8) if seed is None else str(seed)
    run = Play(ruleset, {roller.id: roller}, {}, seed=dice)
    verdict = ruleset.game.bare_roll(run.scene[roller.id], str(pool))
    return Rolled(
        tuple(face for each in run.rolls for face in each.faces),
        int(verdict.successes),
        verdict.success,
        plain(verdict.note),
    )


def odds(game: str, pool: str | int, *, rules: Names = (), without: Names = (), options: Options | None = None) -> Odds:
    """The exact odds of a pool."""
    from rulezero.lab.exact.odds import distribution, roll_verdicts

    verdicts = roll_verdicts(*_anyone(game, rules, without, options), str(pool))
    notes = {each.note for each, _ in verdicts if each.note}
    return Odds(
        float(sum(chance for each, chance in verdicts if each.success)),
        distribution((max(0, each.successes), chance) for each, chance in verdicts),
        {note: sum(chance for each, chance in verdicts if each.note == note) for note in sorted(notes)},
    )


def list_rules(names: Names = ()) -> list[RuleInfo]:
    """The house rules of these games, packs, rule ids or pack files; with none, all that are installed."""
    files: list[selection.PackFile] = []
    found: list[Pack | Rule] = []
    wanted = _names(names)
    for name in wanted:
        if is_script(name):
            found.append(run_script(Path(name)))
        elif selection.is_file(name):
            files += selection.read_pack_files(Path(name))
            found.append(selection.find(files[-1].id, files))
        elif catalog.is_game(name):
            found += [pack for pack in selection.all_packs() if pack.game == catalog.game(name).id]
        else:
            found.append(selection.find(name, files))
    if not wanted:
        found += selection.all_packs()
    rules: list[Rule] = []
    for each in found:
        rules += [each] if isinstance(each, Rule) else each.rules.values()
    return [rule_info(rule, selection.pack_of(rule.id, files)) for rule in dict.fromkeys(rules)]


def check_rules(pack: str | Path) -> "Checked":
    """Look for mistakes in a pack, and play its examples."""
    from rulezero.workshop.check import check_pack

    return check_pack(str(pack))


def _names(names: Names) -> list[str]:
    return split(names) if isinstance(names, str) else [str(name) for name in names]


def trusted(rules: Names) -> list[str]:
    """Run any Python packs among names that the user or their program gave, and return the names."""
    names = _names(rules)
    for name in filter(is_script, names):
        run_script(Path(name))
    return names


def selection_of(game: str, rules: Names, without: Names, options: Options | None) -> selection.Selection:
    return selection.Selection(catalog.game(game).id).adjusted(trusted(rules), _names(without), options)


def _anyone(game: str, rules: Names, without: Names, options: Options | None) -> tuple[Ruleset, Sheet]:
    ruleset = selection_of(game, rules, without, options).ruleset()
    return ruleset, anyone(ruleset)
