"""What changes about a character, or the scene, during play. All of it is immutable, hashable and small."""

from collections.abc import Callable
from typing import TypeVar

from msgspec import Struct

from rulezero.markers import plain

T = TypeVar("T")

# The moments that an effect can last until in every game. A game may have more of its own.
ROLL_END = "the next roll ends"
ACTION_END = "the action ends"
TURN_START = "the next turn starts"
ROUND_END = "the round ends"
FIGHT_END = "the fight ends"
SCENE_END = "the scene ends"
CHAPTER_END = "the chapter ends"
STORY_END = "the story ends"
# Those that only a rule's own triggers see to, and that the end of the scene makes sure of.
NEXT_TURN_OVER = "the next turn is over"
ATTACK_OVER = "the attack is over"
OWN_TURN_OVER = "their turn is over"
SOURCE_TURN_START = "its source's turn starts"
SOURCE_TURN_OVER = "its source's turn is over"
SOURCE_NEXT_TURN_OVER = "its source's next turn is over"
WITHIN_A_SCENE = (ATTACK_OVER, OWN_TURN_OVER, SOURCE_TURN_START, SOURCE_TURN_OVER, SOURCE_NEXT_TURN_OVER)
ENDS_WITH = {
    "scene": (ROLL_END, ACTION_END, TURN_START, SCENE_END, *WITHIN_A_SCENE),
    "chapter": (CHAPTER_END,),
    "story": (STORY_END,),
}
"""The moments that the end of each span is."""


class Effect(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """A condition on a character or the scene.

    It ends when its time `left` runs out or at the event named by `until`. While `pending` it has been caused but
    does not count yet, which is how actions can be simultaneous. A running power has the `amount` that it was used for.
    """

    kind: str
    source: str = ""
    label: str = ""
    value: int = 0
    data: tuple[int | str, ...] = ()
    left: int | None = None
    until: str = ""
    pending: bool = False
    amount: int = 0

    def data_as(self, fields: Callable[..., T]) -> T:
        """Its data by name. `fields` is the `NamedTuple` that the data was given as."""
        return fields(*self.data)


class Condition(Struct, frozen=True):
    """A kind of effect. Calling it makes one.

    `shown` is how it reads beside a character, with {source}, {label} and {value} filled in; empty hides it. {whom} is
    the source, or with none the label. Players read the label as it is, so a character is named only as the source.
    `free` lets the GM put it on by hand, with one of `values` if there are any. With a `length`, it runs out.
    One that is `curable` can be taken off by a TOML rule, though only the game puts it on.
    """

    kind: str
    name: str
    summary: str
    shown: str = ""
    until: str = ""
    free: bool = False
    values: tuple[int, ...] = ()
    length: int | None = None
    curable: bool = False

    def __call__(
        self,
        *,
        source: str = "",
        label: str = "",
        value: int = 0,
        data: tuple[int | str, ...] = (),
        left: int | None = None,
        until: str | None = None,
        pending: bool = False,
    ) -> Effect:
        ending = self.until if until is None else until
        length = self.length if left is None else int(left)
        kept: tuple[int | str, ...] = ()
        if data:
            kept = tuple([plain(each) if isinstance(each, str) else each for each in data])
        return Effect(self.kind, plain(source), plain(label), int(value), kept, length, ending, pending)


class Status(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """Wounds by severity, resources spent, effects, time until the next action, and a place on the line.

    Resources are kept as amounts spent, and time as time left, so that no maximum and no date is baked in.
    """

    wounds: tuple[int, ...] = ()
    spent: tuple[tuple[str, int], ...] = ()
    effects: tuple[Effect, ...] = ()
    wait: int = 0
    position: int = 0

    def all(self, condition: Condition, pending: bool = False) -> tuple[Effect, ...]:
        """The effects of this kind that count now, oldest first; with `pending`, also those that will."""
        kind = condition.kind
        return tuple([each for each in self.effects if each.kind == kind and (pending or not each.pending)])

    def get(self, condition: Condition, source: str | None = None, pending: bool = False) -> Effect | None:
        kind = condition.kind
        for effect in self.effects:
            if effect.kind == kind and (pending or not effect.pending) and source in (None, effect.source):
                return effect
        return None

    def has(self, condition: Condition, source: str | None = None, pending: bool = False) -> bool:
        return self.get(condition, source, pending) is not None

    def value(self, condition: Condition) -> int:
        return sum([effect.value for effect in self.all(condition)])

    def timers(self) -> list[int]:
        """The time that is left of each effect that runs out."""
        return [each.left for each in self.effects if each.left]

    def used(self, resource: str) -> int:
        return dict(self.spent).get(resource, 0)
