"""Seeded random play, built from what completion offers, to see what a rule does when nobody is steering."""

from collections.abc import Iterator
from random import Random

from rulezero.campaign.runner import Report
from rulezero.campaign.table import Table, stage_of
from rulezero.errors import InputError, Refusal
from rulezero.names import RESERVED


def random_line(table: Table, random: Random, favored: tuple[str, ...] = (), verb: str = "") -> str:
    """Mostly an attack, or one of the `favored` commands, unless the `verb` is given."""
    stage, view = stage_of(table), table.overview()
    if table.prompt and random.random() < 0.7:
        return ""
    if not table.prompt and view.result:
        return random.choice(["fight", "rest", "end chapter", *(f'heal "{row.name}" all' for row in view.rows)])
    words: list[str] = []
    if verb:
        words = [verb]
    elif not table.prompt:
        sides = {row.name: row.side for row in view.rows}
        if random.random() < 0.5 and (foes := [name for name in sides if sides[name] != sides.get(view.up or "")]):
            return f'attack "{random.choice(foes)}"'
        words = [random.choice(favored if favored and random.random() < 0.4 else list(stage.rules.actions))]
    while len(words) < 12:
        offered = [each for each in table.complete(" ".join(words)) if words or each not in RESERVED]
        if words and random.random() < (0.2 if len(words) == 1 else 0.5):
            break
        word = random.choice(offered or ["1", "2", "3"])
        words.append(f'"{word}"' if " " in word and '"' not in word else word)
    return " ".join(words)


def random_play(table: Table, seed: int, lines: int, favored: tuple[str, ...] = ()) -> Iterator[tuple[str, Report]]:
    """Each line that was accepted, with what came of it. The `favored` are tried first. A rule that fails raises."""
    random = Random(seed)
    untried = list(favored)
    for _ in range(lines):
        verb = untried[0] if untried and not table.prompt else ""
        line = random_line(table, random, favored, verb)
        try:
            report = table.send(line)
        except (InputError, Refusal):
            if table.prompt and not line and table.log(1)[0][0] > 1:
                table.send("cancel")
            if verb:
                untried = [*untried[1:], verb] if random.random() < 0.7 else untried[1:]
        else:
            untried = untried[1:] if verb else untried
            yield line, report
