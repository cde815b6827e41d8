"""The home page: the GM's campaigns, the examples, and a new campaign."""

from pathlib import Path

from starlette.responses import Response

from rulezero.campaign.store import backups
from rulezero.engine.rules import catalog
from rulezero.errors import InputError
from rulezero.files.fights import EXAMPLES, FightFile, example_of, read_fight
from rulezero.names import pick
from rulezero.web.routing import Visit, done, route


def _examples() -> dict[str, FightFile]:
    """Each game's own comes first."""
    paths = [*sorted(map(example_of, catalog.game_ids()), key=lambda each: each.stem), *sorted(EXAMPLES.glob("*.toml"))]
    return {each.stem: read_fight(each) for each in dict.fromkeys(paths)}


@route("/")
def home(visit: Visit) -> Response:
    hall, examples = visit.site.hall, _examples()
    campaigns = [(hall.name_of(Path(each.path)), Path(each.path).stem, each) for each in backups.campaigns(hall.folder)]
    games = {id: catalog.game(id).title for id in catalog.game_ids()}
    packs = {
        name: list(dict.fromkeys(id.partition("/")[0] for id in each.selection.rules))
        for name, each in examples.items()
    }
    return visit.page("home.html", campaigns=campaigns, examples=examples, packs=packs, games=games, folder=hall.folder)


@route("/examples", "POST")
def example(visit: Visit) -> Response:
    fight = read_fight(
        EXAMPLES / f"{pick('example', visit.text('name'), [each.stem for each in EXAMPLES.glob('*.toml')])}.toml"
    )
    return done(visit.site.hall.begin(fight).url)


@route("/campaigns", "POST")
def new_campaign(visit: Visit) -> Response:
    if not (title := visit.text("title")):
        raise InputError("Give the campaign a name.")
    return done(visit.site.hall.empty(title, catalog.game(visit.text("game")).id).url + "/characters")
