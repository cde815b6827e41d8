import pytest
from support.exalted2 import person


@pytest.fixture
def fight(bout):
    return bout(person("Joe", strength=9), person("Bob"), rules=["combat-wiki/pull-killing-blow"])


@pytest.mark.parametrize(("levels", "asked"), [(6, False), (7, True), (10, True)])
def test_it_is_offered_only_when_a_blow_would_leave_the_target_dying_or_dead(fight, levels, asked):
    assert bool(fight.start("attack Bob", "4s", f"{levels}s")) == asked


def test_the_victim_is_left_incapacitated_and_maimed_at_no_penalty(fight):
    fight.do("attack Bob", "4s", "10s", "yes", "a lost eye")
    assert (fight.value("successes"), fight.row("Bob").conditions) == (4, ("incapacitated", "maimed: a lost eye"))


def test_by_default_the_blow_kills(fight):
    fight.do("attack Bob", "4s", "10s", "")
    assert fight.row("Bob").conditions == ("dead",)


def test_knocking_someone_out_is_no_killing_blow(fight):
    assert fight.start("attack Bob pull", "5s", "7s") is None
