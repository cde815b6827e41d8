"""What the campaign promises, in each game. Dice are rolled, so each test holds however they fall."""

import pytest

from rulezero.campaign.table import stage_of, store_of
from rulezero.campaign.views import powers_and_xp
from rulezero.errors import Refusal

POWERS = ["Glow", "Flash", "Knack"]


def last_rolls(play):
    store, desk = store_of(play.table)
    return next(store.history(desk.head)).rolls


def pool(play, game, more=""):
    play.do(f"Ann check {game.check} {more} typed !", "1s")
    return last_rolls(play)[0].dice


def attack(play):
    """For whoever is up."""
    return play.do(f"attack {'Guards' if play.row(play.table.overview().up).side == 'heroes' else 'Bo'}")


def test_an_amended_fight_equals_one_played_right_the_first_time(sit):
    right, late = sit(), sit()
    for play, bonus in ((right, 3), (late, 1)):
        play.do(f"modifier all +{bonus} fury for scene")
        for _ in range(2):
            attack(play)
    before = late.world
    late.do("amend 2 modifier all +3 fury for scene")
    assert late.world == right.world != before
    late.do("undo")
    assert late.world == before


def test_a_squad_rolls_once_and_acts_in_one_command_but_each_has_their_own_health(sit, game):
    play = sit()
    assert len({each.who for each in last_rolls(play) if each.who.startswith("guard")}) == 1
    names = [row.name for row in play.table.overview().rows]
    assert names[(first := names.index("Guard 1")) : first + 3] == ["Guard 1", "Guard 2", "Guard 3"]
    play.do(f"damage Guard 2-3 {game.wound}")
    assert [bool(play.status(f"Guard {n}").wounds) for n in (1, 2, 3)] == [False, True, True]
    play.wait_for("Guard")
    said = play.do("Guards attack Ann, Bo")
    assert all(each in said for each in ("Guard 1 attacks Ann", "Guard 2 attacks Bo", "Guard 3 attacks Ann"))


def test_a_squad_that_comes_late_rolls_at_most_once(sit):
    play = sit()
    play.do("join Archers")
    assert len({each.who for each in last_rolls(play) if each.who.startswith("Archer")}) <= 1
    assert play.row("Archer 1").acts == play.row("Archer 2").acts


def test_standing_answers_leave_a_player_nothing_to_be_asked_against_a_squad(sit):
    play = sit(powers=POWERS)
    play.do("answer all all default against Guards")
    play.do("answer Guards all default")
    play.wait_for("Guard")
    assert play.table.send("Guards attack heroes").prompt is None


def test_a_player_types_a_roll_and_nobody_else_is_asked_to(sit, game):
    play = sit(dice="typed")
    question = play.table.send(f"Ann check {game.check}").prompt
    assert (question.who, question.default) == ("Ann", "roll for me")
    play.finish()
    question = play.table.send(f"Bo check {game.check}").prompt
    assert question is None or question.default != "roll for me"


def test_a_refusal_can_be_allowed_anyway_and_is_listed(sit, game):
    play = sit()
    play.wait_for("Ann")
    play.do(f"Ann {game.idle}")
    play.wait_for("Guard")
    with pytest.raises(Refusal) as refusal:
        play.table.send("Ann attack Guard 1")
    assert "Ann attacks Guard 1" in play.do("allow")
    assert refusal.value.reason in play.world.rulings["1"].text


@pytest.mark.parametrize(
    ("lasting", "bonuses"),
    [("roll", [2, 0, 0, 0]), ("action", [2, 2, 0, 0]), ("scene", [2, 2, 2, 0]), ("ever", [2, 2, 2, 2])],
)
def test_a_modifier_lasts_as_long_as_it_says(sit, game, lasting, bonuses):
    play = sit()
    play.wait_for("Guard")
    play.do(f"modifier Ann +2 luck for {lasting}")
    pools = [pool(play, game), pool(play, game)]
    play.wait_for("Ann")
    play.wait_for("Guard")
    pools.append(pool(play, game))
    play.do("end scene")
    assert [each - game.dice for each in (*pools, pool(play, game))] == bonuses


def purse(play):
    return play.row("Ann").numbers[play.game.column]


def running(play):
    return [each.name for each in powers_and_xp.powers(stage_of(play.table), "ann") if each.running]


def test_a_power_with_only_a_cost_a_duration_and_a_reminder_is_paid_for_and_ends(sit, game):
    play = sit(powers=POWERS)
    play.wait_for("Ann")
    full = purse(play)
    assert "You shine." in play.do("Ann use Glow")
    assert (purse(play) != full, running(play), "Glow" in play.row("Ann").conditions) == (True, ["Glow"], True)
    play.do("end scene")
    assert running(play) == []
    play.do("Ann use Glow")
    play.do("Ann release Glow")
    assert running(play) == []


def test_a_timed_power_runs_out_in_a_fight_and_out_of_one(sit):
    play = sit(powers=POWERS)
    play.wait_for("Ann")
    play.do("Ann use Flash")
    assert running(play) == ["Flash"]
    for name in ("Guard", "Ann") * 2:
        play.wait_for(name)
    assert running(play) == []
    play.do("end scene")
    play.do("Ann use Flash")
    play.do("10 minutes pass")
    assert running(play) == []


def test_a_roll_outside_a_fight_takes_a_power_for_that_roll_alone(sit, game):
    play = sit(powers=POWERS)
    play.do("end scene")
    assert [pool(play, game, "power Knack"), pool(play, game)] == [game.dice + 2, game.dice]


def test_rest_heals_even_those_who_are_away(sit, game):
    play = sit()
    play.do(f"damage heroes {game.wound}")
    play.do("leave Bo")
    play.do("rest 1 week")
    assert not any((*play.status("Ann").wounds, *play.status("Bo").wounds))


def test_rest_and_the_end_of_a_story_restore_what_was_spent(sit):
    play = sit(powers=POWERS)
    play.do("end scene")
    full = purse(play)
    play.do("Ann use Glow")
    assert purse(play) != full
    play.do("rest")
    play.do("end story")
    assert purse(play) == full


def test_xp_is_awarded_and_buys_a_dot(sit, game):
    play = sit()
    play.do("award party 30 for the siege")
    play.do(f"buy Ann {game.skill} cost 12 for drill")
    stage = stage_of(play.table)
    assert [powers_and_xp.experience(stage)[id].balance for id in ("ann", "bo", "guard_1")] == [18, 30, 0]
    assert stage.sheet("ann").traits[game.skill] == game.hero["traits"][game.skill] + 1
