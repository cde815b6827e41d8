"""Rules that read, need, give and take things, in every game; and the lab's agreement with play."""

import re

import pytest
from support.lab import arena_of, duelist, played, write
from support.language import table
from support.same_dice import assert_same_fights
from support.things import has

import rulezero
from rulezero.campaign.table import stage_of
from rulezero.engine.formulas.in_words import condition_in_words

GAMES = ("exalted2", "exalted1", "wod", "genesys")
BOWS = {
    "exalted2": {"name": "bow", "damage": "2L", "ability": "archery", "range": 100},
    "exalted1": {"name": "bow", "damage": "2L", "ability": "archery", "range": 100},
    "wod": {"name": "bow", "damage": "2L", "bow": True, "range": 30},
    "genesys": {"name": "bow", "damage": 4, "skill": "ranged", "range": "long"},
}
WAND = {"name": "wand", "powers": [table('name = "Spark", do = { get = "sparks" }')]}


@pytest.fixture(params=GAMES)
def game(request):
    return request.param


class Play:
    """Ann has a power called Trick, and Bob has a knife and a spear."""

    def __init__(self, game, folder, power="", **own):
        ann = duelist(game, "Ann", weapons=[], powers=[table(f'name = "Trick", {power}')] if power else []) | own
        bob = duelist(game, "Bob", weapons=["knife", "spear"], inventory={"coins": 3})
        self.table = rulezero.load(write(folder, game, ann, bob)).play(seed=1)
        self.do()

    def do(self, *lines):
        for line in ("", *lines):
            if line:
                self.table.send(line)
            while self.table.prompt:
                self.table.send("")

    def use(self, name="Trick", more=""):
        self.do(f"Ann use {name} {more} anyway")

    def read(self, id):
        return stage_of(self.table).sheet(id)


def test_a_deed_gives_what_is_counted_and_gear_from_the_book(game, tmp_path):
    play = Play(game, tmp_path, 'do = [{ get = "herbs", amount = 2 }, { get = "spear" }]')
    play.use()
    assert has(play, "ann") == {"herbs": 2, "spear": 1}
    assert [each.name for each in play.read("ann").weapons] == ["spear"]


def test_a_deed_uses_up_as_many_as_there_are(game, tmp_path):
    deeds = 'do = [{ use_up = "coins", amount = 5, who = "target" }, { use_up = "spear", who = "target" }]'
    play = Play(game, tmp_path, f"target = true, {deeds}")
    play.use(more="on Bob")
    assert has(play, "bob") == {"knife": 1, "coins": 0}


def test_what_a_deed_disarms_of_lies_on_the_ground_for_another_to_pick_up(game, tmp_path):
    play = Play(game, tmp_path, 'target = true, do = { drop = "in hand", who = "target" }')
    play.use(more="on Bob")
    assert (has(play, "the ground"), has(play, "bob")) == ({"knife": 1}, {"spear": 1, "coins": 3})
    play.do("pick up Ann knife")
    assert not has(play, "the ground")
    assert (play.read("ann").gear_in_use, play.read("bob").gear_in_use) == (("knife",), ("spear",))


def test_a_deed_takes_the_weapon_in_hand_and_so_many_of_a_thing(game, tmp_path):
    deeds = '[{ take = "in hand", who = "target" }, { take = "coin", amount = 2, who = "target" }]'
    play = Play(game, tmp_path, f"target = true, do = {deeds}")
    play.use(more="on Bob")
    assert (has(play, "ann"), has(play, "bob")) == ({"knife": 1, "coins": 2}, {"spear": 1, "coins": 1})


def test_a_formula_reads_what_anyone_carries(game, tmp_path):
    amount = "target.carries.coin + 10 * target.carries.spear + 100 * ('Ring' in gear_in_use) + carries.nothing"
    power = f'target = true, do = {{ get = "marks", amount = "{amount}" }}'
    play = Play(game, tmp_path, power, items=["ring"])
    play.use(more="on Bob")
    assert has(play, "ann")["marks"] == 113


