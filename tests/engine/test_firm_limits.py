"""Floors and caps against powers and the GM's modifiers."""

import pytest
from support.exalted2 import person
from support.files import write_fight

import rulezero
from rulezero.authoring import total

CAP = 'adjusts = "attack_pool"\nvalue = "min(value, 7)"\n'


def gifted(effects, **keys):
    return person("Joe", charms=[{"name": "Gift", "type": "permanent", "effects": effects}], **keys)


@pytest.mark.parametrize(("key", "pool"), [("firm", 7), ("last", 10)])
def test_a_firm_cap_comes_after_powers_and_a_last_one_before(derived, toml_pack, key, pool):
    assert derived(gifted({"attack_pool": 4}), [toml_pack(f"{CAP}{key} = true")])["attack_pool"] == pool


def test_a_firm_cap_holds_against_a_modifier_and_is_credited(bout, toml_pack):
    fight = bout(person("Joe"), person("Bob"), rules=[toml_pack(f"{CAP}firm = true")])
    fight.do("modifier Joe +4 luck to attack_pool")
    fight.miss("attack Bob")
    pool = next(each for top in fight.table.why() for each in top.walk() if each.name == "attack_pool")
    assert pool.value == 7
    assert [(each.rule, each.before, each.after) for each in pool.changes] == [("ours/rule-1", 10, 7)]


def test_a_firm_cap_holds_against_a_stated_total(derived, toml_pack):
    joe = gifted({"attack_pool": 4}, totals={"attack_pool": 5})
    assert derived(joe, [toml_pack(f"{CAP}firm = true")])["attack_pool"] == 7


def test_an_override_passes_a_firm_cap(bout, toml_pack):
    fight = bout(person("Joe"), person("Bob"), rules=[toml_pack(f"{CAP}firm = true")])
    fight.do("override Joe attack_pool 12")
    fight.miss("attack Bob")
    assert fight.value("dice_pool") == 12


def test_the_lab_keeps_to_a_firm_cap(tmp_path, toml_pack):
    def chance(joe, *rules):
        return (
            rulezero.load(write_fight(tmp_path, [joe, person("Bob", side="them")], rules))
            .compare_attack("Joe", "Bob")
            .house.hit
        )

    assert chance(gifted({"attack_pool": 4}), toml_pack(f"{CAP}firm = true")) == chance(person("Joe", melee=4))


def test_the_firm_effect_of_a_power_comes_after_its_others(derived):
    effects = [{"adjusts": "attack_pool", "value": "min(value, 7)", "firm": True}]
    assert derived(gifted([*effects, {"adjusts": "attack_pool", "value": "value + 4"}]))["attack_pool"] == 7


def test_a_replacement_cannot_be_firm(derived, toml_pack):
    with pytest.raises(rulezero.RulezeroError, match='Write adjusts = "attack_pool"'):
        derived(person("Joe"), [toml_pack('replaces = "attack_pool"\nvalue = 3\nfirm = true')])


@pytest.mark.parametrize(
    ("point", "least"), [("attack_speed", 1), ("move_yards", 1), ("dash_yards", 2), ("dodge_dv", 0)]
)
@pytest.mark.parametrize("stated", [False, True])
def test_the_books_floor_holds_against_a_power(derived, point, least, stated):
    assert derived(gifted({point: -20}, totals={point: 4} if stated else {}))[point] == least


def test_a_bonus_first_makes_up_what_the_floor_hid(derived):
    plate = {"name": "plate", "soak": "5L/5B", "mobility": -4}
    assert derived(gifted({"dodge_dv": 3}, armor=plate))["dodge_dv"] == 2 - 4 + 3


@pytest.mark.parametrize(("formula", "speed"), [("value - 1", 1), ("= 0", -20)])
def test_the_books_floor_stands_until_a_rule_passes_it(derived, toml_pack, formula, speed):
    rule = toml_pack(f'adjusts = "attack_speed"\nvalue = "{formula}"')
    assert derived(gifted({"attack_speed": -20}), [rule])["attack_speed"] == speed


def test_a_sum_can_have_both_limits():
    edge = total("edge", 9).at_most(3, firm=True).at_least(-3, firm=True)
    assert (edge, edge.unlimited(), edge.unlimited().plus("more", -20).within(*edge.limits)) == (3, 9, -3)
