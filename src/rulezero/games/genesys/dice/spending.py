"""What the symbols of any check can buy, apart from a weapon's qualities and a spell's mishaps."""

from collections import Counter

from msgspec import Struct

from rulezero.games.genesys.book import book
from rulezero.games.genesys.combat.damage import harm
from rulezero.games.genesys.conditions import (
    AIMING,
    COVER,
    DEFENSE_GONE,
    DEFENSE_UP,
    GRANTED,
    GUARDED,
    NEXT_ALLY,
    NO_AMMO,
    PRONE,
    UNFAZED,
    next_check,
    turns_left,
)
from rulezero.games.genesys.contexts import About
from rulezero.games.genesys.dice.spending_menu import ANY_NUMBER, Offer, Purse, choose_from
from rulezero.games.genesys.gear.equipment import WRECKED, damage_item, drop_all, names_in_hand
from rulezero.games.genesys.gear.items import NO_ARMOR, Weapon
from rulezero.games.genesys.health.thresholds import mend, standing
from rulezero.games.genesys.records import BOOST_DIE, DIFFICULTY_UPGRADE, SETBACK, UPGRADE, Result
from rulezero.games.genesys.sheet.sheet import Actor, Character, Sheet
from rulezero.games.genesys.turns.slots import structured
from rulezero.games.genesys.turns.turn import could_use_maneuver, one_more_maneuver

_BENEFITS = (COVER, GUARDED, AIMING)
_NARRATED = {
    "detail": "{me} notices something useful.",
    "feat": "{me} does something decisive.",
    "opening": "{me} hands the enemy an opening.",
}
_FOR_ALLY = {
    "boost-ally": BOOST_DIE,
    "upgrade-ally": UPGRADE,
    "setback-ally": SETBACK,
    "harder-ally": DIFFICULTY_UPGRADE,
}
_FOR_TARGET = {"setback-target": SETBACK, "harder-target": DIFFICULTY_UPGRADE, "boost-target": BOOST_DIE}


class Occasion(Struct, frozen=True):
    """A check whose symbols are being spent: the other party, the weapon, and whether it `wounds` them."""

    target: Sheet | None = None
    weapon: Weapon | None = None
    wounds: bool = False


@book.step
def _own_state(me: Character) -> tuple[int, bool, bool]:
    return min(About(me).strain, ANY_NUMBER), me.status.has(PRONE), any(map(me.status.has, _BENEFITS))


def _items(who: Actor) -> list[str]:
    return [*names_in_hand(who), *[who.subject.armor.name] * (who.subject.armor != NO_ARMOR)]


@book.procedure
def good_offers(me: Actor, occasion: Occasion) -> tuple[Offer, ...]:
    """What Advantage and Triumph can buy."""
    target, fight = occasion.target and me.scene[occasion.target.id], structured(me.scene)
    strain, combat = _own_state(me)[0], occasion.weapon is not None
    offers = (
        (strain, Offer("recover", 1, strain, usual=True, bought_out=True)),
        (fight, Offer("boost-next", 1, ANY_NUMBER)),
        (True, Offer("detail", 1, ANY_NUMBER)),
        (fight and could_use_maneuver(me), Offer("maneuver", 2)),
        (target, Offer("setback-target", 2, ANY_NUMBER)),
        (True, Offer("boost-ally", 2, ANY_NUMBER)),
        (combat, Offer("cancel-defense", 3)),
        (fight, Offer("melee-defense", 3, ANY_NUMBER)),
        (fight, Offer("ranged-defense", 3, ANY_NUMBER)),
        (fight, Offer("ignore-surroundings", 3)),
        (combat and target and names_in_hand(target), Offer("disarm", 3)),
        (target, Offer("harder-target", 0, ANY_NUMBER)),
        (True, Offer("upgrade-ally", 0, ANY_NUMBER)),
        (True, Offer("feat", 0, ANY_NUMBER)),
        (occasion.wounds and target and _items(target), Offer("destroy", 0, special=2)),
    )
    return tuple(offer for applies, offer in offers if applies)


@book.procedure
def bad_offers(me: Actor, occasion: Occasion) -> tuple[Offer, ...]:
    """What Threat and Despair can buy."""
    _, prone, benefits = _own_state(me)
    weapon, fight = occasion.weapon, structured(me.scene)
    tool = weapon if weapon and not (weapon.unarmed or weapon.spell or weapon.grenade) else None
    offers = (
        (True, Offer("strain", 1, ANY_NUMBER, usual=True, bought_out=True)),
        (benefits, Offer("lose-benefit", 1)),
        (fight, Offer("enemy-maneuver", 2, ANY_NUMBER)),
        (occasion.target, Offer("boost-target", 2, ANY_NUMBER)),
        (True, Offer("setback-ally", 2, ANY_NUMBER)),
        (fight and not prone, Offer("prone", 3)),
        (True, Offer("opening", 3)),
        (tool and tool.ranged, Offer("out-of-ammo", 0)),
        (tool and tool.melee, Offer("damage-weapon", 0, WRECKED)),
        (True, Offer("harder-ally", 0, ANY_NUMBER, usual=True)),
    )
    return tuple(offer for applies, offer in offers if applies)


