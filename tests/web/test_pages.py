"""What a GM does with no terminal and no TOML."""

import json
import re
import time
from html import unescape

import pytest
from support.rule_editor import Editor
from support.web import Client, Fields, seat, words

import rulezero
from rulezero.files.fights import EXAMPLES

EVERY_EXAMPLE = sorted(each.stem for each in EXAMPLES.glob("*.toml"))


def field(kind, *path):
    return json.dumps([kind, *path])


def number(gm, who, label):
    page = gm.get("sheet", who=who)
    return re.search(rf"<span>{label}\b[^\n]*</span>\s*<b>(.*?)</b>", page, re.IGNORECASE)[1]


@pytest.mark.parametrize("example", EVERY_EXAMPLE)
def test_an_example_opens_on_its_first_attack_and_every_page_and_form_draws(home, example):
    home.post("/examples", {"name": example})
    table = home.get()
    assert Fields(table).values["command"] == "attack"
    links = {unescape(each) for each in re.findall(r'href="(/c/[^"]+)"', table + home.get("commands"))}
    for link in sorted(links)[:: 1 if example in EVERY_EXAMPLE[:1] else 3]:
        assert home.http.get(link).status_code == 200, link


@pytest.mark.parametrize("example", EVERY_EXAMPLE)
def test_saving_a_sheet_untouched_changes_nothing(site, home, example):
    home.post("/examples", {"name": example})
    before = home.get("sheet")
    for id in dict.fromkeys(re.findall(r"edit\?who=(\w+)", home.get("characters"))):
        home.post("edit", Fields(home.get("edit", who=id)).values)
    assert home.get("sheet").partition("<main")[2] == before.partition("<main")[2]


def test_from_an_empty_campaign_to_a_fight_with_a_squad_and_a_power(home):
    home.post("/campaigns", {"title": "Our chronicle", "game": "wod"})
    assert "The table is empty" in home.get()
    Editor(home, "power").type("name", "Knack").type("cost", "willpower", "1").save()
    draft = {field("text", "name"): "Joe", field("text", "side"): "us", field("number", "traits", "stamina"): "3"}
    for name, item in (("weapons", "sword"), ("powers", "Knack")):
        draft = Fields(home.post("edit", draft | {f"new {name}": item, "add": name})).values
    home.post("edit", draft)
    home.post("edit", {field("text", "name"): "Thug", field("number", "count"): "3"})
    home.post("edit", Fields(home.get("edit", like="joe")).values)
    assert number(home, "joe_copy", "health") == "8"  # Stamina 3 and Size 5.
    home.post("fight", {"in": ["joe", "thug_1"], "side thug_1": "them", "title": "The alley"})
    home.act("send", command="attack", who="/Thug", f_target="joe", anyway="1")
    table = words(home.get())
    assert all(f"Thug {n} attacks Joe" in table for n in (1, 2, 3))
    assert "Joe copy" not in table.partition('id="cast"')[2].partition('id="log"')[0]


def test_a_mistake_in_a_sheet_is_named_and_a_change_is_undone_as_one_step(gm):
    form = Fields(gm.get("edit", who="ann")).values
    assert "Did you mean &#34;sword&#34;" in gm.post("edit", form | {field("text", "weapons", 0): "swrod"}, 400)
    assert "already has a Bea" in gm.post("edit", form | {field("text", "name"): "Bea"}, 400)
    gm.send("damage Ann 2L")
    gm.post("edit", form | {field("text", "name"): "Anna", field("number", "traits", "stamina"): "4"})
    assert "Health: 2 of 9 boxes" in gm.get().partition('id="card-ann"')[2]
    gm.send("undo")
    assert "Health: 2 of 6 boxes" in gm.get().partition('id="card-ann"')[2]


def test_a_sheet_can_be_corrected_while_a_question_waits_and_an_amendment_replays_it(gm):
    gm.act("send", command="attack", who="ann", f_target="ogre", typed="on")
    gm.post("edit", Fields(gm.get("edit", who="ogre")).values | {field("number", "traits", "stamina"): "5"})
    gm.act("answer", text="2s")
    gm.send("amend 2 before damage Ogre 1L")
    gm.act("answer", usual="1")
    assert "Health: 3 of 10 boxes" in gm.get().partition('id="card-ogre"')[2]


def test_the_odds_shown_before_an_attack_follow_its_form(gm):
    """Strength 5, Weaponry 5 and a sword's 3 against Defense 1: 12 dice, each of which fails 7 times in 10."""
    attack = {"command": "attack", "who": "ann", "f.target": "ogre"}
    assert f"{1 - 0.7**12:.0%} to hit, 4.0 damage" in words(gm.get("odds", **attack))
    gm.send("modifier Ann -9")
    assert f"{1 - 0.7**3:.0%} to hit, 1.0 damage" in words(gm.get("odds", **attack))


