import json

import pytest
from click.testing import CliRunner

from rulezero.cli.main import main


def run(line, status=0):
    result = CliRunner().invoke(main, line.split(), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def test_sheet_explains_each_number():
    text = " ".join(run("sheet example Ragna").stdout.split())
    assert "= half the dodge pool 4 - mobility 1" in text
    assert "(ambisinister/materials; the book gives 0)" in text


def test_sheet_json_has_plain_values_apart_from_their_explanations():
    sheet = json.loads(run("sheet example ashen --json --rules book").stdout)
    assert (sheet["name"], sheet["traits"]["melee"], sheet["derived"]["base_damage"]) == ("Ashen", 4, 9)
    assert sheet["derived"]["health_levels"] == [0, -1, -1, -2, -2, -4]
    assert sheet["explanations"]["base_damage"]["terms"][0][:2] == ["Strength", 3]
    assert len(json.loads(run("sheet example --json").stdout)) == 5


def test_odds_are_unrounded_in_json_and_bars_otherwise():
    odds = json.loads(run("odds exalted2 1 --json").stdout)
    assert odds["successes"] == pytest.approx({"0": 0.6, "1": 0.3, "2": 0.1})
    assert "Success 40.0%, botch 10.0%" in run("odds exalted2 1").stdout
    assert "\u2588" * 20 in run("odds exalted2 1").stdout


def test_roll_shows_its_faces():
    faces = json.loads(run("roll exalted2 7 --seed 1 --json").stdout)["faces"]
    assert len(faces) == 7
    assert f"[{' '.join(faces)}]" in run("roll exalted2 7 --seed 1").stdout


def test_compare_names_the_rules_that_make_the_difference():
    line = "compare example --attacker Ashen --target Ragna"
    assert "comes from ambisinister/min-damage." in run(f"{line} --without ambisinister/materials").stdout
    assert "do not change this attack" in run(f"{line} --rules combat-wiki").stdout
    assert set(json.loads(run(f"{line} --json").stdout)["house"]) >= {"hit", "damage"}


def test_rules_list_and_show():
    listed = json.loads(run("rules list --json").stdout)
    assert all(each["game"] and each["summary"] for each in listed)
    assert "combat-wiki/ready-action" in [each["id"] for each in listed]
    assert "ambisinister" not in run("rules list combat-wiki").stdout
    shown = run("rules show ambisinister/min-damage").stdout
    assert all(part in shown for part in ("from Ambisinister", "Rulings", "replaces minimum_damage"))


def test_rules_points_says_what_a_formula_may_read():
    points = {each["name"]: each for each in json.loads(run("rules points exalted2 --json").stdout)}
    assert "target." in points["minimum_damage"]["reads"]
    assert "target." not in points["health_track"]["reads"]
    assert "overwhelming" in points["minimum_damage"]["members"]["weapon."]
    assert all(each["summary"] for each in points.values())
    assert "minimum_damage" in run("rules points exalted2").stdout


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("sheet nowhere.toml", "nowhere.toml: there is no such file"),
        ("sheet example Ashn", 'Did you mean "Ashen"'),
        ("sheet example --rules ambisinster", 'Did you mean "ambisinister"'),
        ("sheet example --without ambisinister/hary", 'Did you mean "ambisinister/harry"'),
        ("sheet example --set knockback", "pack/rule.option=value"),
        ("roll exalted2 seven", "a number of dice"),
        ("odds chess 7", 'no game "chess"'),
        ("compare example --attacker Ashen --target Ashen", "Name two characters"),
        ("compare example --attacker Ashen", "a target"),
        ("rules show speed-floor", 'Did you mean "combat-wiki/speed-floor"'),
        ("play gone.rulezero", "no such campaign"),
    ],
)
def test_a_mistake_gets_status_2_and_a_message_on_standard_error(line, message):
    result = run(line, status=2)
    assert message in result.stderr
    assert not result.stdout