def test_a_cost_uses_up_a_thing_and_is_refused_without_it(tmp_path):
    play = Play("genesys", tmp_path, 'cost = "2 carried herbs", do = { say = "Puff." }', inventory={"herbs": 3})
    play.do("Ann use Trick")
    assert has(play, "ann") == {"herbs": 1}
    with pytest.raises(rulezero.RulezeroError, match="has 1 of herbs, and this needs 2"):
        play.do("Ann use Trick")


def test_an_items_power_goes_with_it_and_is_not_learned(game, tmp_path):
    play = Play(game, tmp_path, items=[WAND])
    play.use("Spark")
    assert (has(play, "ann")["sparks"], play.read("ann").learned) == (1, {})
    play.do("give Ann wand to Bob")
    assert not play.read("ann").powers | play.read("bob").powers
    play.do("put on Bob wand")
    assert list(play.read("bob").powers) == ["Spark"]


def test_a_potion_is_used_up_by_its_own_power(game, tmp_path):
    potion = {"name": "potion", "powers": [table('name = "Drink", cost = "1 carried potion", do = { heal = 1 }')]}
    play = Play(game, tmp_path, items=[potion, potion])
    play.use("Drink")
    assert has(play, "ann") == {"potion": 1}


@pytest.mark.parametrize("game", ["exalted1", "exalted2"])
def test_an_artifacts_power_needs_attuning(game, tmp_path):
    play = Play(game, tmp_path, items=[WAND | {"attune": 3, "attuned": False}])
    with pytest.raises(rulezero.RulezeroError, match="comes from the wand"):
        play.do("Ann use Spark")


@pytest.mark.parametrize(
    ("deed", "told"), [('take = "sword"', "Say whom"), ('get = " "', "is empty"), ('get = "in hand"', "only drop")]
)
def test_a_deed_that_makes_no_sense_is_an_error(tmp_path, deed, told):
    with pytest.raises(rulezero.RulezeroError, match=told):
        Play("wod", tmp_path, f"do = {{ {deed} }}")


def test_what_is_carried_is_put_in_words():
    assert condition_in_words("target.carries.arrows") == "the target carries some arrows"


@pytest.mark.parametrize("others", [[], ["spear"]], ids=["fists", "spear"])
def test_in_the_lab_whoever_runs_out_of_arrows_goes_on_as_they_would_in_play(game, tmp_path, others):
    ann = duelist(game, "Ann", {"brawn" if game == "genesys" else "strength": 5}, weapons=[BOWS[game], *others])
    idle = {"exalted2": "misc", "exalted1": "done", "wod": "act", "genesys": "done"}[game]
    bob = duelist(game, "Bob", tactics=[idle])
    for arrows in (0, 1):
        path = write(tmp_path, game, ann | {"inventory": {"arrows": arrows}}, bob)
        assert_same_fights(rulezero.load(path))
        assert played(arena_of(path), 2) == {"Ann": 2}


@pytest.mark.parametrize(("others", "told"), [([], "attacks"), (["spear"], "(draws|readies) (the )?spear")])
def test_each_of_a_squad_who_is_out_of_arrows_goes_on_with_fists_or_another_weapon(game, tmp_path, others, told):
    squad = duelist(game, "Archer", count=2, weapons=[BOWS[game], *others], inventory={"arrows": 0})
    target = duelist(game, "Bob", totals={"wound_threshold": 99} if game == "genesys" else {})
    with rulezero.load(write(tmp_path, game, squad, target)).play(seed=1) as played_at:
        while played_at.prompt:
            played_at.send("")
        said = str(played_at.send("Archers attack Bob anyway"))
    assert re.search(told, said)
    assert "arrows" not in said
    assert "(bow)" not in said


@pytest.mark.parametrize("deed", ['drop = "in hand"', 'take = "in hand"', 'use_up = "knife"'])
def test_the_lab_agrees_with_play_where_a_rule_moves_things(game, tmp_path, deed):
    trick = table(f'name = "Trick", triggers = {{ on = "attacks", do = {{ {deed}, who = "target" }} }}')
    cast = duelist(game, "Ann", powers=[trick]), duelist(game, "Bob", weapons=["knife"])
    assert_same_fights(rulezero.load(write(tmp_path, game, *cast)))
