import pytest
from support.exalted2 import SWORD, person

RULE = ["ambisinister/min-damage"]
WALL = {"name": "wall", "soak": 30}


def minimum(bout, essence, target, overwhelming=0, command="attack Bob", **keys):
    attacker = person("Joe", essence=essence, strength=9, weapons=[SWORD | {"overwhelming": overwhelming}], **keys)
    fight = bout(attacker, person("Bob", armor=WALL, dodge=0, dexterity=2, melee=4, **target), rules=RULE)
    fight.do(command, "4s", "0s")
    return fight.value("damage_dice")


@pytest.mark.parametrize(
    ("target", "no_tag", "o4"),
    [
        ({"kind": "mortal"}, 5, 7),
        ({"kind": "heroic-mortal"}, 4, 4),
        ({"essence": 3}, 2, 4),
        ({"kind": "extra"}, 5, 7),
        ({"kind": "mortal", "awakened": True, "essence": 2}, 3, 4),
    ],
)
def test_the_authors_table_for_essence_5(bout, target, no_tag, o4):
    assert (minimum(bout, 5, target), minimum(bout, 5, target, 4)) == (no_tag, o4)


def test_essence_2_against_essence_4_is_1(bout):
    assert minimum(bout, 2, {"essence": 4}) == 1


@pytest.mark.parametrize(("target", "overwhelming", "dice"), [({"essence": 3}, 0, 6), ({"kind": "mortal"}, 4, 7)])
def test_a_charm_works_from_the_books_figure_and_the_higher_counts(bout, target, overwhelming, dice):
    charms = [{"name": "Sorrow", "minimum_damage": 1}]
    assert minimum(bout, 5, target, overwhelming, "attack Bob charm Sorrow", charms=charms) == dice


def test_it_never_exceeds_raw_damage(bout):
    assert minimum(bout, 20, {"kind": "mortal"}) == 13


def test_why_names_the_rule_and_what_the_book_gives(bout):
    fight = bout(person("Joe", essence=5), person("Bob", essence=3, dodge=0, armor=WALL), rules=RULE)
    fight.do("attack Bob", "4s", "0s")
    [explained] = fight.table.why("minimum damage")
    assert (
        str(explained)
        == "minimum damage (sword) 2 = Essence 5 - Bob's Essence 3 (ambisinister/min-damage; the book gives 5)"
    )
