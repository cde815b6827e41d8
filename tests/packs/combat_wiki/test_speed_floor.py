import pytest
from support.exalted2 import SWORD, person

RULE = ["combat-wiki/speed-floor"]


def hasted(speed):
    haste = {"name": "Haste", "type": "permanent", "speed": speed}
    return person("Joe", melee=9, weapons=[SWORD | {"speed": 4, "rate": 2}], charms=[haste])


@pytest.mark.parametrize(("change", "speed", "rate"), [(0, 4, 2), (-1, 3, 2), (-2, 3, 3), (-3, 3, 4), (-5, 3, 6)])
def test_each_tick_below_3_becomes_rate(derived, change, speed, rate):
    numbers = derived(hasted(change), RULE)
    assert (numbers["attack_speed"], numbers["attack_rate"]) == (speed, rate)


def test_speed_4_rate_2_with_minus_3_flurries_four_times_at_speed_3(bout):
    fight = bout(hasted(-3), person("Bob"), rules=RULE)
    fight.refused("flurry attack Bob x5", "Rate 4")
    fight.do("flurry attack Bob x4", "1s", "1s", "1s", "0s", "0")
    assert fight.row("Joe").acts == 3


def test_other_actions_are_untouched(bout):
    fight = bout(
        person("Joe", charms=[{"name": "Blink", "type": "simple", "timing": "1/-1"}]), person("Bob"), rules=RULE
    )
    fight.do("charm Blink")
    assert fight.row("Joe").acts == 1


def test_the_floor_holds_against_another_rule_whatever_their_order(derived, toml_pack):
    faster = toml_pack('adjusts = "attack_speed"\nvalue = "value - 2"')
    numbers = derived(hasted(0), [*RULE, faster])
    assert (numbers["attack_speed"], numbers["attack_rate"]) == (3, 3)


@pytest.mark.parametrize(
    ("kind", "material", "speed", "rate"), [("dragon-blooded", "jade", 3, 3), ("solar", "orichalcum", 3, 3)]
)
def test_with_the_other_pack_jade_and_orichalcum_keep_to_the_floor(derived, kind, material, speed, rate):
    blade = {"name": "blade", "speed": 3, "damage": "3L", "rate": 2, "material": material}
    numbers = derived(person("Joe", kind=kind, weapons=[blade]), ["ambisinister", "combat-wiki"])
    assert (numbers["attack_speed"], numbers["attack_rate"], numbers["base_damage"]) == (speed, rate, 7)


@pytest.mark.parametrize("point", ["speed", "attack_speed"])
def test_the_floor_holds_against_a_powers_effects_and_gives_rate(bout, point):
    joe = hasted(0) | {"charms": [{"name": "Haste", "type": "permanent", "effects": {point: -4}}]}
    fight = bout(joe, person("Bob"), rules=RULE)
    fight.refused("flurry attack Bob x6", "Rate 5")
    fight.miss("attack Bob")
    assert fight.row("Joe").acts == 3


@pytest.mark.parametrize("point", ["speed", "attack_speed", "flurry_speed"])
def test_the_floor_holds_against_the_gms_modifier(bout, point):
    fight = bout(hasted(0), person("Bob"), rules=RULE)
    fight.do(f"modifier Joe -4 haste to {point} for scene")
    fight.do("flurry attack Bob x2", "1s", "1s")
    assert fight.row("Joe").acts == 3


def test_the_gms_override_goes_below_the_floor(bout):
    fight = bout(hasted(0), person("Bob"), rules=RULE)
    fight.do("override Joe attack_speed 2")
    fight.miss("attack Bob")
    assert fight.row("Joe").acts == 2
