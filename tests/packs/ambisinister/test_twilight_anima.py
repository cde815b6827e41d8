import pytest
from support.exalted2 import person, sorcerer, spending

RULE = ["ambisinister/twilight-anima"]
BOTH = [*RULE, "ambisinister/augmented-spells"]
TWILIGHT = {"caste": "twilight", "spend_first": "peripheral", "wits": 3}


@pytest.mark.parametrize(
    ("rules", "action", "track"),
    [
        (RULE, ["misc"], "LLL"),
        (RULE, ["misc strength+athletics", "1s"], "LLL"),
        (RULE, ["misc perception+occult", "1s"], ""),
        (RULE, ["shape Hail"], ""),
        ([], ["misc"], ""),
    ],
)
def test_it_stops_damage_only_during_sorcery_or_caste_work(bout, rules, action, track):
    fight = bout(sorcerer("Joe", **TWILIGHT), person("Foe"), initiative=[0, 1], rules=rules)
    fight.do("spend Joe 11")
    fight.do(*action)
    fight.do("attack Joe", "8s", "3s")
    assert fight.track("Joe") == track


def test_it_is_offered_while_casting_and_not_once_dv_has_refreshed(bout):
    fight = bout(sorcerer("Joe", **TWILIGHT), person("Foe"), rules=RULE)
    fight.do("shape Hail")
    fight.do("cast Foe", "1s", "1s")
    fight.do("attack Joe", "8s", "3s", "yes")
    fight.do("Foe attack Joe", "8s", "1s")
    assert fight.track("Joe") == "L"


@pytest.fixture
def ready(bout):
    def begin(anima, **keys):
        learned = {"excellencies": {"occult": [1]}, "augmented": {"Hail": ["first"]}}
        fight = bout(sorcerer("Joe", **TWILIGHT | learned | keys), person("Foe"), rules=BOTH)
        fight.do(f"spend Joe {anima - 5}")
        fight.do("shape Hail")
        return fight

    return begin


@pytest.mark.parametrize(("anima", "dice", "motes"), [(11, 5, 2), (11, 2, 0), (10, 5, 5)])
def test_at_11_anima_augmenting_costs_essence_fewer_motes(ready, anima, dice, motes):
    assert spending(ready(anima), "Joe", f"cast Foe first {dice}", "1s", "1s") == (motes, 1)


def test_at_essence_5_the_willpower_can_be_skipped_instead(ready):
    ready(11, essence=4).refused("cast Foe first 5 skip-willpower", "Essence 5")
    ready(10, essence=5).refused("cast Foe first 5 skip-willpower", "11 or more")
    assert spending(ready(11, essence=5), "Joe", "cast Foe first 5 skip-willpower", "1s", "1s") == (5, 0)


@pytest.mark.parametrize(("answer", "track"), [("Temper", "LLL"), ("", "")])
def test_with_the_other_pack_regaining_from_the_damage_bars_it(bout, answer, track):
    temper = {"name": "Temper", "step": 8, "regain_motes": "damage_dice"}
    joe = sorcerer("Joe", **TWILIGHT, charms=[temper])
    fight = bout(joe, person("Foe"), initiative=[0, 1], rules=["ambisinister", "combat-wiki"])
    fight.do("spend Joe 11")
    fight.do("misc perception+occult", "1s")
    fight.do("attack Joe", "8s", answer, "3s")
    assert fight.track("Joe") == track
