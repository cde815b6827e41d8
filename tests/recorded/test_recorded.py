"""Seeded play of every example, with its packs and by the book, kept as outcomes and not as wording.

This guards a refactoring, and proves no rule. Where a fault is corrected, keep the commands and record what they now
give with `python tests/recorded/test_recorded.py [NAME...]`, and read the difference.
"""

import json
import sys
from pathlib import Path

import pytest

import rulezero
from rulezero.campaign.table import stage_of, store_of

RECORDINGS = sorted(Path(__file__).parent.glob("*.jsonl"))


def state(table):
    world = stage_of(table).world
    facts = {
        id: {"wounds": list(status.wounds), "spent": dict(status.spent), "at": status.position}
        for id, status in world.statuses.items()
        if status.wounds or status.spent or status.position
    }
    return facts | {"order": ", ".join(f"{row.name} {row.acts}" for row in table.overview().rows)}


def outcome(table, lines):
    """Give a command and its answers, take the default for any further question, and say what changed."""
    before, (store, desk) = state(table), store_of(table)
    try:
        for line in lines:
            table.send(line)
        while table.prompt:
            table.send("")
    except rulezero.RulezeroError:
        while table.prompt:
            table.send("cancel")
        return {"refused": True}
    after, head = state(table), store_of(table)[1].head
    rolls = store.entry(head).rolls if head > desk.head else []
    changes = {name: after.get(name) for name in sorted({*before, *after}) if before.get(name) != after.get(name)}
    return {"rolls": [" ".join(each.faces) for each in rolls], **changes}


def begin(recording):
    example, _, rules = recording.stem.partition(".")
    return rulezero.load(example, rules="book" if rules == "book" else None).play(seed=1)


def steps(recording):
    return [json.loads(line) for line in recording.read_text("utf-8").splitlines()]


@pytest.mark.parametrize("recording", RECORDINGS, ids=lambda each: each.stem)
def test_play_goes_as_it_was_recorded(recording):
    with begin(recording) as table:
        for number, (lines, recorded) in enumerate(steps(recording), start=1):
            assert outcome(table, lines) == recorded, f"line {number}: {lines}"


if __name__ == "__main__":
    for recording in (each for each in RECORDINGS if not sys.argv[1:] or each.stem in sys.argv):
        with begin(recording) as table:
            played = [[lines, outcome(table, lines)] for lines, _ in steps(recording)]
        recording.write_text("".join(json.dumps(each, ensure_ascii=False) + "\n" for each in played), "utf-8")
