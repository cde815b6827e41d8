"""One of the lab's fights, as an ordinary log with its workings."""

from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from rulezero.campaign.views.lab_results import KeptResult
from rulezero.engine.formulas.amendments import changeable
from rulezero.errors import InputError
from rulezero.lab.compare.samples import Source, sources
from rulezero.lab.compare.worker_pool import WorkerPool
from rulezero.lab.simulate.sample_fight import Kind, SampleFight
from rulezero.web.log_entries import Logged, ruled_in
from rulezero.web.pages.explaining import asked_of
from rulezero.web.pages.lab import result_numbered
from rulezero.web.routing import Visit, route

_FIGHT = "/c/{campaign}/lab/fights/{result:int}/{source:int}/{kind}"


def _play(found: KeptResult, source: Source, kind: Kind) -> SampleFight:
    with WorkerPool(1, apart=True) as pool:
        return source.sample(kind, found.query, found.book, found.house, pool)


async def _fight(visit: Visit) -> tuple[Source, SampleFight]:
    """The last one is remembered, since each of its workings is asked for by itself."""
    _, found = result_numbered(visit, int(visit.where["result"]))
    source = dict(enumerate(sources(found.result))).get(int(visit.where["source"]))
    kind = next((each for each in source.kinds if each == visit.where["kind"]), None) if source else None
    if not (source and kind):
        raise InputError("That result has no such fight. Choose one on the Lab page.")
    room, asked = visit.room, (found, source, kind)
    if not room.sample or room.sample[0] != asked:
        room.sample = asked, await run_in_threadpool(_play, *asked)
    return source, room.sample[1]


@route(_FIGHT)
async def fight(visit: Visit) -> Response:
    source, played = await _fight(visit)
    entries = [
        Logged(number, "", tuple(each.lines), ruled=ruled_in(each.trace), begins_fight=number == 1 and played.is_whole)
        for number, each in enumerate(played.entries, start=1)
    ]
    return visit.page("lab_fight.html", fight=played, label=source.label, entries=entries, result=visit.where["result"])


@route(f"{_FIGHT}/why")
async def why(visit: Visit) -> Response:
    _, played = await _fight(visit)
    number = visit.number("entry") or 0
    if not 0 < number <= len(played.entries):
        raise InputError(f"That fight has no entry {number}.")
    found, _ = asked_of(visit, played.entries[number - 1].trace)
    points = changeable(visit.room.stage.rules)
    return visit.page("why.html", found=found, entry=None, narrowed=False, points=points, ids=())
