"""Reading a Charm from a sheet, and the effects that one can have."""

from typing import Any, get_args

from msgspec.structs import asdict, replace

from rulezero.engine.powers import INSTANT, PERMANENT, Power
from rulezero.engine.ratings import read_entries
from rulezero.engine.reading import Table
from rulezero.engine.ruleset import Ruleset
from rulezero.games.exalted.amounts import read_amount
from rulezero.games.exalted1.abilities import read_ability
from rulezero.games.exalted1.contexts import About
from rulezero.games.exalted1.sheet import Charm, CharmType, Moment
from rulezero.names import listing, pick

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


def read_charm(table: Table, power: Power, rules: Ruleset) -> Charm:
    amounts = {name: read_amount(table, name, rules, About) for name in AMOUNTS if table.has(name)}
    flags = frozenset(name for name in FLAGS if table.flag(name))
    levels = tuple(-abs(level) for level in table.numbers("health_levels"))
    always = levels or (power.duration == PERMANENT and not table.has("on"))
    usual = "permanent" if always else "extra-action" if "attacks" in amounts else "reflexive"
    kind: Any = table.choice("type", get_args(CharmType), usual)
    duration = PERMANENT if kind == "permanent" else power.duration if table.has("duration") else INSTANT
    if duration == PERMANENT and kind != "permanent":
        table.fail(f'a {kind} Charm cannot be permanent. Give it duration = "indefinite", or leave out its type.')
    if levels and kind != "permanent":
        table.fail('health_levels are for a Charm with type = "permanent".')
    if "attacks" in amounts and kind != "extra-action":
        table.fail('attacks are for a Charm with type = "extra-action".')
    ability, per_die = read_ability(table, rules), table.number("motes_per_die", 0, low=0)
    if per_die and duration != INSTANT:
        table.fail("motes_per_die is for an instant Charm. Give this one a number of dice instead.")
    effects = {name: on for name, on in (AMOUNTS | FLAGS).items() if name in amounts or name in flags}
    effects |= {"motes_per_die": _EITHER} if per_die else {}
    return Charm(
        **asdict(replace(power, duration=duration)),
        type=kind,
        on=_moments(table, effects, kind, duration, ability),
        ability=ability,
        amounts=amounts,
        flags=flags,
        health_levels=levels,
        motes_per_die=per_die,
        foreign=table.flag("foreign"),
        entries=read_entries(table, rules, "charm"),
    )


def _moments(table: Table, effects: dict[str, tuple[str, ...]], kind: str, duration: str, ability: str) -> Any:
    """When the Charm is used. An effect that could never count then is refused, not ignored."""
    written = tuple(pick("moment", each, get_args(Moment), table.place) for each in table.texts("on"))
    if kind not in ("reflexive", "permanent") and duration == INSTANT and set(written) - {"roll"}:
        table.fail(f'a {kind} Charm cannot be used against an attack. Give it type = "reflexive".')
    if duration != INSTANT or kind == "extra-action":
        return written * (kind != "extra-action")
    if not effects:
        return written or ("roll",) * (kind == "supplemental")
    fitting = [each for each in next(iter(effects.values())) if all(each in on for on in effects.values())]
    if not fitting:
        table.fail(f"{listing(effects)} cannot count for one instant. Give the Charm a duration, or split it in two.")
    if wrong := [each for each in written if each not in fitting]:
        table.fail(f'{listing(effects)} cannot count on a {wrong[0]}. Use on = "{fitting[0]}".')
    if kind != "reflexive" and "roll" not in fitting:
        table.fail(f'a {kind} Charm cannot be used against an attack. Give it a duration, or type = "reflexive".')
    return written or (("defense",) if ability == "dodge" and "defense" in fitting else (fitting[0],))
