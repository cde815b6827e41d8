"""Reading the keys of a character's table that belong to Genesys."""

from typing import Any, get_args

from msgspec.structs import asdict, replace

from rulezero import limits
from rulezero.engine import sheets
from rulezero.engine.powers import INSTANT, PERMANENT, Power
from rulezero.engine.reading import Table
from rulezero.engine.ruleset import Ruleset
from rulezero.engine.sheets import OwnTrait, Traits
from rulezero.games.genesys.book import ACTION, INCIDENTAL, MANEUVER
from rulezero.games.genesys.gear_file import everyones, read_armor, read_implement, read_weapons
from rulezero.games.genesys.sheet import Kind, Sheet, Talent
from rulezero.games.genesys.traits import CHARACTERISTICS, NOT_SKILLS
from rulezero.names import key, pick

_TOTALS = ("soak", "melee_defense", "ranged_defense")


def is_minion(table: Table) -> bool:
    return table.choice("kind", get_args(Kind), "pc") == "minion"


def read_sheet(table: Table, base: sheets.Sheet, rules: Ruleset) -> Sheet:
    kind: Any = table.choice("kind", get_args(Kind), "pc")
    traits, links = _custom_skills(table, base, rules)
    skills = list(
        dict.fromkeys((*(name for name, each in rules.traits.items() if each.group not in NOT_SKILLS), *links))
    )
    listed = [pick("skill", name, skills, f"{table.place}: skills") for name in table.texts("skills")]
    if listed and kind != "minion":
        table.fail("skills lists what minions can do as a group. Give anyone else ranks: traits = { melee = 2 }.")
    for name in (each for each in map(key, table.names()) if each in _TOTALS):
        table.fail(f'"{name}" is worked out. To state it as a stat block does: totals = {{ {name} = 2 }}.')
    unarmed, conjurable = everyones(rules)
    own_traits = {name: OwnTrait("Skills", ("custom_skills", name, "ranks")) for name in links}
    return Sheet(
        **asdict(replace(base, traits=traits, own_traits=own_traits)),
        kind=kind,
        count=table.number("count", 1, low=1, high=limits.COMBATANTS) if kind == "minion" else 1,
        group_skills=tuple(each for each in skills if kind == "minion" and (each in listed or traits[each])),
        links=tuple(links.items()),
        weapons=read_weapons(table, skills, rules),
        unarmed=unarmed,
        conjurable=conjurable,
        armor=read_armor(table, rules),
        implement=read_implement(table),
        prepared=table.flag("prepared"),
        painkillers=table.number("painkillers", low=0) if table.has("painkillers") else None,
    )


def read_talent(table: Table, power: Power, rules: Ruleset) -> Talent:
    activation = table.choice("activation", (INCIDENTAL, MANEUVER, ACTION, "passive"), INCIDENTAL)
    table.number("tier", 1, low=0)
    used = any(map(table.has, ("activation", "once_per", "trigger")))
    duration = INSTANT if used and not table.has("duration") else power.duration
    return Talent(
        **asdict(replace(power, duration=PERMANENT if activation == "passive" else duration)),
        ranks=table.number("ranks", 1, low=0),
        activation=activation,
        once_per=table.choice("once_per", ("round", "encounter", "session"), ""),
        trigger=table.choice("trigger", ("attacked", "hit", "attacked in melee", "hit in melee"), ""),
    )


def _custom_skills(owner: Table, base: sheets.Sheet, rules: Ruleset) -> tuple[Traits, dict[str, str]]:
    """The traits with the sheet's own skills among them, and the characteristic of each."""
    ratings, links = base.traits.as_dict(), dict[str, str]()
    for position, written in enumerate(owner.items("custom_skills"), start=1):
        table = owner.named(written, "custom skill", position)
        name = key(table.text("name"))
        if not name or name in links or (name in rules.traits and rules.traits[name].group in NOT_SKILLS):
            table.fail("this name is empty or taken. Give the skill another.")
        links[name] = table.choice("characteristic", CHARACTERISTICS)
        ratings[name] = table.number("ranks", ratings.get(name, 0), low=0)
        table.finish()
    return base.traits.with_ratings(ratings), links
