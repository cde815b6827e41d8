"""The odds of a fight as it stands, and the results that a campaign keeps."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from support.lab import assert_as_uncached, duelist, write

import rulezero
from rulezero.campaign.table import stage_of, store_of
from rulezero.campaign.views.lab_results import KeptResult, keep, kept_results
from rulezero.campaign.views.lab_setup import Matchup
from rulezero.cli.main import main
from rulezero.errors import InputError
from rulezero.lab.compare.query import LabQuery
from rulezero.lab.compare.samples import sources
from rulezero.lab.compare.worker_pool import WorkerPool
from rulezero.lab.fight.setups import arena_for
from rulezero.lab.report.layout import layout
from rulezero.lab.simulate.simulation import Simulation

STORED = Path(__file__).parents[1] / "campaign" / "stored" / "results-in-format-2.rulezero"
GAMES = ["exalted2", "exalted1", "wod", "genesys"]


def twins(tmp_path, game="wod"):
    return write(tmp_path, game, duelist(game, "Ann", ask="never"), duelist(game, "Bea", ask="never"))


def from_here(table, **asked):
    return LabQuery(seed=1, **asked).answer(*Matchup("here").setups(stage_of(table)), cores=1)


def test_twins_are_not_even_once_one_is_first_and_has_a_die_for_each_blow(tmp_path):
    """Each falls to one success, and the first has 1 die: 0.3 / (1 - 0.7 * 0.7)."""
    frail = {"totals": {"health": 1, "defense": 0, "attack_pool": 1}, "ask": "never"}
    path = write(tmp_path, "wod", duelist("wod", "Ann", **frail), duelist("wod", "Bea", **frail))
    with rulezero.load(path).play(seed=1) as table:
        first, found = table.overview().up, from_here(table)
        assert found.house.wins[first] == pytest.approx(0.3 / 0.51, abs=1e-9)
        assert found.house.length == pytest.approx(1 / 0.51, abs=1e-7), "the turn in hand counts"
        table.send("done")
        assert from_here(table).house.wins[first] == pytest.approx(0.21 / 0.51, abs=1e-9)
    assert found.summary.startswith("From here, the chance of a win for Ann is ")


@pytest.mark.parametrize("game", GAMES)
def test_the_gms_modifiers_and_wounds_count(tmp_path, game):
    with rulezero.load(twins(tmp_path, game)).play(seed=2) as table:
        chances = [from_here(table, fights=300).house.wins["Ann"]]
        for line in ("modifier Ann +3 for scene", "damage Bea 1"):
            table.send(line + (" lethal" if "damage" in line and game != "genesys" else ""))
            chances.append(from_here(table, fights=300).house.wins["Ann"])
    assert chances[0] + 0.05 < chances[1] <= chances[2]


@pytest.mark.parametrize("example", ["example", "example-exalted1", "example-wod", "example-genesys"])
def test_from_the_middle_of_a_fight_the_traces_agree_with_play(example):
    with rulezero.load(example).play(seed=3) as table:
        for _ in range(3):
            table.send("guard" if example == "example" else "done")
        arena = arena_for(Matchup("here").setups(stage_of(table))[1])
    assert_as_uncached(arena, Simulation(arena).run(1, range(6)), range(3, 6))


def test_a_fight_that_is_over_has_no_odds(tmp_path):
    with rulezero.load(twins(tmp_path)).play() as table:
        table.send("damage Bea 9 aggravated")
        with pytest.raises(InputError, match="No fight is under way"):
            from_here(table)


def test_odds_in_the_terminal_change_nothing_and_are_kept(tmp_path):
    campaign = tmp_path / "ours.rulezero"
    shown = CliRunner().invoke(main, ["play", str(twins(tmp_path)), "--campaign", str(campaign)], input="odds\n")
    assert "From here, the chance of a win for Ann is" in shown.stdout
    with rulezero.resume(campaign) as table:
        [kept] = kept_results(store_of(table)[0]).values()
        assert (len(table.log()), kept.why_stale(stage_of(table))) == (1, "")
        table.send("done")
        assert kept.why_stale(stage_of(table)) == "The fight has moved on since."


QUERIES = [
    LabQuery(fights=5, blame=True),
    LabQuery("Ann", "Bea"),
    LabQuery("Ann", "Bea", sweep="Ann.wits=1..2"),
    LabQuery(fights=5, sweep="Ann.wits=1..2"),
    LabQuery(fights=5, tune="Bea.count=1..2", want="40%"),
]


def test_each_kind_of_result_is_kept_whole_and_is_stale_once_rules_or_characters_change(tmp_path):
    with rulezero.load(twins(tmp_path), rules="farne/wound-layers").play(tmp_path / "ours.rulezero") as table:
        setups = Matchup().setups(stage_of(table))
        asked = [KeptResult(Matchup(), query, *setups, query.answer(*setups, cores=1)) for query in QUERIES]
        for each in asked:
            keep(store_of(table)[0], each)
    with rulezero.resume(tmp_path / "ours.rulezero") as table:
        assert list(kept_results(store_of(table)[0]).values()) == asked[::-1]
        told = []
        for line in ("done", "set Ann strength 4", "undo", "rules on farne/stunts"):
            table.send(line)
            told.append(kept_results(store_of(table)[0])[1].why_stale(stage_of(table)))
    assert told == ["", "The characters have changed since.", "", "The rules have changed since."]


def test_the_results_that_format_2_stored_still_open(tmp_path):
    """The file has one of each of `QUERIES`, and then the odds from here. It is never made again."""
    with rulezero.resume(shutil.copy(STORED, tmp_path)) as table:
        here, *others = kept_results(store_of(table)[0]).values()
    assert [each.query for each in others] == QUERIES[::-1]
    assert all(layout(each.result).summary for each in (here, *others))
    with WorkerPool(1) as pool:
        assert sources(here.result)[0].sample("typical", here.query, here.book, here.house, pool).entries
