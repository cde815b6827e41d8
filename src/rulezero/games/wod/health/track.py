"""The Health track: its layers, how damage fills it, and what a full one does to a character."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from rulezero import limits
from rulezero.authoring import Sum, floored, total, worded
from rulezero.engine.rules.harm_due import unprevented
from rulezero.errors import RuleError
from rulezero.games.wod.book import book
from rulezero.games.wod.conditions import BLED, BOUND, FAINTED, KNITTING, MENDING, PAID, STABLE, TREATED, UNCONSCIOUS
from rulezero.games.wod.contexts import About, AboutWound
from rulezero.games.wod.gear.items import DAMAGE_TYPES, DamageType
from rulezero.games.wod.records import Attack
from rulezero.games.wod.sheet.sheet import Actor, Character
from rulezero.kit.health import Health, announce_wound
from rulezero.markers import same_as

Plight = Literal["", "unconscious", "bleeding out", "in torpor", "dead"]
TrackEffect = Literal["", "may faint", "bleeding out", "dead"]

WRAPS = book.option(
    "wounds_wrap",
    False,
    "A wound pushed off a full track upgrades another box, and is not dropped.",
    label="Wounds wrap on a full track",
)

Boxes = Sequence[int]
"""A Health track, counted by rank: first the empty boxes, at `EMPTY`, and then the wounds of each layer."""
EMPTY = 0


@book.point
def health(about: About) -> Sum:
    """The boxes of the Health track: Stamina + Size."""
    traits = about.subject.traits
    return total("Stamina", traits.stamina).plus("Size", traits.size)


@book.point
def wound_layers(about: About) -> tuple[str, ...]:
    """The types of wound, lightest first: bashing, lethal and aggravated. Any after those come only from wounds that
    roll over.
    """
    return DAMAGE_TYPES


@book.quiet_point
def wound_types(about: About) -> tuple[str, ...]:
    """`wound_layers`, for where only their names are needed, and a trace would say nothing."""
    return wound_layers(about)


@book.point
def fainting_layer(about: About) -> int:
    """The layer that a full track must reach for a Stamina roll each turn: 1, which is bashing."""
    return 1


@book.point
def bleeding_layer(about: About) -> int:
    """The layer that a full track must reach to leave a character unconscious and bleeding: 2, which is lethal."""
    return 2


@book.point
def death_layer(about: About) -> int:
    """The layer that a full track must reach to kill: the last, which is 3, aggravated."""
    return len(wound_layers(about))


@book.point
def undead(about: About) -> bool:
    """Whether a character never faints or bleeds, and falls into torpor instead, as a vampire does."""
    return about.subject.kind == "vampire"


@book.quiet_point
def track(about: About) -> tuple[int, ...]:
    """The empty boxes, and then the wounds of each layer. Those in boxes that have been lost are applied again."""
    layers = wound_layers(about)
    room = min(max(1, health(about)), limits.LIST_LENGTH)
    if layers[:3] != DAMAGE_TYPES:
        raise RuleError(f"wound_layers must start with {', '.join(DAMAGE_TYPES)}. Correct the rule, or switch it off.")
    return _laid_out(int(room), len(layers), about.status.wounds)


@lru_cache(maxsize=4096)
def _laid_out(room: int, layers: int, wounds: tuple[int, ...]) -> tuple[int, ...]:
    boxes = [room] + [0] * layers
    for rank, amount in reversed(list(enumerate(wounds, start=1))):
        _mark(boxes, min(rank, layers), amount, wraps=False)
    return tuple(boxes)


def _mark(boxes: list[int], rank: int, amount: int, wraps: bool) -> None:
    """Mark wounds of a rank. An empty box is a wound of rank 0, so one rule fills the track and upgrades it."""
    for _ in range(amount):
        lightest = _lightest(boxes)
        if lightest == len(boxes) - 1:
            return
        boxes[lightest] -= 1
        boxes[max(rank, lightest + 1)] += 1
        if wraps and EMPTY < lightest < rank:
            _mark(boxes, lightest, 1, wraps=False)


def _lightest(boxes: Boxes) -> int:
    """The rank of the lightest box."""
    return next(rank for rank, amount in enumerate(boxes) if amount)


@book.point
def full_layer(about: About) -> int:
    """The layer that every box has reached, with bashing as 1. It is 0 while a box is empty."""
    return _lightest(track(about)) if about.status.wounds else 0


@book.point
def wound_penalties(about: About) -> tuple[int, ...]:
    """The dice lost with no box empty, with one, with two, and so on: 3, 2 and 1."""
    return (3, 2, 1)


@book.point
def wound_penalty(about: About) -> int:
    """What wounds take from dice pools, Speed and Initiative: 1, 2 or 3, as the last three boxes are marked."""
    if not about.status.wounds:
        return 0
    empty, penalties = track(about)[EMPTY], wound_penalties(about)
    return abs(penalties[empty]) if empty < len(penalties) else 0


@book.point
def track_effect(about: About) -> TrackEffect:
    """What a full Health track does to a mortal: with bashing they may faint, with nothing lighter than lethal they
    bleed out, and with only aggravated they are dead.
    """
    depth = full_layer(about)
    if not depth:
        return ""
    if depth >= death_layer(about):
        return "dead"
    if depth >= bleeding_layer(about):
        return "bleeding out"
    return "may faint" if depth >= fainting_layer(about) else ""


@book.quiet_point
def lingering(about: About) -> TrackEffect:
    """`track_effect`, for tidying up what it has left on a character."""
    return track_effect(about)


@book.quiet_point
def plight(about: About) -> Plight:
    """What keeps a character from acting: "dead" with a track full of aggravated; "bleeding out" with nothing lighter
    than lethal, or "in torpor" if undead; "unconscious" once stabilized, or on fainting. It is empty if they can act.
    """
    status = about.status
    effect = track_effect(about) if status.wounds else ""
    if effect == "dead":
        return "dead"
    if effect == "bleeding out" and undead(about):
        return "in torpor"
    if effect == "bleeding out":
        return "unconscious" if status.has(STABLE) else "bleeding out"
    return "unconscious" if (effect and status.has(FAINTED)) or status.has(UNCONSCIOUS) else ""


HEALTH = Health(book, About, plight)
standing, dead, damage_taken = HEALTH.standing, HEALTH.dead, HEALTH.damage_taken


@book.point
def helpless(about: About) -> bool:
    """Whether a character can be dealt a killing blow: they are unconscious, in torpor or bound."""
    return bool(plight(about)) or about.status.has(BOUND)


@book.point
def may_faint(about: About) -> bool:
    """Whether a character must roll Stamina to stay conscious as their action starts: their track is full, and they are
    not undead.
    """
    depth = full_layer(about)
    return depth > 0 and depth >= fainting_layer(about) and not undead(about)


@book.quiet_point
def shown_states(about: About) -> tuple[str, ...]:
    """What the overview says about the wounds of someone who can still act: "may faint", if they must roll not to."""
    return ("may faint",) if may_faint(about) else ()


@book.point
def damage_suffered(about: AboutWound) -> Sum:
    """The points of damage that are marked, from any source: all that are dealt. Here `damage_type` is as dealt, before
    bullets become bashing to a vampire. For the type that is marked, read `damage_type_suffered`.
    """
    return total("damage", about.amount)


@book.point
def damage_type_suffered(about: AboutWound) -> DamageType:
    """The type of damage that is marked: as dealt, but silver is aggravated to a werewolf, and a gun's lethal is
    bashing to a vampire.
    """
    kind, weapon = about.subject.kind, about.weapon
    if kind == "werewolf" and weapon.silver:
        return "aggravated"
    return "bashing" if kind == "vampire" and weapon.gun and about.damage_type == "lethal" else about.damage_type


def marks(boxes: Boxes) -> str:
    """A track as it is drawn, worst first. A box worse than aggravated is shaded."""
    return "".join(reversed([".BLA#"[min(rank, 4)] * amount for rank, amount in enumerate(boxes)]))


def drawn(boxes: Boxes) -> str:
    """A track, to end a line of the log with. A page has it on the character's card."""
    return worded(f": [{marks(boxes)}]", "")


