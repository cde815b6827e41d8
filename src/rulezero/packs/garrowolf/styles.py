"""Martial styles as data: reading them from a sheet, and the two samples."""

from typing import NamedTuple

from rulezero.authoring import Table, key
from rulezero.games import exalted1 as ex
from rulezero.packs.garrowolf.abilities import NEW

TIERS = ("mortal", "dragon_blooded", "solar")
STYLE_ABILITIES = ("hard_style", "soft_style")


class Tier(NamedTuple):
    """What a technique does for one kind of user. The first three are for an attack, and the next two for a guard."""

    dice: int = 0
    damage: int = 0
    piercing: bool = False
    defense: int = 0
    soak: int = 0
    note: str = ""


class Technique(NamedTuple):
    name: str
    style: str
    ability: str
    guard: bool
    master: bool
    motes: int | None
    tiers: tuple[Tier, ...]


SAMPLES: dict[str, dict[str, object]] = {
    "falling hammer": {
        "kind": "hard",
        "techniques": [
            {
                "name": "Anvil Strike",
                "mortal": {"damage": 1},
                "dragon_blooded": {"damage": 2, "dice": 1},
                "solar": {"damage": 4, "dice": 1, "piercing": True, "note": "It breaks stone."},
            },
            {
                "name": "Rooted Brace",
                "use": "guard",
                "mortal": {"soak": 1},
                "dragon_blooded": {"soak": 2},
                "solar": {"soak": 4},
            },
        ],
    },
    "bending reed": {
        "kind": "soft",
        "techniques": [
            {
                "name": "Leaping Reed",
                "ability": "athletics",
                "mortal": {"dice": 1},
                "dragon_blooded": {"dice": 2},
                "solar": {"dice": 4, "note": "The leap clears a house."},
            },
            {
                "name": "Yielding Step",
                "use": "guard",
                "mortal": {"defense": 1},
                "dragon_blooded": {"defense": 2},
                "solar": {"defense": 4},
            },
        ],
    },
}


def _read_tier(owner: Table, name: str, guard: bool) -> Tier:
    if not owner.has(name):
        owner.fail(f"a technique has an effect for each of {', '.join(TIERS)}. Add {name} = {{ ... }}.")
    table = owner.table(name)
    note = table.text("note", "")
    if guard:
        tier = Tier(defense=table.number("defense", 0), soak=table.number("soak", 0), note=note)
    else:
        tier = Tier(table.number("dice", 0), table.number("damage", 0), table.flag("piercing"), note=note)
    table.finish()
    return tier


def _read_technique(table: Table, style: str, ability: str, master: bool) -> Technique:
    guard = table.choice("use", ("attack", "guard"), "attack") == "guard"
    known = [*(each for caste in ex.CASTES.values() for each in caste), *STYLE_ABILITIES, *NEW]
    technique = Technique(
        table.text("name"),
        style,
        table.choice("ability", known, ability),
        guard,
        master,
        table.number("motes", low=0) if table.has("motes") else None,
        tuple(_read_tier(table, tier, guard) for tier in TIERS),
    )
    table.finish()
    if technique.motes and not master:
        table.fail("only the techniques of a master-level style cost motes. Add master = true to the style.")
    return technique


def read_styles(owner: Table, name: str) -> tuple[Technique, ...]:
    """Every technique of a sheet's styles, each of which is a sample's name or a table."""
    found: dict[str, Technique] = {}
    for position, written in enumerate(owner.items(name), start=1):
        if isinstance(written, str):
            sample = Table({"style": written}, owner.place).choice("style", SAMPLES)
            written = {"name": sample} | SAMPLES[sample]
        style = owner.named(written, "style", position)
        ability, master = f"{style.choice('kind', ('hard', 'soft'))}_style", style.flag("master")
        for number, each in enumerate(style.items("techniques"), start=1):
            technique = _read_technique(style.named(each, "technique", number), style.text("name"), ability, master)
            if found.setdefault(key(technique.name), technique) != technique:
                owner.fail(f'two techniques are called "{technique.name}". Rename one.')
        style.finish()
    return tuple(found.values())
