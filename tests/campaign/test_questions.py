"""Standing answers, and what the GM can do while a question waits."""

import pytest
from support.exalted2 import person

import rulezero

MAGIC = {"excellencies": {"melee": [1, 2]}}


@pytest.fixture
def fight(bout, tmp_path):
    people = person("Joe"), person("Bob", **MAGIC), person("Mook", kind="extra", side="gang")
    return bout(*people, initiative=[0, 6, 0], campaign=tmp_path / "ours.rulezero")


def asks_bob(fight, attacker):
    question = fight.start(f"{attacker} attack Bob")
    fight.do("cancel")
    return question.who == "Bob"


@pytest.mark.parametrize("whom", ["extras", "gang", "mook"])
def test_a_standing_answer_holds_only_against_the_kind_side_or_name_that_it_gives(fight, whom):
    fight.do(f"answer Bob all default against {whom}")
    assert (asks_bob(fight, "Mook"), asks_bob(fight, "Joe")) == (False, True)
    fight.do("answer Bob off")
    assert asks_bob(fight, "Mook")


def test_ask_makes_an_exception_and_a_question_mark_overrides_them_all(fight):
    fight.do("answer Bob defense best")
    fight.do("answer Bob defense ask against Joe")
    assert (asks_bob(fight, "Mook"), asks_bob(fight, "Joe")) == (False, True)
    assert fight.start("Mook attack Bob ?").who == "Bob"


@pytest.mark.parametrize(("answer", "dv"), [("all nothing", 3), ("all no", 3), ("defense nothing", 0)])
def test_spending_nothing_is_not_going_undefended(fight, answer, dv):
    fight.do(f"answer Bob {answer}")
    fight.miss("attack Bob")
    assert fight.value("final_dv") == dv


def test_a_standing_answer_spends_while_it_can_and_then_the_character_is_asked(fight):
    fight.do("answer Bob defense parry second 1")
    fight.miss("attack Bob")
    assert (fight.value("final_dv"), fight.motes("Bob")) == (4, 16)
    fight.do("spend Bob 16 motes")
    fight.miss("Mook attack Bob")
    assert fight.value("final_dv") == 3


def test_a_sheet_gives_answers_in_short_or_in_full(bout):
    full = [{"topic": "defense", "answer": "dodge", "against": "Joe"}]
    for answers in ({"defense": "dodge"}, full):
        assert "dodge DV 2" in bout(person("Joe"), person("Bob", **MAGIC) | {"answers": answers}).miss("attack Bob")


def test_an_answer_against_nobody_is_pointed_out(fight):
    assert 'kind is "gnag"' in fight.do("answer Bob all default against gnag")
    fight.refused("answer Bob defnse best", 'Did you mean "defense"')


def test_players_type_their_dice_while_the_rest_roll_by_themselves(fight):
    fight.do("dice gang rolled")
    fight.do("dice Joe rolled")
    assert fight.start("Mook attack Joe") is None
    assert fight.start("Bob check wits").text == "roll 1 die for Wits."


def test_an_exclamation_mark_at_a_roll_takes_every_default_that_is_left(fight):
    fight.do("fight", "3s", "!")
    assert fight.said.count(" rolls ") == 3


def test_a_fix_comes_before_the_waiting_command_which_keeps_its_answers(fight):
    fight.start("attack Bob", "dodge")
    assert fight.start("modifier Joe +2 high ground").text == "roll 8 dice for the attack."
    assert "attacks" not in fight.said, "what has been told is not told again"
    assert "dodge DV 2" in fight.do("1s")
    assert [command for _, command, _ in fight.table.log(2)] == ["modifier Joe +2 high ground", "attack Bob"]


def test_a_fix_may_ask_its_own_questions_even_across_a_restart(fight, tmp_path):
    waiting = fight.start("attack Bob", "dodge")
    assert "for damage" in fight.start("damage Mook 3L raw").text
    fight.table.close()
    fight.table = rulezero.resume(tmp_path / "ours.rulezero")
    assert (fight.start("1s"), fight.track("Mook")) == (waiting, "L")


def test_canceling_a_fix_goes_back_to_the_question(fight):
    waiting = fight.start("attack Bob", "dodge")
    assert fight.start("damage Mook 3L raw", "cancel") == waiting


def test_a_fix_that_makes_the_waiting_command_impossible_drops_it(fight):
    assert '"attack Bob" is dropped' in fight.do("attack Bob", "leave Bob")


def test_the_waiting_command_can_be_amended(fight):
    assert fight.start("attack Bob", "dodge", "amend last add stunt 2").text == "roll 8 dice for the attack."
    fight.do("1s")
    assert fight.table.log(1)[0][:2] == (2, "attack Bob stunt 2")


def test_an_earlier_entry_can_be_amended_while_a_question_waits(fight):
    fight.do("damage Joe 1L")
    assert fight.start("attack Bob", "dodge", "amend 2 damage Joe 2L", "yes").text == "roll 5 dice for the attack."


def test_a_mistyped_answer_is_not_taken_for_an_action(fight):
    fight.start("attack Bob", "dodge")
    fight.refused("attack Mook", "this roll is 6 dice")


def test_nothing_comes_before_the_first_fight(bout):
    bout(person("Joe"), initiative=[]).refused("damage Joe 1L", "has to begin")
