"""The pages about rules: switches and options, the handout, the lab, and how a number came about."""

import re
import time
from html import unescape

import pytest
from playwright.sync_api import expect
from support.browser import check_page, terminal_speak
from support.web import Fields, ambush, open_fight, words

from rulezero.engine.rules import catalog
from rulezero.files.selection import Selection
from rulezero.workshop.prose import prose

GAMES = ["exalted1", "exalted2", "genesys", "wod"]
BASE = """game = "wod"
[[rules]]
id = "hardy-folk"
summary = "Hardy, by `extra_boxes`."
options.extra_boxes = 2
adjusts = "health"
value = "value + options.extra_boxes"
"""
ON_TOP = 'game = "wod"\nincludes = ["base.toml"]'
BOOSTED = """game = "genesys"
[[rules]]
id = "lucky-swings"
summary = "More luck."
adjusts = "boost_dice"
value = "value + 2"
"""


def spoken(html):
    """What a page says, outside its formulas."""
    untyped = re.sub(r"(?s)<(code|pre|small|details)\b[^>]* data-typed>.*?</\1>", "", html)
    return unescape(re.sub(r"<[^>]+>", "\n", untyped))


def every_rule(game):
    """But for those that replace the same point as one before them."""
    chosen = []
    for rule in catalog.rules_for(catalog.game(game)):
        taken = [each for other in chosen for each in other.amendments]
        if not any(new.target is old.target and new.clashes(old) for new in rule.amendments for old in taken):
            chosen.append(rule)
    return [rule.id for rule in chosen]


def finding(gm, **query):
    page = gm.post("lab", query)
    while "<progress" in page:
        time.sleep(0.05)
        page = gm.get("lab/status")
    return page


@pytest.mark.parametrize("game", GAMES)
def test_no_page_about_rules_speaks_terminal_with_every_rule_on(site, game):
    gm = open_fight(site, ambush(game) | {"rules": every_rule(game)})
    for page in ("rules", "handout", "lab", "lab/hindsight"):
        assert terminal_speak(spoken(gm.get(page))) == {}, page
    assert terminal_speak(spoken(gm.get("why", entry=1))) == {}


@pytest.mark.parametrize("game", GAMES)
def test_every_point_and_option_is_told_in_words(game):
    rules = Selection(game).adding(every_rule(game)).ruleset()
    told = [spoken(prose(each.summary, rules.options.values())) for each in rules.points.values()]
    assert terminal_speak("\n".join(told)) == {}
    for option in rules.options.values():
        assert option.label.lower() != option.name, option.id
        assert {each for each in option.choices if isinstance(each, str)} == set(option.captions), option.id


def test_an_option_is_set_and_logged_by_its_label_and_caption(site):
    gm = open_fight(site, ambush("genesys"))
    assert '<option value="beanstalk" selected>Blast 3, Crit 5 (usual)' in gm.get("rules")
    gm.post("rules", {"option": "genesys.stun_grenade", "value": "star-wars"})
    assert "“Stun grenade” is Blast 8, no Crit" in words(gm.get("log"))
    assert "Stun grenade: Blast 8, no Crit (usually Blast 3, Crit 5)" in gm.get("handout")
    assert "grenade is star-wars" in gm.get("export", **{"as": "log"})


def test_an_uploaded_pack_is_removed_after_those_built_on_it_and_undo_brings_it_back(gm):
    gm.post("rules/upload", files={"base.toml": BASE, "top.toml": ON_TOP})
    gm.post("rules", {"option": "base/hardy-folk.extra_boxes", "value": "4"})
    assert "Top is built on Base. Remove Top first." in gm.post("rules/remove", {"pack": "base"}, 400)
    assert "no such pack" in gm.post("rules/remove", {"pack": "farne"}, 400)
    gm.post("rules/remove", {"pack": "top"})
    gm.post("rules/remove", {"pack": "base"})
    assert "Hardy" not in gm.get("rules")
    assert "Hardy folk (Base) is off; Base is removed." in words(gm.get("log"))
    gm.send("undo")
    assert "Extra boxes: 4 (usually 2)" in gm.get("handout")


def test_a_conflict_names_rules_by_their_titles(gm):
    replacing = BASE.replace("adjusts", "replaces").replace("value + ", "")
    gm.post("rules/upload", files={"base.toml": replacing})
    told = gm.post("rules/upload", status=400, files={"other.toml": replacing})
    assert "Hardy folk (Base) and Hardy folk (Other) both replace health" in told


