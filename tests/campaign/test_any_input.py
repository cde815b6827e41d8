"""Whatever is typed gives a result, or an error that says something and changes nothing."""

from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import rulezero
from rulezero.campaign.commands.verbs import verbs
from rulezero.campaign.table import stage_of
from rulezero.cli import views
from rulezero.cli.keyboard import completions
from rulezero.cli.session import Session
from rulezero.errors import InputError, Refusal

EXAMPLES = 40
quickly = settings(
    max_examples=EXAMPLES, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
NUMBERS = ["0", "1", "2", "-1", "+3", "10", "201", "1000001", "9" * 5000, "\u00b2", "\u0663", "1.5", "1-3", "3-1"]
MARKS = [",", '"', '""', "=", "+", "!", "?", "#", "x2", "\0", "\ud800", "[b]", "{0}", "\\", "%s"]
WORDS = ["Ann", "Bo", "Guard", "Guards", "all", "party", "and", "for", "to", "off", "anyway", "last", "add", "before"]
WORDS += ["drop", "dice", "stunt", "power", "Glow", "cost", "melee", "2L", "days", "scene", "like", "from", "typed"]
SYMBOLS = ["3s", "=2", "0s", "99s", "s", "a", "t", "f", "2 successes", "1a", "triumph", "then", "7", "10", "-", "ss"]


def phrases(*vocabularies):
    word = st.one_of(*map(st.sampled_from, vocabularies), st.text(max_size=4))
    return st.lists(word, max_size=6).map(" ".join)


def survives(table, send, line):
    before = stage_of(table).world, table.prompt
    try:
        send(line)
    except (InputError, Refusal) as error:
        assert 10 < len(str(error)) < 3000  # noqa: PT017
        assert (stage_of(table).world, table.prompt) == before
        return False
    return True


def test_any_command(sit):
    table = sit(powers=["Glow"]).table
    session, start = Session(table, as_json=False), stage_of(table).world
    firsts = [*verbs(stage_of(table).rules), *views.VIEWS, "amend", "amend 1", "allow", "Ann", "Guards", ""]

    @quickly
    @given(st.sampled_from(firsts), st.sampled_from(["", "Ann", "Guards"]), phrases(WORDS, WORDS, NUMBERS, MARKS))
    def typed(verb, name, rest):
        line = " ".join(filter(None, (verb, name, rest)))
        with suppress(rulezero.RulezeroError):
            completions(line, session.complete)
        survives(table, session.handle, line)
        while table.prompt or len(table.log(2)) > 1:
            table.send("undo")
        assert stage_of(table).world == start

    typed()


@pytest.mark.parametrize("ending", ["typed !", "?"], ids=["dice", "choices"])
def test_any_answer(sit, game, ending):
    table, taken = sit(powers=["Knack"]).table, []
    command = f"Ann check {game.check} {ending}" if "typed" in ending else "Ann attack Bo ? anyway"

    @quickly
    @given(st.one_of(st.sampled_from(SYMBOLS), phrases(SYMBOLS, NUMBERS, MARKS), phrases(WORDS, NUMBERS)))
    def typed(line):
        while table.prompt or len(table.log(2)) > 1:
            if table.prompt and table.prompt == question:
                break
            table.send("undo")
        if not table.prompt:
            table.send(command)
        taken.append(survives(table, table.send, line))

    question = table.send(command).prompt
    typed()
    assert set(taken) == {True, False}
