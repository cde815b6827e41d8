"""What the GM can do by hand, in nobody's turn: damage, healing, injuries, ranges, Story Points and supplies."""

from typing import Annotated, Literal, cast

from rulezero import limits
from rulezero.authoring import Arg, InputError, Order, Refusal
from rulezero.games.genesys.book import DAMAGE_TYPES, Band, DamageType, book
from rulezero.games.genesys.combat.damage import harm, inflict, injure, take_hit
from rulezero.games.genesys.combat.ranges import at, relocate, state_range
from rulezero.games.genesys.conditions import DAMAGED, NO_AMMO, StoryPoints
from rulezero.games.genesys.contexts import About
from rulezero.games.genesys.dice.story_points import need_points, pass_points, set_points, story_points
from rulezero.games.genesys.gear.equipment import FIRED, SPARES
from rulezero.games.genesys.health.injuries import InjuryName, cure, injuries_of, no_such_injury
from rulezero.games.genesys.health.medicine import PAINKILLERS
from rulezero.games.genesys.health.thresholds import mend
from rulezero.games.genesys.records import Hit
from rulezero.games.genesys.sheet.sheet import Character, Scene
from rulezero.kit.gm import Damage, Heal, Who, read_damage, read_healing
from rulezero.kit.line import Between, Places
from rulezero.schema.fields import given

_HEALED = ("wounds", "strain")
_HARM = 'For lethal or aggravated use "3 wounds", and for bashing "3 stun".'
_HEALING = 'For lethal or aggravated use "3 wounds", and for bashing "3 strain".'


class Injure(Order, frozen=True):
    who: Who
    injury: Annotated[InjuryName | None, Arg("which, if it is not to be rolled", True, noun="injury")] = None
    bonus: Annotated[int, Arg("what to add to the roll", low=-limits.VALUE)] = 0


class Cure(Order, frozen=True):
    who: Who
    injury: Annotated[InjuryName | None, Arg("which, if not the gravest", True, noun="injury")] = None


class Distance(Between, frozen=True):
    band: Annotated[Band, Arg("how far apart they are", positional=True, noun="range band")]


class Story(Order, frozen=True):
    spend: Annotated[Literal["", "players", "gm"], Arg("whose point passes to the other pool", noun="pool")] = ""
    players: Annotated[int | None, Arg("set the players' pool")] = None
    gm: Annotated[int | None, Arg("set the GM's pool")] = None


class Restock(Order, frozen=True):
    who: Who


@book.action(gm=True)
def damage(scene: Scene, order: Damage) -> None:
    """Deal wounds, or else strain, or stun from a stunning weapon. They ignore soak unless they are raw."""
    amount, named = read_damage(order, DAMAGE_TYPES, usual="wounds", advice=_HARM)
    damage_type = cast(DamageType, named)
    if order.raw:
        take_hit(scene[order.who], Hit(damage=amount, damage_type=damage_type, source="other"))
    else:
        harm(scene[order.who], amount, damage_type)


@book.action(gm=True)
def heal(scene: Scene, order: Heal) -> None:
    """Heal wounds, or else strain. With no type, "all" heals both."""
    who = scene[order.who]
    amount, named = read_healing(order, _HEALED, _HEALING)
    usual = _HEALED if order.amount.lower() == "all" else ("wounds",)
    kinds = (named,) if named else usual
    if not sum(mend(who, amount, kind) for kind in kinds):
        raise Refusal(f"{who} has no {' or '.join(kinds)} to heal.")


@book.action(gm=True)
def injure_(scene: Scene, order: Injure) -> None:
    """Inflict a Critical Injury, rolled or by name."""
    who = scene[order.who]
    if order.injury and who.subject.kind != "minion":
        inflict(who, order.injury)
    else:
        injure(who, bonus=order.bonus)


@book.action(gm=True)
def cure_(scene: Scene, order: Cure) -> None:
    """Heal a Critical Injury."""
    who = scene[order.who]
    names = [each.label for each in injuries_of(who)]
    if not names or (order.injury and order.injury not in names):
        raise Refusal(no_such_injury(who, names))
    cure(who, order.injury or names[0])


@book.action(gm=True)
def distance(scene: Scene, order: Distance) -> None:
    """State a range, until either character moves. Otherwise one place is short range, and each step is a band more."""
    one, other = order.pair(scene)
    state_range(one, other, order.band)
    scene.say(f"{one} and {other} are {at(order.band)}.", public=True)


place = Places(book, About, move=relocate).place


@book.action(gm=True)
def story(scene: Scene, order: Story) -> None:
    """Spend a Story Point on something other than a check, or set the pools."""
    if order == Story():
        raise InputError("say what happens to the Story Points: story spend players, or story players 3 gm 1.")
    if order.players is not None or order.gm is not None:
        had = story_points(scene)
        set_points(scene, StoryPoints(given(order.players, had.players), given(order.gm, had.gm)))
    if order.spend:
        need_points(scene, scene, order.spend, 1)
        pass_points(scene, order.spend, 1)


@book.step
def _restock(me: Character) -> bool:
    """Reply with whether there was anything to give back or to mend."""
    before = me.status
    supplies = (FIRED, SPARES, PAINKILLERS)
    me.update(spent=tuple((name, used) for name, used in before.spent if not name.startswith(supplies)))
    me.remove(NO_AMMO)
    me.remove(DAMAGED)
    return me.status != before


@book.action(gm=True)
def restock(scene: Scene, order: Restock) -> None:
    """Give back a character's ammunition, grenades and painkillers, and mend their gear."""
    who = scene[order.who]
    if not _restock(who):
        raise Refusal(f"{who} has used up nothing that is counted, and has nothing to mend.")
    scene.say(f"{who} is restocked, and their gear is mended.")
