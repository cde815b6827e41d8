import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support.exalted2 import person

from rulezero import RulezeroError


@pytest.fixture
def fight(bout):
    joe = person("Joe", charms=[{"name": "Hungry Tiger", "dice": 1}])
    others = [person(name) for name in ("Guard", "Bandit 1", "Bandit 10", "Bandit Chief", "Zoë O'Hara")]
    return bout(joe, *others, initiative=[0] * 6, rules=["combat-wiki"])


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("attack bandit 1", "Joe attacks Bandit 1 "),
        ("ATTA Bandit 10", "Joe attacks Bandit 10"),
        ("attack chief", "Joe attacks Bandit Chief"),
        ('attack "Bandit Chief" stunt=1', "Joe attacks Bandit Chief"),
        ("attack guard charm tiger", "Joe uses Hungry Tiger"),
        ("attack zoë o'hara", "Joe attacks Zoë O'Hara"),
        ("guard", "Joe guards"),
        ("Guard guard", "Guard guards"),
        ("guard attack joe", "Guard attacks Joe"),
        ("bandit 1 attack bandit 10", "Bandit 1 attacks Bandit 10"),
        ("ready attack bandit chief stunt 1 when zoë o'hara moves", "ready to attack Bandit Chief stunt 1 when zoë"),
    ],
)
def test_names_can_be_typed_loosely(fight, line, said):
    fight.start(line)
    assert said in fight.said


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("atack Guard", 'no command or character "atack". Did you mean "attack"'),
        ("attack", "TARGET is missing.*Choose from: Joe, Guard"),
        ("attack Gaurd", 'no character "Gaurd". Did you mean "Guard"'),
        ("attack bandit", "could be Bandit 1, Bandit 10 or Bandit Chief"),
        ("attack Joe", "other than Joe"),
        ("attack Guard stnut 2", 'Did you mean "stunt"'),
        ("attack Guard stunt", "Add stunt N"),
        ("attack Guard stunt 4", "from 1 to 3"),
        ("attack Guard stunt 1 stunt 2", "given twice"),
        ('attack "Guard', "never closed"),
        ("Joe damage 3L", "the name comes after it"),
        ("damage Joe 3", "like 3B, 3L or 3A"),
        ("check wits+awarness", 'Did you mean "awareness"'),
        ("flurry " * 70, "nested past the limit"),
        ("flurry attack Guard x999", "from 1 to 100"),
        ("attack Guard modifier 200", "limit of 200"),
        ("x" * 3000, "limit of 2,000"),
    ],
)
def test_a_mistake_says_what_would_work_and_changes_nothing(fight, line, message):
    fight.refused(line, message)


@pytest.mark.parametrize(
    ("line", "offered", "left_out"),
    [
        ("", "attack", "stunt"),
        ("Guard ", "attack", "damage"),
        ("attack ", "Bandit Chief", "stunt"),
        ("attack Guard ", "stunt", "Joe"),
        ("attack Guard charm ", "Hungry Tiger", "Guard"),
        ("flurry attack Guard, ", "rise", "Joe"),
        ("ready attack Guard ", "when", "Joe"),
        ("override Joe ", "parry_dv", "attack"),
    ],
)
def test_completion_offers_what_can_come_next(fight, line, offered, left_out):
    assert offered in fight.table.complete(line)
    assert left_out not in fight.table.complete(line)


def test_completion_follows_a_waiting_question(fight):
    fight.start("attack Guard ?")
    assert {"dodge", "parry", "willpower"} <= set(fight.table.complete(""))
    assert "first" not in fight.table.complete("parry ")


@settings(
    max_examples=200, deadline=None, derandomize=True, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
@given(st.text(max_size=30))
def test_any_line_is_run_or_refused_whole(fight, text):
    before = fight.table.overview()
    fight.table.complete(text)
    try:
        fight.table.send(f"attack {text}")
    except RulezeroError:
        assert fight.table.prompt is None
    else:
        fight.table.send("cancel")
    assert fight.table.overview() == before
