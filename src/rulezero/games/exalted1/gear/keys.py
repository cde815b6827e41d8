"""The keys of a weapon and of armor."""

from collections.abc import Mapping
from typing import Annotated, Any, get_args

from rulezero.engine.rules.ruleset import Ruleset
from rulezero.games.exalted.gear.items import loaded
from rulezero.games.exalted.gear.keys import RANGED, ExaltedArmorKeys, ExaltedWeaponKeys, damage_code
from rulezero.games.exalted.sheet.traits import abilities
from rulezero.games.exalted.wounds import DamageType
from rulezero.games.exalted1.book import POWER_WEAPONS
from rulezero.games.exalted1.gear.items import MATERIALS, Armor, ArmorClass, Weapon
from rulezero.games.exalted1.sheet.traits import Ability
from rulezero.schema.fields import Field, Notation, given
from rulezero.schema.tables import Table


def _damage(text: str, rules: Ruleset) -> tuple[int, DamageType] | None:
    code = damage_code(text)
    return code[:2] if code and not code[2] else None


Damage = Annotated[tuple[int, DamageType], Notation(_damage, '"3L" or "0B"')]
Material = Annotated[str, Field("The magical material that it is made of.", choices=MATERIALS, group="artifact")]
IsArtifact = Annotated[bool | None, Field("It is one if it has a material or is attuned.", group="artifact")]
_MADE_OF = {each: {"material": each} for each in MATERIALS}


def _artifact(keys: "WeaponKeys | ArmorKeys", has_motes: bool) -> dict[str, Any]:
    return keys.same("name", "material", "attune") | {
        "artifact": given(keys.artifact, bool(keys.material or keys.attune)),
        "attuned": given(keys.attuned, has_motes and bool(keys.attune)),
    }


class WeaponKeys(ExaltedWeaponKeys, frozen=True, kw_only=True):
    damage: Annotated[Damage, Field("Added to Strength, with its type.")]
    speed: Annotated[int, Field("Added to initiative.")] = 0
    rate: Annotated[int, Field("The most uses in a turn. With 0 there is no limit.", low=0)] = 0
    ability: Annotated[Ability, Field("What it is used with: Melee, unless it is natural.", suggest=abilities)] = ""
    min_strength: Annotated[int, Field("The Strength that it needs.", low=0)] = 0
    natural: Annotated[bool, Field("It is part of the body.")] = False
    piercing: Annotated[bool, Field("It halves armor's soak.")] = False
    material: Material = ""
    artifact: IsArtifact = None

    prefixes = _MADE_OF

    @classmethod
    def inherited(cls, table: Table, rules: Ruleset) -> Mapping[str, object]:
        """A line's `core` holds the numbers that differ without Power Combat."""
        line = dict(super().inherited(table, rules))
        core = line.pop("core", None)
        return line | dict(core) if isinstance(core, Mapping) and not POWER_WEAPONS.under(rules) else line

    def weapon(self, has_motes: bool, unarmed: str, rules: Ruleset) -> Weapon:
        """`unarmed` is the Ability of a natural weapon that names none."""
        ability = self.ability or (unarmed if self.natural else "melee")
        if ability not in rules.traits and not rules.retired.get(ability):
            self.fail(f"{ability} is no Ability under these rules. Name another, or switch on the rule that adds it.")
        if self.arrows and ability != "archery":
            self.fail('only a weapon with ability = "archery" has arrows. Leave them out.')
        ranged = ability in RANGED
        if ranged and not self.range:
            self.fail("a weapon that is shot or thrown needs a range in yards. Add one, like range = 100.")
        (damage, damage_type), (parries, defense) = self.damage, self.parry(ranged)
        weapon = Weapon(
            **_artifact(self, has_motes),
            **self.same("speed", "accuracy", "rate", "range", "min_strength", "max_strength"),
            **self.same("specialty", "natural", "piercing"),
            damage=damage,
            damage_type=damage_type,
            defense=defense,
            parries=parries,
            ability=ability,
            ranged=ranged,
            arrows="broadhead" if ability == "archery" else "",
            entries=self.entries(),
        )
        return loaded(weapon, self.arrows) if self.arrows else weapon


class ArmorKeys(ExaltedArmorKeys, frozen=True, kw_only=True):
    weight: Annotated[
        str, Field("How heavy it is, if its soak would mislead.", name="class", choices=get_args(ArmorClass)[1:])
    ] = ""
    material: Material = ""
    artifact: IsArtifact = None

    prefixes = _MADE_OF

    def armor(self, has_motes: bool) -> Armor:
        """Ruling: armor that states no class has that of the book's armor with the like lethal soak."""
        lethal, _ = self.soak
        weight: Any = self.weight or get_args(ArmorClass)[1:][sum(lethal > most for most in (4, 6, 9))]
        return Armor(**_artifact(self, has_motes), **self.protection(), weight=weight)
