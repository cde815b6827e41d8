import pytest
from support.exalted2 import person


@pytest.fixture
def rolling(bout):
    fight = bout(person("Joe"), person("Bob"))
    fight.start("check strength")
    return fight


@pytest.mark.parametrize("answer", ["10 7 3", "0, 7, 3", "3s", "3 successes", "=3"])
def test_faces_or_a_total_can_be_typed(rolling, answer):
    assert "3 successes against difficulty 1" in rolling.do(answer)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("10 7", "3 dice, but you typed 2 faces"),
        ("2", "typed 1 face: type 3 faces, or the successes alone"),
        ("1 2 3 4", "typed 4 faces"),
        ("10 11 3", 'die 2 has no face "11"'),
        ("7s", "from 0 to 6"),
    ],
)
def test_impossible_dice_are_refused_and_asked_for_again(rolling, answer, message):
    rolling.refused(answer, message)


def test_a_total_brings_a_question_only_for_a_tally_that_a_rule_reads(rolling):
    assert "how many ones" in rolling.start("0s").text
    rolling.refused("4", "from 0 to 3")
    assert "botches" in rolling.do("1")


def test_an_empty_answer_lets_the_tool_roll(rolling):
    assert "Joe rolls 3 dice" in rolling.do("")
