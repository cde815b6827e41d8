"""The parts of a sheet that are written alike in both editions: gear by name, damage and soak codes, specialties."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping

from rulezero.engine.reading import Table, whole_number
from rulezero.games.exalted.traits import Specialty
from rulezero.games.exalted.wounds import DAMAGE_TYPES, DamageType
from rulezero.names import key, pick, unknown

Line = dict[str, object]
"""A piece of gear, in the shape in which a user writes their own."""


def gear_entry(
    owner: Table, written: object, noun: str, position: int, lines: Mapping[str, Line], materials: Collection[str] = ()
) -> Table:
    """A name is a line of the book's, perhaps after a material. A table inherits only from a `base` that it states."""
    if isinstance(written, str):
        material, _, rest = written.strip().partition(" ")
        made = key(material) in materials
        written = {"name": written, "base": rest, "material": material} if made else {"name": written, "base": written}
    table = Table(written, f"{owner.place}: {noun} {position}")
    inherited: Line = {}
    if base := table.text("base", ""):
        if key(base) not in map(key, lines):
            fix = f'For one of your own, write a table: {{ name = "{table.text("name", base)}", base = "...", ... }}.'
            owner.fail(f"{unknown(f'{noun} in the book named', base, lines)} {fix}")
        base = pick(noun, base, lines)
        inherited = {"name": base} | lines[base]
    own = {key(name): table.get(name) for name in table.names() if key(name) != "base"}
    return owner.named(inherited | own, noun, position)


def damage_code(text: str) -> tuple[int, DamageType, int] | None:
    """The amount, the type and the number after the stroke in "+5L/2"."""
    match = re.fullmatch(r"([+-]?[0-9]{1,6})([BLA])(?:/([0-9]{1,6}))?", text.upper().replace(" ", ""))
    return (int(match[1]), DAMAGE_TYPES[match[2]], int(match[3] or 0)) if match else None


def by_type(table: Table, name: str, default: str | None = None) -> tuple[int, int]:
    """The lethal and bashing values in "6L/8B", "8B/6L" or "6/8". One number serves for both."""
    text = table.text(name, default).upper().replace(" ", "")
    if (both := whole_number(text)) is not None and both >= 0:
        return table.number(name, both), both
    match = re.fullmatch(r"\+?([0-9]{1,6})([LB]?)/\+?([0-9]{1,6})([LB]?)", text)
    if not match or (match[2], match[4]) not in (("L", "B"), ("B", "L"), ("", "")):
        table.fail(f'{name} is written like "6L/8B", not "{table.text(name)}".')
    return (int(match[3]), int(match[1])) if match[2] == "B" else (int(match[1]), int(match[3]))


def read_specialties(table: Table, ability_named: Callable[[str], str]) -> Iterable[Specialty]:
    """`{ melee = 1 }`, or with names `{ melee = { swords = 2 } }`."""
    for name in table.names():
        ability = ability_named(name)
        if isinstance(table.get(name), Mapping):
            named = table.table(name)
            found = [Specialty(ability, each, named.number(each, low=0)) for each in named.names()]
        else:
            found = [Specialty(ability, "", table.number(name, low=0))]
        if sum(each.dots for each in found) > 3:
            table.fail(f"{name} has more than 3 dots of specialties. Lower them to 3 in all.")
        yield from found