def test_a_refusal_offers_to_allow_it_anyway_and_that_is_kept_as_a_ruling(gm):
    attack = {"command": "attack", "who": "ogre", "f_target": "ann"}
    assert "Allow anyway" in gm.act("send", 400, **attack)
    gm.act("send", anyway="1", **attack)
    assert "was allowed, though" in gm.get("records")


def test_a_flurry_is_put_together_from_a_form(home):
    home.post("/examples", {"name": "example"})
    both = {
        "f.actions.0": "attack",
        "f.actions.0.target": "ragna",
        "f.actions.1": "attack",
        "f.actions.1.target": "sergeant",
    }
    home.post("send", both | {"command": "flurry", "who": "ashen", "anyway": "1", "seen": home.seen})
    assert "Ashen: Flurry (Attack (Ragna), Attack (Sergeant))" in words(home.get())


def test_rules_are_switched_with_what_they_need_and_a_pack_is_uploaded(gm):
    def on():
        return re.findall(r'aria-checked="true" aria-label="(.*?)"', gm.get("rules"))

    gm.post("rules", {"on": "farne/grievous-healing"})
    assert on() == ["Wound layers (Farne)", "Grievous healing (Farne)"]
    assert re.findall('data-confirm="(.*?) cannot stay on', gm.get("rules")) == ["Grievous healing (Farne)"]
    gm.post("rules", {"off": "farne/wound-layers"})
    assert on() == []
    pack = 'game = "wod"\n[[rules]]\nid = "hardy"\nsummary = "Hardy."\nadjusts = "health"\nvalue = "value + 2"'
    assert "mine.toml: hardy" in gm.post(
        "rules/upload", status=400, files={"mine.toml": pack.replace("health", "helth")}
    )
    assert "is code" in gm.post("rules/upload", status=400, files={"mine.py": "print(1)"})
    gm.post("rules/upload", files={"../mine.toml": pack})
    assert (on(), number(gm, "ann", "health")) == (["Hardy (Mine)"], "8")


def test_the_lab_runs_while_play_goes_on(gm):
    gm.post("rules", {"on": "farne"})
    assert "<progress" in gm.post("lab", {"of": "fight", "fights": "1000000"})
    gm.send("attack Ogre")
    assert "<progress" in gm.get("lab/status")
    gm.post(
        "lab",
        {
            "of": "attack-sweep",
            "attacker": "Ann",
            "target": "Ogre",
            "vary-attack": "wits",
            "party": "target",
            "values": "1..3",
        },
    )
    while "<progress" in (status := gm.get("lab/status")):
        time.sleep(0.05)
    assert 'class="plot"' in status
    assert gm.get("lab/report", **{"as": "csv"}).startswith("\ufeffOgre.wits,rules")


def test_a_backup_is_restored_and_what_it_replaces_is_kept(gm):
    gm.post("backup")
    [backup] = re.findall(r'name="backup" value="(.*?)"', gm.get("records"))
    gm.send("damage Ann 3L")
    gm.post("restore", {"backup": backup})
    assert "Health: 0 of 6" in gm.get().partition('id="card-ann"')[2].partition("</article")[0]
    assert len(re.findall(r'name="backup"', gm.get("records"))) >= 2


def test_the_screen_takes_in_what_a_terminal_did(site, gm):
    with rulezero.resume(site.hall.folder / f"{gm.url.rpartition('/')[2]}.rulezero") as table:
        table.send("damage Bea 2L")
    assert "Bea takes 2" in words(gm.get())


def test_an_update_holds_only_what_changed_and_a_new_connection_everything(site, gm):
    bea = seat(site, gm, "bea")
    with gm.events() as events:
        assert {"card-ann", "card-bea", "order", "turn"} <= next(events)["parts"].keys()
        gm.send("damage Bea 2L")
        assert {"card-ann", "card-bea", "entry-1", "entry-2"} & next(events)["parts"].keys() == {"card-bea", "entry-2"}
    with bea.events() as events:
        assert "Health: 2 of 6" in next(events)["parts"]["card"]


def test_an_unknown_campaign_or_character_gets_a_message(site, gm):
    assert "no such campaign" in Client(site.port, site.keys.gm, "/c/nothing").get(status=400)
    assert "not in the campaign" in gm.get("edit", 400, who="nobody")


def test_a_turn_is_ended_in_one_click_by_the_gm_or_its_player(site, gm):
    ann = seat(site, gm, "ann")
    assert all("End the turn" in each.get() for each in (gm, ann))
    ann.act("send", command="done", who="")
    gm.act("send", command="done", who="bea")
    assert "Ogre is up" in gm.get().partition('id="turn"')[2].partition("</h2>")[0]


def test_a_note_that_reads_like_a_command_is_kept_as_a_note(gm):
    for text in ("the bridge is out", "off 1", 'say "anyway" anyway'):
        gm.act("send", command="note", f_text=text)
    gm.act("send", command="note", f_off="3")
    assert re.findall(r'<div class="item"><p>(.*?) <small>', gm.get("records")) == ["the bridge is out", "off 1"]
