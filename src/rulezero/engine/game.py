"""What a game hands the engine, so that play, the lab and the interfaces need know nothing else about it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from rulezero.engine.forms import Order
from rulezero.engine.handles import Actor, Character, Scene
from rulezero.engine.points import About, Point, Step
from rulezero.engine.reading import Table
from rulezero.engine.rules import Action, Rulebook
from rulezero.engine.ruleset import Ruleset
from rulezero.engine.sheets import Sheet


class Outcome(Struct, frozen=True):
    """How one attack went. `damage` is not capped by the target's health."""

    hit: bool
    damage: int = 0


class Verdict(Struct, frozen=True):
    """How a bare roll went. `note` is the game's word for a special result."""

    successes: int
    success: bool
    note: str = ""


class Box(Struct, frozen=True):
    """One box of a health track: its heading, and a letter for the wound in it, if there is one."""

    label: str
    mark: str


class Glance(Struct, frozen=True):
    """A character as the table's overview shows them. `wait` is None for someone who is out of the order."""

    wait: int | None
    health: tuple[Box, ...]
    numbers: tuple[tuple[str, str], ...]
    states: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Game:
    id: str
    title: str
    book: Rulebook
    time_unit: str

    read_sheet: Callable[[Table, Sheet, Ruleset], Sheet]
    """Completes a sheet from the keys of a character's table that belong to this game."""
    derived: Callable[[Character[Any]], Iterable[tuple[str, Point[Any, Any], About[Any]]]]
    """The numbers of a sheet: a name for each, its point, and what to ask the point about."""
    glance: Callable[[Character[Any]], Glance]
    bare_roll: Step[[str], Verdict]
    """Rolls a pool that is written in the game's notation."""

    turn_order: Point[Any, Any]
    """A sort key, or None for someone who is out of the order."""
    standing: Point[Any, bool]
    begin: Callable[[Scene[Any]], None]
    """Ends whatever went before, and starts a fight among everyone present."""
    join: Callable[[Actor[Any]], None]
    leave: Callable[[Actor[Any]], None]
    up: Callable[[Scene[Any]], Actor[Any] | None]
    """Whoever acts next, once time has moved on to them."""
    barred: Callable[[Actor[Any], Action[Any, Any, Any]], str | None]
    """Why a character cannot take an action now, whatever its arguments."""
    take: Callable[[Actor[Any], Order], None]
    """Carries out one order, with all that follows from it, or raises a Refusal."""
    settle: Callable[[Scene[Any]], None]
    """Draws the consequences of whatever the GM changed by hand."""

    plain_attack: Callable[[Actor[Any], Actor[Any]], Outcome]
    plain_order: Callable[[Actor[Any]], Order]
    """What a character with no tactics does."""
