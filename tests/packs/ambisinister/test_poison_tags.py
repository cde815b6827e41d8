import pytest
from support.exalted2 import person

import rulezero

RULE = ["ambisinister/poison-tags"]


@pytest.fixture
def dosed(bout):
    def begin(kind, tags, rules=RULE, damage="1L/minute", toxicity=2):
        gall = {"name": "gall", "damage": damage, "toxicity": toxicity, "penalty": 3} | ({"tags": tags} if tags else {})
        fight = bout(person("Joe", kind=kind, resistance=3, poisons=[gall]), rules=rules)
        fight.do("end scene")
        fight.do("poison Joe gall")
        return fight

    return begin


@pytest.mark.parametrize(
    ("kind", "tags", "dice", "difficulty"),
    [
        ("mortal", "C L", 6, 2),
        ("solar", "C L", 8, 2),
        ("heroic-mortal", "T L", 6, 4),
        ("solar", "T L", 6, 2),
        ("solar", "V L", 6, 4),
        ("solar", "F L", 4, 2),
        ("mortal", "L", 6, 2),
    ],
)
def test_each_tag_changes_the_resistance_roll(dosed, kind, tags, dice, difficulty):
    fight = dosed(kind, tags)
    fight.do("1 minute passes", "1s", "0s")
    assert (fight.value("dice_pool"), fight.value("poison_difficulty")) == (dice, difficulty)


def test_by_the_book_the_tags_do_nothing(dosed):
    fight = dosed("mortal", "V F A", rules=[])
    fight.do("1 minute passes", "1s", "1s")
    assert (fight.value("poison_difficulty"), fight.track("Joe")) == (4, "L")


def test_a_mortal_cannot_resist_a_virulent_poison(dosed):
    fight = dosed("mortal", "V A")
    fight.do("1 minute passes", "1s")
    assert fight.track("Joe") == "A"


@pytest.mark.parametrize(("tags", "rolls"), [("F L", ["1s"]), ("V F B", [])])
def test_a_fatal_poison_kills_a_mortal_who_fails(dosed, tags, rolls):
    fight = dosed("mortal", tags)
    fight.do("1 minute passes", *rolls)
    assert fight.row("Joe").conditions == ("dead",)


def test_a_mortal_who_survives_a_fatal_poison_suffers_it_in_full(dosed):
    fight = dosed("mortal", "F L", damage="2L/minute")
    fight.do("1 minute passes", "4s", "1s")
    assert (fight.track("Joe"), fight.has("Joe", "-3 dice")) == ("L", True)


@pytest.mark.parametrize(
    ("rolls", "track", "penalty"),
    [(["1s"], "L", "-3"), (["2s", "1s"], "L", "-1"), (["2s", "0s"], "", "-1"), (["4s", "1s"], "B", "-1")],
)
def test_traumatic_is_a_level_then_a_die_then_a_milder_die(dosed, rolls, track, penalty):
    fight = dosed("solar", "Tr L", damage="2L/minute")
    fight.do("1 minute passes", *rolls)
    assert (fight.track("Joe"), fight.has("Joe", f"{penalty} di")) == (track, True)


@pytest.mark.parametrize(
    ("kind", "tags", "rolls", "left"),
    [
        ("mortal", "T", 1, "L"),
        ("solar", "T", 1, ""),
        ("solar", "V", 1, "L"),
        ("mortal", "V", 0, "L"),
        ("mortal", "C", 1, ""),
    ],
)
def test_some_damage_does_not_heal_by_rest_though_other_wounds_do(dosed, kind, tags, rolls, left):
    fight = dosed(kind, f"{tags} Tr L")
    fight.do("1 minute passes", *["1s"] * rolls)
    fight.do("damage Joe 2L")
    fight.do("rest 6 months")
    assert fight.track("Joe") == left
    if left:
        fight.do("heal Joe 1")
        assert (fight.track("Joe"), fight.row("Joe").conditions) == ("", ())


def test_bashing_that_cannot_heal_stays_so_when_it_overflows(dosed):
    fight = dosed("solar", "V Tr B")
    fight.do("1 minute passes", "1s")
    fight.do("damage Joe 6L")
    fight.do("damage Joe 1B")
    assert fight.has("Joe", "1 lethal healed only by treatment")


def test_only_magic_treats_supernatural_damage(dosed):
    fight = dosed("solar", "S Tr L")
    fight.do("1 minute passes", "1s")
    fight.refused("heal Joe 1", 'add "magic"')
    fight.do("heal Joe 1 magic")


@pytest.mark.parametrize(("kind", "toxicity", "dice", "difficulty"), [("solar", "2M", 8, 2), ("mortal", "2", 6, 4)])
def test_a_book_poison_is_common_with_m_and_else_toxic(dosed, kind, toxicity, dice, difficulty):
    fight = dosed(kind, "", toxicity=toxicity)
    fight.do("1 minute passes", "1s", "0s")
    assert (fight.value("dice_pool"), fight.value("poison_difficulty")) == (dice, difficulty)


def test_the_books_tag_l_is_traumatic(dosed):
    fight = dosed("solar", "", damage="1A/minute", toxicity="2L")
    fight.do("1 minute passes", "2s", "1s")
    assert fight.track("Joe") == "A"


@pytest.mark.parametrize("tags", ["C T L", "T", "T B L", "T L X"])
def test_other_combinations_are_refused(dosed, bout, tags):
    with pytest.raises(rulezero.RulezeroError, match=r"gall: .*\(ambisinister/poison-tags\)"):
        dosed("solar", tags)
    bout(person("Joe"), rules=RULE).refused(f'poison Joe arsenic tags "{tags}"', "poison-tags")
