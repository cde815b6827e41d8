"""What the GM can do by hand, on nobody's turn: damage, healing, motes, places, and the order."""

from typing import Annotated

from rulezero import limits
from rulezero.engine.rules.events import Wounded
from rulezero.engine.rules.forms import Arg, Order
from rulezero.errors import Reason, Refusal
from rulezero.games.exalted.gm import Typed, Who, declare_gm_commands, levels_dealt, levels_healed
from rulezero.games.exalted.wounds import DamageType
from rulezero.games.exalted1.book import book
from rulezero.games.exalted1.combat.damage import SOAKS
from rulezero.games.exalted1.combat.movement import relocate
from rulezero.games.exalted1.conditions import DISTANCE
from rulezero.games.exalted1.dice.rolls import roll_levels
from rulezero.games.exalted1.health.track import mend, wound
from rulezero.games.exalted1.magic.motes import RESERVES, spend_motes
from rulezero.games.exalted1.sheet.sheet import Actor, Character, Scene
from rulezero.games.exalted1.turns.initiative import ORDER, TURNS, end_turn, phase
from rulezero.kit.turns import FIGHT
from rulezero.markers import bare
from rulezero.names import count
from rulezero.remedies import NEW_FIGHT


class Damage(Order, frozen=True):
    who: Who
    amount: Annotated[str, Arg("levels and their type, like 3L, 2B or 1A", positional=True, word=True)]
    of: Typed = ""
    raw: Annotated[bool, Arg("it is raw damage, to be soaked")] = False


class Heal(Order, frozen=True):
    who: Who
    amount: Annotated[str, Arg('levels, like 3, 2L or "all"; the lightest go first', positional=True, word=True)]
    of: Typed = ""


class Initiative(Order, frozen=True):
    who: Who
    count: Annotated[int, Arg("the count", positional=True, low=-limits.LIST_LENGTH, high=limits.LIST_LENGTH)]


class Next(Order, frozen=True):
    pass


@book.step
def soak_hazard(me: Character, raw: int, damage_type: DamageType) -> int:
    """Reply with the levels that raw damage from no attacker comes to. At least one die is rolled."""
    soak = bare(SOAKS[damage_type](me))
    me.say(f"Raw damage {raw} {damage_type} against soak {soak}.")
    return roll_levels(me, max(1, raw - soak), me.subject)


@book.procedure
def hurt(me: Actor, levels: int, damage_type: DamageType) -> int:
    """Damage that comes from no attack. Replies with the levels taken."""
    if taken := wound(me, levels, damage_type):
        me.scene.announce(Wounded(me.id, taken, damage_type))
    return taken


@book.action(gm=True)
def damage(scene: Scene, order: Damage) -> None:
    """Deal levels of damage, or raw damage."""
    who, (amount, damage_type) = scene[order.who], levels_dealt(order.amount + order.of[:1])
    hurt(who, soak_hazard(who, amount, damage_type) if order.raw else amount, damage_type)


@book.action(gm=True)
def heal(scene: Scene, order: Heal) -> None:
    """Heal levels of damage."""
    who = scene[order.who]
    if not (healed := mend(who, *levels_healed(order.amount, order.of))):
        raise Refusal(f"{who} has no such damage to heal.")
    scene.say(f"{who} heals {count(healed, 'level')}.")


declare_gm_commands(book, RESERVES, spend_motes, relocate, DISTANCE)


def _in_a_fight(scene: Scene) -> None:
    if not scene.has(FIGHT):
        raise Refusal(Reason("No fight is running.", NEW_FIGHT))


@book.action(gm=True)
def initiative(scene: Scene, order: Initiative) -> None:
    """Set a character's count."""
    _in_a_fight(scene)
    ORDER.set_score(scene[order.who], order.count)
    scene.say(f"{scene[order.who]} has initiative {order.count}.")


@book.action(gm=True)
def next_(scene: Scene, order: Next) -> None:
    """Go on to the next turn. Anyone who has yet to act lets this one pass."""
    _in_a_fight(scene)
    for each in scene:
        if phase(each) not in ("out", "done"):
            TURNS.begin_turn(each)
            end_turn(each)
    TURNS.next_round(scene)
