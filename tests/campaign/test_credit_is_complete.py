"""If switching a rule off would have changed what a command did, `why` and `hindsight` name it, or one that needs it.

Each command of a random fight is given again from the same state, with its dice and answers as `amend` keeps them,
once without each rule. CREDIT_SEEDS and CREDIT_LINES in the environment set a larger sample.
"""

import os
from random import Random

from msgspec.structs import replace

import rulezero
from rulezero.campaign.amendment import again
from rulezero.campaign.attempts import attempt
from rulezero.campaign.hindsight import hindsight
from rulezero.campaign.overview import overview
from rulezero.campaign.table import stage_of, store_of
from rulezero.campaign.world import Stage
from rulezero.engine.questions import Answer
from rulezero.errors import InputError, Refusal
from rulezero.files.fights import read_fight
from rulezero.workshop.probe import random_line

EXAMPLES = ["example", "example-battle", "example-sorcery", "example-exalted1", "example-wod", "example-genesys"]
SEEDS = int(os.environ.get("CREDIT_SEEDS", "1"))
LINES = int(os.environ.get("CREDIT_LINES", "30"))
THE_GMS = [
    *("damage {} 2", "damage {} 3L", "damage {} 6B", "damage {} 9 strain", "heal {} all", "{} attack {}"),
    *("rest", "1 minute passes", "end scene", "fight"),
]


def given_again(stage, entry):
    """The command's attempt, with defaults for any new question; or None if it is not legal."""
    pending = again(entry)
    try:
        while (done := attempt(stage, pending)).waiting:
            pending = replace(pending, answers=(*pending.answers, Answer(done.waiting.subject, "")))
    except (InputError, Refusal):
        return None
    return done


def order(stage):
    return [(row.name, row.acts) for row in overview(stage).rows]


def differences(before, one, without, other):
    """Where the order stood differently even before the command, only the waits are its doing."""
    found = {"rolls"} if one.entry.rolls != other.entry.rolls else set()
    for name in ("wounds", "spent", "wait"):
        values = [
            {id: getattr(status, name) for id, status in each.stage.world.statuses.items() if getattr(status, name)}
            for each in (one, other)
        ]
        if values[0] != values[1]:
            found.add(name)
    if order(before) == order(without) and order(one.stage) != order(other.stage):
        found.add("order")
    return found


def commands_by_rule(table):
    return {record.rule: record.commands for record in hindsight(store_of(table)[0])}


def check_credit(table, before, counted):
    """The rules that made a difference to the latest command, each of which must have been named."""
    store, desk = store_of(table)
    entry, decisive = store.entry(desk.head), set()
    in_why = {change.rule for top in table.why(entry=entry.number) for each in top.walk() for change in each.changes}
    in_hindsight = {rule for rule, commands in commands_by_rule(table).items() if commands > counted[rule]}
    done = given_again(before, entry)
    for rule in before.rules.rules:
        off = before.rules.needing([rule])
        without = Stage(replace(before.world, selection=before.world.selection.dropping(off)))
        other = given_again(without, entry)
        if other and (changed := differences(before, done, without, other)):
            decisive.add(rule)
            assert off & in_why & in_hindsight, f'{rule} changed the {sorted(changed)} of "{entry.given.text}"'
    return decisive


def play(fight, seed):
    random, decisive = Random(seed), set()
    with fight.play(seed=seed) as table:
        while table.prompt:
            table.send("!")
        added = tuple(name for name, action in stage_of(table).rules.actions.items() if action.owner)
        counted = commands_by_rule(table)
        for _ in range(LINES):
            before, line = stage_of(table), random_line(table, random, added)
            if not table.prompt and random.random() < 0.15:
                line = random.choice(THE_GMS).format(*(f'"{name}"' for name in random.sample(fight.names, 2)))
            try:
                table.send(line)
            except (InputError, Refusal):
                continue
            if stage_of(table) is not before:
                decisive |= check_credit(table, before, counted)
                counted = commands_by_rule(table)
    return decisive


def test_a_rule_that_changes_a_command_is_named():
    decisive = set()
    for example in EXAMPLES:
        rules = [rule.id for rule in rulezero.list_rules(read_fight(example).selection.game)]
        for seed in range(SEEDS):
            decisive |= play(rulezero.load(example, rules=rules), seed)
    assert len(decisive) >= 8, "the sample must put rules to the test"
