"""Reading gear from a sheet: a name from the book's tables, or a table of its own."""

from collections.abc import Mapping
from typing import Any, get_args

from msgspec.structs import replace

from rulezero.engine.ratings import read_entries
from rulezero.engine.reading import Table
from rulezero.engine.ruleset import Ruleset
from rulezero.games.exalted.gear import ARROWS, loaded
from rulezero.games.exalted.reading import Line, by_type, damage_code, gear_entry
from rulezero.games.exalted1.abilities import read_ability
from rulezero.games.exalted1.book import POWER_WEAPONS
from rulezero.games.exalted1.gear import MATERIALS, Armor, ArmorClass, Weapon
from rulezero.names import key


def _item(table: Table, has_motes: bool) -> dict[str, Any]:
    material, cost = table.choice("material", MATERIALS, ""), table.number("attune", 0, low=0)
    return {
        "name": table.text("name"),
        "material": material,
        "artifact": table.flag("artifact", bool(material or cost)),
        "attune": cost,
        "attuned": table.flag("attuned", has_motes and bool(cost)),
    }


def weapon_lines(rules: Ruleset) -> dict[str, Line]:
    """A line's `core` holds the numbers that differ without Power Combat."""
    lines = {}
    for name, line in rules.gear["weapons"].items():
        core = line.get("core")
        older = dict(core) if isinstance(core, Mapping) and not POWER_WEAPONS.under(rules) else {}
        lines[name] = {each: value for each, value in line.items() if each != "core"} | older
    return lines


def read_weapon(owner: Table, written: object, position: int, has_motes: bool, unarmed: str, rules: Ruleset) -> Weapon:
    """`unarmed` is the Ability of a natural weapon that names none."""
    table = gear_entry(owner, written, "weapon", position, weapon_lines(rules), MATERIALS)
    code = damage_code(table.text("damage"))
    if code is None or code[2]:
        table.fail(f'damage is written like "3L" or "0B", not "{table.text("damage")}".')
    natural = table.flag("natural")
    ability = read_ability(table, rules, unarmed if natural else "melee")
    if ability not in rules.traits and not rules.retired.get(ability):
        table.fail(f"{ability} is no Ability under these rules. Name another, or switch on the rule that adds it.")
    ranged = ability in ("archery", "thrown")
    parries = key(table.text("defense", "none" if ranged else "0")) not in ("none", "")
    weapon = Weapon(
        **_item(table, has_motes),
        speed=table.number("speed", 0),
        accuracy=table.number("accuracy", 0),
        damage=code[0],
        damage_type=code[1],
        defense=table.number("defense", 0) if parries else 0,
        rate=table.number("rate", 0, low=0),
        ability=ability,
        parries=parries,
        ranged=ranged,
        range=table.number("range", 0, low=0),
        min_strength=table.number("min_strength", 0, low=0),
        max_strength=table.number("max_strength", 0, low=0),
        specialty=table.text("specialty", ""),
        natural=natural,
        piercing=table.flag("piercing"),
        arrows="broadhead" if ability == "archery" else "",
    )
    if arrows := table.choice("arrows", ARROWS, ""):
        if not weapon.arrows:
            table.fail('only a weapon with ability = "archery" has arrows. Leave them out.')
        weapon = loaded(weapon, arrows)
    weapon = replace(weapon, entries=read_entries(table, rules, "weapon"))
    table.finish()
    if ranged and not weapon.range:
        table.fail("a weapon that is shot or thrown needs a range in yards. Add one, like range = 100.")
    return weapon


def read_armor(owner: Table, written: object, has_motes: bool, rules: Ruleset) -> Armor:
    """Ruling: armor that states no class has that of the book's armor with the like lethal soak."""
    table = gear_entry(owner, written, "armor", 1, rules.gear["armor"], MATERIALS)
    soak, hardness = by_type(table, "soak"), by_type(table, "hardness", "0")
    classes = get_args(ArmorClass)[1:]
    weight: Any = table.choice("class", classes, classes[sum(soak[0] > most for most in (4, 6, 9))])
    armor = Armor(
        **_item(table, has_motes),
        weight=weight,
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
