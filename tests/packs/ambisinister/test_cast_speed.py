import pytest
from support.exalted2 import sorcerer

RULE = ["ambisinister/cast-speed"]
GLOW = [{"name": "Glow", "circle": 1, "cost": "1m"}]


@pytest.mark.parametrize(("essence", "speed"), [(3, 5), (6, 2), (7, 1), (9, 1)])
def test_speed_is_8_less_essence_and_at_least_1(bout, essence, speed):
    fight = bout(sorcerer("Joe", spells=GLOW, essence=essence), rules=[*RULE, "combat-wiki/speed-floor"])
    fight.do("shape")
    fight.do("cast")
    assert fight.row("Joe").acts == 5 + speed


def test_by_the_book_the_caster_joins_battle_again(bout):
    fight = bout(sorcerer("Joe", spells=GLOW))
    fight.do("shape")
    assert fight.asks("cast").topic == "Join Battle"
