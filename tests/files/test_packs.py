import pytest
from support.exalted2 import SWORD, person
from support.files import write_fight

import rulezero

STUNT_MINIMUM = 'replaces = "minimum_damage"\nwhen = "not weapon.overwhelming"\nvalue = "1 + stunt"'


@pytest.mark.parametrize(("overwhelming", "dice"), [(0, 3), (2, 2)])
def test_minimum_damage_of_1_plus_the_stunt_unless_overwhelming(bout, toml_pack, overwhelming, dice):
    joe = person("Joe", strength=2, weapons=[SWORD | {"overwhelming": overwhelming}])
    fight = bout(joe, person("Bob", armor={"name": "wall", "soak": 9}), rules=[toml_pack(STUNT_MINIMUM)])
    fight.start("attack Bob stunt 2", "4s")
    assert (fight.value("raw_damage"), fight.value("soak"), fight.value("damage_dice")) == (6, 10, dice)


def test_a_first_tick_of_6_less_ones_own_successes(bout, toml_pack):
    ours = toml_pack('replaces = "first_tick"\nvalue = "max(0, 6 - successes)"')
    fight = bout(person("Ann"), person("Bob"), rules=[ours], initiative=[])
    fight.do("4s", "2s")
    assert (fight.time, fight.row("Ann").acts, fight.row("Bob").acts) == (2, 2, 4)


def test_a_rule_can_change_text_lists_and_dice(derived, toml_pack, tmp_path):
    ours = toml_pack(
        'replaces = "dodge_ability"\nvalue = "Martial Arts"',
        'adjusts = "health_track"\nvalue = "[0] + value"',
        'replaces = "tens_count"\nvalue = 1',
    )
    numbers = derived(person("Joe"), [ours])
    assert (numbers["dodge_dv"], numbers["health_levels"]) == (3, (0, 0, -1, -1, -2, -2, -4))
    assert rulezero.odds("exalted2", 1, rules=str(tmp_path / ours)).successes == pytest.approx({0: 0.6, 1: 0.4})


def test_an_option_is_set_by_the_file_and_then_by_the_caller(tmp_path, toml_pack):
    ours = toml_pack('replaces = "dying_levels"\nvalue = "options.levels"\noptions = { levels = 4 }')

    def levels(in_file, given):
        fight = rulezero.load(write_fight(tmp_path, [person("Joe")], [ours], options=in_file), options=given)
        return fight.sheet("Joe").derived["dying_levels"]

    assert levels({}, {}) == 4
    assert levels({"ours/rule-1.levels": 5}, {}) == 5
    assert levels({"ours/rule-1.levels": 5}, {"ours/rule-1.levels": "6"}) == 6
    with pytest.raises(rulezero.RulezeroError, match="takes a whole number"):
        levels({}, {"ours/rule-1.levels": "many"})
    with pytest.raises(rulezero.RulezeroError, match=r'Did you mean "ours/rule-1\.levels"'):
        levels({}, {"ours/rule-1.level": 1})


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('replaces = "minimum_damge"\nvalue = 1', 'no rule point "minimum_damge". Did you mean "minimum_damage"'),
        ('replace = "soak"\nvalue = 1', 'no key "replace". Did you mean "replaces"'),
        ('adjusts = "soak"\nvalue = "+2"', 'write "value \\+ 2" to adjust by that, or "= 2"'),
        ('adjusts = "soak"\nvalue = "soak + 1"', 'in an adjustment "value"'),
        ('replaces = "soak"\nvalue = 1\nwhen = "kind == \'solr\'"', 'Did you mean "solar"'),
        ("replaces = \"speed\"\nvalue = 1\nwhen = \"action in ['harry', 'gaurd']\"", 'Did you mean "guard"'),
        ('replaces = "soak"\nvalue = 1\nwhen = "kind = \'solar\'"', "write == with two signs"),
        ('replaces = "dodge_ability"\nvalue = "atletics"', 'Did you mean "athletics"'),
        ('replaces = "blow_effects"\nvalue = ["knokdown"]', 'Did you mean "knockdown"'),
        ('replaces = "soak"', "a rule has a value"),
        ('replaces = "soak"\nadjusts = "soak"\nvalue = 1', "either replaces"),
        ('replaces = "health_track"\nvalue = 3', "a number, where a list is needed"),
    ],
)
def test_a_mistake_in_a_pack_names_the_file_and_the_rule(derived, toml_pack, keys, message):
    with pytest.raises(rulezero.RulezeroError, match=f"ours.toml: rule-1: .*{message}"):
        derived(person("Joe"), [toml_pack(keys)])


def test_a_python_file_is_never_run_from_a_fight_file(derived, tmp_path):
    (tmp_path / "ours.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    with pytest.raises(rulezero.RulezeroError, match="Install it"):
        derived(person("Joe"), ["ours.py"])
    assert not (tmp_path / "ran").exists()


def test_a_formula_reads_what_was_declared(bout, toml_pack):
    when = "defense.using == 'parry' and boost.willpower and attack.order.pull"
    fight = bout(
        person("Joe"), person("Bob"), rules=[toml_pack(f'adjusts = "final_dv"\nwhen = "{when}"\nvalue = "value + 2"')]
    )
    assert "parry DV 6" in fight.miss("attack Bob pull ?", "parry willpower")
