"""The live parts of the GM's screen, some of which a player's has too."""

from collections.abc import Iterable

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from rulezero.campaign.state.overview import Row
from rulezero.campaign.state.world import Stage
from rulezero.campaign.views.squads import folded_rows
from rulezero.campaign.views.turn_order import TurnOrder, TurnOrderItem, turn_order_of
from rulezero.engine.characters.report import sheet_panels
from rulezero.engine.commands.groups import together
from rulezero.engine.rules.game import Box, Caption, Game
from rulezero.engine.rules.scope import Scope
from rulezero.web.command_forms import default_attack, legality, may_take, question_form
from rulezero.web.notices import Reader
from rulezero.web.open_campaigns import Room
from rulezero.web.rendering import cached_macro, macro
from rulezero.web.routing import Live
from rulezero.web.site import Site

PARTS = "parts.html"
_TONES = 5


class Card(Struct, frozen=True):
    """A character, or those of a squad who are alike, of whom `id` is the first. `tone` numbers their side.

    `known_as` is the name that the players have for them, where that is another.
    """

    id: str
    name: str
    side: str
    tone: int
    health: tuple[Box, ...]
    numbers: tuple[tuple[str, Caption, str], ...]
    conditions: tuple[str, ...]
    up: bool = False
    out: bool = False
    hidden: bool = False
    known_as: str = ""


def side_tones(sides: Iterable[str]) -> dict[str, int]:
    return {side: n % _TONES for n, side in enumerate(dict.fromkeys(sides))}


def card_of(row: Row, game: Game, tones: dict[str, int], up: bool = False) -> Card:
    numbers = tuple(
        (short, game.headings.get(short, Caption(short)), text) for short, text in row.numbers.items() if text
    )
    tone = tones.get(row.side, 0)
    return Card(row.id, row.name, row.side, tone, row.health, numbers, row.conditions, up, row.acts is None)


def _cards(room: Room, tones: dict[str, int]) -> list[Card]:
    """By side, and then in the file's order, so that they stay where the eye has learnt to find them."""
    view, stage = room.runner.overview(), room.stage
    known, ids = stage.audience.names, {row.name: row.id for row in view.rows}
    places = {id: n for n, id in enumerate(stage.sheets)}
    sides = {side: n for n, side in enumerate(tones)}
    rows = sorted(view.rows, key=lambda row: (sides[row.side], places[row.id]))
    cards = []
    for row, names in folded_rows(row for row in rows if row.id in known):
        public = [known[ids[name]] for name in names]
        cards.append(
            replace(
                card_of(row, stage.rules.game, tones, view.up in names),
                known_as="" if public == names else together(public),
            )
        )
    for row, names in folded_rows(row for row in rows if row.id not in known):
        cards.append(replace(card_of(row, stage.rules.game, tones, view.up in names), hidden=True))
    return cards


def _who(place: TurnOrderItem) -> str:
    """How the GM's pages name a character, or a whole squad."""
    return f"/{place.squad}" if place.squad else place.ids[0]


def order_part(url: str, order: TurnOrder, tones: dict[str, int]) -> Markup:
    """The order of play. With a `url`, it has the GM's links."""

    def mark(acts: int | None) -> str:
        if order.time is None:
            return "\N{MIDDLE DOT}"
        if acts is None:
            return "\N{EN DASH}"
        if order.shape == "wheel":
            return str(acts)
        return "\N{CHECK MARK}" if acts > order.time else ""

    rungs = [
        cached_macro(PARTS, "rung", url, each, _who(each), tones.get(each.side, 0), mark(each.acts))
        for each in order.places
    ]
    slots = [
        cached_macro(PARTS, "slot", each, tones.get(each.side, 0)) for panel in order.panels for each in panel.slots
    ]
    return macro(PARTS, "order", order, tones, Markup("".join(slots)), Markup("".join(rungs)))


def attack_form(url: str, room: Room, stage: Stage, id: str, who: str = "", for_player: bool = False) -> Markup:
    """The form of a plain attack. It is drawn again only when the attacker's sheet or the standing enemies change."""
    me, game = stage.sheets[id], stage.rules.game
    standing = room.cached(("standing", stage), lambda: {each.id for each in stage.look().scene.those(game.standing)})
    enemies = {id: each for id, each in stage.sheets.items() if each.side != me.side and id in standing}
    makings = (stage.rules, me, tuple(enemies.values()))
    if room.forms.get((url, who), ((), ""))[0] != makings:
        form = Markup()
        if enemies:
            blank = replace(default_attack(Scope(stage.rules, enemies, me), for_player), who=who)
            form = macro("controls.html", "command", url, blank, not for_player, "usual")
        room.forms[url, who] = (makings, form)
    return Markup(room.forms[url, who][1])


def _turn(room: Room, order: TurnOrder) -> Markup:
    stage = room.stage
    runner = room.runner
    place = order.up
    if runner.prompt:
        question = question_form(runner.asked) if runner.asked else None
        return macro(PARTS, "gm_question", room.url, question, runner.prompt)
    if place is None:
        return macro(PARTS, "gm_idle", room.url, order.result, bool(stage.sheets))
    up, who = stage.up(), _who(place)
    form = attack_form(room.url, room, stage, up, who) if may_take(stage, up) else Markup()
    grouped = legality(stage, stage.barred(up), Reader(room.url, stage.rules, who))
    legal = tuple((reason, tuple(actions)) for reason, actions in grouped.items())
    return cached_macro(PARTS, "gm_turn", room.url, up, who, place.name, form, legal, order.result)


def gm_screen(site: Site, room: Room) -> Live:
    stage = room.stage
    view = room.runner.overview()
    url = room.url
    order = turn_order_of(view, stage.rules.game.order_shape)
    tones = side_tones(each.side for each in stage.sheets.values())
    members = frozenset(id for id, each in stage.sheets.items() if each.squad)
    cards = {f"card-{each.id}": cached_macro(PARTS, "card", url, each) for each in _cards(room, tones)}
    log = {f"entry-{each.number}": cached_macro(PARTS, "entry", url, each, members) for each in room.log()}
    up = stage.sheets.get(stage.up())
    panels = sheet_panels(stage.rules, up, stage.world.statuses.get(up.id)) if up else ()
    unshared = bool(site.keys.seats(room.path)) and not site.shared
    notes = tuple(each.text for each in stage.world.notes.values())
    parts = {
        "heading": cached_macro(PARTS, "heading", url, view.title, view.date, room.notice, unshared),
        "order": order_part(url, order, tones),
        "turn": _turn(room, order),
        "aside": cached_macro(PARTS, "aside", url, view.up, panels, stage.world.fight.notes, notes, len(view.reserve)),
    }
    return Live(parts | cards | log, {"cast": list(cards), "log": list(log)}, room.revision)
