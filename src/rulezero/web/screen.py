"""The live parts of the GM's screen, and of a player's."""

from collections.abc import Iterable, Sequence
from typing import Any

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from rulezero.campaign.folding import folded_rows
from rulezero.campaign.overview import Row
from rulezero.campaign.table import waiting_at
from rulezero.campaign.viewing import Order, Viewpoint, order_of
from rulezero.engine.characters import sheet_panels
from rulezero.engine.forms import Scope
from rulezero.engine.game import Box
from rulezero.engine.rules import Action
from rulezero.web import turns
from rulezero.web.rendering import cached_macro, macro
from rulezero.web.rooms import Room
from rulezero.web.site import Site
from rulezero.web.visits import Live

_PARTS = "parts.html"
_TONES = 5


class Card(Struct, frozen=True):
    """A character, or those of a squad who are alike, of whom `id` is the first. `tone` numbers their side."""

    id: str
    name: str
    side: str
    tone: int
    health: tuple[Box, ...]
    numbers: tuple[tuple[str, str], ...]
    conditions: tuple[str, ...]
    up: bool = False
    out: bool = False
    hidden: bool = False


def _tones(sides: Iterable[str]) -> tuple[tuple[str, int], ...]:
    return tuple((side, n % _TONES) for n, side in enumerate(dict.fromkeys(sides)))


def _card(id: str, row: Row, tones: Sequence[tuple[str, int]], up: bool, hidden: bool = False) -> Card:
    numbers = tuple(pair for pair in row.numbers.items() if pair[1])
    tone = dict(tones).get(row.side, 0)
    return Card(id, row.name, row.side, tone, row.health, numbers, row.conditions, up, row.acts is None, hidden)


def _cards(room: Room, tones: Sequence[tuple[str, int]]) -> list[Card]:
    """By side, and then in the file's order, so that they stay where the eye has learnt to find them."""
    view, stage = room.table.overview(), room.stage
    ids = {sheet.name: id for id, sheet in stage.sheets.items()}
    places, sides = {name: n for n, name in enumerate(ids)}, {side: n for n, (side, _) in enumerate(tones)}
    rows = sorted(view.rows, key=lambda row: (sides[row.side], places[row.name]))
    cards = []
    for hidden in (False, True):
        alike = [row for row in rows if stage.world.members[ids[row.name]].seat.hidden == hidden]
        cards += [_card(ids[names[0]], row, tones, view.up in names, hidden) for row, names in folded_rows(alike)]
    return cards


def _order(url: str, order: Order, tones: dict[str, int]) -> Markup:
    """With a `url`, the GM's."""

    def mark(acts: int | None) -> str:
        if acts is None:
            return "\N{EN DASH}"
        return str(acts) if order.shape == "wheel" else "\N{CHECK MARK}" * (acts > order.time)

    rungs = [cached_macro(_PARTS, "rung", url, each, tones.get(each.side, 0), mark(each.acts)) for each in order.places]
    slots = [
        cached_macro(_PARTS, "slot", each, tones.get(each.side, 0)) for panel in order.panels for each in panel.slots
    ]
    return macro(_PARTS, "order", order, tones, Markup("".join(slots)), Markup("".join(rungs)))


def _attack_form(url: str, room: Room, scope: Scope, who: str, whose: str, view: Viewpoint | None = None) -> Markup:
    """The GM's, or with `view` a player's. It stays as it is from turn to turn, until an enemy falls."""
    standing = room.kept(
        "standing", lambda: {each.id for each in room.stage.look().scene.those(scope.rules.game.standing)}
    )
    enemies = {id: each for id, each in scope.sheets.items() if each.side != scope.subject.side and id in standing}
    makings = (scope.rules, scope.subject, tuple(enemies.values()), whose, view and view.secrets)
    if room.forms.get((url, who), ((), ""))[0] != makings:
        offered = view.may_be_offered if view else None
        blank = (
            turns.attack_blank(Scope(scope.rules, enemies, scope.subject), offered, groups=not view)
            if enemies
            else None
        )
        form = blank and macro("controls.html", "command", url, replace(blank, who=who or blank.who), not view, "usual")
        room.forms[url, who] = (makings, form or Markup())
    return Markup(room.forms[url, who][1])


