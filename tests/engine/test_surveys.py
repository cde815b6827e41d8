"""In a large fight, asking again only those who have changed saves work and alters nothing."""

import pytest
from support.files import write_fight

import rulezero
from rulezero.campaign.table import stage_of
from rulezero.engine.run.credit import CreditingRun
from rulezero.engine.run.dispatcher import Run
from rulezero.engine.run.play import Play
from rulezero.engine.run.poll_cache import PollCachingRun

FIGHTERS = {
    "exalted2": {"strength": 4, "dexterity": 4, "melee": 5},
    "exalted1": {"strength": 4, "dexterity": 4, "melee": 5},
    "wod": {"strength": 4, "weaponry": 4},
    "genesys": {"brawn": 4},
}
ROUND = ["Reds attack Blues ! anyway", "Blues attack Reds ! anyway"]


def played(folder, game, each_side, lines):
    """The reds are individuals, and the blues a squad."""
    fighter = {"traits": FIGHTERS[game], "weapons": ["knife"], "ask": "never"}
    reds = [fighter | {"name": f"Red {number}", "side": "reds"} for number in range(each_side)]
    blues = fighter | {"name": "Blue", "side": "blues", "count": each_side}
    with rulezero.load(write_fight(folder, [*reds, blues], [], game=game)).play(seed=1) as table:
        return [table.send(line).lines for line in lines], stage_of(table).world.statuses


@pytest.mark.parametrize("game", FIGHTERS)
def test_the_fight_is_the_same_as_if_everyone_were_asked_each_time(game, tmp_path, monkeypatch):
    found = played(tmp_path, game, 10, ROUND)
    monkeypatch.setattr(PollCachingRun, "call", CreditingRun.call)
    monkeypatch.setattr(PollCachingRun, "affected_by", Run.affected_by)
    assert played(tmp_path, game, 10, ROUND) == found


@pytest.mark.parametrize("game", FIGHTERS)
def test_four_times_the_characters_take_little_over_four_times_the_steps(game, tmp_path, monkeypatch):
    taken, step = [], Play.step
    monkeypatch.setattr(Play, "step", lambda *arguments: taken.append(None) or step(*arguments))
    played(tmp_path, game, 10, ROUND[:1])
    few = len(taken)
    played(tmp_path, game, 40, ROUND[:1])
    assert len(taken) - few < 5.5 * few