def test_the_lab_names_rules_options_and_traits_in_words(site):
    fight = ambush("wod") | {"rules": ["farne/weapon-defense"]}
    fight["characters"][0]["totals"] = {"defense": 3}
    gm = open_fight(site, fight)
    blamed = spoken(finding(gm, of="blame", fights="20"))
    assert "so Weapon defense (Farne) cannot change it" in blamed
    assert "farne/weapon-defense,came up" in gm.get("lab/report", **{"as": "csv"})
    assert terminal_speak(blamed + spoken(gm.get("lab/report", **{"as": "html"}).partition("</style>")[2])) == {}
    attack = {"of": "attack-sweep", "attacker": "Ann", "target": "Bea", "values": "1 to 2"}
    assert "as “Lighter flak jacket” varies" in finding(gm, **attack, **{"vary-attack": "wod.light_flak_jacket"})
    assert "Ann's Animal Ken" in spoken(finding(gm, **attack, **{"vary-attack": "animal_ken"}))
    one_value = attack | {"vary-attack": "strength", "values": "1"}
    assert "Give from 2 to 50 values" in gm.post("lab", one_value, status=400)


def test_rules_are_set_printed_and_removed_in_the_browser(gm, visit):
    gm.post("rules/upload", files={"base.toml": BASE})
    page = visit(f"{gm.url}/rules", 375)
    with page.expect_response(lambda response: response.request.method == "GET"):
        page.get_by_label("Reroll Initiative").select_option(label="Yes")
    check_page(page)
    page.get_by_role("link", name="Handout to print").click()
    expect(page.get_by_text("Reroll Initiative: Yes (usually No)")).to_be_visible()
    check_page(page)
    page.evaluate("() => { window.print = () => { document.title = 'printed'; }; }")
    page.get_by_role("button", name="Print").click()
    expect(page).to_have_title("printed")
    page.emulate_media(media="print")
    expect(page.get_by_role("button", name="Print")).to_be_hidden()
    page.emulate_media(media="screen")
    page.get_by_role("link", name="Rules", exact=True).click()
    page.wait_for_url("**/rules")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Remove Base").click()
    expect(page.get_by_role("switch", name="Hardy folk")).to_have_count(0)


def test_the_lab_is_run_in_the_browser(gm, visit):
    gm.post("rules", {"on": "farne"})
    page = visit(f"{gm.url}/lab", 375)
    page.get_by_label("One plain attack").check()
    page.get_by_role("button", name="Run").click()
    expect(page.get_by_role("link", name="Download the report")).to_be_visible()
    check_page(page)
    page.get_by_role("link", name="Hindsight").click()
    expect(page.get_by_role("cell", name="Weapon defense (Farne)")).to_be_visible()
    check_page(page)


def open_dialog(page, url):
    """As a number in the log would."""
    link = page.get_by_role("link", name="Hindsight")
    link.evaluate("(link, url) => { link.href = url; }", url)
    link.click()
    return page.locator("dialog[open]")


def test_a_working_leads_to_a_change_of_rule_and_an_override(gm, visit):
    gm.post("rules/upload", files={"base.toml": BASE.replace("health", "dice_pool")})
    gm.send("attack Ogre")
    page = visit(f"{gm.url}/lab")
    dialog = open_dialog(page, f"{gm.url}/why?entry=3")
    expect(dialog.locator(".fallen").first).to_be_attached()
    check_page(page)
    for way, heading in (("Change this rule", "Change dice pool"), ("Override it", "Override Ann's dice pool")):
        page.keyboard.press("Escape")
        open_dialog(page, f"{gm.url}/why?entry=3&ruled=dice_pool")
        expect(dialog.get_by_text("Hardy folk (Base); the book gives").first).to_be_visible()
        dialog.get_by_role("link", name=way).first.click()
        expect(dialog.get_by_role("heading", name=heading)).to_be_visible()
        check_page(page)


def test_a_genesys_working_draws_its_pools(site, visit):
    gm = open_fight(site, ambush("genesys"))
    gm.post("rules/upload", files={"mine.toml": BOOSTED})
    gm.send("Ann attack Ogre anyway")
    page = visit(f"{gm.url}/lab")
    dialog = open_dialog(page, f"{gm.url}/why?entry=3")
    expect(dialog.locator("summary .pool").first).to_have_attribute("aria-label", re.compile("2 Boost"))
    expect(dialog.locator(".fallen").first).to_be_attached()
    check_page(page)


def test_an_override_offers_a_values_few_choices_and_to_go_by_the_rules_again(site):
    gm = open_fight(site, ambush("exalted2"))
    asked = {"who": "ann", "point": "can_dodge", "value": "yes"}
    form = gm.get("override", **asked)
    assert re.findall("<option.*?>(.*?)<", form) == ["Yes", "No"]
    assert "Go by the rules again" not in form
    gm.act("send", **Fields(form).values | {"f.value": "no"})
    _, _, taking_off = gm.get("override", **asked).partition("</form>")
    gm.act("send", **Fields(taking_off).values)
    assert "Ann's can dodge goes by the rules again." in words(gm.get("log"))


@pytest.mark.parametrize("game", GAMES)
def test_the_forms_of_the_gms_fixes_are_in_words(site, game):
    gm = open_fight(site, ambush(game) | {"rules": every_rule(game)})
    for command in ("roll", "override", "modifier", "set", "condition", "clear"):
        assert terminal_speak(spoken(gm.get("form", command=command))) == {}, command
