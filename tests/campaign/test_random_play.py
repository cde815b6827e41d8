"""Random commands, built from what completion offers, under random sets of rules."""

from random import Random

import pytest
from harness import person, write_fight

import rulezero

CHARMS = [
    {"name": "Riposte", "cost": "1m", "counterattack": True},
    {"name": "Edge", "cost": "1m", "speed": -3, "damage": 2, "exposes_victim": True},
    {"name": "Skin", "cost": "2m", "type": "simple", "duration": "7 ticks", "soak": 2},
    {"name": "Temper", "step": 8, "regain_motes": "damage_dice"},
    {"name": "Shrug", "cost": "1m", "remove_levels": 1},
]
EVERYONE = [
    person("Ann", steady=False, side="a", charms=CHARMS, excellencies={"melee": [1, 2, 3], "martial_arts": [1]}),
    person("Bob", steady=False, side="a", weapons=["long bow", "knife"], archery=4, armor="lamellar", shield="buckler"),
    person("Cal", steady=False, side="b", kind="abyssal", weapons=["soulsteel daiklave"], charms=CHARMS, strength=5),
    person("Dee", steady=False, side="b", kind="heroic-mortal", martial_arts=6, weapons=[]),
    person("Eve", steady=False, side="b", kind="extra"),
]
LINES = 100
NAMES = [each["name"] for each in EVERYONE]
USUAL = [
    *(
        "attack {}",
        "clinch {}",
        "clinch {}",
        "clinch",
        "flurry clinch, attack {}",
        "flurry attack {} x2",
        "guard",
        "aim {}",
    ),
    *(
        "harry {}",
        "ready attack {} when anyone acts",
        "ready clinch {} when {} attacks",
        "{} abort clinch {}",
        "{} abort",
    ),
    *("move {}", "dash away {}", "next", "heal {} all", "join {}", "rise", "misc"),
]


def random_line(table, random):
    if table.prompt is None and random.random() < 0.8:
        return random.choice(USUAL).format(*random.sample(NAMES, 2))
    if table.prompt and random.random() < 0.6:
        return ""
    words = [random.choice(table.complete("") or ["2s"])]
    while random.random() < 0.7:
        words.append(random.choice([*table.complete(" ".join(words) + " "), "1", "2", "2L"]))
    return " ".join(words)


def check_invariants(view):
    held = {
        row.name: each.removeprefix("held by ")
        for row in view.rows
        for each in row.conditions
        if each.startswith("held by")
    }
    for row in view.rows:
        marks = "".join(box.mark for box in row.health)
        assert marks == "".join(sorted(marks, key="ALB".index))
        assert row.acts is None or row.acts >= view.time
        assert row.acts is None or row.name not in held
        assert held.get(row.name) not in held, "whoever holds is not held"


@pytest.mark.parametrize("seed", range(8))
def test_nothing_breaks_undo_restores_and_reopening_changes_nothing(tmp_path, seed):
    random = Random(seed)
    rules = [each.id for each in rulezero.list_rules("exalted2") if random.random() < 0.7]
    fight = rulezero.load(write_fight(tmp_path, EVERYONE, rules))
    finished = 0
    with fight.play(seed=seed) as steady:
        for _ in range(LINES):
            line, before, head = random_line(steady, random), steady.overview(), steady.log(1)
            if line.split(" ")[0] in ("undo", "redo", "cancel") and random.random() < 0.9:
                continue
            with fight.play(tmp_path / "twin.rulezero", seed=seed) as reopened:
                try:
                    report = steady.send(line)
                except rulezero.RulezeroError:
                    assert (steady.overview(), steady.log(1)) == (before, head)
                    continue
                assert (reopened.send(line), reopened.overview()) == (report, steady.overview())
            if not steady.prompt and steady.log(1) != head and line not in ("undo", "redo", "cancel"):
                after, finished = steady.overview(), finished + 1
                check_invariants(after)
                steady.send("undo")
                assert steady.overview() == before or head[-1][2].prompt
                steady.send("redo")
                assert steady.overview() == after
    assert finished > LINES // 10
