"""What `compare` says of a whole fight."""

import icepool
import pytest
from support.exalted2 import general, person
from support.files import write_fight
from support.lab import compared, duelist, four_sigma, setups, write, write_pack

import rulezero
from rulezero.errors import InputError
from rulezero.lab.compare.fight_results import remarks
from rulezero.lab.compare.query import LabQuery
from rulezero.lab.exact import whole_fight

D10 = icepool.Die([0] * 6 + [1] * 3 + [2])
FRAIL = {"health_track": [], "join_battle_pool": 0}


def wod_duel(tmp_path, *more, rules=()):
    return write(tmp_path, "wod", duelist("wod", "Ann"), duelist("wod", "Bob"), *more, rules=rules)


def test_a_duel_of_single_blows_agrees_with_its_closed_form(tmp_path):
    """Both act on every fifth tick and fall to one level, so each exchange is the same pair of independent chances."""

    def wounds(pool, dv):
        successes = pool @ D10
        return sum(float(successes.probability(n)) * (1 - 0.6 ** (6 + n - dv - 1)) for n in successes if n > dv)

    joe, bob = wounds(6, 2), wounds(4, 3)
    ends = 1 - (1 - joe) * (1 - bob)
    odds = compared(write_fight(tmp_path, [person("Joe", totals=FRAIL), person("Bob", totals=FRAIL, melee=1)])).house
    assert (odds.method, odds.margin) == ("exact", 0)
    assert odds.wins == pytest.approx({"Joe": joe * (1 - bob) / ends, "Bob": bob * (1 - joe) / ends}, abs=1e-9)
    assert odds.draw == pytest.approx(joe * bob / ends, abs=1e-9)
    assert [each.falls for each in odds.characters] == pytest.approx([bob / ends, joe / ends], abs=1e-9)
    assert odds.length == pytest.approx(5 * (1 / ends - 1), abs=1e-7)


def test_a_duel_with_wound_penalties_agrees_with_icepool(tmp_path):
    track, damage = [0, -2], icepool.Die([0] * 6 + [1] * 4)
    totals = FRAIL | {"health_track": track, "dodge_dv": 0}

    def blow(pool, own, theirs):
        dv = 3 + [0, *track][theirs]
        return ((pool + [0, *track][own]) @ D10).map(lambda n: 0 if n <= dv else (5 + n - dv) @ damage)

    def exchange(a, b):
        return (
            (a, b)
            if max(a, b) > 2
            else icepool.tupleize((a + blow(6, b, a)).clip(0, 3), (b + blow(7, a, b)).clip(0, 3))
        )

    ends = icepool.Die([(0, 0)]).map(exchange, star=True, repeat="inf")
    sword = person("")["weapons"][0] | {"accuracy": 1}
    odds = compared(write_fight(tmp_path, [person("Joe", totals, weapons=[sword]), person("Bob", totals)])).house
    assert odds.wins["Joe"] == pytest.approx(float(sum(ends.probability((a, 3)) for a in range(3))), abs=1e-9)
    assert odds.draw == pytest.approx(float(ends.probability((3, 3))), abs=1e-9)


def test_a_fight_too_large_to_solve_is_simulated_to_within_one_point(tmp_path, monkeypatch):
    exact = compared(path := wod_duel(tmp_path)).house
    monkeypatch.setattr("rulezero.lab.compare.tasks.solve", lambda arena: whole_fight.solve(arena, 1000))
    odds = compared(path).house
    assert odds.method == "simulated"
    assert 9_500 < odds.fights < 10_000, "1.96 * 1.96 / 4 / 0.01 / 0.01 is 9,604"
    assert 0.009 < odds.margin <= 0.01
    assert odds.wins == pytest.approx(exact.wins, abs=2 * odds.margin)


@pytest.mark.parametrize("fights", [700, None])
def test_a_seed_gives_the_same_answer_on_any_number_of_cores(tmp_path, fights):
    more = [duelist("wod", name, side="Ann") for name in ("Abe", "Amy")]
    path = wod_duel(tmp_path, *more, rules=["farne/wound-layers"])
    one = compared(path, fights=fights, blame=True)
    assert one.house.fights == fights or one.house.margin <= 0.01
    assert compared(path, fights=fights, blame=True, cores=3) == one


