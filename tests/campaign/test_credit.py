"""Whatever a house rule decides is to its credit in `why` and `hindsight`, and nothing else is."""

import pytest
from support.exalted2 import person
from support.files import write_fight

import rulezero
from rulezero.campaign.table import store_of
from rulezero.campaign.views.hindsight import hindsight
from rulezero.cli import display, views
from rulezero.engine.rules import catalog
from rulezero.files.scripts import run_script

NO_PARRY = 'replaces = "can_parry"\nwhen = "attack.ranged"\nvalue = false'
SCRIPT = """
from rulezero.authoring import Pack
from rulezero.games import exalted2 as ex

pack = Pack("ours", "exalted2")
rule = pack.rule("rule-1", "A rule.")
"""


def credited(table):
    """The rules that `hindsight` names, which over one command are those that `why` shows."""
    named = {record.rule for record in views.hindsight(table, views.Nothing()).data if record.commands}
    console = display.console()
    with console.capture() as printed:
        console.print(views.why(table, views.Why()).picture, width=500)
    assert {rule for rule in named if rule in printed.get()} == named
    return named


@pytest.fixture
def script(tmp_path, monkeypatch):
    monkeypatch.setattr(catalog, "scripts", {})

    def write(code):
        (tmp_path / "ours.py").write_text(SCRIPT + code)
        run_script(tmp_path / "ours.py")
        return "ours.py"

    return write


def wod_table(folder, rules, **traits):
    people = [{"name": "Ann", "traits": traits}, {"name": "Bob"}]
    table = rulezero.load(write_fight(folder, people, rules, game="wod")).play(seed=1)
    while table.prompt:
        table.send("!")
    return table


def test_a_rule_that_takes_an_option_away_is_named(bout, toml_pack):
    fight = bout(person("Ann", weapons=["long bow"], archery=3), person("Bob"), rules=[toml_pack(NO_PARRY)])
    assert "dodge DV 2: a hit" in fight.do("attack Bob", "3s", "0s")
    assert credited(fight.table) == {"ours/rule-1"}
    assert [each.name for each in fight.table.log(1)[0][2].changed] == ["can_parry"]


def test_it_is_not_named_where_the_option_stays(bout, toml_pack):
    fight = bout(person("Ann"), person("Bob"), rules=[toml_pack(NO_PARRY)])
    fight.do("attack Bob", "3s")
    assert credited(fight.table) == set()


def test_wounds_that_fall_on_a_longer_track_are_to_its_rule_every_time(tmp_path):
    with wod_table(tmp_path, ["farne/resolve-health"], stamina=2, resolve=4) as table:
        table.send("damage Bob 2L")
        assert credited(table) == set()
        for _ in range(2):
            table.send("damage Ann 2L")
            assert credited(table) == {"farne/resolve-health"}
            [health] = table.why("Ann health")
            assert (health.changes[0].before, health.value) == (7, 9)
        table.send("note Nothing happens.")
        assert hindsight(store_of(table)[0])[0].commands == 2


def test_a_replacement_gets_no_credit_for_what_another_rule_did_to_its_parts(bout, toml_pack):
    pack = toml_pack(
        'adjusts = "wound_penalty"\nvalue = "value + 1"', 'replaces = "dodge_dv"\nwhen = "true"\nvalue = "book"'
    )
    fight = bout(person("Ann"), person("Bob", dodge=5), rules=[pack])
    fight.miss("attack Bob")
    assert credited(fight.table) == {"ours/rule-1"}


def test_corrected_gear_is_credited_where_it_counts(bout, toml_pack):
    pack = toml_pack('gear.weapons.knife = { damage = "5L" }')
    fight = bout(person("Ann", weapons=["knife"]), person("Bob"), rules=[pack], initiative=[0, 6])
    fight.miss("attack Bob")
    assert credited(fight.table) == set()
    fight.do("attack Bob", "4s", "0s")
    assert credited(fight.table) == {"ours/rule-1"}


