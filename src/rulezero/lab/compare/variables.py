"""Something about a fight that can be given one value after another: a trait, an option or the size of a squad."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import count, islice
from typing import Any, NamedTuple

from msgspec.structs import replace

from rulezero import limits
from rulezero.engine.rules.rulebook import Option
from rulezero.engine.state.sheets import Sheet
from rulezero.engine.state.status import Status
from rulezero.errors import InputError
from rulezero.lab.fight.setups import Fighter, Setup
from rulezero.markers import worded
from rulezero.names import key, pick, title, unknown
from rulezero.schema.tables import Table, rewritten, whole_number

MOST_VALUES = 50
COUNT = "count"


class Variable(NamedTuple):
    """`wordings` has how a page gives the name and the values."""

    name: str
    values: list[str]
    vary: Callable[[Setup, str], Setup]
    wordings: dict[str, str]


def read_variable(text: str, book: Setup, house: Setup) -> Variable:
    """From "Bob.essence=1..7", "Thug.count=1..12" or "PACK/RULE.OPTION=1,3,5"."""
    name, _, written = (each.strip() for each in text.partition("="))
    values = _values(text, written)
    options = {id: (each, setup) for setup in (book, house) for id, each in setup.selection.ruleset().options.items()}
    for id, (option, setup) in options.items():
        if key(id) == key(name):
            return Variable(name, values, partial(_with_option, id), _option_in_words(name, option, values, setup))
    whose, _, what = name.rpartition(".")
    sheets = house.sheets()
    chosen = [key(whose) in (key(each.name), key(each.squad or each.name), key(each.side)) for each in sheets]
    if not any(chosen):
        if key(whose) in [key(each.squad or each.name) for each in replace(house, fighters=house.reserve).sheets()]:
            raise InputError(f"{whose} is in reserve, and so takes no part. Bring them in, or vary someone else.")
        if "/" in whose:
            raise InputError(unknown("option of a rule in force", name, options, "Switch its rule on first."))
        known = [*options, *(f"{each.squad or each.name}.{what}" for each in sheets)]
        raise InputError(unknown("trait or option", name, known, "Write NAME.TRAIT, NAME.count, or an option's id."))
    if key(what) == COUNT:
        squad = _squad(whose, sheets)
        return Variable(name, values, partial(_with_count, squad), {name: f"the number of {squad}"})
    traits = [each for setup in (house, book) for each in setup.selection.ruleset().traits]
    own = [each for sheet, wanted in zip(sheets, chosen, strict=True) if wanted for each in sheet.own_traits]
    trait = pick("trait", what, [*traits, *own])
    return Variable(name, values, partial(_with_rating, name, trait, chosen), {name: f"{whose}'s {title(trait)}"})


def _values(text: str, written: str) -> list[str]:
    if span := re.fullmatch(r"(-?[0-9]{1,7})\s*(?:\.\.+|[-\u2013\u2026]|to)\s*(-?[0-9]{1,7})", written, re.IGNORECASE):
        low, high = sorted(map(int, span.groups()))
        values = [str(value) for value in range(low, min(high, low + MOST_VALUES) + 1)]
    else:
        values = list(dict.fromkeys(filter(None, map(str.strip, re.split("[,;]", written)))))
    if not 1 < len(values) <= MOST_VALUES:
        forms = "NAME.TRAIT=1..7, NAME.count=1..12 or PACK/RULE.OPTION=1,3,5"
        typed = f'what varies is written {forms}, with from 2 to {MOST_VALUES} values, not "{text[:80]}".'
        raise InputError(worded(typed, f'Give from 2 to {MOST_VALUES} values, like "1 to 5" or "1, 3, 5".'))
    return values


def _option_in_words(name: str, option: Option[Any], values: Iterable[str], setup: Setup) -> dict[str, str]:
    read = {each: dict(setup.selection.setting({option.id: each}).settings)[option.id] for each in values}
    return {name: f"\u201c{option.label}\u201d"} | {text: option.caption_of(each) for text, each in read.items()}


def _with_option(id: str, setup: Setup, value: str) -> Setup:
    return setup.under(setup.selection.setting({id: value})) if id in setup.selection.ruleset().options else setup


def _with_rating(name: str, trait: str, chosen: list[bool], setup: Setup, value: str) -> Setup:
    if (rating := whole_number(value)) is None or rating < 0:
        raise InputError(f'{worded(name, title(trait))} takes whole numbers from 0 up, not "{value}".')
    changed = dict.fromkeys(setup.selection.ruleset().retired.get(trait, (trait,)), rating)
    fighters = [
        replace(each, ratings=tuple((dict(each.ratings) | changed).items())) if wanted else each
        for each, wanted in zip(setup.fighters, chosen, strict=True)
    ]
    return replace(setup, fighters=tuple(fighters))


def _squad(whose: str, sheets: list[Sheet]) -> str:
    """The name of a squad, or of someone who is in none. A side that has only one such will do."""
    names = list(dict.fromkeys(each.squad or each.name for each in sheets))
    of_side = {each.squad or each.name for each in sheets if key(each.side) == key(whose)}
    if len(of_side) == 1 and key(whose) not in map(key, names):
        return of_side.pop()
    return pick("squad or character", whose, names)


def _with_count(squad: str, setup: Setup, value: str) -> Setup:
    """A group that counts as one character stays one. Otherwise, the squad's first so many, and then copies."""
    sheets = setup.sheets()
    own = [place for place, each in enumerate(sheets) if (each.squad or each.name) == squad]
    most = limits.COMBATANTS - len(sheets) + len(own)
    if (size := whole_number(value)) is None or not 1 <= size <= most:
        raise InputError(f'The number of {squad} must be a whole number from 1 to {most}, not "{value}".')
    members = [setup.fighters[place] for place in own[:size]]
    written = json.loads(members[0].written)
    if len(own) == 1 and setup.selection.ruleset().game.sheet_keys.counts_as_one(Table(written, setup.place)):
        members = [_with_keys(members[0], count=size)]
    elif size > len(own):
        members = [_with_keys(each, squad=squad, side=sheets[own[0]].side) for each in members]
        fresh = replace(members[-1], status=Status(), id="")
        members += [_with_keys(fresh, name=name, id=None) for name in islice(_new_names(squad, setup), size - len(own))]
    others = [each for place, each in enumerate(setup.fighters) if place not in own]
    return replace(setup, fighters=(*others[: own[0]], *members, *others[own[0] :]))


def _with_keys(fighter: Fighter, **keys: object) -> Fighter:
    return fighter.rewritten(rewritten(json.loads(fighter.written), **keys))


def _new_names(squad: str, setup: Setup) -> Iterator[str]:
    everyone = replace(setup, fighters=(*setup.fighters, *setup.reserve)).sheets()
    taken = {key(name) for each in everyone for name in (each.name, each.id)}
    return (name for number in count(2) if key(name := f"{squad} {number}") not in taken)
