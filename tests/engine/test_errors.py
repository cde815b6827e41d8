"""An error is a value: what, where, the choices and the remedies."""

import pickle

import pytest

from rulezero.errors import InputError, Reason, Refusal, Where, credited, prefaced
from rulezero.names import pick
from rulezero.remedies import ByCommand

MOVE, DASH = ByCommand("Close in first", "move", "Bob"), ByCommand("", "dash", "Bob")
FAR = Reason("Bob is out of reach.", MOVE, DASH, public=True)


def test_as_text_a_reason_ends_with_its_remedies_as_they_are_typed():
    assert FAR == "Bob is out of reach. Close in first: move Bob, or dash Bob."
    assert str(Refusal(FAR, "ours/reach")) == f"{FAR!s} (ours/reach)"


def test_within_other_text_a_reason_tells_nobody_to_type():
    assert f"Ann drops it. {FAR}" == "Ann drops it. Bob is out of reach."


@pytest.mark.parametrize(
    "passed",
    [credited(FAR, "ours/reach"), prefaced("No.", FAR), pickle.loads(pickle.dumps(Refusal(FAR))).told],
)
def test_a_reason_keeps_its_remedies_when_it_is_passed_on(passed):
    assert (passed.remedies, passed.public) == ((MOVE, DASH), True)


def test_an_error_has_its_place_and_its_choices():
    with pytest.raises(InputError) as raised:
        pick("trait", "luck", ["wits", "lore"], Where("Ann", "traits"))
    error = raised.value.within("fight.toml")
    assert (error.place.steps, error.choices) == (("fight.toml", "Ann", "traits"), ("wits", "lore"))
    assert error.within("fight.toml").place == error.place
    assert str(error.seen_from(Where("fight.toml", "Ann"))) == 'traits: no trait "luck". Choose from: wits, lore.'