def store(me: Character, boxes: Boxes) -> None:
    """Write a track back, and drop the effects that no longer hold for it."""
    wounds = list(boxes[1:])
    worst = len(wounds) - 1
    # Wounds of a layer that is switched off count as the worst that there is, and are kept for when it returns.
    for dormant in me.status.wounds[worst + 1 :]:
        kept = min(dormant, wounds[worst])
        wounds[worst] -= kept
        wounds.append(kept)
    while wounds and not wounds[-1]:
        wounds.pop()
    me.update(wounds=tuple(wounds))
    if any(map(me.has, (FAINTED, STABLE, BLED, KNITTING, MENDING, PAID, TREATED))):
        _drop_stale_effects(me, boxes)


def _drop_stale_effects(me: Character, boxes: Boxes) -> None:
    effect = lingering(me)
    if not effect:
        me.remove(FAINTED)
    if effect in ("", "may faint"):
        me.remove(STABLE)
        me.remove(BLED)
    for layer, amount in zip(wound_types(me), boxes[1:], strict=True):
        if not amount:
            for healing in (KNITTING, MENDING, PAID):
                me.remove(healing, label=layer)
    if not me.status.wounds:
        me.remove(TREATED)


def tell_plight(me: Character, before: Plight) -> None:
    """Say so, if a character has fallen or come round."""
    now = plight(me)
    if now != before:
        state = "unconscious and bleeding out" if now == "bleeding out" else now
        me.say(f"{me} is {state}." if now else f"{me} comes round.", public=True)


