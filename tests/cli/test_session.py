import json
import subprocess
import sys

import pytest
from click.testing import CliRunner
from support.exalted2 import person
from support.files import write_fight

import rulezero
from rulezero.cli.keyboard import completions
from rulezero.cli.main import main
from rulezero.cli.session import Session


def play(*arguments, script="", status=0):
    result = CliRunner().invoke(main, ["play", *map(str, arguments)], input=script, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


@pytest.fixture
def file(tmp_path):
    return write_fight(tmp_path, [person("Joe"), person("[red]Bob")])


EXAMPLE_FIGHT = """\
# Join Battle
5s
4s
1s
3s
ready attack Ragna when Ragna attacks
clinch Sergeant
5s
hold
attack Bram
8s
Granite Skin
0s
parry
2s
1s
undo
redo
why dv
damage Ragna 7L
clinch
9s
0s
0
slam
5s
1s
damage Sergeant 9L
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_example_fight_plays_to_its_end_from_standard_input(encoding):
    said = play("example", "--typed", script=EXAMPLE_FIGHT.encode(encoding)).stdout
    for part in (
        "Bram has Sergeant in a clinch",
        "readied action goes off",
        "Undone: attack Bram",
        "winning side is heroes",
    ):
        assert part in said


def test_a_mistake_in_a_script_is_placed_and_the_rest_still_runs(file):
    result = play(file, script="damage Joe 1L\ndamage Jo3 1L\ndamage Joe 1B\n", status=2)
    assert result.stderr.startswith('line 2: no character "Jo3"')
    assert "[L B. .. . .]" in result.stdout
    assert "[red]Bob" in result.stdout


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("help", "coordinate"),
        ("help condition", "high-ground"),
        ("help attack", "stunt N"),
        ("help undo", "Take back"),
        ("status", "Health"),
        ("sheet Joe", "attack pool"),
        ("actions Joe", "Joe can:"),
        ("log", "#1 fight"),
        ("why", "from 9 dice"),
        ("why #1 Joe dice pool", "stated on the sheet"),
        ("rules", "no house rules"),
        ("hindsight", "no house rules"),
        ("powers Joe", "no powers"),
        ("xp", "Nobody has any XP"),
        ("rulings", "no rulings"),
        ("help amend", "amend N drop"),
        ("compare Joe Bob", "Mean damage"),
    ],
)
def test_looking_changes_nothing_and_has_a_json_form(file, tmp_path, line, shown):
    assert shown in play(file, "--campaign", tmp_path / "c.rulezero", script=line).stdout
    lines = play(tmp_path / "c.rulezero", "--json", script=line).stdout.splitlines()
    assert len([json.loads(each) for each in lines]) == 2
    with rulezero.resume(tmp_path / "c.rulezero") as table:
        assert len(table.log()) == 1


def test_the_same_command_carries_on_and_new_keeps_the_old_campaign(file, tmp_path):
    play(file, script="damage Joe 2L")
    assert "[L L. .. . .]" in play(file).stdout
    assert "[L L. .. . .]" not in play(file, "--new").stdout
    [kept] = (tmp_path / "data").rglob("*-1.rulezero")
    assert "[L L. .. . .]" in play(kept).stdout


def test_options_on_a_resumed_campaign_are_a_logged_change_of_rules(file):
    play(file)
    assert "ambisinister/harry is on" in play(file, "--rules", "ambisinister/harry").stdout
    assert "no house rules" in play(file, script="undo\nrules").stdout


def test_an_edited_file_is_pointed_out(file, tmp_path):
    assert "has changed" not in play(file).stdout + play(file).stdout
    write_fight(tmp_path, [person("Joe", melee=5), person("[red]Bob")])
    assert "has changed" in play(file).stdout


def test_characters_last_into_another_files_fight(file, tmp_path):
    campaign = tmp_path / "c.rulezero"
    play(file, "--campaign", campaign, script="damage Joe 2L")
    (tmp_path / "next").mkdir()
    play(write_fight(tmp_path / "next", [person("Joe"), person("Cal")]), "--campaign", campaign)
    with rulezero.resume(campaign) as table:
        assert {row.name: row.health[1].mark for row in table.overview().rows} == {"Joe": "L", "Cal": ""}


def test_it_carries_on_after_being_killed_in_the_middle_of_an_attack(file, tmp_path):
    campaign = tmp_path / "c.rulezero"
    command = [sys.executable, "-m", "rulezero", "play", file, "--campaign", campaign, "--typed"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        process.stdin.write("2s\n1s\nattack Bob\n4s\n")
        process.stdin.flush()
        assert any("dice for damage" in line for line in process.stdout)
        process.kill()
    assert "Bob takes 3 lethal levels" in play(campaign, script="3s").stdout


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("atta", ("attack", 4)),
        ("attack ser", ("Sergeant", 3)),
        ("Ashen attack Ragna charm quickened e", ("Quickened Edge", 11)),
        ("help cl", ("clinch", 2)),
    ],
)
def test_tab_completes_names_of_several_words(text, expected):
    with rulezero.load("example").play(seed=1) as table:
        assert expected in completions(text, Session(table, as_json=False).complete)


def test_the_same_command_line_undoes_nothing_that_was_changed_in_play(file, tmp_path):
    (tmp_path / "next").mkdir()
    second = write_fight(tmp_path / "next", [person("Joe"), person("Cal")])
    command = (file, "--campaign", tmp_path / "c.rulezero", "--rules", "book", "--typed")
    play(*command, script=f"1s\n1s\nfight {second}\n2s\n1s\nrules on ambisinister\ndice Cal rolled\nharry Cal")
    assert "Joe harries Cal" in play(*command, script="1s").stdout


def test_actions_leaves_out_what_cannot_be_done(file):
    reasons = json.loads(play(file, "--json", script="actions").stdout.splitlines()[1])["view"]
    assert (reasons["attack"], reasons["guard"]) == (None, None)
    assert reasons["rise"].endswith("is not prone.")


def test_help_at_a_question_is_about_that_question(file):
    assert "spend 1 Willpower for a success" in play(file, "--typed", script="2s\n1s\nattack Bob ?\nhelp").stdout


@pytest.mark.parametrize("point", ["first_tick", "dodge_dv"])
def test_a_rule_that_fails_at_the_start_can_be_corrected_and_tried_again(tmp_path, toml_pack, point):
    file = write_fight(tmp_path, [person("Joe")], [toml_pack(f'replaces = "{point}"\nvalue = "1 / lore"')])
    assert "ours/rule-1 failed" in play(file, status=2).stderr
    toml_pack(f'replaces = "{point}"\nvalue = "lore"')
    assert "Saving to" in play(file).stdout


def test_looking_during_a_correction_shows_the_fight_as_it_would_be(file):
    said = play(file, script="leave Joe\namend last drop\nsheet Joe\nactions Joe").stdout
    assert "attack pool" in said


def test_the_prompt_gives_the_number_that_a_command_will_have(file):
    assert "#3 tick " in play(file, script="note One.\nnote Two.").stdout


def test_tab_completes_a_squad_and_a_fix_while_a_question_waits():
    with rulezero.load("example-evening").play(seed=1) as table:
        assert table.prompt
        assert ("Reaver", 3) in completions("damage rea", Session(table, as_json=False).complete)
