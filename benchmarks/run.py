"""Times exact odds, simulation, start-up and storage, beside a peer where there is one. See docs/performance.md."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import icepool

import rulezero
from rulezero.dice import odds
from rulezero.engine.play import Play
from rulezero.files.fights import read_fight
from rulezero.lab import compare, fights  # noqa: F401  (imported here, so that no row pays for it)

TRAITS = {"strength": 3, "dexterity": 3, "stamina": 3, "melee": 3, "dodge": 1, "essence": 2}


def timed(work, repeats=1):
    """The median time, from cold caches, and the last result."""
    times = []
    for _ in range(repeats):
        odds.outcomes.cache_clear()
        odds._joint.cache_clear()
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return median(times), result


def row(work, ours, peer="", theirs=None):
    beside = f"{peer}: {theirs * 1000:,.1f} ms" if theirs else ""
    print(f"| {work} | {ours * 1000:,.1f} ms | {beside} |", flush=True)


def fight_file(folder, accuracy=2):
    sword = {"name": "sword", "speed": 5, "accuracy": accuracy, "damage": "3L", "rate": 2}
    pair = [
        {"name": name, "kind": "solar", "traits": TRAITS, "weapons": [sword], "armor": "breastplate"} for name in "AB"
    ]
    (path := folder / "duel.json").write_text(json.dumps({"game": "exalted2", "characters": pair}))
    return path


def d10():
    return icepool.Die([0] * 6 + [1] * 3 + [2])


def attack_by_icepool(pool):
    damage = icepool.Die([0] * 6 + [1] * 4)
    return (pool @ d10()).map(lambda successes: 0 if successes <= 3 else max(successes - 2, 2) @ damage)


def exact_odds(folder):
    for pool in (20, 40):
        ours, found = timed(lambda pool=pool: rulezero.odds("exalted2", pool), 5)
        theirs, expected = timed(lambda pool=pool: pool @ d10(), 5)
        assert abs(found.successes[10] - expected.probability(10)) < 1e-12
        row(f"odds of {pool} dice", ours, "Icepool", theirs)
    for pool in (20, 40):
        fight = rulezero.load(fight_file(folder, accuracy=pool - 6))
        ours, found = timed(lambda fight=fight: fight.compare_attack("A", "B"), 3)
        theirs, expected = timed(lambda pool=pool: attack_by_icepool(pool), 3)
        assert abs(found.book.mean_damage - expected.mean()) < 1e-9
        row(
            f"`compare`, {pool} dice: book and house, with knockdown and stunning",
            ours,
            "Icepool, damage alone",
            theirs,
        )


def duel(folder):
    file = read_fight(fight_file(folder))
    rules = file.selection.ruleset()
    sheets = {id: each.sheet for id, each in file.entrants(rules).items()}

    def interpret(count):
        for seed in range(count):
            scene = Play(rules, sheets, {}, seed=str(seed), traced=False).scene
            won = fights.opening(scene)
            while won is None:
                won = fights.turn(scene)

    solving, exact = timed(lambda: fights.solve(rules, sheets))
    row("a duel to the end, exactly", solving)
    cached, wins = timed(lambda: fights.simulate(rules, sheets, 10_000, seed=1))
    assert abs(wins["A"] / 10_000 - exact["A"]) < 0.02
    row(
        "a simulated duel, mean of 10,000",
        cached / 10_000,
        "the rules interpreted, mean of 200",
        timed(lambda: interpret(200))[0] / 200,
    )


def start_up():
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}

    def process(*arguments):
        return timed(
            lambda: subprocess.run([sys.executable, *arguments], check=True, capture_output=True, env=environment), 9
        )[0]

    row(
        "`rulezero roll`, whole process",
        process("-m", "rulezero", "roll", "exalted2", "7"),
        "`python -c pass`",
        process("-c", "pass"),
    )


def storage(folder):
    def open_and_command():
        with rulezero.resume(path) as table:
            table.send("roll 5")

    path, times = folder / "long.rulezero", []
    for more in (100, 9_900):
        with rulezero.load(fight_file(folder)).play(path) as table:
            for _ in range(more):
                table.send("roll 5")
        times.append(timed(open_and_command, 15)[0])
    row("opening a campaign and one command, after 10,000", times[1], "after 100", times[0])


if __name__ == "__main__":
    print("| Work | Rulezero | Beside |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        exact_odds(Path(name))
        duel(Path(name))
        start_up()
        storage(Path(name))
