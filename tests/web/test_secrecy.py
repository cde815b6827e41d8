import re
from random import Random

import pytest
from web_harness import HIDDEN, SECRET_NUMBERS, ambush, open_fight, seat, words

import rulezero
from rulezero.campaign.table import runner_of, stage_of
from rulezero.campaign.viewing import Onlooker, Viewpoint
from rulezero.files.fights import EXAMPLES
from rulezero.workshop.probe import random_play

GAMES = ["exalted1", "exalted2", "genesys", "wod"]


def all_that_reaches(player):
    with player.events() as events:
        pushed = str(next(events))
    actions = player.get("actions")
    forms = [player.get("form", command=name) for name in set(re.findall(r"command=([\w-]+)", actions))]
    return " ".join([player.get(), pushed, player.get("sheet"), actions, *forms]).replace(player.url, "")


@pytest.mark.parametrize("game", GAMES)
def test_neither_a_hidden_character_nor_an_npcs_numbers_reach_a_player(site, game):
    gm = open_fight(site, ambush(game))
    ann = seat(site, gm, "ann")
    for line in ("Ann attack Ogre", f"{HIDDEN} attack Ann", f"{HIDDEN} attack Bea", "Ogre attack Bea"):
        gm.send(f"{line} ! anyway")
        if "turn asking" in gm.get():
            gm.send("!")
    gm.send("note the ogre has the key")
    secrets = (HIDDEN, *SECRET_NUMBERS, "a coward", "has the key")
    assert all(each in gm.get() + gm.get("sheet") for each in secrets)
    seen = all_that_reaches(ann)
    assert [each for each in secrets if re.search(rf"(?i)(?<![\w.]){each}\b", seen)] == []
    told = re.findall(r"<p>(.*?)</p>", ann.get().partition('id="log"')[2].partition("</ol>")[0])
    assert any(line.startswith("Someone attacks Ann") for line in told)
    assert not any(line.startswith("Someone attacks Bea") for line in told)
    assert any(line.startswith("Ann attacks Ogre") for line in told)
    gm.send(f"reveal {HIDDEN}")
    assert HIDDEN in ann.get()


@pytest.mark.parametrize("example", sorted(each.stem for each in EXAMPLES.glob("*.toml")))
def test_in_random_play_the_only_numbers_that_a_player_reads_are_their_own_rolls_and_what_all_can_see(example):
    in_the_open = re.compile(
        r"in \d+ ticks?|Story Points: .*|\d+ (yards?|\w+ pass\w*)|to -?\d+|(sleeps|rests) for .*|flurry of \d+"
        r"|(Round|Turn) \d+|a maneuver: .*|\+\d+ (Boost|Setback)|\d+ Advantage of .*|buys \d+ extra"
        r"|spends \d+ \w+ on|-?\d+ (ticks?|turns?)"
    )
    with rulezero.load(example).play(seed=3) as table:
        names = re.compile(
            "|".join(rf"{each.squad} [\d, -]+" for each in stage_of(table).sheets.values() if each.squad) or "^$"
        )
        me = next(iter(stage_of(table).sheets))
        runner = runner_of(table)
        for _ in random_play(table, Random(example).randrange(100), 60):
            view = Viewpoint(Onlooker(runner), me)
            assert (view.question() is not None) == bool(runner.asked and runner.asked.subject.who == me)
        read = [each.text for entry in runner.store.history(runner.desk.head) for each in view.heard(entry.lines, ())]
    assert len(read) > 10
    bare = [in_the_open.sub("", names.sub("", line)) for line in read if not line.startswith(f"{view.name} rolls for")]
    assert [line for line in bare if re.search(r"\b\d+\b", line)] == []


def test_a_question_reaches_a_player_without_the_attackers_roll(site):
    fight = ambush("exalted2")
    fight["characters"][0] |= {"kind": "solar", "excellencies": {"melee": [3], "dodge": [3]}}
    gm = open_fight(site, fight)
    ann = seat(site, gm, "ann")
    gm.send("override Ogre attack_pool 30")
    gm.send("dice Ogre typed")
    gm.send("Ogre attack Ann anyway")
    gm.send("47s")
    assert "47 successes beat" in words(gm.get())
    assert "It would hit" in ann.get()
    assert not re.search(r"\b47\b", re.sub(r"<svg.*</svg>", "", ann.get().replace(ann.url, ""), flags=re.DOTALL))


def test_users_text_stays_text(site):
    fight, name = ambush("wod"), "<img src=x onerror=alert(1)>{{7*7}}"
    fight |= {"title": name, "notes": name, "powers": [{"name": name, "note": name}]}
    fight["characters"][0] |= {"name": name, "id": "ann", "side": name, "powers": [name], "notes": name}
    gm = open_fight(site, fight)
    ann = seat(site, gm, "ann")
    gm.send(f"note {name}")
    pages = [gm.get(each) for each in ("", "/", "characters", "sheet", "records", "log", "lab", "share")]
    pages += [
        gm.get("edit", who="ann"),
        gm.get("power", name=name),
        gm.get("actions", who="ann"),
        all_that_reaches(ann),
    ]
    pages += [gm.get("form", command="use", who="ann"), gm.send(name, 400)]
    assert not any("<img src=x" in page for page in pages)
    assert sum("&lt;img src=x onerror=alert(1)&gt;{{7*7}}" in page for page in pages) > 8


def test_a_hidden_character_stays_so_though_a_side_is_named_after_them(site):
    fight = ambush("wod")
    fight["characters"][2]["side"] = fight["characters"][3]["side"] = HIDDEN
    gm = open_fight(site, fight)
    gm.send(f"{HIDDEN} attack Bea ! anyway")
    page = seat(site, gm, "ann").get()
    assert re.findall(r'class="name">(\w+)', page).count(HIDDEN) == 0
    assert "attacks Bea" not in page


def test_a_hidden_attack_on_anna_is_not_told_to_ann(site):
    fight = ambush("wod")
    fight["characters"][1]["name"] = "Anna"
    gm = open_fight(site, fight)
    gm.send(f"{HIDDEN} attack Anna ! anyway")
    assert "Someone attacks Anna" in seat(site, gm, "anna").get()
    assert "Someone" not in seat(site, gm, "ann").get()


def test_a_bystander_reads_nothing_of_a_hidden_attack_not_even_that_it_missed(site):
    gm = open_fight(site, ambush("exalted2"))
    gm.send(f"override {HIDDEN} attack_pool 3")
    gm.send(f"{HIDDEN} attack Bea typed anyway")
    gm.send("2 3 4")
    assert "A miss." in seat(site, gm, "bea").get()
    assert "A miss." not in seat(site, gm, "ann").get()


def test_a_correction_reaches_players_only_once_it_is_kept(site, gm):
    bea = seat(site, gm, "bea")
    gm.send("Ann attack Ogre")
    gm.send("amend 2 Ann attack Bea")
    assert '<button name="text" value="no">' in gm.get()
    assert "Ann attacks Bea" not in bea.get()
    gm.act("answer", text="yes")
    assert "Ann attacks Bea" in bea.get()


def test_a_players_forms_suggest_nothing_from_an_enemys_sheet(site, home):
    home.post("/examples", {"name": "example-sorcery"})
    assert "ash-lily" in home.get("form", command="create-antidote", who="sefa")
    form = seat(site, home, "sefa").get("form", command="create-antidote")
    assert "arsenic" in form
    assert "ash-lily" not in form