def test_a_rating_inherited_from_a_dropped_trait_is_credited(bout, toml_pack):
    pack = toml_pack('drops = { thrown = "melee" }')
    fight = bout(person("Ann", melee=1, thrown=4), person("Bob"), rules=[pack])
    fight.miss("attack Bob")
    assert credited(fight.table) == {"ours/rule-1"}


@pytest.mark.parametrize(
    ("code", "named"),
    [
        ("@rule.wraps(ex.attack)\ndef f(inner, me, order): return inner(me, order)", False),
        ("@rule.wraps(ex.attack)\ndef f(inner, me, order):\n  tire(me)\n  return inner(me, order)", True),
        ("@rule.wraps(ex.attack)\ndef f(inner, me, order):\n  reply = inner(me, order); tire(me); return reply", True),
        ("@rule.reaction\ndef f(scene: ex.Scene, event: ex.Attacked) -> None: pass", False),
        ("@rule.reaction\ndef f(scene: ex.Scene, event: ex.Attacked) -> None: tire(scene['bob'])", True),
        ("@rule.forbids(ex.attack)\ndef f(me, order): return None", False),
    ],
)
def test_wrappers_and_reactions_are_credited_only_if_they_do_something(bout, script, code, named):
    tire = "@rule.step\ndef tire(me: ex.Character) -> None: me.use('willpower', 1)\n"
    fight = bout(person("Ann"), person("Bob"), rules=[script(tire + code)])
    fight.miss("attack Bob")
    assert credited(fight.table) == ({"ours/rule-1"} if named else set())


@pytest.mark.parametrize(("body", "named"), [("ex.spend_motes.book(me, *more)", False), ("None", True)])
def test_a_replaced_step_is_credited_if_the_book_would_have_ended_otherwise(bout, script, body, named):
    code = f"""
@rule.replaces(ex.spend_motes)
def quietly(me, *more):
    with me.run.unobserved():
        return {body}
"""
    fight = bout(person("Ann", excellencies={"melee": [1]}), person("Bob"), rules=[script(code)])
    fight.miss("attack Bob first 2")
    assert credited(fight.table) == ({"ours/rule-1"} if named else set())


def test_a_check_that_keeps_one_of_a_group_from_acting_is_credited(bout, script):
    code = "@rule.forbids(ex.guard)\ndef f(me, order): return 'Bob never guards.' if me.id == 'bob' else None"
    fight = bout(person("Ann"), person("Bob"), person("Cal"), rules=[script(code)], initiative=[0, 0, 6])
    fight.do("Ann, Bob guard")
    assert credited(fight.table) == {"ours/rule-1"}
    assert 'ours/rule-1 ruled out "guard" for Bob: Bob never guards.' in map(str, fight.table.why())


def test_a_rule_by_which_someone_is_dead_is_named_when_a_fight_leaves_them_out(tmp_path):
    rule = 'id = "frail"\nsummary = "A rule."\nreplaces = "health"\nwhen = "stamina == 4"\nvalue = 3'
    (tmp_path / "ours.toml").write_text(f'game = "wod"\n[[rules]]\n{rule}')
    with wod_table(tmp_path, ["ours.toml"], stamina=4) as table:
        table.send("damage Ann 3A")
        assert "Left out, being dead: Ann" in str(table.send("fight"))
        assert credited(table) == {"ours/frail"}
        assert hindsight(store_of(table)[0])[0].commands == 2  # The damage, and this.


def test_a_command_that_waits_for_dice_counts_as_far_as_it_has_gone(bout, toml_pack):
    fight = bout(person("Ann", weapons=["long bow"], archery=3), person("Bob"), rules=[toml_pack(NO_PARRY)])
    fight.table.send("attack Bob typed")
    assert fight.table.send("3s").prompt
    assert credited(fight.table) == {"ours/rule-1"}
