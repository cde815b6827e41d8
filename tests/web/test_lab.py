"""The Lab page, and the odds at the table."""

import re
import time

from playwright.sync_api import expect
from support.browser import check_page
from support.web import Fields, ambush, open_fight


def finished(gm, **query):
    page = gm.post("lab", {"all": "1"} | query)
    while "<progress" in page:
        time.sleep(0.05)
        page = gm.get("lab/status", all="1")
    return page


def questions(page):
    return re.findall(r'name="of" value="([\w-]+)"', page)


def test_the_form_offers_only_what_can_be_run(site, gm):
    assert questions(gm.get("lab")) == ["fight", "sweep", "tune", "attack", "attack-sweep"]
    assert "Compare with" not in gm.get("lab")
    gm.post("rules", {"on": "farne"})
    assert "blame" in questions(gm.get("lab"))
    assert questions(gm.get("lab", cast="here")) == ["fight"]
    friends = ambush("wod")
    friends["characters"] = [each | {"side": "heroes"} for each in friends["characters"]]
    page = open_fight(site, friends).get("lab")
    assert questions(page) == ["attack", "attack-sweep"]
    assert "All are on one side" in page


def test_every_question_runs_as_the_form_first_has_it(site):
    mob = ambush("wod") | {"rules": ["farne/weapon-defense", "farne/resolve-health"]}
    mob["characters"][-1] |= {"count": 3}
    gm = open_fight(site, mob)
    page = gm.get("lab")
    usual = Fields(page).values | {"fights": "3", "values": "1 to 2"}
    for question in questions(page):
        assert "Download the report" in finished(gm, **usual | {"of": question}), question


def test_a_result_names_the_rules_that_it_went_without_and_those_that_went_with_them(gm):
    gm.post("rules", {"on": "farne"})
    page = finished(gm, of="fight", fights="3", without="farne/wound-layers")
    assert "without Wound layers (Farne) and Grievous healing (Farne)." in page


def test_it_works_from_the_roster_with_no_fight_begun(site):
    waiting = ambush("wod")
    waiting["characters"] = [each | {"reserve": True} for each in waiting["characters"]]
    gm = open_fight(site, waiting)
    assert "/lab/here" not in gm.get("")
    page = finished(gm, of="fight", fights="10")
    assert "The whole roster" in page
    assert "No house rules are in force" in page
    assert "Book" not in page


def test_a_result_outlasts_the_next_and_is_marked_when_it_is_stale(gm):
    finished(gm, of="fight", fights="10")
    page = finished(gm, of="attack", attacker="Ann", target="Ogre")
    assert "Other results" in page
    assert "stale" not in page
    gm.post("rules", {"on": "farne"})
    page = gm.get("lab", result="1")
    assert "The rules have changed since." in page
    assert "Ann attacks" in re.sub("<[^>]*>", "", gm.get("lab/fights/1/0/typical"))
    assert "<progress" in gm.post("lab/again", {"of": "1"})


def test_figures_tighten_in_the_browser_and_stop_keeps_them(gm, visit):
    gm.post("rules", {"on": "farne"})
    page = visit(f"{gm.url}/lab", 375)
    page.locator("[name=fights] option").nth(1).evaluate("(option) => { option.value = 1000000; }")
    page.locator("[name=fights]").select_option(index=1)
    page.get_by_role("button", name="Run").click()
    method = page.locator("#lab-so-far .method")
    expect(method).not_to_have_text(method.inner_text(timeout=60_000), timeout=60_000)
    page.get_by_role("button", name="Stop, and keep what there is").click()
    expect(page.get_by_text("The work was stopped early")).to_be_visible()
    page.reload()
    expect(page.get_by_text("The work was stopped early")).to_be_visible()
    check_page(page)
    page.get_by_role("link", name="A typical fight").first.click()
    expect(page.get_by_role("heading", name="A typical fight, from the lab")).to_be_visible(timeout=60_000)
    check_page(page)
    page.get_by_role("link", name="Why, for entry 2", exact=True).click()
    expect(page.locator("dialog[open] .value").first).to_be_visible()


def test_a_gm_tunes_in_the_browser(gm, visit):
    page = visit(f"{gm.url}/lab")
    page.get_by_label("Tune to a chance").check()
    page.locator("[name=vary]").select_option(label="The number of Ogre")
    page.get_by_label("Values").fill("1 to 3")
    page.locator("[name=fights]").select_option("200")
    page.get_by_role("button", name="Run").click()
    expect(page.get_by_role("link", name="Download the report")).to_be_visible(timeout=60_000)
    expect(page.locator(".sentence")).to_contain_text("the number of Ogre")
    check_page(page)


def test_the_odds_from_here_come_while_play_goes_on(gm, visit):
    page = visit(gm.url)
    page.get_by_role("button", name="Odds from here").click()
    gm.send("done")
    expect(page.locator("dialog[open] .sentence")).to_contain_text("From here, the chance", timeout=60_000)
    expect(page.get_by_text("The fight has moved on since.")).to_be_visible(timeout=60_000)
    check_page(page)
