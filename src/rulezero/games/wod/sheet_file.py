"""Reading the keys of a character's table, and of a power's, that belong to the World of Darkness."""

from collections.abc import Iterator
from typing import Any, get_args

from msgspec.structs import asdict, replace

from rulezero.engine import powers, sheets
from rulezero.engine.reading import Table, whole_number
from rulezero.engine.ruleset import Ruleset
from rulezero.errors import InputError
from rulezero.games.wod.creatures import ENERGIES, HEALING, MORTAL, read_healing, read_time
from rulezero.games.wod.gear import Weapon
from rulezero.games.wod.gear_file import damage_code, read_armor, read_weapon
from rulezero.games.wod.sheet import Power, Sheet, Specialty
from rulezero.games.wod.traits import Kind, Vice, Virtue, is_skill
from rulezero.names import key, pick


def read_sheet(table: Table, base: sheets.Sheet, rules: Ruleset) -> Sheet:
    labels: dict[str, Any] = {
        name: table.choice(name, filter(None, get_args(kind)), default)
        for name, kind, default in (("kind", Kind, "mortal"), ("virtue", Virtue, ""), ("vice", Vice, ""))
    }
    healing = read_healing(table.table("healing"), HEALING.get(labels["kind"], MORTAL))
    spends = labels["kind"] == "creature" or any(each.cost for each in healing)
    return Sheet(
        **asdict(base),
        **labels,
        weapons=_weapons(table, rules),
        armor=read_armor(table, table.get("armor"), rules),
        specialties=tuple(_specialties(table.table("specialties"), rules)),
        derangements=table.texts("derangements"),
        healing=healing,
        energy=table.text("energy", ENERGIES.get(labels["kind"], "energy" * spends)),
        new=table.flag("new"),
    )


def _weapons(table: Table, rules: Ruleset) -> tuple[Weapon, ...]:
    found: dict[str, Weapon] = {}
    for position, written in enumerate(table.items("weapons"), start=1):
        weapon = read_weapon(table, written, position, rules)
        if found.setdefault(key(weapon.name), weapon) != weapon:
            table.fail(f'two weapons are called "{weapon.name}". Rename one.')
    return tuple(found.values())


def _specialties(table: Table, rules: Ruleset) -> Iterator[Specialty]:
    skills = [name for name, trait in rules.traits.items() if is_skill(trait)]
    for name in table.names():
        skill = pick("Skill", name, skills, table.place)
        for each in table.texts(name):
            if whole_number(each) is not None or not key(each):
                table.fail(f'a Specialty has a name and no rating. Write it like {skill} = "swords".')
            yield Specialty(skill, each)


def read_pool(text: str, rules: Ruleset, place: str = "") -> tuple[tuple[str, ...], int]:
    """The traits, and the further dice, in "wits + stealth + 2"."""
    parts = [part.strip() for part in text.split("+")]
    traits = tuple(pick("trait", part, rules.traits, place) for part in parts if whole_number(part) is None)
    dice = sum(whole_number(part) or 0 for part in parts)
    if len(traits) > 2:
        raise InputError(f'{place}{": " * bool(place)}a pool has at most two traits, like "wits + stealth".')
    return traits, dice


def read_power(table: Table, base: powers.Power, rules: Ruleset) -> Power:
    roll, written = table.text("roll", ""), table.text("heals", "")
    if roll:
        read_pool(roll, rules, f"{table.place}: roll")
    if (heals := damage_code(written or "0B")) is None:
        table.fail(f'heals is written like "2B", "1L" or "1A", not "{written}".')
    dots = table.number("dots", 0, low=0)
    if dots and not (base.cost or roll or written or table.has("duration") or table.has("action")):
        base = replace(base, duration=powers.PERMANENT)  # A Merit that is only a rating is had, and never used.
    return Power(
        **asdict(base),
        dots=dots,
        instant=table.choice("action", ("reflexive", "instant"), "instant" if roll else "reflexive") == "instant",
        roll=roll,
        successes=table.number("successes", 1, low=1),
        heals=heals[0],
        heals_type=heals[1],
        takes=read_time(table, "takes", 0, "no time"),
    )
