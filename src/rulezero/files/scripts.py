"""A Python pack in a file. It is code, so it runs only where the user has typed its path, and is never stored."""

import sys
import traceback
from pathlib import Path
from types import ModuleType

from rulezero.engine import catalog
from rulezero.engine.rules import Pack
from rulezero.errors import InputError, RuleError
from rulezero.files.documents import read_text
from rulezero.names import key


def is_script(name: str) -> bool:
    return name.lower().endswith(".py")


def run_script(path: Path) -> Pack:
    module = ModuleType(f"rulezero_pack_{key(path.stem)}")
    module.__file__, source = str(path), read_text(path)
    sys.modules[module.__name__] = module  # Where type hints are looked up.
    try:
        exec(compile(source, str(path), "exec"), vars(module))
    except (Exception, SystemExit) as error:
        lines = [each.lineno for each in traceback.extract_tb(error.__traceback__) if each.filename == str(path)]
        line = error.lineno if isinstance(error, SyntaxError) else lines[-1] if lines else None
        raise RuleError(f"{path}: line {line}: {type(error).__name__}: {error}. Correct the file.") from None
    pack = getattr(module, "pack", None)
    if not isinstance(pack, Pack):
        raise RuleError(f'{path}: a Python pack needs the line: pack = Pack("{path.stem}", "GAME").')
    if key(pack.id) in (key(id) for id in catalog.pack_ids() if id not in catalog.scripts):
        raise RuleError(f'{path}: a pack called "{pack.id}" is installed already. Give this one another id.')
    for id in [id for id, (where, _) in catalog.scripts.items() if where == path.resolve()]:
        del catalog.scripts[id]
    catalog.scripts[pack.id] = (path.resolve(), pack)
    return pack


def already_run(path: Path) -> Pack:
    for where, pack in catalog.scripts.values():
        if where == path.resolve():
            return pack
    raise InputError(
        f"{path}: a Python pack is code, so it is run only if its path is typed on the command line, "
        f"as --rules {path.name}, or after installing it."
    )
