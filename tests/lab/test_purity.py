"""The lab keeps what a rule did, so it refuses one that is not pure."""

import pytest
from support.lab import duelist, write

import rulezero
from rulezero.errors import RuleError

SCRIPT = """
import functools, itertools, os, random
from rulezero.authoring import Pack
from rulezero.games import wod
pack = Pack("lucky", "wod")
rule = pack.rule("luck", "Some attacks gain dice.")
used, tally, counter, BONUS = [], {{"n": 0}}, itertools.count(), {{"Ann": 2}}

class Memory:
    seen = 0

class Slotted:
    __slots__ = ("seen",)

memory, slotted = Memory(), Slotted()

def first_time():
    fresh = not used
    used[:] = [1]
    return fresh

def counting():
    n = 0
    def count():
        nonlocal n
        n += 1
        return n
    return count

count = counting()

@functools.cache
def bonus(name):
    return BONUS.get(name, 0)

@rule.adjusts(wod.attack_modifiers)
def luck(about: wod.AboutAttack, value: int, kept=set()) -> int:
    {body}
"""
IMPURE = {
    "a list": "used.append(1); return value + 10 * (len(used) == 1)",
    "a helper": "return value + 10 * first_time()",
    "a switch": "tally['n'] ^= 1; return value + tally['n']",
    "a class": "Memory.seen += 1; return value",
    "an object": "memory.seen = 1; return value",
    "a slot": "slotted.seen = 1; return value",
    "an attribute": "luck.seen = 1; return value",
    "a default": "kept.add(about.subject.name); return value + len(kept)",
    "a closure": "return value + count() % 2",
    "an iterator": "return value + next(counter) % 2",
    "its own dice": "return value + random.randint(0, 1)",
    "the system's dice": "return value + os.urandom(1)[0] % 2",
}
WAYS = {
    "exact": lambda fight: fight.compare_fight(cores=1),
    "simulated": lambda fight: fight.compare_fight(fights=5, cores=1),
    "in other processes": lambda fight: fight.compare_fight(cores=2),
    "blame": lambda fight: fight.compare_fight(blame=True, cores=1),
    "one attack": lambda fight: fight.compare_attack("Ann", "Bob"),
    "a sweep": lambda fight: fight.sweep("Ann.wits=1..2", cores=1),
    "a sweep of one attack": lambda fight: fight.sweep("Ann.wits=1..2", attacker="Ann", target="Bob"),
}
REFUSED = "lucky/luck is not pure"


def load(tmp_path, body):
    (script := tmp_path / "lucky.py").write_text(SCRIPT.format(body=body))
    return rulezero.load(write(tmp_path, "wod", duelist("wod", "Ann"), duelist("wod", "Bob")), rules=[str(script)])


@pytest.fixture(autouse=True)
def _no_scripts_left_behind(monkeypatch):
    monkeypatch.setattr("rulezero.engine.rules.catalog.scripts", {})


@pytest.mark.parametrize("kind", IMPURE)
def test_a_rule_that_keeps_state_or_rolls_its_own_dice_is_refused(tmp_path, kind):
    with pytest.raises(RuleError, match=REFUSED):
        load(tmp_path, IMPURE[kind]).compare_fight(cores=1)


@pytest.mark.parametrize("way", WAYS)
def test_every_way_into_the_lab_refuses_it_every_time(tmp_path, way):
    fight = load(tmp_path, IMPURE["a helper"])
    for _ in range(2):
        with pytest.raises(RuleError, match=f"{REFUSED}: first_time keeps state in used"):
            WAYS[way](fight)


def test_it_is_refused_after_play_has_used_up_its_state(tmp_path):
    fight = load(tmp_path, IMPURE["a helper"])
    with fight.play(seed=1) as table:
        table.send("attack Bob" if table.overview().up == "Ann" else "attack Ann")
    with pytest.raises(RuleError, match=REFUSED):
        fight.compare_attack("Ann", "Bob")


def test_a_constant_table_a_cache_and_a_local_list_are_pure(tmp_path):
    fight = load(tmp_path, "own = []; own.append(bonus(about.subject.name)); return value + sum(own)")
    assert fight.compare_fight(cores=1).house.wins["Ann"] > 0.6
