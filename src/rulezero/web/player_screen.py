"""The live parts of a player's screen, made only of what their `PlayerView` passes on."""

from collections import Counter
from functools import lru_cache
from itertools import islice
from zlib import crc32

from markupsafe import Markup
from msgspec.structs import replace

from rulezero.campaign.state.overview import Row
from rulezero.campaign.views.players import BUSY, PlayerView, PublicView
from rulezero.campaign.views.turn_order import TurnOrderItem
from rulezero.web.command_forms import may_take, question_form
from rulezero.web.gm_screen import PARTS, attack_form, card_of, order_part, side_tones
from rulezero.web.open_campaigns import Room
from rulezero.web.rendering import cached_macro, macro
from rulezero.web.routing import Live

_PASSAGES = 20
_MOST_ENTRIES = 1000


def viewpoint(room: Room, id: str) -> PlayerView | None:
    """None if the character is not in the campaign. All who are not hidden share what they see of the table."""
    table = room.cached("onlooker", lambda: PublicView(room.runner))
    if id not in table.whole.world.members:
        return None
    if id not in table.stage.world.members:
        table = room.cached(("onlooker", id), lambda: PublicView(room.runner, id))
    return PlayerView(table, id)


def _may_attack(room: Room, table: PublicView, id: str) -> bool:
    return room.cached(("may attack", id), lambda: may_take(table.whole, id))


def _call_to_act(room: Room, view: PlayerView) -> str:
    """A slot is for whoever of its side takes it first."""
    table, stage = view.table, view.table.stage
    if table.order.shape == "slots":
        side = stage.sheets[view.id].side
        allies = [id for id, each in stage.sheets.items() if each.side == side and id != view.id]
        if any(_may_attack(room, table, id) for id in allies):
            return "Your side's turn"
    return "Your turn"


def _who_is_up(shape: str, up: TurnOrderItem) -> str:
    if shape == "slots":
        return f"This slot is for {up.side}"
    return f"{up.name} are up" if len(up.ids) > 1 else f"{up.name} is up"


def _turn(url: str, room: Room, view: PlayerView, row: Row | None) -> Markup:
    table = view.table
    order = view.table.order
    waiting_for = view.waiting_for()
    if asked := view.question():
        return macro(PARTS, "player_question", url, question_form(asked, for_player=True), view.may_cancel())
    if row and not (table.busy or waiting_for or order.result):
        is_up = order.up is not None and view.id in order.up.ids
        # On a ladder, one acts at a time.
        is_next = order.up is not None and row.acts == order.up.acts and order.shape != "ladder"
        may_attack = (is_up or is_next) and _may_attack(room, table, view.id)
        if is_up or may_attack:
            form = attack_form(url, room, table.stage, view.id, for_player=True) if may_attack else Markup()
            may_end = may_take(table.whole, view.id, "done")
            return cached_macro(PARTS, "player_turn", url, _call_to_act(room, view), form, may_end)
    if table.busy:
        news = BUSY
    elif waiting_for or not order.up:
        news = order.result or f"Waiting for {waiting_for or 'the GM'}"
    else:
        news = order.result or _who_is_up(order.shape, order.up)
    may_act = row is not None and (table.busy or not waiting_for)
    return cached_macro(PARTS, "player_idle", url, news, may_act, view.may_cancel())


def _passages(room: Room, view: PlayerView) -> list[tuple[str, ...]]:
    """The latest first. An entry is read once, for as long as no more of anyone's past is revealed."""
    reader = (view.id, tuple(view.reveals.items()))
    before, heard = room.heard.get(reader, {}), {}
    passages: list[tuple[str, ...]] = []
    lines: list[str] = []
    for entry in islice(room.history(), _MOST_ENTRIES):
        if entry.waiting and not room.runner.waiting_entry:
            continue
        heard[entry] = before[entry] if entry in before else view.heard(entry.facts, entry.actors)
        for text, begins in reversed(heard[entry]):
            lines.append(text)
            if begins:
                passages.append(tuple(reversed(lines)))
                lines = []
        if len(passages) >= _PASSAGES:
            break
    room.heard[reader] = heard
    return [*passages, tuple(reversed(lines))][:_PASSAGES] if lines else passages[:_PASSAGES]


def _log(room: Room, view: PlayerView) -> dict[str, Markup]:
    """A passage's id comes from its words, since an entry's number would count those that the player does not read."""
    drawn, times = [], Counter[tuple[str, ...]]()
    for lines in reversed(_passages(room, view)):
        times[lines] += 1
        drawn.append(_passage(lines, times[lines]))
    return dict(reversed(drawn))


@lru_cache(maxsize=4096)
def _passage(lines: tuple[str, ...], occurrence: int) -> tuple[str, Markup]:
    id = f"passage-{crc32(''.join(lines).encode()):x}-{occurrence}"
    return id, macro(PARTS, "passage", id, lines)


def player_screen(url: str, room: Room, view: PlayerView) -> Live:
    """What is `seen` stands for this screen alone, and so stays the same through what the player may not know of."""
    row = view.row()
    tones = side_tones(view.table.sides)
    log = _log(room, view)
    stage = view.table.stage
    card = None
    if row:
        card = replace(card_of(row, stage.rules.game, tones), hidden=stage.world.members[view.id].seat.hidden)
    parts = {
        "order": room.cached(("order", view.table), lambda: order_part("", view.table.order, tones)),
        "turn": _turn(url, room, view, row),
        "card": cached_macro(PARTS, "own_card", url, card),
    } | log
    return Live(parts, {"log": list(log)}, crc32("".join(parts.values()).encode()))
