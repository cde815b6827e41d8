"""Reading weapons, armor and implements: by name from the tables in force, or written out."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import count
from typing import Any

from msgspec.structs import replace

from rulezero.engine.ratings import read_entries
from rulezero.engine.reading import Table
from rulezero.engine.ruleset import Ruleset
from rulezero.games.genesys.book import BANDS
from rulezero.games.genesys.gear import (
    CONJURED,
    NO_ARMOR,
    QUALITIES,
    UNARMED,
    UNRATED,
    Armor,
    Implement,
    Quality,
    Weapon,
)
from rulezero.games.genesys.spells import EFFECT_NAMES
from rulezero.games.genesys.traits import CLOSE_SKILLS
from rulezero.names import key, nearest, pick

_KNOWN = {each.replace("_", ""): each for each in QUALITIES}
_UNAUTOMATED = ("cortosis", "cumbersome", "guided", "inferior", "ion", "prepare", "reinforced", "superior", "unwieldy")


def _with_line(table: Table, kind: str, rules: Ruleset, place: str) -> tuple[Table, str]:
    """An item's table, laid over the line that is its `base`, and the name of that line."""
    if not (like := table.text("base", "")):
        return Table(table.written, f"{place}: {table.text('name', kind if kind == 'armor' else None)}"), ""
    listed = pick(kind.removesuffix("s"), like, rules.gear[kind], place)
    own = {key(name): table.get(name) for name in table.names() if key(name) != "base"}
    return Table({"name": listed, **rules.gear[kind][listed], **own}, f"{place}: {listed}"), listed


def read_weapons(owner: Table, skills: list[str], rules: Ruleset) -> tuple[Weapon, ...]:
    """A grenade that is listed twice is two grenades, and a second knife is "knife 2"."""
    found: dict[str, Weapon] = {}
    for position, written in enumerate(owner.items("weapons", 100), start=1):
        table = Table({"base": written} if isinstance(written, str) else written, f"{owner.place}: weapon {position}")
        weapon = _weapon(*_with_line(table, "weapons", rules, owner.place), skills, rules)
        if key(weapon.name) in ("", key(CONJURED)):
            table.fail(f'a weapon cannot be called "{weapon.name}". Rename it.')
        elif (first := found.get(key(weapon.name))) is None:
            found[key(weapon.name)] = weapon
        elif weapon.grenade and replace(first, stock=weapon.stock) == weapon:
            found[key(weapon.name)] = replace(first, stock=(first.stock or 0) + (weapon.stock or 0))
        else:
            name = next(name for n in count(2) if key(name := f"{weapon.name} {n}") not in found)
            found[key(name)] = replace(weapon, name=name)
    return tuple(found.values())


@lru_cache(maxsize=8)
def everyones(rules: Ruleset) -> tuple[Weapon, tuple[Weapon, ...]]:
    """The unarmed attack, and the one-handed melee weapons that can be conjured."""
    lines = read_weapons(Table({"weapons": list(rules.gear["weapons"])}, "the gear"), list(rules.traits), rules)
    made = [replace(each, name=CONJURED) for each in lines if each.melee and each.hands == 1 and not each.unarmed]
    return next(each for each in lines if each.base == UNARMED), tuple(made)


def _weapon(table: Table, listed: str, skills: list[str], rules: Ruleset) -> Weapon:
    grenade = table.flag("grenade")
    skill = table.choice("skill", skills, "ranged" if grenade else "melee")
    reach: Any = table.choice("range", BANDS, "engaged" if skill in CLOSE_SKILLS else "short")
    if not (table.has("skill") or grenade) and reach != "engaged":
        table.fail(f'a weapon with {reach} range needs a skill for it. Add one, like skill = "ranged".')
    ratings, others = _qualities(table)
    stock = "count" if grenade else "reloads"
    table.text("notes", "")
    weapon = Weapon(
        name=table.text("name"),
        skill=skill,
        damage=table.number("damage"),
        crit=table.number("crit", 0, low=0),
        range=reach,
        ratings=tuple(ratings.items()),
        other_qualities=(*others, *table.texts("other_qualities")),
        adds_brawn=table.flag("adds_brawn", str(table.get("damage")).strip().startswith("+")),
        hands=table.number("hands", 1 + skill.endswith(("heavy", "gunnery")), low=1, high=2),
        grenade=grenade,
        drawn=table.flag("drawn"),
        stock=table.number(stock, low=0) if table.has(stock) else 1 if grenade else None,
        base=listed,
        entries=read_entries(table, rules, "weapon"),
    )
    table.finish()
    return weapon


def _qualities(table: Table) -> tuple[dict[Quality, int], list[str]]:
    """Those that the rules apply, and the rest. One that is nearly a known one is taken for a slip."""
    ratings: dict[Quality, int] = {}
    others = []
    for text in (part.strip() for each in table.texts("qualities") for part in each.split(",") if key(part)):
        name = text.rstrip("0123456789 ")
        rating = re.sub(r"\s", "", text[len(name) :])
        if quality := _KNOWN.get(key(name).replace("_", "")):
            if len(rating) > 6 or not (rating or quality in UNRATED):
                table.fail(f'{name} needs a rating below a million, like "{name} 2".')
            ratings[quality] = int(rating or 1)
        elif key(name) not in _UNAUTOMATED and (guess := nearest(name, QUALITIES)):
            meant = guess.replace("_", " ")
            table.fail(f'no quality "{name}". Did you mean "{meant}"? If it is your own, put it in other_qualities.')
        else:
            others.append(text)
    return ratings, others


def read_armor(owner: Table, rules: Ruleset) -> Armor:
    if isinstance(owner.get("armor"), Mapping):
        written = owner.table("armor")
    elif key(owner.text("armor", "")) in ("", "none"):
        return NO_ARMOR
    else:
        written = Table({"base": owner.text("armor")}, owner.place)
    table, _ = _with_line(written, "armor", rules, owner.place)
    table.text("notes", "")
    name, soak, defense = table.text("name", "armor"), table.number("soak", 0, low=0), table.number("defense", 0, low=0)
    armor = Armor(name, soak, defense, read_entries(table, rules, "armor"))
    table.finish()
    return armor


def read_implement(owner: Table) -> Implement:
    if not owner.has("implement"):
        return Implement()
    table = owner.table("implement")
    free = tuple(pick("spell effect", each, ("range", *EFFECT_NAMES), table.place) for each in table.texts("free"))
    implement = Implement(table.text("name", "implement"), table.number("damage", 0, low=0), free)
    table.finish()
    return implement
