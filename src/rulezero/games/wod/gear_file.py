"""Reading gear from a sheet: a name from the book's tables, or a table of its own."""

import re
from collections.abc import Mapping
from typing import Any

from rulezero.engine.ratings import read_entries
from rulezero.engine.reading import Table
from rulezero.engine.ruleset import Ruleset
from rulezero.games.wod.gear import DAMAGE_TYPES, FISTS, NO_ARMOR, Armor, DamageType, Line, Weapon
from rulezero.games.wod.traits import is_skill
from rulezero.names import key, unknown

_FLAGS = ("two_handed", "autofire", "improvised", "silver")


def damage_code(text: str) -> tuple[int, DamageType] | None:
    """The amount and the type in "3L", "3 (L)" or "3 lethal"."""
    match = re.fullmatch(r"\+?([0-9]{1,6})\(?([a-z]+)\)?", text.lower().replace(" ", ""))
    types = [each for each in DAMAGE_TYPES.values() if match and each.startswith(match[2])]
    return (int(match[1]), types[0]) if match and types else None


def _entry(owner: Table, written: object, noun: str, position: int, lines: Mapping[str, Mapping[str, object]]) -> Table:
    """A name is a line of the book's, perhaps after "silver". A table inherits only from a `base` that it states."""
    if isinstance(written, str):
        metal, _, rest = written.strip().partition(" ")
        silver = key(metal) == "silver" and noun == "weapon" and rest
        written = {"name": written} | ({"base": rest, "silver": True} if silver else {"base": written})
    table = Table(written, f"{owner.place}: {noun} {position}")
    inherited: Line = {}
    if base := table.text("base", ""):
        known = {key(name).replace("_", ""): name for name in lines}  # "great sword" is the greatsword.
        if key(base).replace("_", "") not in known:
            fix = f'For one of your own, write a table: {{ name = "{table.text("name", base)}", ... }}.'
            owner.fail(f"{unknown(f'{noun} in the book named', base, lines)} {fix}")
        base = known[key(base).replace("_", "")]
        inherited = {"name": base, "base": base} | {key(name): value for name, value in lines[base].items()}
    elif noun == "armor":
        inherited = {"name": noun}
    own = {key(name): table.get(name) for name in table.names() if key(name) != "base"}
    return owner.named(inherited | own, noun, position)


def _ranges(table: Table) -> tuple[int, int, int]:
    """From "20/40/80", or from the short range alone."""
    text = "/".join(table.texts("range")) or "0"
    if not re.fullmatch(r"[0-9]{1,6}((/[0-9]{1,6}){2})?", text.replace(" ", "")):
        table.fail(f'range is in yards, written like 20 or "20/40/80", not "{text}".')
    short, *rest = map(int, text.split("/"))
    medium, long = rest or (2 * short, 4 * short)
    if not short <= medium <= long:
        table.fail(f'range goes from short to long, like "20/40/80", not "{text}".')
    return short, medium, long


def _shots(table: Table) -> int:
    text = table.text("shots", "0").replace(" ", "")
    if not re.fullmatch(r"[0-9]{1,6}(\+1)?", text):
        table.fail(f'shots is written like 6 or "17+1", not "{text}".')
    return sum(map(int, text.split("+")))


def read_weapon(owner: Table, written: object, position: int, rules: Ruleset) -> Weapon:
    if isinstance(written, str) and key(written) in {FISTS.name, "unarmed"} - {*map(key, rules.gear["weapons"])}:
        return FISTS
    table = _entry(owner, written, "weapon", position, rules.gear["weapons"])
    if (code := damage_code(table.text("damage"))) is None:
        table.fail(f'damage is written like "3L", "2B" or "1A", not "{table.text("damage")}".')
    bow, (short, medium, long) = table.flag("bow"), _ranges(table)
    skills = [name for name, trait in rules.traits.items() if is_skill(trait)]
    skill = table.choice("skill", skills, "firearms" if bow else "weaponry")
    size, ranged = table.number("size", 0, low=0), skill in ("firearms", "athletics")
    flags: dict[str, Any] = {flag: table.flag(flag) for flag in _FLAGS}
    weapon = Weapon(
        name=table.text("name"),
        base=table.text("base", ""),
        damage=code[0],
        damage_type=code[1],
        skill=skill,
        size=size,
        min_strength=table.number("min_strength", 0 if ranged else size, low=0),
        again=table.number("again", 10, low=8, high=10),
        piercing=table.number("piercing", 0, low=0),
        range=short,
        medium_range=medium,
        long_range=long,
        shots=_shots(table),
        defense_against_unarmed=table.number("defense_against_unarmed", 0, low=0),
        bow=bow,
        natural=table.flag("natural", skill == "brawl"),
        **flags,
        entries=read_entries(table, rules, "weapon"),
    )
    table.finish()
    if (weapon.shots or weapon.autofire) and not ranged:
        table.fail('a weapon with shots or autofire needs skill = "firearms", or "athletics" if it is thrown.')
    return weapon


def _ratings(table: Table) -> tuple[int, int]:
    """General and ballistic armor, each by its own key or together as "1/2"."""
    text = table.text("rating", "").replace(" ", "")
    if not text:
        return table.number("general", 0, low=0), table.number("ballistic", 0, low=0)
    if not (match := re.fullmatch(r"([0-9]{1,6})/([0-9]{1,6})", text)):
        table.fail(f'rating is general and then ballistic armor, written like "1/2", not "{text}".')
    if any([table.has("general"), table.has("ballistic")]) and not table.has("base"):
        table.fail("rating already gives general and ballistic armor. Keep it, or those.")
    return int(match[1]), int(match[2])


def read_armor(owner: Table, written: object, rules: Ruleset) -> Armor:
    if not written or (isinstance(written, str) and key(written) == "none"):
        return NO_ARMOR
    table = _entry(owner, written, "armor", 1, rules.gear["armor"])
    general, ballistic = _ratings(table)
    armor = Armor(
        name=table.text("name"),
        base=table.text("base", ""),
        general=general,
        ballistic=ballistic,
        min_strength=table.number("min_strength", 0, low=0),
        defense=-abs(table.number("defense", 0)),
        speed=-abs(table.number("speed", 0)),
        bulletproof=table.flag("bulletproof"),
        entries=read_entries(table, rules, "armor"),
    )
    table.finish()
    return armor
