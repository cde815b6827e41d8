"""How long a TOML rule's condition lasts."""

from typing import Any

from msgspec.structs import replace

from rulezero.engine.events import TurnBegan
from rulezero.engine.handles import Character, Scene
from rulezero.engine.points import Step
from rulezero.engine.powers import ENDINGS, read_duration
from rulezero.engine.reading import Table
from rulezero.engine.status import TURN_START
from rulezero.files.packs.drafting import Drafting

NEXT_TURN_OVER = "the next turn is over"


@Step
def _turn_has_come(me: Character[Any]) -> None:
    effects = (replace(each, until=TURN_START) if each.until == NEXT_TURN_OVER else each for each in me.status.effects)
    me.update(effects=tuple(effects))


def _count_the_turn(scene: Scene[Any], event: TurnBegan) -> None:
    _turn_has_come(scene[event.actor])


def read_lasting(draft: Drafting, table: Table) -> tuple[str, int | None]:
    """The moment that it lasts until, or else its length. "next turn" holds whether or not they have acted yet."""
    duration, length = read_duration(table, "lasts", draft.rules, "indefinite", "next turn")
    if duration != "next turn":
        return ENDINGS.get(duration, ""), length
    if not any(each.book is _count_the_turn for each in draft.rule.reactions):
        draft.rule.reaction(_count_the_turn)
    return NEXT_TURN_OVER, None
