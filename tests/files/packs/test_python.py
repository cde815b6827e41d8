import json
import os
import shutil
import subprocess
import sys

import pytest
from support.files import write_pack
from support.packs import ANN, fight_under

import rulezero
from rulezero import RulezeroError
from rulezero.authoring import Pack, Table
from rulezero.engine.characters.keys import read_character
from rulezero.engine.rules import catalog
from rulezero.engine.rules.ruleset import Ruleset

TOUGH = '''
from rulezero.authoring import Pack
from rulezero.games import wod

pack = Pack("tough", "wod")
rule = pack.rule("hide", "Everyone has more Health.")


@rule.point
def thickness(about: wod.About) -> int:
    """The boxes that a hide adds."""
    return 2


@rule.adjusts(wod.health)
def hide(about, health):
    return health + thickness(about)
'''


@pytest.fixture
def script(tmp_path, monkeypatch):
    monkeypatch.setattr(catalog, "scripts", {})

    def write(text):
        (path := tmp_path / "tough.py").write_text(text)
        return path

    return write


def test_a_file_is_loaded_by_its_path_and_shows_in_the_trace(script):
    health = fight_under(script(TOUGH)).sheet("Ann").explanations["health"]
    assert (health.value, health.credit) == (8, "tough/hide; the book gives 6")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = 1\ndef (", "tough.py: line 2: SyntaxError"),
        (TOUGH.replace("wod.health", "wod.helth"), r"tough.py: line 15: AttributeError: .*helth"),
        ("x = 1", "needs the line: pack = Pack"),
        (TOUGH.replace('"tough"', '"farne"'), "is installed already"),
    ],
)
def test_a_file_that_does_not_load_says_where(script, text, message):
    with pytest.raises(RulezeroError, match=message):
        fight_under(script(text))


def test_a_failure_names_the_rule_and_leaves_the_campaign_as_it_was(script, tmp_path, bout_of):
    failing = "@rule.wraps(wod.harm)\ndef fails(harm, *arguments):\n    harm(*arguments)\n    return {}['gone']\n"
    play = bout_of(fight_under(script(TOUGH + failing)), campaign=tmp_path / "ours.rulezero")
    with play.table:
        before = play.table.overview(), play.table.log()
        with pytest.raises(RulezeroError, match=r"tough/hide failed: .*gone"):
            play.do("damage Ann 1L")
    with rulezero.resume(tmp_path / "ours.rulezero") as table:
        assert (table.overview(), table.log()) == before


def test_a_campaign_does_not_run_the_file_that_it_was_begun_with(script, tmp_path):
    fight_under(script(TOUGH)).play(tmp_path / "ours.rulezero").close()
    catalog.scripts.clear()
    with pytest.raises(RulezeroError, match="same --rules as before"):
        rulezero.resume(tmp_path / "ours.rulezero")


@pytest.mark.parametrize("zipped", [False, True], ids=["folder", "zip"])
def test_an_installed_pack_is_found_by_its_entry_point_and_a_toml_pack_can_build_on_it(tmp_path, zipped):
    (info := tmp_path / "site" / "rulezero_tough-1.0.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: rulezero-tough\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[rulezero.packs]\ntough = tough_rules:pack\n")
    (info.parent / "tough_rules.py").write_text(TOUGH)
    write_pack(tmp_path, "effects = { thickness = 1 }", top='includes = ["tough"]')
    (fight := tmp_path / "fight.json").write_text(
        json.dumps({"game": "wod", "rules": "ours.toml", "characters": [ANN]})
    )
    site = shutil.make_archive(str(tmp_path / "packs"), "zip", info.parent) if zipped else str(info.parent)
    paths = os.pathsep.join(filter(None, [site, os.environ.get("PYTHONPATH")]))
    command = [sys.executable, "-m", "rulezero", "sheet", str(fight), "Ann", "--json"]
    printed = subprocess.run(command, env=os.environ | {"PYTHONPATH": paths}, capture_output=True, check=True).stdout
    assert json.loads(printed)["derived"]["health"] == 9


def test_a_key_can_be_read_by_a_function_of_the_packs_own():
    rule = Pack("ours", "wod").rule("moods", "Everyone has a mood.")
    mood = rule.entry("mood", "How they feel.", lambda table, name: table.choice(name, ("calm", "wild")), "calm")
    rules = Ruleset(catalog.game("wod"), [rule])
    assert mood(read_character(Table({"name": "Ann", "Mood": "WILD"}, "Ann"), rules)[0]) == "wild"
    with pytest.raises(rulezero.RulezeroError, match='Did you mean "wild"'):
        read_character(Table({"name": "Ann", "mood": "wilde"}, "Ann"), rules)
