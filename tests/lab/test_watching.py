"""A step's result is kept for all statuses that agree on what it read, and must be right for every one of them."""

from itertools import combinations_with_replacement, product
from random import Random

import pytest
from msgspec.structs import replace

from rulezero.engine.characters.keys import anyone
from rulezero.engine.rules import catalog
from rulezero.engine.rules.points import About, Point, Step
from rulezero.engine.rules.ruleset import Ruleset
from rulezero.engine.run.play import Play
from rulezero.engine.state.status import Condition, Status
from rulezero.lab.exact.paths import ExactRun

HOT, COLD = (Condition(name, name, "") for name in ("hot", "cold"))
RULES = Ruleset(catalog.game("wod"))
RULES.kinds |= {"hot": HOT, "cold": COLD}
SHEET = anyone(RULES)

EFFECTS = [
    condition(value=1, left=left, until=until, pending=pending)
    for condition, left, until, pending in product((COLD, HOT), (None, 1, 2), ("", "dawn"), (False, True))
]
STATUSES = [
    Status(wounds=wounds, wait=wait, effects=effects)
    for size in range(3)
    for effects, wounds, wait in product(combinations_with_replacement(EFFECTS, size), ((), (1,)), (0, 1))
]


@Point
def discomfort(about: About) -> int:
    return about.status.value(HOT) if about.status.wounds else about.status.wait


@Point
def misery(about: About) -> int:
    return discomfort(about) + about.status.has(COLD)


def rehearsed(me):
    with me.rehearsal():
        me.add(HOT(value=1))
        return discomfort(About(me))


def changed(me):
    before = me.status
    me.remove(COLD)
    return me.status != before


DEEDS = {
    "add": lambda me: me.add(HOT(value=1)),
    "put": lambda me: me.put(COLD()),
    "remove": lambda me: me.remove(HOT),
    "end": lambda me: len(me.end("dawn")),
    "time": lambda me: len(me.pass_time(1)),
    "hold": lambda me: me.take_hold(),
    "wait": lambda me: me.update(wait=0),
    "spend": lambda me: me.use("motes", len(me.status.wounds)),
    "has": lambda me: me.has(COLD),
    "effects": lambda me: len(me.status.effects),
    "point": lambda me: discomfort(About(me)),
    "outer point": lambda me: misery(About(me)),
    "heal": lambda me: me.update(wounds=()),
    "rehearse": rehearsed,
    "compare": changed,
    "copy": lambda me: replace(me.status, wounds=()).wait,
}


@Step
def doing(me, deeds):
    return tuple(DEEDS[name](me) for name in deeds)


@pytest.mark.parametrize("first", DEEDS)
def test_a_kept_result_is_what_running_the_step_gives(first):
    exact, play = ExactRun(RULES, {SHEET.id: SHEET}), Play(RULES, {SHEET.id: SHEET}, {}, traced=False)
    for deeds in product([first], DEEDS):
        table = exact.table(SHEET.id, doing, (deeds,))
        for before in Random(str(deeds)).sample(STATUSES, 50):
            [(_, change, reply)] = exact.spread(table, number := table.column.number(before))
            after = table.column.status(number if change is None else change.of(number))
            assert (after, table.replies[reply]) == play.perform(SHEET.id, doing, (deeds,), before)


def test_a_step_is_not_run_again_for_a_status_that_differs_only_in_what_it_never_read():
    exact = ExactRun(RULES, {SHEET.id: SHEET})
    table = exact.table(SHEET.id, doing, (("has", "add"),))
    for wait in range(5):
        exact.spread(table, table.column.number(Status(wait=wait, wounds=(wait,))))
    assert exact.size == 1
