import pytest
from support.exalted2 import person, sorcerer
from support.files import write_fight

import rulezero

CHARMS = [
    {"name": "Edge", "cost": "1m", "damage": 2},
    {"name": "Skin", "cost": "1m", "type": "simple", "duration": "scene", "soak": 2},
    {"name": "Turn", "cost": "1m", "dv": 1},
    {"name": "Shrug", "cost": "1m", "remove_dice": 1},
    {"name": "Riposte", "cost": "1m", "counterattack": True},
]


@pytest.mark.parametrize("charm", CHARMS, ids=lambda charm: charm["name"])
def test_ready_made_tactics_use_a_charm_or_a_spell_that_has_an_effect(tmp_path, charm):
    sides = [person("Joe", charms=[charm, {"name": "Glow", "cost": "1m"}], essence=3), sorcerer("Bob", melee=6)]
    report = rulezero.load(write_fight(tmp_path, sides)).compare_fight(fights=6, cores=1, seed=1).house
    assert report.unused == {"Joe": ("Glow",)}