def _turn(room: Room, order: Order) -> Markup:
    stage, table = room.stage, room.table
    if table.prompt:
        waiting = waiting_at(table)
        return macro(_PARTS, "gm_question", room.url, waiting and turns.question(waiting), table.prompt)
    up = next((id for id, sheet in stage.sheets.items() if sheet.name == table.overview().up), None)
    if up is None:
        return macro(_PARTS, "gm_idle", room.url, order.result, bool(stage.sheets))
    place = next(each for each in order.places if each.up)
    who = place.who if place.name != stage.sheets[up].name else up
    form = _attack_form(room.url, room, stage.scope(up), who, place.name) if turns.may(stage, up) else Markup()
    legal = tuple((reason, tuple(actions)) for reason, actions in turns.legality(stage, up).items())
    return cached_macro(_PARTS, "gm_turn", room.url, up, who, place.name, form, legal, order.result)


def gm_screen(site: Site, room: Room) -> Live:
    stage, view, url = room.stage, room.table.overview(), room.url
    order, tones = order_of(view, stage.rules.game.order_shape), _tones(each.side for each in stage.sheets.values())
    squads = frozenset(each.squad for each in stage.sheets.values() if each.squad)
    cards = {f"card-{each.id}": cached_macro(_PARTS, "card", url, each) for each in _cards(room, tones)}
    log = {f"entry-{each.number}": cached_macro(_PARTS, "entry", url, each, squads) for each in room.log()}
    up = next((sheet for sheet in stage.sheets.values() if sheet.name == view.up), None)
    panels = sheet_panels(stage.rules, up, stage.world.statuses.get(up.id)) if up else ()
    unshared = bool(site.keys.seats(room.path)) and not site.shared
    notes = tuple(each.text for each in stage.world.notes.values())
    parts = {
        "heading": cached_macro(_PARTS, "heading", url, view.title, view.date, room.notice, unshared),
        "order": _order(url, order, dict(tones)),
        "turn": _turn(room, order),
        "aside": cached_macro(_PARTS, "aside", url, view.up, panels, stage.world.fight.notes, notes, len(view.reserve)),
    }
    return Live(parts | cards | log, {"cast": list(cards), "log": list(log)})


def _player_turn(url: str, room: Room, view: Viewpoint, row: Row | None) -> Markup:
    if waiting := view.question():
        asked = turns.question(waiting, view.masked, view.may_be_offered)
        return macro(_PARTS, "player_question", url, asked, view.may_cancel())
    up = next((each.name for each in view.order.places if each.up), "")
    if row and not view.waiting_for() and not view.order.result:
        may_attack = turns.may(room.stage, view.id)
        if up == view.name or (may_attack and view.order.shape != "ladder"):  # On a ladder, one acts at a time.
            form = _attack_form(url, room, view.scope(), "", view.name, view) if may_attack else Markup()
            return cached_macro(_PARTS, "player_turn", url, form, turns.may(room.stage, view.id, "done"))
    return cached_macro(
        _PARTS, "player_idle", url, view.waiting_for(), up, view.order.result, row is not None, view.may_cancel()
    )


def player_actions(room: Room, view: Viewpoint) -> dict[str, list[Action[Any, Any, Any]]]:
    found: dict[str, list[Action[Any, Any, Any]]] = {}
    for reason, actions in turns.legality(room.stage, view.scope().subject.id).items():
        found.setdefault(view.masked(reason), []).extend(actions)
    return found


def _public_log(room: Room, view: Viewpoint) -> dict[str, Markup]:
    """An entry is filtered once, for as long as the same characters are hidden."""
    before, drawn = room.read.get((view.id, view.name, view.secrets), {}), {}
    for entry in (each for each in room.log() if not each.waiting or view.sees_waiting()):
        if (html := before.get(entry)) is None:
            lines = view.lines(entry.lines)
            html = cached_macro(_PARTS, "public_entry", entry.number, lines) if lines else Markup()
        drawn[entry] = html
    room.read[view.id, view.name, view.secrets] = drawn
    return {f"entry-{entry.number}": html for entry, html in drawn.items() if html}


def player_screen(url: str, room: Room, view: Viewpoint) -> Live:
    """Made only of what the viewpoint passes on."""
    row, tones = view.row(), _tones(view.sides)
    log = _public_log(room, view)
    own = {"card": cached_macro(_PARTS, "own_card", url, row and _card(view.id, row, tones, False))}
    order = room.kept("order", lambda: _order("", view.order, dict(tones)))
    return Live({"order": order, "turn": _player_turn(url, room, view, row)} | own | log, {"log": list(log)})
