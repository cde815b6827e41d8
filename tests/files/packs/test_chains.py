"""Triggers that set each other off."""

import pytest
from support.files import write_pack
from support.packs import fight_under

from rulezero.errors import InputError, RuleError

GAMES = ["exalted2", "exalted1", "wod", "genesys"]
RIPOSTE = 'triggers = [{ on = "is attacked", do = [{ say = "Riposte!" }, { attack = "attacker" }]%s }]'
FOLLOW_UP = 'triggers = [{ on = "attacks", do = [{ say = "Again!" }, { attack = "target" }] }]'
PLAIN, CHAINING = RIPOSTE % "", RIPOSTE % ", chains = true"
ECHO = """
from rulezero.authoring import AttackEnded, Event, Pack
from rulezero.games import wod

pack = Pack("echoes", "wod")
rule = pack.rule("echo", "A rule.")

class Echo(Event, frozen=True):
    pass

@rule.reaction
def shout(scene: wod.Scene, event: AttackEnded) -> None:
    scene.announce(Echo())

@rule.reaction
def echo(scene: wod.Scene, event: Echo) -> None:
    for _ in range(20):
        scene.announce(Echo())
"""


def duel(pack, game):
    traits = {"dexterity": 3, "brawl": 2} if game == "exalted1" else {}
    return fight_under(pack, *({"name": name, "side": name, "traits": traits} for name in ("Ann", "Bob")), game=game)


def one_attack(fight):
    with fight.play(seed=1) as table:
        while table.prompt:
            table.send("!")
        target = "Bob" if table.overview().up == "Ann" else "Ann"
        return [line.text for line in table.send(f"attack {target} !").lines]


@pytest.mark.parametrize("game", GAMES)
def test_a_counterattack_sets_off_no_counterattack(tmp_path, game):
    assert one_attack(duel(write_pack(tmp_path, *[PLAIN] * 7, game=game), game)).count("Riposte!") == 7


def test_a_follow_up_sets_off_no_follow_up_but_can_be_countered(tmp_path):
    said = one_attack(duel(write_pack(tmp_path, FOLLOW_UP, FOLLOW_UP, PLAIN), "wod"))
    assert said.count("Riposte!") >= 3
    assert one_attack(duel(write_pack(tmp_path, *[FOLLOW_UP] * 7), "wod")).count("Again!") == 7


def test_a_counterattack_that_chains_answers_and_is_answered(tmp_path):
    assert one_attack(duel(write_pack(tmp_path, PLAIN, CHAINING), "wod")).count("Riposte!") == 4


def test_only_a_trigger_that_attacks_can_chain(tmp_path):
    with pytest.raises(InputError, match="chains is for a trigger that attacks"):
        duel(write_pack(tmp_path, 'triggers = [{ on = "turn begins", chains = true, do = [{ harm = 1 }] }]'), "wod")


@pytest.mark.parametrize("run", [one_attack, lambda fight: fight.compare_fight(fights=5, seed=1)], ids=["play", "lab"])
def test_a_chain_past_the_limit_stops_and_names_its_rules(tmp_path, monkeypatch, run):
    monkeypatch.setattr("rulezero.engine.rules.catalog.scripts", {})
    (script := tmp_path / "echoes.py").write_text(ECHO)
    with pytest.raises(RuleError, match=r"echoes/echo .* limit of 260 events"):
        run(duel(script, "wod"))
    unhurt = "effects = { health = 50 }\n"
    with pytest.raises(RuleError, match=r"ours/rule-1.* limit of 260 events"):
        run(duel(write_pack(tmp_path, *[unhurt + CHAINING] * 7), "wod"))


@pytest.mark.parametrize("game", GAMES)
def test_the_odds_of_one_attack_do_not_wait_on_what_it_sets_off(tmp_path, game):
    found = duel(write_pack(tmp_path, *[CHAINING] * 7, game=game), game).compare_attack("Ann", "Bob")
    assert found.house.damage == pytest.approx(found.book.damage)


def test_an_attack_with_too_many_outcomes_names_the_triggers(tmp_path, monkeypatch):
    monkeypatch.setattr("rulezero.lab.exact.odds._WITH_TRIGGERS", 20_000)
    shock = 'triggers = [{ on = "takes damage", do = [{ roll = "d6", then = [{ harm = "total // 6" }] }] }]'
    with pytest.raises(RuleError, match="ours/rule-7, this attack has too many outcomes"):
        duel(write_pack(tmp_path, *[shock] * 7), "wod").compare_attack("Ann", "Bob")
