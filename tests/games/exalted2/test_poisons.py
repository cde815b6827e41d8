import pytest
from support.bout import Question
from support.exalted2 import SWORD, general, person

import rulezero


@pytest.fixture
def victim(bout):
    def begin(**keys):
        fight = bout(person("Joe", **{"resistance": 4} | keys))
        fight.do("end scene")
        return fight

    return begin


@pytest.mark.parametrize(("rolled", "track", "dice"), [(4, "A", 1), (5, "L", 4), (9, "L", 4), (10, "B", 4)])
def test_meeting_toxicity_is_a_step_milder_and_halves_the_penalty(victim, rolled, track, dice):
    fight = victim()
    fight.do("poison Joe yozi")
    fight.do("5 seconds pass", f"{rolled}s")
    assert (fight.track("Joe"), fight.value("dice_pool")) == (track, 7)
    fight.do("Joe check dexterity+melee", "1s")
    assert fight.value("dice_pool") == dice


def test_two_steps_milder_than_lethal_is_nothing_and_the_die_is_spent(victim):
    fight = victim()
    fight.do("poison Joe coral")
    fight.do("5 seconds pass", "6s")
    assert (fight.track("Joe"), fight.has("Joe", "5 left")) == ("", True)


@pytest.mark.parametrize(("kind", "toxicity", "needed"), [("solar", "3", 3), ("mortal", "3", 5), ("mortal", "3M", 3)])
def test_mortals_add_2_unless_it_has_the_tag_m(victim, kind, toxicity, needed):
    fight = victim(kind=kind)
    fight.do(f"poison Joe called gall damage 1L/minute toxicity {toxicity}")
    fight.do("1 minute passes", "1s", "1s")
    assert (fight.value("poison_difficulty"), fight.track("Joe"), fight.has("Joe", "gall")) == (needed, "L", False)


def test_an_interval_of_an_action_comes_with_each_action_whatever_its_speed(bout):
    fight = bout(person("Joe", weapons=[SWORD | {"speed": 7}], essence=3), person("Bob"), initiative=[0, 6])
    fight.do("poison Joe coral")
    fight.do("attack Bob", "1s")
    assert fight.time == 6
    fight.do("Bob misc", "6s")
    assert (fight.time, fight.has("Joe", "5 left")) == (7, True)
    fight.do("Joe misc")
    fight.do("Bob misc", "6s")
    assert (fight.time, fight.has("Joe", "4 left")) == (12, True)


def test_an_aborted_guard_is_an_action_too(bout):
    fight = bout(person("Joe"), person("Bob"), initiative=[0, 3])
    fight.do("guard")
    fight.do("poison Joe coral")
    fight.do("next 1")
    fight.do("Joe abort misc", "6s")
    assert fight.has("Joe", "5 left")


def test_the_fallen_suffer_it_every_5_ticks(bout):
    fight = bout(person("Bob"), person("Joe"))
    fight.do("damage Joe 7B")
    fight.do("poison Joe coral")
    assert fight.asks("misc") == Question("Joe", "damage from coral snake venom", 1)
    assert fight.time == 5


def test_doses_stack_and_the_penalty_ends_with_the_last_die(victim):
    fight = victim()
    fight.do("poison Joe called gall damage 1B/hour toxicity 1 penalty 2 doses 2")
    fight.do("Joe check dexterity+melee", "1s")
    assert fight.value("dice_pool") == 2
    fight.do("1 hour passes", "1s", "1s")
    fight.do("Joe check dexterity+melee", "1s")
    assert fight.value("dice_pool") == 6


def test_stamina_doses_of_arsenic_in_a_month_are_harmless(victim):
    fight = victim()
    fight.do("poison Joe arsenic doses 3")
    fight.do("1 month passes")
    fight.do("poison Joe arsenic doses 3")
    assert not fight.has("Joe", "arsenic")
    fight.do("poison Joe arsenic")
    fight.do("23 hours pass")
    assert fight.has("Joe", "arsenic (2 left, next in 1 hour)")
    fight.do("1 week passes", "6s", "6s")
    assert not fight.has("Joe", "arsenic")


@pytest.mark.parametrize(("levels", "poisoned"), [(0, False), (1, True)])
def test_a_weapon_poisons_whoever_it_wounds(bout, levels, poisoned):
    fight = bout(person("Joe", weapons=[SWORD | {"poison": "arrow frog venom"}]), person("Bob"))
    fight.do("attack Bob", "4s", f"{levels}s")
    assert fight.has("Bob", "arrow frog venom (8 left") == poisoned


def test_a_sheets_own_poison_outlasts_its_owner_and_can_be_cured(bout):
    gall = {"name": "black gall", "damage": "3L/10 minutes", "toxicity": 2}
    fight = bout(person("Joe"), person("Bob", poisons=[gall]))
    fight.do("poison Joe gall")
    fight.do("leave Bob")
    fight.do("end scene")
    fight.do("10 minutes pass", "4s")
    assert fight.has("Joe", "black gall (2 left")
    fight.do("cure Joe")
    fight.do("1 day passes")
    fight.refused("cure Joe", "no dose")


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ({"damage": "3L"}, 'like "6L/action"'),
        ({"damage": "3L/fortnight"}, "a time after the slash"),
        ({"toxicity": "high"}, "toxicity is written like"),
        ({"tags": "M"}, '"3M"'),
        ({"tolerance": "stamna/day"}, 'Did you mean "stamina"'),
    ],
)
def test_a_miswritten_poison_is_refused(bout, keys, problem):
    with pytest.raises(rulezero.RulezeroError, match=problem):
        bout(person("Joe", poisons=[{"name": "gall", "damage": "3L/hour", "toxicity": 2} | keys]))


def test_a_house_rule_can_correct_a_poison(bout, toml_pack):
    fight = bout(person("Joe"), rules=[toml_pack('gear.poisons."coral snake venom" = { damage = "2B/hour" }')])
    fight.do("poison Joe coral snake venom")
    assert fight.has("Joe", "2 left, next in 1 hour")
    fight.refused("poison Joe", "name the poison: arsenic")


@pytest.mark.parametrize(
    ("interval", "rolls"), [("10 minutes", 0), ("5 minutes", 1), ("2 minutes", 2), ("30 seconds", 10)]
)
def test_a_long_tick_is_a_minute_for_a_poison(bout, interval, rolls):
    fight = bout(person("Ann", side="Bob", resistance=3), general("Bob"), initiative=[0, 6])
    fight.do(f'poison Ann called gall damage "20B/{interval}" toxicity 1')
    fight.do("misc", *["1s"] * rolls)
    assert fight.time == 5
    assert fight.has("Ann", f"{20 - rolls} left")
