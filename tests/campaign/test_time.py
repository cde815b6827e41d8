"""Time that passes gives what playing its turns would."""

import pytest
from support.files import write_pack
from support.packs import fight_under

from rulezero.campaign.table import stage_of
from rulezero.engine.rules.handles import Character
from rulezero.engine.state.status import Status

TURN_SECONDS = {"wod": 3, "exalted1": 3, "exalted2": 5, "genesys": 60}
UNIT = {"wod": "turns", "exalted1": "turns", "exalted2": "ticks", "genesys": "rounds"}
IDLE = {"wod": "act", "exalted1": "done", "exalted2": "misc", "genesys": "done"}
TALLY = 'resources = [{ name = "tally", starts = "empty" }]\n'
COUNTED = TALLY + 'conditions = [{ name = "counted", %s each_turn = [{ gain = "tally" }] }]'
FIRE = 'conditions = [{ name = "burning", lasts = "%s", each_turn = [{ harm = 1, type = "%s" }] }]'


class Campaign:
    def __init__(self, folder, rule, game="wod", more=()):
        cast = [{"name": "Ann", "side": "us"}, {"name": "Bob", "side": "them"}, *more]
        self.table = fight_under(write_pack(folder, rule, game=game), *cast, game=game).play(seed=1)
        self.do()

    def do(self, *lines):
        said = []
        for line in lines or [""]:
            said += self.table.send(line).lines
            while self.table.prompt:
                said += self.table.send("!").lines
        return [each.text for each in said]

    def ask(self, name):
        stage, id = stage_of(self.table), name.lower()
        return stage.rules, Character(stage.look(), stage.sheet(id), stage.world.statuses.get(id, Status()))

    def tally(self, name):
        rules, me = self.ask(name)
        return rules.resources["tally"].left(me)

    def damage(self, name):
        rules, me = self.ask(name)
        return rules.game.damage_taken(me)


def turns(game, n):
    return f"{n * 5 if game == 'exalted2' else n} {UNIT[game]}"


@pytest.mark.parametrize("game", UNIT)
@pytest.mark.parametrize("acted", [0, 1])
@pytest.mark.parametrize("time", ["10 minutes pass", "2 hours pass", "10 years pass", "rest", "rest 20 minutes"])
def test_a_timed_condition_acts_as_often_as_in_play(tmp_path, game, acted, time):
    played, passed = (Campaign(tmp_path, COUNTED % f'lasts = "{turns(game, 4)}",', game) for _ in range(2))
    for each in (played, passed):
        each.do(*[IDLE[game]] * acted, "condition Ann counted", "condition Bob counted")
    played.do(*[IDLE[game]] * 12)
    passed.do(time)
    assert played.tally("Ann") in (3, 4)
    assert [passed.tally(name) for name in ("Ann", "Bob")] == [played.tally(name) for name in ("Ann", "Bob")]


@pytest.mark.parametrize("game", UNIT)
@pytest.mark.parametrize("before", [[], ["end scene"]])
def test_each_turns_length_holds_one_turn_however_the_time_is_cut(tmp_path, game, before):
    at = Campaign(tmp_path, COUNTED % "", game)
    at.do(*before, "condition Ann counted", "condition Bob counted", f"{turns(game, 7)} pass")
    assert (at.tally("Ann"), at.tally("Bob")) == (7, 7)
    at.do(*[f"{TURN_SECONDS[game] * 2 // 3} seconds pass"] * (5 if game == "exalted2" else 3))
    assert at.tally("Ann") == at.tally("Bob") == (10 if game == "exalted2" else 9)


def test_fire_burns_those_who_are_out_of_the_fight_too(tmp_path):
    at = Campaign(tmp_path, FIRE % ("5 turns", "lethal"))
    at.do("condition Ann burning", "leave Ann", "1 minute passes")
    assert at.damage("Ann") == 5


def test_what_lasts_for_the_scene_burns_while_time_passes_but_not_in_a_rest(tmp_path):
    at = Campaign(tmp_path, FIRE % ("scene", "aggravated"))
    at.do("condition Ann burning", "rest 1 minute", "condition Bob burning", "1 hour passes")
    assert (at.damage("Ann"), at.damage("Bob")) == (0, 6)


def test_an_aura_reaches_only_those_present(tmp_path):
    aura = 'conditions = [{ name = "aura", lasts = "2 turns", each_turn = [{ harm = 1, who = "enemies" }] }]'
    at = Campaign(tmp_path, aura, more=[{"name": "Cid", "side": "them"}])
    at.do("end scene", "leave Cid", "condition Ann aura", "1 minute passes")
    assert (at.damage("Bob"), at.damage("Cid")) == (2, 0)


def test_a_turn_that_healing_brings_about_is_not_skipped(tmp_path):
    """A bashing wound heals in 15 minutes, and the curse puts it back on the next turn."""
    deeds = '[{ harm = 1, type = "bashing" }, { gain = "tally" }]'
    curse = f'triggers = [{{ on = "turn begins", when = "wounds == 0", do = {deeds} }}]'
    at = Campaign(tmp_path, TALLY + curse)
    at.do("end scene", "damage Ann 1B", "200 minutes pass")
    assert at.tally("Ann") == 13


def test_many_nights_do_not_heal_what_every_turn_opens_again(tmp_path):
    sore = 'conditions = [{ name = "sore", each_turn = [{ harm = 1, when = "wounds < 6" }] }]'
    at = Campaign(tmp_path, sore, "genesys")
    at.do("condition Ann sore", "20 days pass")
    assert at.damage("Ann") == 5


def test_years_of_regeneration_take_only_the_turns_that_heal(tmp_path):
    at = Campaign(tmp_path, 'conditions = [{ name = "healing", each_turn = [{ heal = 1 }] }]')
    at.do("end scene", "damage Ann 3A", "condition Ann healing", "2 turns pass")
    assert at.damage("Ann") == 1
    said = at.do("10 years pass")
    assert at.damage("Ann") == 0
    assert not any("without turns" in each for each in said)


def test_turns_that_repeat_end_where_playing_them_all_would(tmp_path):
    wrap = '{ lose = "tally", amount = 7, when = "left.tally == 7" }'
    at = Campaign(tmp_path, TALLY + f'triggers = [{{ on = "turn begins", do = [{{ gain = "tally" }}, {wrap}] }}]')
    at.do("end scene", "set Ann tally 0", "10 years pass")
    assert at.tally("Ann") == 10 * 365 * 24 * 60 * 20 % 7


def test_rolls_on_every_turn_stop_at_the_limit_and_say_so(tmp_path, monkeypatch):
    monkeypatch.setattr("rulezero.limits.IDLE_TURNS", 60)
    at = Campaign(tmp_path, TALLY + 'triggers = [{ on = "turn begins", do = [{ roll = "d6" }, { gain = "tally" }] }]')
    said = at.do("end scene", "set Ann tally 0", "30 minutes pass")
    assert at.tally("Ann") == 30
    assert "without turns" in said[-1]
