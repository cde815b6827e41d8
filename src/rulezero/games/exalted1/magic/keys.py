"""The keys of a Charm, and the effects that one can have."""

from typing import Annotated, Any

from msgspec.structs import asdict, replace

from rulezero.engine.characters.powers import PowerKeys
from rulezero.engine.rules.powers import INSTANT, PERMANENT, Power
from rulezero.engine.rules.ruleset import Ruleset
from rulezero.games.exalted.magic.keys import Amount, amount_of
from rulezero.games.exalted.sheet.traits import abilities
from rulezero.games.exalted1.contexts import About
from rulezero.games.exalted1.sheet.sheet import Charm, CharmType, Moment
from rulezero.games.exalted1.sheet.traits import Ability
from rulezero.names import listing
from rulezero.schema.fields import Field

_ATTACKING, _DEFENDING, _EITHER = ("roll",), ("defense",), ("roll", "defense")

# Each effect, with the moments at which an instant Charm that has it can be used. The first is the usual one.
AMOUNTS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("dice", "successes", "split_dice", "rate"), _EITHER),
    **dict.fromkeys(("damage", "minimum_damage"), _ATTACKING),
    **dict.fromkeys(("soak", "hardness"), ("hit",)),
    "remove_levels": ("wound", "hit"),
    **dict.fromkeys(("attacks", "initiative", "healing"), ()),
}
FLAGS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("piercing", "aggravated", "undodgeable", "unblockable"), _ATTACKING),
    **dict.fromkeys(("perfect", "free_defense", "allows_parry", "allows_dodge"), _DEFENDING),
    "ignores_wounds": _EITHER,
}
CHARM_AMOUNTS = tuple(AMOUNTS)


class CharmKeys(PowerKeys, frozen=True, kw_only=True):
    type: Annotated[CharmType | None, Field("Reflexive, unless its effects say otherwise.")] = None
    ability: Annotated[Ability, Field("The only one that it helps.", suggest=abilities)] = ""
    on: Annotated[tuple[Moment, ...], Field("When it is used, if its effects do not say.", noun="moment")] = ()
    motes_per_die: Annotated[int, Field("For a Charm that sells dice.", low=0, group="roll")] = 0
    dice: Annotated[Amount, Field("Added to the roll.", group="roll")] = None
    successes: Annotated[Amount, Field("Added to the roll.", group="roll")] = None
    split_dice: Annotated[Amount, Field("Offset the penalty for several actions.", group="roll")] = None
    rate: Annotated[Amount, Field("Added to the weapon's Rate.", group="roll")] = None
    damage: Annotated[Amount, Field("Added to raw damage.", group="attack")] = None
    minimum_damage: Annotated[Amount, Field("Added to the least damage.", group="attack")] = None
    piercing: Annotated[bool, Field("It halves armor's soak.", group="attack")] = False
    aggravated: Annotated[bool, Field("The damage is aggravated.", group="attack")] = False
    undodgeable: Annotated[bool, Field("It cannot be dodged.", group="attack")] = False
    unblockable: Annotated[bool, Field("It cannot be parried.", group="attack")] = False
    attacks: Annotated[Amount, Field("Those of an Extra Action Charm.", group="attack")] = None
    perfect: Annotated[bool, Field("The defense cannot fail.", group="defense")] = False
    allows_dodge: Annotated[bool, Field("It dodges what cannot be dodged.", group="defense")] = False
    allows_parry: Annotated[bool, Field("It parries what cannot be parried.", group="defense")] = False
    free_defense: Annotated[bool, Field("The defense takes no action.", group="defense")] = False
    soak: Annotated[Amount, Field("Added to soak.", group="defense")] = None
    hardness: Annotated[Amount, Field("Its Hardness.", group="defense")] = None
    remove_levels: Annotated[Amount, Field("Taken away after the damage roll.", group="defense")] = None
    initiative: Annotated[Amount, Field("Added to initiative.", group="lasting")] = None
    healing: Annotated[Amount, Field("How many times as fast wounds heal.", group="lasting")] = None
    health_levels: Annotated[tuple[int, ...], Field("Those that it adds, like -1, -2, -2.", group="lasting")] = ()
    ignores_wounds: Annotated[bool, Field("Wounds take no dice.", group="lasting")] = False
    foreign: Annotated[bool, Field("Another kind of being's, learned by an Eclipse.", group="rare")] = False

    within = "charm"

    def power(self, rules: Ruleset) -> Charm:
        power = super().power(rules)
        amounts = {name: amount_of(self, name, rules, About) for name in AMOUNTS if self.has(name)}
        flags = frozenset(name for name in FLAGS if getattr(self, name))
        levels = tuple(-abs(level) for level in self.health_levels)
        kind = self.type or self._usual_type(power)
        duration = PERMANENT if kind == "permanent" else power.duration if self.duration else INSTANT
        if duration == PERMANENT and kind != "permanent":
            self.fail(f'a {kind} Charm cannot be permanent. Give it duration = "indefinite", or leave out its type.')
        if levels and kind != "permanent":
            self.fail('health_levels are for a Charm with type = "permanent".')
        if "attacks" in amounts and kind != "extra-action":
            self.fail('attacks are for a Charm with type = "extra-action".')
        if self.motes_per_die and duration != INSTANT:
            self.fail("motes_per_die is for an instant Charm. Give this one a number of dice instead.")
        effects = {name: on for name, on in (AMOUNTS | FLAGS).items() if name in amounts or name in flags}
        effects |= {"motes_per_die": _EITHER} if self.motes_per_die else {}
        return Charm(
            **asdict(replace(power, duration=duration)),
            **self.same("ability", "motes_per_die", "foreign"),
            type=kind,
            on=_moments(self, effects, kind, duration),
            amounts=amounts,
            flags=flags,
            health_levels=levels,
        )

    def _usual_type(self, power: Power) -> CharmType:
        if self.health_levels or (power.duration == PERMANENT and not self.has("on")):
            return "permanent"
        return "extra-action" if self.has("attacks") else "reflexive"


def _moments(keys: CharmKeys, effects: dict[str, tuple[str, ...]], kind: str, duration: str) -> Any:
    """When the Charm is used. An effect that could never count then is refused, not ignored."""
    written = keys.on
    if kind not in ("reflexive", "permanent") and duration == INSTANT and set(written) - {"roll"}:
        keys.fail(f'a {kind} Charm cannot be used against an attack. Give it type = "reflexive".')
    if duration != INSTANT or kind == "extra-action":
        return () if kind == "extra-action" else written
    if not effects:
        return written or (("roll",) if kind == "supplemental" else ())
    fitting = [each for each in next(iter(effects.values())) if all(each in on for on in effects.values())]
    if not fitting:
        keys.fail(f"{listing(effects)} cannot count for one instant. Give the Charm a duration, or split it in two.")
    if wrong := [each for each in written if each not in fitting]:
        keys.fail(f'{listing(effects)} cannot count on a {wrong[0]}. Use on = "{fitting[0]}".')
    if kind != "reflexive" and "roll" not in fitting:
        keys.fail(f'a {kind} Charm cannot be used against an attack. Give it a duration, or type = "reflexive".')
    return written or (("defense",) if keys.ability == "dodge" and "defense" in fitting else (fitting[0],))