def pick_one(me: Actor, text: str, among: list[Actor], gm: bool = False) -> Actor:
    """One of several characters, of whom the first is the default."""
    named = {str(each): each for each in among}
    return named[me.choose(text, list(named), gm=gm)]


def _side(me: Actor, own: bool, first: Sheet | None) -> list[Actor]:
    found = [each for each in me.scene.those(standing) if (each.subject.side == me.subject.side) == own]
    return sorted(found, key=lambda each: first is None or each.id != first.id)


@book.step
def _brace(me: Character, kind: str, times: int) -> None:
    me.add(DEFENSE_UP(label=kind, value=times, left=turns_left(me)) if kind else UNFAZED(left=turns_left(me)))
    me.say(f"{me} has +{times} {kind} defense." if kind else f"{me} ignores the surroundings.")


def _waiting(who: Actor, kind: str, times: int) -> None:
    next_check(who, kind, times)
    who.say(f"{who}'s next check has +{times} {kind}.", public=True)


@book.procedure
def buy(me: Actor, name: str, times: int, occasion: Occasion) -> None:
    """Carry out one option of the menu. Any that is not known here is for whoever offered it."""
    target, weapon = me.scene[occasion.target.id] if occasion.target else me, occasion.weapon
    match name:
        case _ if name in _NARRATED:
            me.say(_NARRATED[name].format(me=me), public=True)
        case _ if name in _FOR_ALLY:
            kind, allies = _FOR_ALLY[name], _side(me, True, me.subject) or [me]
            who = pick_one(me, f"whose next check has +{times} {kind}?", allies, kind in (SETBACK, DIFFICULTY_UPGRADE))
            _waiting(who, kind, times)
        case _ if name in _FOR_TARGET:
            _waiting(target, _FOR_TARGET[name], times)
        case "recover":
            mend(me, times, "strain")
        case "strain":
            harm(me, times, "strain")
        case "boost-next":
            me.scene.add(NEXT_ALLY(source=me.id, label=me.subject.side, value=times))
            me.say(f"The next of {me}'s allies to roll has +{times} Boost.", public=True)
        case "maneuver":
            one_more_maneuver(me)
            me.say(f"{me} has another free maneuver.", public=True)
        case "cancel-defense":
            target.put(DEFENSE_GONE())
            me.say(f"{target} has no defense for the rest of the round.", public=True)
        case "melee-defense" | "ranged-defense" | "ignore-surroundings":
            _brace(me, name.removesuffix("-defense") if name.endswith("defense") else "", times)
        case "disarm":
            drop_all(target)
        case "destroy" | "sunder" | "second-sunder" if items := _items(target):
            damage_item(
                target, me.choose(f"which of {target}'s items?", items), WRECKED if name == "destroy" else times
            )
        case "lose-benefit":
            held = {each.name: each for each in _BENEFITS if me.has(each)}
            if held:
                me.remove(held[lost := me.choose(f"what does {me} lose?", list(held), gm=True)])
                me.say(f"{me} loses the benefit of a maneuver: {lost}.", public=True)
        case "enemy-maneuver" if enemies := _side(me, False, occasion.target):
            who = pick_one(me, "who may take a free maneuver?", enemies, True)
            who.add(GRANTED(value=times))
            me.say(f"{who} may take a free maneuver now.", public=True)
        case "prone":
            me.put(PRONE())
            me.say(f"{me} falls prone.", public=True)
        case "out-of-ammo" if weapon:
            me.put(NO_AMMO(label=weapon.name))
            me.say(f"{me}'s {weapon.name} is out of ammunition.", public=True)
        case "damage-weapon" if weapon:
            damage_item(me, weapon.name, times)


def choose_good(
    me: Actor, result: Result, occasion: Occasion, own: tuple[Offer, ...], general: bool = True
) -> Counter[str]:
    """Choose among the check's `own` offers, and those of any check if `general`."""
    if result.advantage <= 0 and not result.triumphs:
        return Counter()
    offers = (*own, *(good_offers(me, occasion) if general else ()))
    purse = Purse(max(0, result.advantage), result.triumphs)
    return Counter(choose_from(me, offers, purse, occasion.target) if offers else ())


def choose_bad(me: Actor, result: Result, occasion: Occasion, instead: tuple[Offer, ...] = ()) -> Counter[str]:
    if not (result.threat or result.despairs):
        return Counter()
    purse = Purse(result.threat, result.despairs, True)
    return Counter(choose_from(me, instead or bad_offers(me, occasion), purse, occasion.target))


def buy_all(me: Actor, bought: Counter[str], occasion: Occasion) -> None:
    for name, times in bought.items():
        buy(me, name, times, occasion)


@book.procedure
def spend_symbols(me: Actor, result: Result, target: Sheet | None = None) -> None:
    """Spend what a check that is no attack has left: first its maker, and then the GM."""
    occasion = Occasion(target)
    buy_all(me, choose_good(me, result, occasion, ()), occasion)
    buy_all(me, choose_bad(me, result, occasion), occasion)
