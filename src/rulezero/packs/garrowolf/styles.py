"""Martial styles as data: reading them from a sheet, and the two samples."""

from typing import Annotated, Literal, NamedTuple

from rulezero.authoring import Field, Record, key, pick
from rulezero.games import exalted1 as ex
from rulezero.packs.garrowolf.abilities import NEW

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
    mortal: Tier
    dragon_blooded: Tier
    solar: Tier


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


class TierKeys(Record, frozen=True, kw_only=True):
    dice: Annotated[int, Field("Added to an attack's dice.")] = 0
    damage: Annotated[int, Field("Added to an attack's damage.")] = 0
    piercing: Annotated[bool, Field("The attack halves armor's soak.")] = False
    defense: Annotated[int, Field("What a guard adds to defenses.")] = 0
    soak: Annotated[int, Field("What a guard adds to soak.")] = 0
    note: Annotated[str, Field("Shown whenever it is used.")] = ""

    def tier(self, use: str) -> Tier:
        strays = ("dice", "damage", "piercing") if use == "guard" else ("defense", "soak")
        for name in strays:
            if self.has(name):
                self.fail(f'a technique with use = "{use}" has no {name}. Leave it out, or change the use.')
        return Tier(**self.same(*Tier._fields))


_ABILITIES = (*(each for caste in ex.CASTES.values() for each in caste), *STYLE_ABILITIES, *NEW)


class TechniqueKeys(Record, frozen=True, kw_only=True):
    name: Annotated[str, Field("What it is called.")]
    use: Annotated[Literal["attack", "guard"], Field("An unarmed attack, or a guard until the next turn.")] = "attack"
    ability: Annotated[str, Field("What it rolls, if not its style's.", choices=_ABILITIES)] = ""
    motes: Annotated[int | None, Field("Its cost, in a master-level style.", low=0)] = None
    mortal: Annotated[TierKeys, Field("What it does for a mortal.")]
    dragon_blooded: Annotated[TierKeys, Field("What it does for any Exalt but a Solar.")]
    solar: Annotated[TierKeys, Field("What it does for a Solar.")]

    named_by = "name"

    def technique(self, style: "StyleKeys") -> Technique:
        if self.motes and not style.master:
            self.fail("only the techniques of a master-level style cost motes. Add master = true to the style.")
        tiers = tuple(each.tier(self.use) for each in (self.mortal, self.dragon_blooded, self.solar))
        ability = self.ability or f"{style.kind}_style"
        return Technique(self.name, style.name, ability, self.use == "guard", style.master, self.motes, *tiers)


class StyleKeys(Record, frozen=True, kw_only=True):
    """A name on its own is one of the samples."""

    name: Annotated[str, Field("What it is called.")]
    kind: Annotated[Literal["hard", "soft"], Field("Which of the two Abilities it uses.")]
    master: Annotated[bool, Field("It is of master level, and its techniques cost motes.")] = False
    techniques: Annotated[tuple[TechniqueKeys, ...], Field("What it teaches.")] = ()

    short = named_by = "name"

    @classmethod
    def expand(cls, written: object, rules: object) -> object:
        if not isinstance(written, str):
            return written
        sample = pick("style", written, SAMPLES)
        return {"name": sample} | SAMPLES[sample]

    @classmethod
    def short_forms(cls, rules: object) -> list[str]:
        return list(SAMPLES)


def techniques_of(styles: tuple[StyleKeys, ...], owner: Record) -> tuple[Technique, ...]:
    found: dict[str, Technique] = {}
    for technique in (each.technique(style) for style in styles for each in style.techniques):
        if found.setdefault(key(technique.name), technique) != technique:
            owner.fail(f'two techniques are called "{technique.name}". Rename one.')
    return tuple(found.values())
