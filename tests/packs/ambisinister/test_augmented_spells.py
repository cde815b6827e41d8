import pytest
from support.exalted2 import HAIL, person, sorcerer, spending
from support.sheets import panel_text

RULE = ["ambisinister/augmented-spells", "ambisinister/cast-speed"]
ALL = {"occult": [1, 2, 3]}
POOLS = {"personal_motes": 30}


def learned(fight):
    return panel_text(fight.sheet("Joe"), "Augmented spells")


@pytest.fixture
def student(bout):
    def begin(circle=2, **keys):
        keys = {"excellencies": ALL, "experience": 20, "spells": [HAIL | {"circle": circle}]} | keys
        fight = bout(sorcerer("Joe", **keys), person("Foe"), rules=RULE[:1])
        fight.do("end scene")
        return fight

    return begin


@pytest.fixture
def shaped(bout):
    def begin(learned=("first", "second"), rules=RULE, **keys):
        keys = {"excellencies": ALL, "augmented": {"Hail": list(learned)}, "totals": POOLS} | keys
        fight = bout(sorcerer("Joe", **keys), person("Foe"), rules=rules)
        fight.do("shape Hail")
        return fight

    return begin


@pytest.mark.parametrize(
    ("keys", "xp", "days"),
    [
        ({}, 8, 14),
        ({"favored": ["occult"]}, 6, 2),
        ({"caste": "twilight"}, 6, 2),
        ({"circle": 1}, 7, 7),
        ({"circle": 3}, 9, 21),
    ],
)
def test_two_excellencies_for_a_spell_and_a_third_later_for_1_xp(student, keys, xp, days):
    fight = student(**keys)
    fight.do("Joe augment Hail first second")
    assert (fight.subject("Joe").experience, fight.value("augmenting_days")) == (20 - xp, days)
    fight.do(f"{days - 1} days pass")
    assert "Excellency" not in learned(fight)
    fight.refused("Joe augment Hail third", "still training")
    fight.do("1 day passes")
    assert learned(fight) == "Hail: First Occult Excellency and Second Occult Excellency"
    fight.refused("Joe augment Hail first", "already")
    fight.do("Joe augment Hail third")
    assert (fight.subject("Joe").experience, fight.value("augmenting_days")) == (20 - xp - 1, days)


def test_what_is_learned_can_be_cast_and_needs_the_xp(student):
    student(experience=5, circle=1).refused("Joe augment Hail first", "has 5 XP, and this needs 6")
    fight = student(circle=1)
    fight.do("Joe augment Hail first")
    fight.do("1 week passes")
    fight.do("fight", "7s", "1s")
    fight.do("shape")
    fight.refused("cast Foe second 1", "has not learned")
    fight.do("cast Foe first 1", "1s", "1s")
    assert (fight.dice("attack"), fight.value("excellency_cost")) == ([7 + 1], 1)


def test_casting_costs_the_motes_and_1_more_willpower_with_no_combo(shaped):
    fight = shaped()
    before = fight.motes("Joe")
    fight.do("cast Foe first 2 second 1", "0s")
    assert (before - fight.motes("Joe"), fight.number("Joe", "WP"), fight.value("dice_pool")) == (4, 4, 9)
    shaped(rules=[]).refused("cast Foe first 2", "no room for an Excellency")


def test_the_third_excellency_is_offered_after_the_roll(shaped):
    assert spending(shaped(["third"]), "Joe", "cast Foe", "1s", "yes", "2s") == (4, 1)


@pytest.mark.parametrize(("kind", "cap"), [("solar", 9), ("abyssal", 9), ("sidereal", 5), ("dragon-blooded", 4)])
def test_the_cap_is_essence_and_occult_for_solars_and_abyssals(shaped, kind, cap):
    fight = shaped(kind=kind, essence=5)
    fight.refused(f"cast Foe first {cap + 1}", f"can add {cap} dice")
    fight.do(f"cast Foe first {cap}", "1s")


def test_it_helps_only_what_comes_from_occult(shaped):
    spell = HAIL | {"roll": "dexterity+melee"}
    shaped(spells=[spell], excellencies={"melee": [1]}).refused("cast Foe first 1", "does not draw on Occult")
    fight = shaped(spells=[{"name": "Hail", "circle": 1, "static": "perception+occult"}])
    fight.do("cast second 2")
    assert fight.value("static_value") == 6


def test_for_the_dragon_blooded_it_is_a_charm_use(shaped):
    fight = shaped(kind="dragon-blooded", charms=[{"name": "Gift", "type": "supplemental", "duration": "scene"}])
    fight.do("cast Foe first 2", "1s")
    fight.refused("Joe use Gift", "need a Combo")


@pytest.mark.parametrize(("kind", "regained"), [("abyssal", 0), ("solar", 2)])
def test_an_abyssal_harvests_no_motes_from_sorcery(shaped, kind, regained):
    maw = {"name": "Maw", "type": "permanent", "ability": "occult", "harvest_motes": "levels"}
    motes, _ = spending(shaped(kind=kind, charms=[maw]), "Joe", "cast Foe", "5s", "2s")
    assert -motes == regained


def test_a_sidereal_cannot_use_the_fated_excellency(student):
    student(kind="sidereal").refused("Joe augment Hail fated", "Fated Excellency cannot")


@pytest.mark.parametrize(
    ("kind", "favored", "circle", "cost"),
    [
        ("lunar", ["intelligence"], 1, 6),
        ("lunar", ["occult"], 1, 4),
        ("alchemical", [], 1, 7),
        ("alchemical", ["occult"], 2, 6),
    ],
)
def test_lunars_and_alchemicals_learn_by_attribute_and_protocols_are_a_circle_up(student, kind, favored, circle, cost):
    fight = student(circle, kind=kind, favored=favored, excellencies={"intelligence": [1], "strength": [1]})
    fight.do("Joe augment Hail first")
    assert fight.subject("Joe").experience == 20 - cost
    fight.do("1 month passes")
    assert learned(fight) == "Hail: First Intelligence Excellency"


@pytest.mark.parametrize(
    ("boost", "dice"), [("", 7), ("first 1 attribute perception", 8), ("first 1 attribute intelligence", 10)]
)
def test_a_lunars_sorcery_specialty_counts_only_with_its_attributes_excellency(shaped, boost, dice):
    known = {"excellencies": {"intelligence": [1], "perception": [1]}, "specialties": {"intelligence": {"Sorcery": 2}}}
    fight = shaped(["first intelligence", "first perception"], kind="lunar", **known)
    fight.do(f"cast Foe {boost}", "1s")
    assert fight.value("dice_pool") == dice


LUNAR = {"kind": "lunar", "excellencies": {"intelligence": [3]}, "specialties": {"intelligence": {"Sorcery": 2}}}


def test_a_lunars_sorcery_specialty_counts_on_the_third_excellencys_reroll(shaped):
    fight = shaped(["third intelligence"], **LUNAR)
    fight.do("cast Foe", "0s", "yes", "1s")
    assert fight.values("dice_pool") == [7, 9]


@pytest.mark.parametrize(("command", "value"), [("cast", 4), ("cast third", 5)])
def test_and_on_a_static_value(shaped, command, value):
    spell = {"name": "Hail", "circle": 1, "cost": "5m", "static": "perception+occult"}
    fight = shaped(["third intelligence"], **LUNAR, spells=[spell], intelligence=1)
    fight.do(command)
    assert fight.value("static_value") == value
