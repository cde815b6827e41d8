"""Each sentence of the log states the numbers that were used, whatever has changed them."""

import pytest
from support.wod import ANN, person

BOB = person("Bob", armor={"name": "coat", "general": 1})


@pytest.mark.parametrize(
    ("keys", "told", "dice"),
    [
        ('adjusts = "defense_against"\nvalue = "value + 2"', "Bob has Defense 4 and armor 1.", 4),
        ('replaces = "armor_against"\nvalue = 0', "Bob has Defense 2.", 7),
        ('replaces = "attack_modifiers"\nvalue = 0', "", 9),
        ('replaces = "dice_pool"\nvalue = 5', "", 5),
    ],
)
def test_defense_and_armor_are_told_as_they_come_off_the_pool(bout, toml_pack, keys, told, dice):
    fight = bout(ANN, BOB, rules=toml_pack(keys))
    said = fight.do("attack Bob", "0s").splitlines()
    assert next((line for line in said if line.startswith("Bob has")), "") == told
    assert fight.value("dice_pool") == dice


def test_a_change_to_a_rolls_successes_is_told(bout, toml_pack):
    fight = bout(ANN, BOB, rules=toml_pack('adjusts = "successes"\nvalue = "value + 2"'))
    said = fight.do("attack Bob", "0s")
    assert "The dice give 0 successes, changed to 2 (ours/rule-1).\nAnn hits.\nBob takes 2 lethal" in said
