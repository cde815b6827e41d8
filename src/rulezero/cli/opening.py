"""Finding the campaign that `rulezero play` was asked for, and starting it if there is none."""

from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from rulezero import api
from rulezero.campaign.store import is_campaign
from rulezero.campaign.table import Table, stage_of
from rulezero.campaign.world import World
from rulezero.errors import CampaignError, InputError
from rulezero.files.fights import EXAMPLES, locate, read_fight, split

SUFFIX = ".rulezero"


def data_folder() -> Path:
    return user_data_path("rulezero", appauthor=False)


def _usual_place(file: Path) -> Path:
    """One campaign for each fight file."""
    mark = "" if file.parent == EXAMPLES else "-" + sha256(bytes(file.resolve())).hexdigest()[:8]
    return data_folder() / f"{file.stem}{mark}{SUFFIX}"


def _set_aside(path: Path) -> Path:
    api.resume(path).close()  # Also rolls back a write that was cut short, whose journal goes by the file's name.
    kept = next(each for number in count(1) if not (each := path.with_stem(f"{path.stem}-{number}")).exists())
    try:
        return path.rename(kept)
    except OSError as error:
        raise CampaignError(f"{path}: cannot be set aside: {error.strerror}. Close whatever has it open.") from None


def open_table(
    file: str, campaign: str | None, new: bool, typed: bool, chosen: dict[str, Any], seed: int | None
) -> tuple[Table, list[str]]:
    """The table, and what to tell the GM about how it was opened."""
    source, notices = locate(file), []
    if is_campaign(source) or source.suffix == SUFFIX:
        if new or campaign:
            raise InputError(f"{file} is a campaign already. --new and --campaign go with a fight file.")
        fight, path, table = None, source, api.resume(source, seed=seed)
    else:
        fight, path = api.load(file, **chosen), Path(campaign) if campaign else _usual_place(source)
        if new and is_campaign(path):
            notices.append(f"The earlier campaign is kept as {_set_aside(path)}")
        table = fight.play(path, seed=seed, typed=typed)
    if not table.resumed:
        return table, [*notices, f"Saving to {path}"]
    notices.append(f"Carrying on with {path}" + (". To begin again, add --new." if fight else ""))
    try:
        return table, notices + _catch_up(table, source if fight else None, bool(campaign), typed, chosen)
    except BaseException:
        table.close()
        raise


def _catch_up(table: Table, source: Path | None, is_named: bool, typed: bool, chosen: dict[str, Any]) -> list[str]:
    """Apply to a resumed campaign what this command line asks for and the campaign lacks, as logged commands."""
    stage = stage_of(table)
    world, lines, notices = stage.world, [], []
    names = split(chosen["rules"]) if "rules" in chosen else None
    if world.selection.adjusted(names, split(chosen["without"]), chosen["options"]) != world.selection:
        switches = {"use": chosen.get("rules"), "off": chosen["without"]}
        settings = ",".join(f"{name}={value}" for name, value in chosen["options"].items())
        lines.append(
            "rules " + " ".join(f'{word} "{text}"' for word, text in (switches | {"set": settings}).items() if text)
        )
    if typed and not all(member.seat.typed for member in world.members.values()):
        lines.append("dice all typed")
    if source and is_named and str(source.resolve()) != world.fight.source:
        lines.append(f'fight "{source}"')
    elif source and _is_outdated(world, source):
        notices.append(
            f"{source} has changed, and the campaign has its own copy. To use the file, begin again with --new."
        )
    if lines and table.prompt:
        raise InputError("a question is waiting in this campaign. Open it with no other options, and answer or cancel.")
    for line in lines:
        table.send(line)
    return notices


def _is_outdated(world: World, source: Path) -> bool:
    """Whether a fight file's characters or pack files are no longer those that the campaign copied from it."""
    file = read_fight(source)
    written = [member.written for member in world.members.values()]
    copies = {each.id: each for each in world.selection.files}
    return any(each not in written for each in file.characters) or any(
        copies.get(f.id) != f for f in file.selection.files
    )
