import pytest
from support.exalted2 import person


@pytest.fixture
def fight(bout):
    return bout(
        person("Joe"), person("Bob", steady=False), initiative=[0, 2], rules=["ambisinister/described-knockback"]
    )


def test_an_undescribed_blow_is_checked_for_nothing(fight):
    assert fight.start("attack Bob", "6s", "5s") is None


@pytest.mark.parametrize("asking", ["grant knockdown", "knockback"])
def test_an_effect_with_no_description_is_refused(fight, asking):
    fight.refused(f"attack Bob {asking}", r"needs a description.*ambisinister/described-knockback")


def test_the_gm_is_asked_and_only_what_is_granted_is_checked(fight):
    assert fight.start('attack Bob describe "a ringing blow to the helm"').who == "GM"
    said = fight.do("stunning", "6s", "5s", "1s")
    assert "a ringing blow to the helm" in said
    assert (fight.has("Bob", "stunned"), fight.has("Bob", "prone")) == (True, False)


def test_granted_knockback_goes_by_the_books_figures(fight):
    fight.do('attack Bob describe "through the window" grant knockback', "6s", "5s", "1s")
    assert (fight.number("Bob", "At"), fight.has("Bob", "prone"), fight.has("Bob", "stunned")) == (3, True, False)


def test_a_granted_effect_still_needs_its_threshold(fight):
    assert fight.start('attack Bob describe "a tap" grant stunning', "4s", "3s") is None
