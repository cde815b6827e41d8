import pytest
from support.exalted2 import person

RULE = ["combat-wiki/regain-needs-damage"]
TEMPER = {"name": "Temper", "step": 8, "regain_motes": "damage_dice"}
REDUCER = {"name": "Reducer", "remove_dice": 5}
CANCELER = {"name": "Canceler", "remove_levels": 9}


@pytest.fixture
def struck(bout):
    """Bob has no motes, and 9 dice of damage are on their way."""

    def begin(charms, rules):
        fight = bout(
            person("Joe"), person("Bob", charms=charms, combos={"All": [c["name"] for c in charms]}), rules=rules
        )
        fight.do("spend Bob 18")
        fight.start("attack Bob", "7s")
        return fight

    return begin


@pytest.mark.parametrize(("rules", "motes"), [(RULE, 4), ([], 9)])
def test_of_9_dice_with_5_removed_only_4_count(struck, rules, motes):
    fight = struck([TEMPER, REDUCER], rules)
    fight.do("Temper, Reducer", "1s")
    assert fight.motes("Bob") == motes


@pytest.mark.parametrize(
    ("rules", "answer", "offered"), [(RULE, "Temper", False), (RULE, "", True), ([], "Temper", True)]
)
def test_regaining_bars_canceling_the_damage_later(struck, rules, answer, offered):
    assert bool(struck([TEMPER, CANCELER], rules).start(answer, "3s")) == offered


def test_both_at_one_step_are_refused(struck):
    fight = struck([{"name": "Temper", "regain_willpower": "levels"}, CANCELER], RULE)
    fight.start("3s")
    fight.refused("Canceler Temper", "cannot cancel damage")


@pytest.mark.parametrize(("rules", "track"), [(RULE, "LLL"), ([], "")])
def test_an_automatic_canceler_is_barred_too(struck, rules, track):
    fight = struck([TEMPER, CANCELER | {"type": "permanent"}], rules)
    fight.do("Temper", "3s")
    assert fight.track("Bob") == track