def worsen(me: Character, rank: int, amount: int) -> None:
    """Mark so many wounds of the layer at this rank, with bashing as 1."""
    boxes = list(track(me))
    _mark(boxes, rank, amount, WRAPS(me))
    store(me, boxes)


@book.step
def wound(me: Character, amount: int, damage_type: DamageType, attack: Attack | None = None) -> tuple[int, DamageType]:
    """Mark damage, and reply with how much of which type it came to."""
    about = AboutWound(me, unprevented(me, amount, damage_type), damage_type, attack)
    amount, damage_type = floored(damage_suffered(about)), damage_type_suffered(about)
    if amount:
        _take(me, amount, damage_type)
    else:
        me.say(f"{me} is unharmed.", public=True)
    return amount, damage_type


@book.step
def _take(me: Character, amount: int, damage_type: DamageType) -> None:
    before = plight(me)
    me.remove(STABLE)
    worsen(me, DAMAGE_TYPES.index(damage_type) + 1, amount)
    me.say(f"{me} takes {amount} {damage_type}{drawn(track(me))}.", f"{me} is hurt.")
    if track_effect(me) == "may faint" and standing(me) and not undead(me):
        me.say(f"{me} must roll Stamina before each action, to stay conscious.")
    tell_plight(me, before)


@book.procedure
def harm(me: Actor, amount: int, damage_type: DamageType, attack: Attack | None = None) -> int:
    """Deal damage and announce it."""
    amount, damage_type = wound(me, amount, damage_type, attack)
    return announce_wound(me, amount, damage_type, attack.attacker.id if attack else "")


@book.step
def wounds_of(me: Character, damage_type: str) -> int:
    """How many boxes hold wounds of a type."""
    return dict(zip(wound_types(me), track(me)[1:], strict=True)).get(damage_type, 0)


@book.step
def mend(me: Character, amount: int, damage_type: str = "") -> int:
    """Empty so many boxes of a type, or with none the lightest, and reply with how many there were."""
    boxes = list(track(me))
    before = plight(me)
    healed, told = 0, []
    for rank, name in enumerate(wound_types(me), start=1):
        some = min(boxes[rank], amount - healed)
        if damage_type in ("", name) and some > 0:
            boxes[rank] -= some
            boxes[EMPTY] += some
            healed += some
            told.append(f"{same_as(some, amount)} {name}")
    if healed:
        store(me, boxes)
        me.say(f"{me} heals {', '.join(told)}{drawn(boxes)}.", f"{me} heals.")
        tell_plight(me, before)
    return healed
