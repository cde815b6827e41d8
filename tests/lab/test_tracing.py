"""A step's result is kept for all statuses that agree on what it read, and must be right for every one of them."""

from functools import partial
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
def part(me, name):
    return DEEDS[name](me)


@Step
def doing(me, deeds):
    return tuple(DEEDS[name](me) for name in deeds)


@Step
def doing_in_parts(me, deeds):
    return tuple(part(me, name) for name in deeds)


@Step
def thinking_better_of_it(me, deeds):
    first, second = deeds
    with me.rehearsal():
        tried = part(me, first)
    return tried, part(me, second)


_whole = Step(lambda me: Status(*[getattr(me.status, name) for name in Status.__struct_fields__]))


@pytest.mark.parametrize("step", [doing, doing_in_parts, thinking_better_of_it])
@pytest.mark.parametrize("first", DEEDS)
def test_a_kept_result_is_what_running_the_step_gives(first, step):
    exact, play = ExactRun(RULES, {SHEET.id: SHEET}), Play(RULES, {SHEET.id: SHEET}, {}, traced=False)
    look = exact.step_call(SHEET.id, _whole, ())
    for deeds in product([first], DEEDS):
        call = exact.step_call(SHEET.id, step, (deeds,))
        for before in Random(str(deeds)).sample(STATUSES, 20):
            state = exact.state_of({SHEET.id: before})
            [(_, flipped, reply)] = exact.until_done(partial(exact.ways, call, state))
            [(after, _)] = exact.results(look, state ^ flipped)
            assert (after, exact.traces.replies[reply]) == play.perform(SHEET.id, step, (deeds,), before)


def test_a_step_is_not_run_again_for_a_status_that_differs_only_in_what_it_never_read():
    exact, runs = ExactRun(RULES, {SHEET.id: SHEET}), []
    call = exact.step_call(SHEET.id, Step(lambda me: runs.append(me.has(COLD))), ())
    for wait in range(5):
        exact.results(call, exact.state_of({SHEET.id: Status(wait=wait, wounds=(wait,))}))
    assert runs == [False]


@Point
def fragile(about: About) -> int:
    return 6 // about.status.wait


@Step
def careful(me):
    try:
        return fragile(About(me))
    except ZeroDivisionError:
        return None


def test_an_error_that_a_rule_catches_is_kept_only_for_the_statuses_that_give_it():
    exact = ExactRun(RULES, {SHEET.id: SHEET})
    call = exact.step_call(SHEET.id, careful, ())
    replies = [exact.results(call, exact.state_of({SHEET.id: Status(wait=wait)}))[0][0] for wait in (2, 0, 3, 0)]
    assert replies == [3, None, 2, None]
