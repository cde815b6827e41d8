"""Reading gear from a sheet: a name from the book's tables, or a table of its own."""

import json
import re
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from rulezero.engine.events import DAY, HOUR, MINUTE, MONTH, WEEK
from rulezero.engine.ratings import read_entries
from rulezero.engine.reading import Table, whole_number
from rulezero.engine.ruleset import Ruleset
from rulezero.games.exalted.gear import ARROWS, loaded
from rulezero.games.exalted.reading import by_type, damage_code, gear_entry
from rulezero.games.exalted2 import gear_tables
from rulezero.games.exalted2.gear import JADE_COLORS, MATERIALS, Armor, Poison, Weapon
from rulezero.names import key, pick

TIMES = {"month": MONTH, "week": WEEK, "day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1, "tick": 1}
_TAGS = {"2": "two_handed", "C": "clinch", "N": "natural", "P": "piercing", "R": "reach", "T": "throwable"}


def _item(table: Table, has_motes: bool) -> dict[str, Any]:
    material = table.choice("material", MATERIALS, "")
    cost = table.number("attune", 0, low=0)
    return {
        "name": table.text("name"),
        "material": material,
        "color": table.choice("color", JADE_COLORS, ""),
        "attune": cost,
        "attuned": table.flag("attuned", has_motes and bool(material or cost)),
        "harmonized": table.flag("harmonized"),
    }


def read_weapon(
    owner: Table,
    written: object,
    position: int,
    has_motes: bool,
    abilities: Iterable[str],
    rules: Ruleset | None = None,
) -> Weapon:
    table = gear_entry(
        owner, written, "weapon", position, rules.gear["weapons"] if rules else gear_tables.WEAPONS, MATERIALS
    )
    code = damage_code(table.text("damage"))
    if code is None:
        table.fail(f'damage is written like "3L", "0B" or "5L/2", not "{table.text("damage")}".')
    tags = [tag for text in table.texts("tags") for tag in re.findall(r"[^\s,]+", text)]
    tags = [pick("tag", tag, [*_TAGS, "O"], table.place) for tag in tags]
    ability = table.choice("ability", abilities, "melee")
    ranged = ability in ("archery", "thrown")
    parries = key(table.text("defense", "none" if ranged else "0")) not in ("none", "")
    weapon = Weapon(
        **_item(table, has_motes),
        speed=table.number("speed", 5, low=1),
        accuracy=table.number("accuracy", 0),
        damage=code[0],
        damage_type=code[1],
        overwhelming=table.number("overwhelming", code[2], low=0),
        defense=table.number("defense", 0) if parries else 0,
        parries=parries,
        rate=table.number("rate", 1, low=1),
        ability=ability,
        range=table.number("range", 0, low=0),
        max_strength=table.number("max_strength", 0, low=0),
        specialty=table.text("specialty", ""),
    )
    flags: dict[str, Any] = {flag: table.flag(flag, tag in tags) for tag, flag in _TAGS.items()}
    counted = table.number("ammunition", int(flags["throwable"] and not ranged), low=0)
    weapon = replace(weapon, **flags, ammunition=counted)
    if arrows := table.choice("arrows", ARROWS, ""):
        weapon = loaded(weapon, arrows)
    if rules and table.has("poison"):
        weapon = replace(weapon, poison=read_poison(table, table.get("poison"), 1, rules))
    weapon = replace(weapon, entries=read_entries(table, rules, "weapon")) if rules else weapon
    table.finish()
    if weapon.ammunition and not (ranged or weapon.throwable):
        table.fail("only a weapon that is shot or thrown has ammunition. Leave it out, or add the T tag.")
    if "O" in tags and not weapon.overwhelming:
        table.fail('the O tag needs a rating. Add overwhelming = 2, or write the damage like "5L/2".')
    if weapon.range and not (ranged or weapon.throwable):
        table.fail('a weapon with a range needs ability = "archery" or "thrown", or the T tag.')
    if (ranged or weapon.throwable) and not weapon.range:
        table.fail("a weapon that is shot or thrown needs a range in yards. Add one, like range = 100.")
    return weapon


def read_armor(owner: Table, written: object, has_motes: bool, rules: Ruleset) -> Armor:
    table = gear_entry(owner, written, "armor", 1, rules.gear["armor"], MATERIALS)
    soak, hardness = by_type(table, "soak"), by_type(table, "hardness", "0")
    armor = Armor(
        **_item(table, has_motes),
        lethal=soak[0],
        bashing=soak[1],
        lethal_hardness=hardness[0],
        bashing_hardness=hardness[1],
        mobility=-abs(table.number("mobility", 0)),
        fatigue=table.number("fatigue", 0, low=0),
        entries=read_entries(table, rules, "armor"),
    )
    table.finish()
    return armor


def read_poison(owner: Table, written: object, position: int, rules: Ruleset) -> Poison:
    table = gear_entry(owner, written, "poison", position, rules.gear["poisons"])
    amount, _, interval = table.text("damage").partition("/")
    code = damage_code(amount)
    if code is None or code[0] < 1 or not interval.strip():
        table.fail(f'damage is written like "6L/action" or "2B/10 minutes", not "{table.text("damage")}".')
    toxicity = re.fullmatch(r"([1-9][0-9]{0,2})([LM]{0,2})", table.text("toxicity").upper().replace(" ", ""))
    if not toxicity or "m" in key(str(table.get("tags"))).split("_"):
        table.fail('toxicity is a number with any of the book\'s tags after it, like 3, "3M" or "5L".')
    poison = Poison(
        name=table.text("name"),
        damage=code[0],
        damage_type=code[1],
        interval=0 if key(interval) == "action" else _seconds(table, "damage", interval),
        toxicity=int(toxicity[1]),
        mild="M" in toxicity[2],
        unrolled="L" in toxicity[2],
        penalty=abs(table.number("penalty", 0)),
        written=json.dumps(table.written, default=str),
    )
    if key(tolerance := table.text("tolerance", "none")) not in ("none", "0", ""):
        doses, _, period = tolerance.replace(" per ", "/").partition("/")
        number = whole_number(doses)
        trait = pick("trait", doses, rules.traits, f"{table.place}: tolerance") if number is None else ""
        poison = replace(poison, tolerance=number or 0, tolerated_by=trait, period=_seconds(table, "tolerance", period))
    poison = replace(poison, entries=read_entries(table, rules, "poison"))
    table.finish()
    return poison


def _seconds(table: Table, name: str, text: str) -> int:
    match = re.fullmatch(rf"([1-9][0-9]{{0,3}})? ?({'|'.join(TIMES)})s?", text.strip().lower())
    if not match:
        table.fail(f'{name} needs a time after the slash, like "/day" or "/10 minutes", not "{text.strip()}".')
    return int(match[1] or 1) * TIMES[match[2]]


LIMBS = ("punch", "kick", "clinch")
PUNCH, KICK, BARE_CLINCH = (read_weapon(Table({}, "the book"), name, 1, False, ["martial_arts"]) for name in LIMBS)
