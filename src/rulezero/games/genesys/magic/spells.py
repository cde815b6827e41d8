"""The table of spells and their additional effects, and a spell as someone has shaped it."""

from typing import Literal, Self, get_args

import msgspec
from msgspec import Struct

from rulezero.engine.state.sheets import TraitName
from rulezero.games.genesys.book import Band
from rulezero.games.genesys.records import Result
from rulezero.games.genesys.sheet.traits import MAGIC_SKILLS

SpellName = Literal["attack", "augment", "barrier", "conjure", "curse", "dispel", "heal", "utility"]
SPELL_NAMES: tuple[SpellName, ...] = get_args(SpellName)
EXTRA_TARGET = "extra target"


class SpellRow(Struct, frozen=True):
    """A row of the table of spells. `effects` gives what each additional effect adds to the difficulty."""

    skills: tuple[str, ...]
    difficulty: int
    range: Band
    effects: dict[str, int]


_ATTACK = ("blast", "close combat", "deadly", "fire", "ice", "impact", "lightning", "non-lethal")
SPELLS: dict[SpellName, SpellRow] = {
    "attack": SpellRow(
        ("arcana", "divine", "primal", "runes"),
        1,
        "short",
        dict.fromkeys(_ATTACK, 1) | {"destructive": 2, "empowered": 2},
    ),
    "augment": SpellRow(
        ("divine", "primal", "runes", "verse"),
        2,
        "engaged",
        {"haste": 1, "swift": 1, "divine health": 1, EXTRA_TARGET: 2},
    ),
    "barrier": SpellRow(
        ("arcana", "divine", "runes"), 1, "engaged", {"add defense": 2, "empowered": 2, EXTRA_TARGET: 1}
    ),
    "conjure": SpellRow(("arcana", "primal"), 1, "engaged", {}),
    "curse": SpellRow(
        ("arcana", "divine", "runes", "verse"),
        2,
        "short",
        {"enervate": 1, "despair": 2, "paralyzed": 3, EXTRA_TARGET: 2},
    ),
    "dispel": SpellRow(("arcana", "verse"), 3, "short", {EXTRA_TARGET: 2}),
    "heal": SpellRow(
        ("divine", "primal", "verse"),
        1,
        "engaged",
        {"restoration": 1, "heal critical": 2, "revive": 2, "resurrection": 4, EXTRA_TARGET: 1},
    ),
    "utility": SpellRow(MAGIC_SKILLS, 1, "extreme", {}),
}
EFFECT_NAMES = tuple(dict.fromkeys(effect for each in SPELLS.values() for effect in each.effects))
ONLY_WITH = {"non-lethal": "primal", "divine health": "divine", "despair": "divine"}
ONE_TARGET = ("despair", "paralyzed")


class Spell(Struct, frozen=True):
    """A spell with its effects, the bands added to its range, and all that it takes from its caster.

    A Conjure makes a `thing`, or brings in a `minion` from the reserve.
    """

    name: SpellName
    skill: TraitName
    effects: tuple[str, ...] = ()
    farther: int = 0
    characteristic: int = 0
    knowledge: int = 0
    bonus_damage: int = 0
    thing: str = ""
    minion: str = ""


class Casting(Struct, frozen=True):
    """A spell and its check. A `stored` one is let loose with no check, and cannot be concentrated on."""

    spell: Spell
    result: Result
    stored: bool = False
    auto_fire: bool = False

    def packed(self) -> str:
        """As text, which an effect can keep."""
        return msgspec.json.encode(self, enc_hook=int).decode()

    @classmethod
    def unpacked(cls, text: object) -> Self:
        return msgspec.json.decode(str(text), type=cls)
