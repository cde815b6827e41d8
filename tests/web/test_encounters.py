"""The Encounters page: preparing, weighing and starting an encounter, none of which the players see."""

import json
import re

from playwright.sync_api import expect
from support.browser import check_page
from support.web import Fields, ambush, open_fight, seat, told, words

BEAST = {"name": "Grue", "notes": "Lurks in the dark.", "totals": {"speed": 713}}
LAIR = {"name": "Lair", "notes": "Two\nlines", "cast": [{"name": "Grue", "count": 2}, {"name": "Ogre"}]}


def prepared(site):
    return open_fight(site, ambush("wod") | {"bestiary": [BEAST], "encounters": [LAIR]})


def holdings(site, gm):
    return site.hall.named(gm.url.rpartition("/")[2]).stage.world.holdings


def test_an_encounter_is_edited_row_by_row(site):
    gm = prepared(site)
    form = Fields(gm.get("encounter", was="Lair")).values
    gm.post("encounter", form | {"name": "Den", "who 0": "", "who 2": "creature Grue", "hidden 2": "on"})
    cast = [{"name": "Ogre", "returning": True}, {"name": "Grue", "hidden": True}]
    assert holdings(site, gm)["encounters"] == [{"name": "Den", "notes": "Two\nlines", "cast": cast}]
    assert "no longer" in gm.post("encounter", form | {"party_position": "3"}, status=400)
    assert "only one Ogre" in gm.post("encounter", {"name": "Twins", "who 0": "ogre", "count 0": "2"}, status=400)


def test_a_creature_is_renamed_in_the_sheet_editor_and_removed_with_a_warning(site):
    gm = prepared(site)
    form = Fields(gm.get("creature", was="Grue")).values
    gm.post("creature", form | {json.dumps(["text", "name"]): "Wumpus"})
    assert holdings(site, gm)["bestiary"] == [BEAST | {"name": "Wumpus"}]
    assert "and out of Lair" in gm.get("creature", was="Wumpus")
    gm.post("prepared/remove", {"which": "bestiary", "was": "Wumpus"})
    assert holdings(site, gm) == {"encounters": [LAIR | {"cast": [{"name": "Ogre"}]}]}


def test_a_file_of_only_a_bestiary_is_imported(gm):
    gm.post("import", files={"beasts.json": json.dumps({"game": "wod", "bestiary": [BEAST]})})
    assert "Lurks in the dark." in words(gm.get("encounters"))
    assert any("Grue added" in line for line in told(gm))


def test_players_get_the_same_pages_whatever_is_prepared(site):
    def pages(name, more):
        cast = [{"name": "Rat"}, {"name": name, "hidden": True}, {"name": name, "reserve": True, "count": more}]
        bestiary = [{"name": "Rat", "notes": name}, {"name": name, "totals": {"initiative_modifier": -20}}]
        heroes = ambush("wod")["characters"][:2]
        encounters = [{"name": f"Lair of {name}", "notes": name, "cast": cast}]
        gm = open_fight(site, {"game": "wod", "characters": heroes, "bestiary": bestiary, "encounters": encounters})
        ann = seat(site, gm, "ann")
        gm.send(f"npc {name}ling count {more} to bestiary")
        gm.act("encounter/start", name=f"Lair of {name}")
        gm.send(f"copy {name}ling to roster")
        for command in ("npc", "copy", "encounter", "join"):
            assert name not in ann.get("form", status=400, command=command)
        own = f'{ann.url}|data-seen="[0-9]+"'  # The second is a checksum of what has the first in it.
        return [re.sub(own, "", ann.get(page)) for page in ("", "sheet", "things")]

    one, other = pages("Grue", 1), pages("Wumpus", 3)
    assert "Rat" in one[0]
    assert one == other


def test_a_gm_makes_an_npc_weighs_an_encounter_and_starts_it(site, visit):
    page = visit(f"{prepared(site).url}/encounters", width=375)
    page.get_by_role("link", name="Quick NPC").click()
    page.fill('dialog [name="f.name"]', "Thug")
    page.click("#dialog-go")
    expect(page.locator("#bestiary .item")).to_have_count(2)
    page.get_by_label("Search").fill("dark")
    expect(page.locator("#bestiary .item:visible b")).to_have_text(["Grue"])
    check_page(page)
    page.get_by_role("button", name="Work out the odds").click()
    expect(page.locator("#lab-status")).to_contain_text("chance of a win for heroes", timeout=90_000)
    page.get_by_role("link", name="Encounters", exact=True).click()
    page.wait_for_url("**/encounters")
    page.get_by_role("button", name="Start").click()
    expect(page.locator("#cast")).to_contain_text("Grue")
