import pytest
from support.exalted2 import person

import rulezero
from rulezero.campaign.table import stage_of


@pytest.fixture
def begin(bout):
    """Joe acts on tick 0, Bob on 1 and Cal on 2. Only Cal is asked how he defends."""
    people = person("Joe"), person("Bob"), person("Cal", excellencies={"melee": [1]})
    return lambda **keys: bout(*people, initiative=[0, 1, 2], **keys)


@pytest.fixture
def fight(begin, tmp_path):
    played = begin(campaign=tmp_path / "ours.rulezero")
    played.do("attack Bob", "4s", "1s")
    played.do("attack Joe", "5s", "2s")
    return played


def commands(fight):
    return [command for _, command, _ in fight.table.log()]


def state(fight):
    return stage_of(fight.table).world


def test_an_amended_fight_equals_one_played_right_the_first_time_with_the_same_dice(begin):
    right, late = begin(), begin()
    right.do("attack Bob stunt 2", "1 2 7 7 8 8 10 3", "7 1 1 1 1 1 7 7")
    late.do("attack Bob", "1 2 7 7 8 8", "7 1 1 1 1 1")
    for each in (right, late):
        each.do("dice Bob rolled")
        each.do("attack Joe")
        each.miss("attack Joe")
    assert late.start("amend 2 add stunt 2").text == "roll 2 more dice for the attack."
    assert late.start("10 3").text == "roll 2 more dice for damage."
    late.do("7 7", "yes")
    assert late.track("Bob") == "LLL"
    assert state(late) == state(right)
    assert late.table.log()[2:-1] == right.table.log()[2:]


def test_the_result_is_previewed_and_no_leaves_all_as_it_was(fight):
    before = state(fight), fight.table.log()
    assert fight.start("amend 3 drop").text == "keep this correction?"
    assert "Joe: wounds none (was LL)" in fight.said
    assert fight.track("Joe") == ""
    fight.refused("perhaps", "yes or no")
    fight.do("no")
    assert (state(fight), fight.table.log()) == before


def test_an_amendment_is_undone_and_redone_as_one_step(fight):
    before = state(fight), fight.table.log()
    fight.do("amend 2 before damage Joe 1B", "")
    after = state(fight), fight.table.log()
    assert commands(fight)[1:4] == ["damage Joe 1B", "attack Bob", "attack Joe"]
    fight.do("undo")
    assert (state(fight), fight.table.log()) == before
    fight.do("redo")
    assert (state(fight), fight.table.log()) == after


def test_a_roll_whose_pool_has_changed_is_asked_for_with_what_it_was(fight):
    question = fight.start("amend 2 add stunt 1")
    assert question.text == "roll 7 dice for the attack."
    assert question.hint.endswith("6 dice gave a total of 4")
    assert fight.start("4s").text == "keep this correction?"


def test_mistyped_dice_can_be_typed_again(fight):
    assert fight.start("amend 3 dice").text == "roll 6 dice for the attack."
    fight.do("2s", "yes")
    assert (fight.track("Joe"), fight.track("Bob")) == ("", "L")
    fight.do("roll 3")
    fight.refused("amend last dice", "No dice were typed in")


def test_choices_can_be_made_again_and_the_dice_stay(begin):
    fight = begin()
    fight.do("attack Cal", "parry", "3s")
    assert "defend against Joe" in fight.start("amend 2").text
    fight.do("dodge", "2s", "")
    assert fight.track("Cal") == "LL"


def test_a_later_choice_stands_though_the_numbers_beside_its_question_have_changed(begin):
    fight = begin()
    fight.do("attack Cal", "dodge", "1s")
    assert fight.start("amend 2 before damage Cal 2L").text == "keep this correction?"
    assert "against Cal's dodge DV 1" in fight.said


def test_an_entry_can_be_replaced_and_an_amended_one_amended_again(fight):
    fight.do("damage Cal 1L")
    fight.do("amend 4 damage Cal 2B", "")
    fight.do("amend 4 damage Cal 3B", "")
    fight.do("amend 3 dice", "1s", "")
    assert (fight.track("Cal"), fight.track("Joe")) == ("BBB", "")
    assert [each for each in commands(fight) if each.startswith("damage")] == ["damage Cal 3B"]


@pytest.mark.parametrize(("answer", "track"), [("drop", ""), ("allow", "LL"), ("damage Joe 1B", "B")])
def test_a_later_entry_that_no_longer_fits_is_put_to_the_gm(fight, answer, track):
    assert '#3 "attack Joe" no longer fits' in fight.start("amend 2 delay Bob 4").text
    fight.start(answer)
    while fight.table.prompt.who != "GM":
        fight.start("2s")
    fight.do("yes")
    assert fight.track("Joe") == track


def test_a_ruling_that_a_correction_makes_needless_is_struck_from_the_list(begin):
    fight = begin()
    fight.miss("Bob attack Joe anyway")
    fight.do("amend 2 before delay Joe 3", "")
    assert state(fight).rulings == {}


def test_a_correction_outlasts_a_restart(fight, tmp_path):
    question = fight.start("amend 2 add stunt 1", "4s")
    fight.table.close()
    fight.table = rulezero.resume(tmp_path / "ours.rulezero")
    assert fight.table.prompt == question
    assert "Entry 2 is amended" in fight.do("")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("amend", "write one of"),
        ("amend 2 add", "write one of"),
        ("amend 2 drop it", "write one of"),
        ("amend 9 drop", "no entry 9"),
        ("amend 1 drop", "cannot be dropped"),
        ("amend 2 add stunt 9", "from 1 to 3"),
        ("amend 2 attack Joe", "other than Joe"),
    ],
)
def test_a_correction_that_makes_no_sense_changes_nothing(fight, line, message):
    fight.refused(line, message)


def test_an_earlier_fight_cannot_be_amended(fight):
    fight.do("fight", "3s", "2s", "1s")
    fight.refused("amend 2 drop", "this fight has no entry 2")
