"""Where campaigns are kept, and their dated backups, copies and restoring."""

from contextlib import closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from msgspec import Struct
from platformdirs import user_data_path

from rulezero.campaign.store import Store
from rulezero.errors import CampaignError, InputError

SUFFIX = ".rulezero"
DAILY_KEPT = 20
_DAILY = "????-??-??"


class Shelved(Struct, frozen=True):
    """A campaign file, without opening its rules. `problem` says why it cannot be read, if it cannot."""

    path: str
    title: str = ""
    game: str = ""
    commands: int = 0
    played: str = ""
    problem: str = ""


def data_folder() -> Path:
    return user_data_path("rulezero", appauthor=False)


def shelved(path: Path) -> Shelved:
    try:
        with closing(existing(path)) as store:
            world, desk = store.load()
    except (CampaignError, InputError) as error:
        return Shelved(str(path), path.stem, problem=str(error))
    played = datetime.fromtimestamp(path.stat().st_mtime).strftime("%Y-%m-%d %H:%M")
    return Shelved(str(path), world.fight.title, world.selection.game, desk.head, played)


def campaigns(folder: Path) -> list[Shelved]:
    """The latest first."""
    return sorted(map(shelved, folder.glob(f"*{SUFFIX}")), key=lambda each: each.played, reverse=True)


def existing(path: Path) -> Store:
    if not path.is_file():
        raise InputError(f"{path}: there is no such campaign. `rulezero campaign list` shows yours.")
    return Store(path, reading=True)


def _folder(path: Path) -> Path:
    return path.with_name(f"{path.stem}.backups")


def backups(path: Path) -> list[Path]:
    """The latest first."""
    return sorted(_folder(path).glob(f"*{SUFFIX}"), key=lambda each: each.stem, reverse=True)


def copy(store: Store, to: Path) -> Path:
    """Under another name until it is whole, so that a copy cut short is never taken for a campaign."""
    if to.exists():
        raise InputError(f"{to}: there is such a file already. Name another.")
    store.check_whole()
    partial = to.with_name(f"{to.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        with closing(Store(partial)) as other:
            store.copy_to(other)
        return partial.replace(to)
    except OSError as error:
        raise CampaignError(f"{to}: cannot be written: {error.strerror}. Check the folder, and the disk.") from None
    finally:
        with suppress(OSError):
            partial.unlink()


def back_up(store: Store) -> Path:
    """A backup that was asked for is named by the minute, and is never deleted."""
    if store.path is None:
        raise InputError("this campaign is not stored, so it has no backups.")
    stem = datetime.now().strftime("%Y-%m-%d-%H%M")
    names = (_folder(store.path) / f"{stem}{f'-{n}' * (n > 1)}{SUFFIX}" for n in count(1))
    return copy(store, next(each for each in names if not each.exists()))


def back_up_daily(store: Store) -> Path | None:
    """Once on each day that a campaign is opened, before anything is played."""
    if store.path is None or (today := _folder(store.path) / f"{datetime.now():%Y-%m-%d}{SUFFIX}").exists():
        return None
    copy(store, today)
    for old in sorted(today.parent.glob(f"{_DAILY}{SUFFIX}"), reverse=True)[DAILY_KEPT:]:
        with suppress(OSError):
            old.unlink()
    return today


def restore(path: Path, backup: Path) -> Path | None:
    """Put a backup in a campaign's place, and reply with where what was there has been kept."""
    if path.exists() and backup.exists() and path.samefile(backup):
        raise InputError(f"{backup} is the campaign itself. Name one of its backups.")
    with closing(existing(backup)) as source:
        source.check_whole()
        if not path.exists():
            copy(source, path)
            return None
        if shelved(path).problem:
            kept = next(each for n in count(1) if not (each := path.with_name(f"{path.name}-damaged-{n}")).exists())
            path.rename(kept)
            copy(source, path)
            return kept
        with closing(Store(path)) as store:
            kept, revision = back_up(store), store.load()[1].revision
            source.copy_to(store)
            store.outdate(revision)
            return kept
