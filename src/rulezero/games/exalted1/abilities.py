"""Naming an Ability on a sheet, so that one sheet can be read whichever house rules are on."""

from rulezero.engine.reading import Table
from rulezero.engine.ruleset import Ruleset
from rulezero.games.exalted.amounts import dormant_traits
from rulezero.names import key, pick


def abilities(rules: Ruleset) -> list[str]:
    return [name for name, trait in rules.traits.items() if trait.group == "Abilities"]


def ability_named(name: str, rules: Ruleset, place: str) -> str:
    """A retired Ability keeps its name. One of a rule that is off goes back to what it came from, or lies dormant."""
    if key(name) in rules.retired:
        return key(name)
    if key(name) not in rules.traits and key(name) in (dormant := dormant_traits(rules)):
        return dormant[key(name)] or key(name)
    return pick("Ability", name, abilities(rules), place)


def read_ability(table: Table, rules: Ruleset, default: str = "") -> str:
    written = table.text("ability", "")
    return ability_named(written, rules, table.place) if written else default
