"""Which house rules a table has chosen, in a form that can be stored, and the rules in force that follow from it."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from rulezero.engine import catalog
from rulezero.engine.rules import Pack, Rule
from rulezero.engine.ruleset import Ruleset, live_settings
from rulezero.errors import InputError, RuleError
from rulezero.files.documents import read_text
from rulezero.files.packs import read_pack, slug
from rulezero.names import key, unknown

BOOK = "book"


class PackFile(Struct, frozen=True):
    """The table's own copy of a TOML pack."""

    id: str
    text: str


class Selection(Struct, frozen=True):
    """`rules` are the ids of single rules, in order. Settings and files outlast the rules that they belong to."""

    game: str
    rules: tuple[str, ...] = ()
    settings: tuple[tuple[str, bool | int | str], ...] = ()
    files: tuple[PackFile, ...] = ()

    def adding(self, names: Iterable[str], folder: Path = Path()) -> "Selection":
        """With these packs, rules or pack files switched on. Files are looked for in `folder`."""
        chosen = self
        for name in (each for each in names if key(each) != BOOK):
            if is_file(name):
                file = read_pack_file(folder / name)
                kept = tuple(each for each in chosen.rules if not each.startswith(f"{file.id}/"))
                chosen = replace(chosen, rules=kept, files=(*(f for f in chosen.files if f.id != file.id), file))
                name = file.id
            found = find(name, chosen.files)
            rules = [found] if isinstance(found, Rule) else [each for each in found.rules.values() if not each.opt_in]
            if found.game != chosen.game:
                raise InputError(f"{found.id} is for {found.game}, but this game is {chosen.game}. Leave it out.")
            chosen = replace(chosen, rules=tuple(dict.fromkeys([*chosen.rules, *(each.id for each in rules)])))
        return chosen

    def without(self, names: Iterable[str]) -> "Selection":
        found = [find(slug(Path(name).stem) if is_file(name) else name, self.files) for name in names]
        dropped = {id for each in found for id in ([each.id] if isinstance(each, Rule) else each.rules)}
        return replace(self, rules=tuple(id for id in self.rules if id not in dropped))

    def setting(self, settings: Mapping[str, object]) -> "Selection":
        """With options set, by "pack/rule.option"."""
        if not settings:
            return self
        rules = self.ruleset()
        checked = Ruleset(rules.game, list(rules.rules.values()), settings).settings
        return replace(self, settings=tuple((dict(self.settings) | checked).items()))

    def adjusted(
        self,
        rules: Iterable[str] | None = None,
        without: Iterable[str] = (),
        settings: Mapping[str, object] | None = None,
    ) -> "Selection":
        """As the shared options change it: `rules` takes the place of those chosen so far."""
        chosen = self if rules is None else replace(self, rules=()).adding(rules)
        return chosen.without(without).setting(settings or {})

    def ruleset(self) -> Ruleset:
        return _ruleset(self)


@lru_cache(maxsize=32)
def _ruleset(selection: Selection) -> Ruleset:
    game = catalog.game(selection.game)
    rules = [rule for id in selection.rules if isinstance(rule := find(id, selection.files), Rule)]
    settings = live_settings(game, rules, dict(selection.settings))
    return Ruleset(game, rules, settings, [_parsed(file) for file in selection.files])


def is_file(name: str) -> bool:
    return name.lower().endswith((".toml", ".json", ".py"))


def read_pack_file(path: Path) -> PackFile:
    if path.suffix.lower() == ".py":
        raise InputError(f"{path}: a Python pack is used by installing it, and naming it by its id.")
    file = PackFile(slug(path.stem), read_text(path))
    if key(file.id) in ("", BOOK, *map(key, catalog.pack_ids())):
        raise RuleError(f'{path}: a pack takes its id from its file, and "{file.id}" cannot be used. Rename the file.')
    read_pack(file.id, file.text, str(path))
    return file


@lru_cache(maxsize=32)
def _parsed(file: PackFile) -> Pack:
    return read_pack(file.id, file.text, f"{file.id}.toml")


def all_packs(files: Iterable[PackFile] = ()) -> list[Pack]:
    return [*map(catalog.pack, catalog.pack_ids()), *map(_parsed, files)]


def pack_of(name: str, files: Iterable[PackFile] = ()) -> Pack | None:
    """The pack that a pack's or a rule's id belongs to."""
    wanted = key(name.partition("/")[0])
    own = [_parsed(file) for file in files if key(file.id) == wanted]
    return next(iter(own or [catalog.pack(id) for id in catalog.pack_ids() if key(id) == wanted]), None)


def find(name: str, files: Iterable[PackFile] = ()) -> Pack | Rule:
    if pack := pack_of(name, files):
        if "/" not in name:
            return pack
        for rule in pack.rules.values():
            if key(rule.id) == key(name):
                return rule
    known = [id for each in all_packs(files) for id in (each.id, *each.rules)]
    if whole := [id for id in known if key(id.rpartition("/")[2]) == key(name)]:
        raise InputError(f'a rule is named with its pack. Did you mean "{whole[0]}"?')
    hint = "`rulezero rules list` shows those installed, and a pack of your own is named by its file, like mine.toml."
    raise InputError(unknown("rule or pack", name, known, hint))
