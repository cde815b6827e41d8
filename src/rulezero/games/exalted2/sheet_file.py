"""Reading the keys of a character's table that belong to Exalted."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from msgspec.structs import asdict

from rulezero.engine import sheets
from rulezero.engine.reading import Table
from rulezero.engine.ruleset import Ruleset
from rulezero.games.exalted.gear import NO_SHIELD, read_shield
from rulezero.games.exalted.limit import read_flaw
from rulezero.games.exalted.reading import read_specialties
from rulezero.games.exalted.traits import KINDS, MORTALS
from rulezero.games.exalted2.gear import JADE_COLORS, NO_ARMOR, Weapon
from rulezero.games.exalted2.gear_file import LIMBS, read_armor, read_poison, read_weapon
from rulezero.games.exalted2.sheet import EXCELLENCIES, NO_UNIT, Charm, Sheet, Spell
from rulezero.games.exalted2.traits import CASTES
from rulezero.games.exalted2.unit_file import read_unit
from rulezero.names import key, pick, title


def read_sheet(table: Table, base: sheets.Sheet, rules: Ruleset) -> Sheet:
    kind: Any = table.choice("kind", KINDS, "heroic-mortal")
    awakened = table.flag("awakened", kind not in MORTALS)
    abilities = [name for name, trait in rules.traits.items() if trait.group == "Abilities"]
    attributes = [name for name, trait in rules.traits.items() if trait.group == "Attributes"]
    weapons = [
        read_weapon(table, each, n, awakened, abilities, rules) for n, each in enumerate(table.items("weapons"), 1)
    ]
    poisons = [read_poison(table, each, n, rules) for n, each in enumerate(table.items("poisons"), 1)]
    charms = [each for each in base.powers.values() if isinstance(each, Charm)]
    excellencies = _excellencies(table.table("excellencies"), attributes if by_attribute(kind) else abilities)
    known = [charm.name for charm in charms] + [excellency(n, trait) for trait, ns in excellencies.items() for n in ns]
    specialties, specialized = table.table("specialties"), abilities + attributes * by_attribute(kind)
    return Sheet(
        **asdict(base),
        kind=kind,
        caste=_caste(table, kind),
        favored=tuple(
            dict.fromkeys(pick("trait", each, abilities + attributes, table.place) for each in table.texts("favored"))
        ),
        awakened=awakened,
        creature_of_darkness=table.flag("creature_of_darkness", kind in ("abyssal", "infernal")),
        fearless=table.flag("fearless"),
        flaw=read_flaw(table, kind, base.traits),
        weapons=tuple(_by_name(table, "weapons", weapons).values()),
        limbs=_limbs(rules),
        armor=read_armor(table, table.get("armor"), awakened, rules) if table.get("armor") else NO_ARMOR,
        shield=read_shield(table, table.get("shield"), rules) if table.get("shield") else NO_SHIELD,
        specialties=tuple(
            read_specialties(specialties, lambda name: pick("Ability", name, specialized, specialties.place))
        ),
        excellencies=excellencies,
        charms={charm.name: charm for charm in charms},
        spells=_spells(table, base),
        combos=_combos(table.table("combos"), known),
        spend_first=table.choice("spend_first", ("personal", "peripheral"), "personal"),
        poisons=(*poisons, *(each.poison for each in weapons if each.poison.name)),
        inventory=_counted(table, "inventory"),
        backgrounds=_counted(table, "backgrounds"),
        new=table.flag("new"),
        unit=read_unit(table.table("unit"), base.name, rules) if table.has("unit") else NO_UNIT,
        serves=table.text("serves", ""),
        role=table.choice("role", ("hero", "sorcerer", "relay"), "hero" if table.has("serves") else ""),
    )


@lru_cache(maxsize=32)
def _limbs(rules: Ruleset) -> tuple[Weapon, Weapon, Weapon]:
    punch, kick, clinch = (read_weapon(Table({}, "the rules"), each, 1, False, rules.traits, rules) for each in LIMBS)
    return punch, kick, clinch


def _spells(table: Table, base: sheets.Sheet) -> dict[str, Spell]:
    spells = {name: each for name, each in base.powers.items() if isinstance(each, Spell)}
    for position, written in enumerate(table.items("spells"), start=1):
        name = written if isinstance(written, str) else table.named(written, "spell", position).text("name")
        if key(name) not in map(key, spells):
            table.fail(f"{name}: a spell needs its circle. Add circle = 1, 2 or 3.")
    return spells


def _counted(owner: Table, name: str) -> dict[str, int]:
    """A table of amounts, or a list of things of which there is one each."""
    if not isinstance(owner.get(name), Mapping):
        return dict(Counter(owner.texts(name)))
    table = owner.table(name)
    return {each: table.number(each, low=0) for each in table.names()}


def _caste(table: Table, kind: str) -> str:
    """Only a Solar's is checked, since only theirs carries rules of its own."""
    aspect, caste = (
        table.choice("aspect", JADE_COLORS.values(), ""),
        key(table.text("caste", "")).removesuffix("_caste"),
    )
    return pick("Solar caste", caste, CASTES[kind], table.place) if caste and kind == "solar" else caste or aspect


def by_attribute(kind: str) -> bool:
    """Whether this kind of Exalt learns Excellencies for Attributes, and not for Abilities."""
    return kind in ("lunar", "alchemical")


def excellency(number: int, trait: str) -> str:
    return f"{EXCELLENCIES[number - 1]} {title(trait)} Excellency"


def _by_name(table: Table, noun: str, items: list[Weapon]) -> dict[str, Weapon]:
    found: dict[str, Weapon] = {}
    for item in items:
        if found.setdefault(key(item.name), item) is not item and found[key(item.name)] != item:
            table.fail(f'two {noun} are called "{item.name}". Rename one.')
    return {item.name: item for item in found.values()}


def _excellencies(table: Table, traits: list[str]) -> dict[str, tuple[int, ...]]:
    def number(text: str) -> int:
        names = [*EXCELLENCIES, "1", "2", "3"]
        return names.index(pick("Excellency", text, names, table.place)) % 3 + 1

    return {pick("trait", name, traits, table.place): tuple(map(number, table.texts(name))) for name in table.names()}


def _combos(table: Table, known: list[str]) -> dict[str, frozenset[str]]:
    return {
        name: frozenset(pick("Charm on this sheet called", each, known, table.place) for each in table.texts(name))
        for name in table.names()
    }