def test_a_fight_that_is_nearly_always_won_needs_few_fights(tmp_path):
    odds = compared(wod_duel(tmp_path, *[duelist("wod", name, side="Ann") for name in ("Abe", "Amy", "Art")])).house
    assert odds.wins["Ann"] > 0.99
    assert odds.margin <= 0.01
    assert odds.fights < 1000


def test_a_machine_without_numba_gets_the_same_figures_and_is_told(tmp_path, monkeypatch):
    with_it = compared(path := wod_duel(tmp_path), fights=150).house
    monkeypatch.setattr("rulezero.lab.simulate.compiling.find_spec", lambda name: None)
    monkeypatch.setattr("rulezero.lab.simulate.simulation.is_loaded", lambda: False)
    without = compared(path, fights=150).house
    assert without.characters == with_it.characters
    assert "Numba is not installed" in without.notes[-1]


def test_a_fight_that_cannot_end_is_a_draw(tmp_path):
    wall = {"name": "wall", "soak": 0, "hardness": 99}
    cast = [duelist("exalted2", name, armor=wall) for name in ("Ann", "Bea")]
    result = compared(path := write(tmp_path, "exalted2", *cast))
    assert result.house.draw == pytest.approx(1)
    assert result.summary == "Nobody can win this fight."
    assert "100.0% of fights do not end, and count as draws." in remarks(result)
    assert compared(path, fights=3).house.draw == 1


def test_a_fight_needs_two_sides(tmp_path):
    with pytest.raises(InputError, match="needs two sides"):
        compared(write(tmp_path, "wod", duelist("wod", "Ann"), duelist("wod", "Abe", side="Ann")))


def test_the_sentence_says_which_way_the_rules_move_the_odds(tmp_path):
    ours = write_pack(tmp_path, "wod", 'adjusts = "dice_pool"\nwhen = "name == \'Bob\'"\nvalue = "value + 3"')
    result = compared(wod_duel(tmp_path, rules=[ours]))
    assert result.house.wins["Ann"] < 0.4
    assert result.summary.startswith("The house rules lower the chance of a win for Ann from 50% by the book to ")


def test_any_two_sets_of_rules_can_be_compared(tmp_path):
    path = wod_duel(tmp_path, rules=["farne/weapon-defense"])
    result = compared(path, against="farne/wound-layers")
    assert result.against == ("farne/wound-layers",)
    assert result.book == rulezero.load(path, rules="farne/wound-layers").compare_fight(cores=1).house


def stopped_after(looks, path, fights):
    seen = []

    def watch(progress, result):
        seen.append(result)
        if len(seen) == looks:
            raise KeyboardInterrupt

    return LabQuery(fights=fights, seed=1).answer(*setups(path), 1, watch), seen


def test_figures_tighten_as_they_are_watched_and_stopping_keeps_them(tmp_path):
    result, seen = stopped_after(3, path := wod_duel(tmp_path), 1_000_000)
    assert seen[0].house.fights < seen[1].house.fights < seen[2].house.fights == result.house.fights
    assert not result.complete
    assert remarks(result)[0].startswith("The work was stopped early")
    assert result.house == compared(path, fights=result.house.fights).house


def test_a_duel_that_is_watched_has_rough_figures_before_its_exact_ones(tmp_path):
    result, seen = stopped_after(99, wod_duel(tmp_path), None)
    assert (seen[0].house.method, result.house.method, result.complete) == ("simulated", "exact", True)


def test_stopping_before_any_fight_is_done_says_so(tmp_path):
    query = LabQuery(fights=6000)
    with query.pool(1) as pool:
        pool.stop()
        with pytest.raises(InputError, match="stopped before it had a result"):
            query.study(*setups(wod_duel(tmp_path)), pool).answer()


def test_twin_armies_are_even_and_the_larger_army_wins(tmp_path):
    small = {"members": [general("")["unit"]["members"][0] | {"count": 10}]}
    even = compared(write_fight(tmp_path, [general("Ann", unit=small), general("Bea", unit=small)]), fights=150).house
    assert even.wins["Ann"] == pytest.approx((1 - even.draw) / 2, abs=four_sigma(0.5, 150))
    assert (
        compared(write_fight(tmp_path, [general("Ann"), general("Bea", unit=small)]), fights=30).house.wins["Ann"] > 0.8
    )
