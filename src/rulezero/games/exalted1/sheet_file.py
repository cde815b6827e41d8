"""Reading the keys of a character's table that belong to this game."""

from typing import Any

from msgspec.structs import asdict, replace

from rulezero.engine import sheets
from rulezero.engine.reading import Table
from rulezero.engine.ruleset import Ruleset
from rulezero.games.exalted.gear import NO_SHIELD, read_shield
from rulezero.games.exalted.limit import read_flaw
from rulezero.games.exalted.reading import read_specialties
from rulezero.games.exalted.traits import KINDS, MORTALS
from rulezero.games.exalted1.abilities import ability_named
from rulezero.games.exalted1.book import CASTES
from rulezero.games.exalted1.gear import NO_ARMOR, Weapon
from rulezero.games.exalted1.gear_file import read_armor, read_weapon
from rulezero.games.exalted1.sheet import Charm, Sheet
from rulezero.names import key, pick

GRADES = {"weak": (4, 2, 3), "competent": (5, 3, 4), "elite": (6, 4, 6)}
"""An extra's initiative and combat pool, Valor, and Willpower."""


def read_sheet(table: Table, base: sheets.Sheet, rules: Ruleset) -> Sheet:
    grade = table.choice("grade", GRADES, "")
    kind: Any = table.choice("kind", KINDS, "extra" if grade else "heroic-mortal")
    if grade:
        base = replace(base, traits=_graded(table, base, grade))
    traits, awakened = base.traits, table.flag("awakened", kind not in MORTALS or _states_pools(base))
    ratings = traits.as_dict()
    unarmed = max(("brawl", "martial_arts"), key=lambda name: ratings.get(traits.heir(name), -1))
    listed = enumerate(table.items("weapons"), start=1)
    weapons = [read_weapon(table, each, n, awakened, unarmed, rules) for n, each in listed]
    fist, kick = (read_weapon(table, name, 1, False, unarmed, rules) for name in ("fist", "kick"))
    charms = {each.name: each for each in base.powers.values() if isinstance(each, Charm)}
    backgrounds, combos, specialties = map(table.table, ("backgrounds", "combos", "specialties"))

    stat_block = bool(base.squad) or not table.table("traits").names()

    def ability(name: str) -> str:
        return traits.heir(ability_named(name, rules, table.place))

    return Sheet(
        **asdict(base),
        kind=kind,
        caste=table.choice("caste", CASTES, "") if kind == "solar" else _caste_or_aspect(table),
        awakened=awakened,
        creature_of_darkness=table.flag("creature_of_darkness", kind in ("abyssal", "infernal")),
        grade=grade,
        combat_pool=GRADES[grade][0] if grade else 0,
        weapons=_distinct(table, weapons),
        limbs=(fist, kick),
        armor=read_armor(table, table.get("armor"), awakened, rules) if table.get("armor") else NO_ARMOR,
        shield=read_shield(table, table.get("shield"), rules) if table.get("shield") else NO_SHIELD,
        specialties=tuple(read_specialties(specialties, ability)),
        favored=tuple(dict.fromkeys(map(ability, table.texts("favored")))),
        backgrounds={name: backgrounds.number(name, low=0) for name in backgrounds.names()},
        charms=charms,
        combos={name: _combo(combos, name, charms) for name in combos.names()},
        flaw=read_flaw(table, kind, traits),
        spend_first=table.choice("spend_first", ("personal", "peripheral"), "personal"),
        new=table.flag("new", not stat_block and not table.has("experience")),
    )


def _caste_or_aspect(table: Table) -> str:
    caste, aspect = table.text("caste", ""), table.text("aspect", "")
    return key(caste or aspect)


def _states_pools(base: sheets.Sheet) -> bool:
    return any(name in base.fixed for name in ("personal_motes", "peripheral_motes"))


def _graded(table: Table, base: sheets.Sheet, grade: str) -> sheets.Traits:
    written = table.table("traits")
    given = dict(zip(("valor", "willpower"), GRADES[grade][1:], strict=True))
    ratings = base.traits.as_dict()
    ratings |= {name: max(ratings[name], n) for name, n in given.items() if name in ratings and not written.has(name)}
    return base.traits.with_ratings(ratings)


def _distinct(table: Table, weapons: list[Weapon]) -> tuple[Weapon, ...]:
    found: dict[str, Weapon] = {}
    for weapon in weapons:
        if found.setdefault(key(weapon.name), weapon) != weapon:
            table.fail(f'two weapons are called "{weapon.name}". Rename one.')
    return tuple(found.values())


def _combo(table: Table, name: str, known: dict[str, Charm]) -> frozenset[str]:
    charms = [known[pick("Charm on this sheet called", each, known, table.place)] for each in table.texts(name)]
    for charm in charms:
        if charm.duration != "instant":
            table.fail(f"{name}: only instant Charms go in a Combo. Take {charm.name} out.")
    for kind in ("simple", "extra-action"):
        if len({charm.name for charm in charms if charm.type == kind}) > 1:
            table.fail(f"{name}: a Combo holds at most one {kind} Charm. Take the others out.")
    return frozenset(charm.name for charm in charms)
