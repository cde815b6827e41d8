"""The lab's form: what can be asked of a campaign as it stands, and reading what was asked."""

from typing import NamedTuple, cast, get_args
from urllib.parse import urlencode

from msgspec import to_builtins

from rulezero.campaign.state.world import Stage
from rulezero.campaign.views.lab_results import KeptResult
from rulezero.campaign.views.lab_setup import Cast, Matchup, has_two_sides, is_under_way
from rulezero.engine.state.trace import show
from rulezero.files.encounters import ENCOUNTERS, listed
from rulezero.lab.compare.fight_results import FightComparison
from rulezero.lab.compare.query import LabQuery
from rulezero.lab.compare.variables import COUNT
from rulezero.lab.fight.setups import Setup
from rulezero.names import rule_title
from rulezero.web.routing import Visit


class Choice(NamedTuple):
    label: str
    query: str
    is_chosen: bool


def title_of(matchup: Matchup, fight: str) -> str:
    titles = {"here": f"{fight}, from here", "roster": "The whole roster", "encounter": matchup.encounter}
    return titles.get(matchup.cast, f"{fight}, from the start")


def title_of_result(kept: KeptResult) -> str:
    title = title_of(kept.matchup, kept.house.place)
    if moment := kept.house.moment:
        title = f"{kept.house.place}, from {cast(FightComparison, kept.result).time_unit} {moment.clock}"
    return f"{title}, against our rules without {rule_title(kept.matchup.without)}" if kept.matchup.without else title


def _matchups(stage: Stage) -> list[Matchup]:
    world = stage.world
    found = [Matchup("fight")] if has_two_sides(stage) else []
    found += [Matchup("here")] if is_under_way(stage) else []
    found += [Matchup("roster")] if not found or len(world.members) > len(stage.sheets) else []
    return found + [Matchup("encounter", name) for name in listed(world.holdings, ENCOUNTERS)]


def matchup_of(visit: Visit) -> Matchup:
    """With none named, it is the fight in hand, or else the roster."""
    named = "encounter" if visit.text("encounter") else visit.text("cast")
    kind = cast(Cast, named) if named in get_args(Cast) else _matchups(visit.room.stage)[0].cast
    return Matchup(kind, visit.text("encounter"), visit.text("without"))


def matchups(stage: Stage, chosen: Matchup) -> list[Choice]:
    return [
        Choice(
            title_of(each, stage.world.fight.title or "This fight"),
            urlencode({"cast": each.cast} | to_builtins(each)),
            (each.cast, each.encounter) == (chosen.cast, chosen.encounter),
        )
        for each in _matchups(stage)
    ]


class Offer(NamedTuple):
    """The `questions` that can be run, with their labels. `groups` are squads, and those who are in none."""

    questions: dict[str, str]
    names: list[str]
    groups: list[str]
    countable: list[str]
    sides: list[str]


def offer(setup: Setup) -> Offer:
    sheets = setup.sheets()
    sides = list(dict.fromkeys(each.side for each in sheets))
    can_fight, is_fresh = len(sides) > 1, setup.moment is None
    questions = {
        "fight": ("The whole fight", can_fight),
        "blame": ("Each rule by itself", can_fight and is_fresh and len(setup.selection.rules) > 1),
        "sweep": ("The fight, over a range", can_fight and is_fresh),
        "tune": ("Tune to a chance", can_fight and is_fresh),
        "attack": ("One plain attack", len(sheets) > 1 and is_fresh),
        "attack-sweep": ("One attack, over a range", len(sheets) > 1 and is_fresh),
    }
    likeliest = sorted(sheets, key=lambda each: (not each.squad, each.side == sides[0]))
    return Offer(
        {name: label for name, (label, can_be_run) in questions.items() if can_be_run},
        [each.name for each in sheets],
        list(dict.fromkeys(each.squad or each.name for each in sheets)),
        list(dict.fromkeys(each.squad or each.name for each in likeliest if not each.player)),
        sides,
    )


def _varied(visit: Visit, what: str, whose: str) -> str:
    values = visit.text("values")
    if option := visit.room.stage.rules.options.get(what):
        return f"{what}={','.join(map(show, option.listed)) or values}"
    return f"{what}={values}" if what.endswith(f".{COUNT}") else f"{whose}.{what}={values}"


def query_of(visit: Visit) -> LabQuery:
    question = visit.text("of")
    if question in ("attack", "attack-sweep"):
        whose = visit.text("target" if visit.text("party") == "target" else "attacker")
        sweep = _varied(visit, visit.text("vary-attack"), whose) if question == "attack-sweep" else None
        return LabQuery(visit.text("attacker"), visit.text("target"), sweep=sweep)
    fights, varied = visit.number("fights"), _varied(visit, visit.text("vary"), visit.text("whose"))
    if question == "tune":
        want = f"{visit.text('side')}={visit.text('want').removesuffix('%')}%"
        return LabQuery(fights=fights, tune=varied, want=want)
    return LabQuery(fights=fights, blame=question == "blame", sweep=varied if question == "sweep" else None)
