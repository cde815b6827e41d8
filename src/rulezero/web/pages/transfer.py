"""Bringing files in, and taking them out."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from starlette.responses import Response

from rulezero.campaign import backups, exports
from rulezero.campaign.edits import ImportCharacters
from rulezero.campaign.store import is_campaign
from rulezero.campaign.table import store_of
from rulezero.files.documents import parse, read_text
from rulezero.files.fights import read_fight
from rulezero.files.imports import Imported, import_files
from rulezero.web.rooms import Room
from rulezero.web.visits import Visit, done, download, route


def _is_fight(path: Path) -> bool:
    text = read_text(path) if path.suffix.lower() in (".toml", ".json") else ""
    ours = path.suffix.lower() == ".toml" or (text.lstrip().startswith("{") and '"characters"' in text)
    return ours and parse(text, str(path)).has("characters")


def _take_in(visit: Visit, room: Room, found: Imported, paths: list[Path]) -> Response:
    before, files = set(room.stage.world.members), ", ".join(sorted(each.name for each in paths))
    room.edit(ImportCharacters("import", files, tuple(found.characters), tuple(found.powers)))
    names = [each.name for id, each in room.stage.world.members.items() if id not in before]
    told = next(each.lines for each in room.log() if each.command == "import")
    asking = room.log()[0].waiting and room.log()[0].command == "import"
    return visit.page("imported.html", names=names, told=told, asking=asking, notes=found.notes, url=room.url)


@route("/open", "POST")
def open_files(visit: Visit) -> Response:
    """A campaign, a fight file with whatever it names, or else characters for a new campaign."""
    hall = visit.site.hall
    with visit.uploads() as paths:
        if campaign := next(filter(is_campaign, paths), None):
            with closing(backups.existing(campaign)) as store:
                return done(hall.at(backups.copy(store, hall.unused(campaign.stem))).url)
        if path := next(filter(_is_fight, paths), None):
            fight = read_fight(path)
            return done(hall.begin(fight).url)
        found = import_files(paths)
        return _take_in(visit, hall.empty(paths[0].stem, found.game), found, paths)


@route("/c/{campaign}/import", "POST")
def import_characters(visit: Visit) -> Response:
    selection = visit.room.stage.world.selection
    with visit.uploads() as paths:
        return _take_in(visit, visit.room, import_files(paths, selection.game, adjust=lambda named: selection), paths)


@route("/c/{campaign}/export")
def export(visit: Visit) -> Response:
    room, kind = visit.room, visit.text("as")
    store, name = store_of(room.table)[0], room.path.stem
    if kind == "campaign":
        with TemporaryDirectory() as folder:
            whole = backups.copy(store, Path(folder) / room.path.name).read_bytes()
        return download(whole, room.path.name, "application/vnd.sqlite3")
    if kind == "log":
        return download(exports.log_markdown(store), f"{name}.md", "text/markdown")
    if kind == "csv":
        return download(exports.sheets_csv(room.stage.world).encode("utf-8-sig"), f"{name}.csv", "text/csv")
    return download(exports.sheets_toml(room.stage.world), f"{name}.toml", "application/toml")
