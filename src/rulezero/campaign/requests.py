"""Carrying out what rules have asked of the campaign: changes to sheets, and comings and goings."""

from collections.abc import Mapping
from typing import Any

import msgspec

from rulezero import limits
from rulezero.campaign import roster
from rulezero.campaign.draft import Draft
from rulezero.campaign.world import Member
from rulezero.engine.characters import read_character
from rulezero.engine.reading import Table, rewritten
from rulezero.engine.requests import Admission, Dismissal, Revision
from rulezero.errors import RuleError
from rulezero.names import key, pick


def grant(draft: Draft) -> None:
    requests = draft.play.requests
    for _ in range(limits.LIST_LENGTH * limits.REACTION_DEPTH):
        if not requests:
            return
        match requests.pop(0):
            case Revision() as revision:
                revise(draft, revision)
            case Admission() as admission:
                _admit(draft, admission)
            case Dismissal(who) if who in draft.world.fight.present:
                roster.leave(draft, roster.Leave(who))
    raise RuleError("the rules keep changing the campaign, and never stop. Switch off the one that does.")


def _is_called(written: object, name: str) -> bool:
    return isinstance(written, Mapping) and key(Table(written, name).text("name", "")) == key(name)


def _revised(written: Mapping[str, Any], path: tuple[str, ...], revision: Revision) -> dict[str, Any]:
    """Within a list of tables, the path goes by their names."""
    name = next((each for each in written if key(each) == key(path[0])), path[0])
    old, new = written.get(name), msgspec.json.decode(msgspec.json.encode(revision.value, enc_hook=int))
    if path[1:] and isinstance(old, list):
        new = [_revised(each, path[2:], revision) if _is_called(each, path[1]) else each for each in old]
    elif path[2:] and _is_called(old, path[1]):  # One table on its own is a list of one.
        new = _revised(old or {}, path[2:], revision)
    elif path[1:]:
        new = _revised(old or {}, path[1:], revision)
    elif revision.append:
        new = [*(old if isinstance(old, list) else [] if old is None else [old]), new]
    return {each: value for each, value in {**written, name: new}.items() if value is not None}


def revise(draft: Draft, revision: Revision) -> None:
    who, member = revision.who, draft.world.members[revision.who]
    trait = revision.path[-1] if revision.path[0] == "traits" else None
    ratings = {name: rating for name, rating in member.ratings.items() if name != trait}
    own = draft.stage.sheet(who).own_traits.get(trait) if trait else None
    written = _revised(member.written, own.path if own else revision.path, revision)
    draft.edit_member(who, written=written, ratings=ratings)
    sheet = draft.stage.sheet(who)
    if trait and isinstance(revision.value, int) and sheet.traits[trait] != revision.value:
        draft.edit_member(who, ratings=ratings | {trait: int(revision.value)})  # A retired trait's rating was higher.


def _admit(draft: Draft, admission: Admission) -> None:
    members = draft.world.members
    names = {member.name: id for id, member in members.items()}
    if isinstance(admission.who, str):
        id = names[pick("character in this campaign called", admission.who, names)]
    else:
        stem, taken = str(admission.who["name"]), {*members, *map(key, names)}
        name = next(
            each for n in range(1, len(taken) + 2) if key(each := f"{stem} {n}" if n > 1 else stem) not in taken
        )
        written = rewritten(admission.who, name=name)
        sheet, seat = read_character(Table(written, name), draft.stage.rules)
        draft.put_member(id := sheet.id, Member(name, written, seat))
    roster.bring_in(draft, id, admission.side, admission.position, admission.effects)
