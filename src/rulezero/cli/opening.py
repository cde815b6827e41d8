"""Finding the campaign that `rulezero play` was asked for, and starting it if there is none."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from rulezero import api
from rulezero.campaign.commands.edits import ReadAgain
from rulezero.campaign.store import backups
from rulezero.campaign.store.database import SUFFIX, Damaged
from rulezero.campaign.store.file import is_campaign
from rulezero.campaign.table import Table, opened_with, runner_of, stage_of
from rulezero.cli.encodings import of_this_command
from rulezero.cli.options import Chosen, adjustments
from rulezero.errors import InputError, Reason, Refusal, RulezeroError
from rulezero.files.documents import parse, read_text
from rulezero.files.fights import EXAMPLES, FightFile, digest, locate, read_fight, split
from rulezero.files.scripts import already_run, is_script
from rulezero.files.selection import Selection, find, is_file
from rulezero.remedies import ByTyping


def _usual_place(file: Path) -> Path:
    """One campaign for each fight file."""
    mark = "" if file.parent == EXAMPLES else "-" + digest(str(file.resolve()))[:8]
    return backups.data_folder() / f"{file.stem}{mark}{SUFFIX}"


def campaign_at(name: str) -> Path:
    """A campaign by its path, by its name in the data folder, or by the fight file that it was begun from."""
    path, named = locate(name), backups.data_folder() / f"{name}{SUFFIX}"
    if path.suffix == SUFFIX or is_campaign(path):
        return path
    return _usual_place(path) if path.is_file() else named


@contextmanager
def _offering_backups(path: Path, can_begin_again: bool) -> Iterator[None]:
    """Add to the report of a damaged campaign what can be done about it."""
    try:
        yield
    except Damaged as error:
        found = backups.named(path)
        lines = [str(error), "It has no backups that can be read."]
        if latest := next((name for name, each in found.items() if not backups.summary_of(each).problem), None):
            lines[1] = f'To go back to the latest backup: rulezero campaign restore "{path}" {latest}'
        if can_begin_again and is_campaign(path):
            lines.append("To set it aside and begin again, add --new.")
        raise Damaged("\n".join(lines)) from None


def open_table(
    file: str, campaign: str | None, new: bool, typed: bool, chosen: Chosen, seed: int | None
) -> tuple[Table, list[str]]:
    """The table, and what to tell the GM about how it was opened."""
    source, notices = locate(file), list[str]()
    api.trusted(chosen.get("rules", ""))
    encodings = of_this_command()
    if not new:
        encodings.recall = lambda: _encoding_of(Path(campaign) if campaign else campaign_at(file))
    if is_campaign(source) or source.suffix == SUFFIX:
        if new or campaign:
            raise InputError(f"{file} is a campaign already. --new and --campaign go with a fight file.")
        with _offering_backups(source, can_begin_again=False):
            fight = None
            path = source
            table = api.resume(source, seed=seed)
    else:
        fight = read_fight(file, *adjustments(chosen))
        path = Path(campaign) if campaign else _usual_place(source)
        checked = api.Fight(fight)
        if new and is_campaign(path):
            notices.append(f"The earlier campaign is kept as {backups.set_aside(path)}")
        with _offering_backups(path, can_begin_again=True):
            table = checked.play(path, seed=seed, typed=typed)
    try:
        asked = _asked(table, fight, typed, chosen)
        if table.resumed:
            again = ByTyping("To begin again", "add --new")
            notices.append(Reason(f"Carrying on with {path}.", again) if fight else f"Carrying on with {path}")
            runner_of(table).upkeep.back_up()
            _catch_up(table, asked, fight if campaign else None, chosen)
            if fight:
                notices += _read_again(table, asked, fight)
                notices += _edited_since(table, fight)
        else:
            notices.append(f"Saving to {path}")
            if earlier := runner_of(table).upkeep.left_behind:
                notices.append(f'An earlier campaign of this name left backups: rulezero campaign list "{earlier}"')
        opened_with(table, opened_with(table) | asked | ({"encoding": encodings.asked} if encodings.asked else {}))
        notices += runner_of(table).upkeep.news()
    except BaseException:
        table.close()
        raise
    return table, notices


def _encoding_of(campaign: Path) -> str | None:
    """The encoding that a campaign was last opened with. Under another, its files would seem to have new people."""
    with suppress(RulezeroError), closing(backups.existing(campaign, with_log=False)) as store:
        return store.load()[1].opened_with.get("encoding")
    return None


def selection_in(sources: Sequence[str], chosen: Chosen) -> Selection:
    """The rules of a fight file or a campaign, or of the packs named, as the shared options change them."""
    names = api.trusted(",".join((*sources, chosen.get("rules", ""))))
    if not names:
        raise InputError("name a fight file, a campaign or a pack: rulezero rules handout example")
    path = locate(names[0])
    if is_campaign(path):
        with closing(backups.existing(path, with_log=False)) as store:
            return store.load()[0].selection.adjusted(*adjustments(chosen))
    if path.is_file() and not is_script(names[0]) and parse(read_text(path), str(path)).has("characters"):
        return read_fight(path, *adjustments(chosen)).selection
    if is_file(names[0]) and not is_script(names[0]):
        game = parse(read_text(path), str(path)).text("game")
    else:
        game = (already_run(path) if is_script(names[0]) else find(names[0])).game
    return api.selection_of(game, names, chosen["without"], chosen["options"])


def _asked(table: Table, fight: FightFile | None, typed: bool, chosen: Chosen) -> dict[str, str]:
    """What a campaign remembers of this command line, to see next time what is new. Pack files count by content."""
    named = filter(is_file, split(chosen.get("rules", "")))
    files = Selection(stage_of(table).world.selection.game).adding(named).files
    asked = {"rules": digest(repr((chosen, files))), "typed": str(typed)}
    return asked | ({"source": str(fight.path.resolve()), "digest": fight.digest} if fight else {})


def _catch_up(table: Table, asked: dict[str, str], fight: FightFile | None, chosen: Chosen) -> None:
    """Do what is new in this command line, as logged commands. What it asked last time has been done already."""
    world = stage_of(table).world
    before = opened_with(table)
    lines = []
    if asked["rules"] != before.get("rules") and world.selection.adjusted(*adjustments(chosen)) != world.selection:
        settings = ",".join(f"{name}={value}" for name, value in chosen["options"].items())
        switches = {"use": chosen.get("rules"), "off": chosen["without"], "set": settings}
        lines.append("rules " + " ".join(f'{word} "{text}"' for word, text in switches.items() if text))
    if asked["typed"] == "True" and before.get("typed") != "True":
        lines.append("dice all typed")
    known = {before.get("source"), before.get("digest"), world.fight.source, world.fight.digest}
    if fight and not known & {asked["source"], asked["digest"]}:
        lines.append(f'fight "{fight.path}"')
    if lines and table.prompt:
        raise InputError("a question is waiting in this campaign. Open it as you did before, and answer or cancel.")
    for line in lines:
        table.send(line)


def _read_again(table: Table, asked: dict[str, str], fight: FightFile) -> list[str]:
    """Take in a fight file that has changed since it last opened this campaign, as a logged command."""
    before, world = opened_with(table), stage_of(table).world
    is_edited = before.get("source") == asked["source"] and before.get("digest") != asked["digest"]
    if not is_edited or world.fight.digest == fight.digest:
        return []
    try:
        runner_of(table).edit(ReadAgain(f"read {fight.path.name} again", asked["source"]))
    except (InputError, Refusal) as error:
        return [f"The changes in {fight.path} have not been taken in. {error}"]
    return [
        f"{fight.path} has changed, and is read again. `undo` takes that back, and `rules` changes the house rules."
    ]


def _edited_since(table: Table, fight: FightFile) -> list[str]:
    world = stage_of(table).world
    copies = {each.id: each for each in world.selection.files}
    notices = [
        f"The pack {each.id} has changed, and the campaign has its own copy. `rules on FILE` reads it again."
        for each in fight.selection.files
        if copies.get(each.id, each) != each
    ]
    if str(fight.path.resolve()) == world.fight.source and fight.digest != world.fight.digest and not table.prompt:
        notices.append(
            f"{fight.path} has changed, and the campaign has its own copy. "
            f"`fight {fight.path}` begins a new fight with its changes, and `rules` changes the house rules."
        )
    return notices
