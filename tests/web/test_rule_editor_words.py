"""What the editor of rules and powers says, and that it stays true."""

import json
import re
import time
import tomllib

import pytest
from support.rule_editor import Editor
from support.web import Fields, ambush, open_fight, words

from rulezero.files.selection import Selection
from rulezero.workshop.editing.recipes import power_recipes, rule_recipes

AMOUNT = ("changes", 0, "value", "amount")


def edit_as_text(gm, old, new):
    form = Fields(gm.get("rules/text", pack="our-table")).values
    return form | {"text": form["text"].replace(old, new)}


def draft(editor):
    return json.loads(editor.fields["work"])["draft"]


@pytest.mark.parametrize("stored", ["", 'summary = "Health is `value + 1`."'], ids=["none", "made up by 1.0.0"])
def test_a_rule_with_no_summary_of_the_gms_is_told_as_it_now_stands(gm, stored):
    Editor(gm, "change", point="health").save()
    gm.post("rules/text", edit_as_text(gm, 'value + 1"', f'value + 2"\n{stored}'))
    for page in (words(gm.get("rules")), words(gm.get("handout"))):
        assert set(re.findall(r"Health (?:goes up by|is the value)[^.]*", page)) == {"Health goes up by 2"}


def test_a_ban_with_no_reason_and_no_summary_refuses_by_the_rules_title(gm):
    Editor(gm, "rule", start={"id": "Truce", "forbids": [{"actions": ["all"]}]}).save()
    assert "summary" not in tomllib.loads(gm.get("rules/file", pack="our-table"))["rules"][0]
    assert "See the house rule \u201cTruce\u201d" in gm.send("Ann attack Bea", 400)


def test_the_preview_claims_no_more_than_it_checked(site):
    [outnumbered] = [each for each in rule_recipes("exalted1") if each.title == "Outnumbered"]
    editor = Editor(open_fight(site, ambush("exalted1")), "rule", start=outnumbered.written)
    told = words(editor.gm.post("editor/effects", editor.fields))
    assert "it may still count in play" in told
    assert "leaves out where people stand" in told


def test_the_preview_has_attacks_on_those_whose_sheets_change(site):
    fight = ambush("exalted2")
    fight["characters"][1]["kind"] = "solar"
    fight["characters"][2] |= {"totals": {}, "traits": {"strength": 5, "dexterity": 5, "martial_arts": 5}}
    editor = Editor(open_fight(site, fight), "change", point="bashing_soak").press("only", "kind", "add")
    rows = editor.type("only", "kind", "solar", "on").effects()
    assert [row[:2] for row in rows if "attack" in row[1]] == [("Ogre", "a plain attack on Bea")]


@pytest.mark.parametrize("game", ["exalted1", "exalted2", "genesys", "wod"])
def test_a_ready_made_powers_note_is_for_the_menu_and_is_not_copied(game):
    recipes = power_recipes(Selection(game).ruleset())
    assert {(bool(each.summary), "note" in each.written) for each in recipes} == {(True, False)}


def test_a_blank_power_has_a_button_for_those_nearby(gm):
    editor = Editor(gm, "power").type("name", "Banner")
    assert re.search(r'class="adds"[^>]*>Help or hinder those nearby<', editor.html)
    editor.press("aura", "add").choose("aura", 0, "effects", "", "name", "defense").type("aura", 0, "within", "5")
    assert editor.read_back().startswith("It is always in force.")
    assert "+1 to defense" in editor.read_back().lower()


def test_a_deed_makes_a_new_condition_for_the_target(gm):
    editor = Editor(gm, "power").type("name", "Glare").choose("target", "on").press("do", "add", "add")
    editor.choose("do", 0, "add", "\u2026").type("do", 0, "add", "dazed")
    editor.choose("do", 0, "effects", "", "name", "defense")
    assert draft(editor)["do"] == [{"add": "dazed", "who": "target", "effects": {"defense": 1}}]
    assert '<option value="action">Until their next turn begins<' in editor.html
    assert editor.slips() == {}


def test_what_follows_the_targets_own_roll_is_for_the_one_who_rolled(gm):
    start = {"name": "Glare", "target": True, "do": [{"roll": "stamina", "who": "target"}]}
    editor = Editor(gm, "power", start=start).press("do", 0, "failure", "add", "harm")
    assert draft(editor)["do"][0]["failure"] == [{"harm": 1}]


@pytest.mark.parametrize(("word", "sign"), [("plus", "+"), ("minus", "-"), ("times", "*"), ("divided by", "/")])
def test_a_word_for_a_sign_is_answered_with_the_sign(gm, word, sign):
    slips = Editor(gm, "change", point="health").type(*AMOUNT, f"Wits {word} Composure").slips()
    assert f'Write {sign} for "{word}"' in slips["changes", 0, "value"]


@pytest.mark.parametrize("written", ['"health', "'health"])
def test_a_quote_that_is_left_open_is_called_that(gm, written):
    Editor(gm, "change", point="health").save()
    assert "a quote is not closed" in gm.post("rules/text/check", edit_as_text(gm, '"health"', written))


def test_a_trial_that_is_stopped_too_soon_names_no_control_that_the_editor_lacks(site, gm):
    gm.post("editor/lab", Editor(gm, "change", point="health").fields)
    gm.post("lab/stop")
    while "<progress" in (page := gm.get("lab/status")):
        time.sleep(0.02)
    assert "stopped" in page
    assert "fewer fights" not in page
