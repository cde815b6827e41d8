"""From an attack's result to its hits: the weapon's qualities, extra hits, Blast, and Critical Injuries."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from rulezero.engine.rules.events import AttackEnded
from rulezero.engine.rules.game import Outcome
from rulezero.engine.rules.handles import Event
from rulezero.games.genesys.book import DamageType, book
from rulezero.games.genesys.combat.damage import harm, injure, take_hit, would_wound
from rulezero.games.genesys.combat.ranges import engaged_with, within
from rulezero.games.genesys.conditions import BURNING, DISORIENTED, ENSNARED, PRONE, STAGGERED, afflict
from rulezero.games.genesys.contexts import AboutAttack, AboutBlow, AboutWeapon
from rulezero.games.genesys.dice.spending import Occasion, buy_all, choose_bad, choose_good
from rulezero.games.genesys.dice.spending_menu import ANY_NUMBER, Offer
from rulezero.games.genesys.gear.equipment import WRECKED, base_damage, rated, soak_ignored, weapon_crit
from rulezero.games.genesys.gear.items import QUALITIES, Quality, Weapon
from rulezero.games.genesys.health.thresholds import dead, minions_left, standing
from rulezero.games.genesys.magic.talents import offer_talents
from rulezero.games.genesys.records import Attack, Hit, Result
from rulezero.games.genesys.sheet.sheet import Actor, Character
from rulezero.markers import bare

_AFFLICTS = {"burn": BURNING, "concussive": STAGGERED, "disorient": DISORIENTED, "ensnare": ENSNARED}
_ON_TARGET = (*_AFFLICTS, "stun", "knockdown", "sunder")
_SECOND, _OFF_HAND = "second-", "off-hand"


class Striking(Event, frozen=True):
    """An attack or its Blast has hit, and has yet to deal damage. A `stored` one came of a spell with no check.

    It is announced once for each character hit, and is the `first` for the attack's own target.
    """

    attacker: str
    target: str
    stored: bool = False
    first: bool = False


class Landed(NamedTuple):
    """`opening` is whether an injury lets the attacker repeat the attack."""

    outcome: Outcome
    opening: bool = False


class Edge(NamedTuple):
    """A weapon as the rules in force have it, against one target."""

    hit: Hit
    crit: int
    base: int
    ratings: tuple[tuple[Quality, int], ...]
    offers: tuple[Offer, ...]

    def rating(self, quality: Quality) -> int:
        return dict(self.ratings).get(quality, 0)


class AboutActivation(AboutAttack, frozen=True):
    """An attacker who could activate a `quality`."""

    quality: Quality

    @property
    def _topic(self) -> str:
        return self.quality.replace("_", "-")


@book.point
def activation_cost(about: AboutActivation) -> int:
    """The Advantage that a weapon's quality costs on a hit."""
    return 2 + (max(0, about.target.traits.silhouette - 1) if about.quality == "knockdown" else 0)


@book.point
def second_weapon_cost(about: AboutAttack) -> int:
    """The Advantage that it costs to hit with the second of two weapons as well."""
    return 2


@book.point
def blasts_on_miss(about: AboutAttack) -> bool:
    """Whether 3 Advantage can set off a weapon's Blast when the attack misses."""
    return True


@book.point
def blast_damage(about: AboutBlow) -> int:
    """The damage of a Blast before soak: its rating, and the successes of a hit."""
    return rated(about, about.weapon, "blast") + about.successes


def _damage_type(me: Character, attack: Attack, weapon: Weapon) -> DamageType:
    return "stun" if attack.strain or rated(me, weapon, "stun_damage") else "wounds"


@book.step
def _hit_of(me: Character, attack: Attack, weapon: Weapon, damage: int) -> Hit:
    kind, ignores = _damage_type(me, attack, weapon), int(soak_ignored(AboutWeapon(me, weapon)))
    return Hit(damage=damage, damage_type=kind, ignores=ignores, weapon=weapon, attacker=me.subject)


@book.step
def _edge(me: Character, attack: Attack, weapon: Weapon, damage: int) -> Edge:
    about = AboutWeapon(me, weapon)
    ratings = {quality: rating for quality in QUALITIES if (rating := rated(me, weapon, quality))}
    most = {"linked": ratings.get("linked", 0), "auto_fire": ANY_NUMBER * attack.auto_fire, "sunder": WRECKED}
    offers = tuple(
        Offer(
            quality.replace("_", "-"),
            bare(activation_cost(AboutActivation(me, weapon, attack.target, attack.range, quality))),
            most.get(quality, 1),
            usual=quality not in ("blast", "sunder"),
        )
        for quality in ratings
        if quality in (*_ON_TARGET, "blast", "linked", "auto_fire") and most.get(quality, 1)
    )
    base = bare(base_damage(about)) if "burn" in ratings else 0
    return Edge(_hit_of(me, attack, weapon, damage), int(weapon_crit(about)), base, tuple(ratings.items()), offers)


@book.procedure
def blast_victims(me: Actor, attack: Attack, hit: bool) -> tuple[Actor, ...]:
    """Who is caught by a Blast, apart from the target. A wide one spares its caster."""
    target = me.scene[attack.target.id]
    return tuple(each for each in within(target, "short") if each is not me) if attack.wide else engaged_with(target)


def members(who: Actor) -> int:
    return int(minions_left(who)) if who.subject.count > 1 else 1


@book.procedure
def explode(me: Actor, attack: Attack, successes: int, caught: tuple[tuple[Actor, int], ...]) -> None:
    """A Blast hits each of those caught, or so many members of each, with their own soak."""
    damage = bare(blast_damage(AboutBlow(me, attack.weapon, attack.target, attack.range, successes)))
    hit = replace(_hit_of(me, attack, attack.weapon, damage), source="blast")
    for who, number in caught:
        if number > 0 and not dead(who):
            if who.id != attack.target.id or not successes:
                with me.confronting(who, aimed=False):
                    me.say(f"{me}'s blast catches {who}.", public=True)
                me.scene.announce(Striking(me.id, who.id, attack.stored))
            take_hit(who, replace(hit, members=number), attack.plain)


@book.procedure
def _activate(me: Actor, target: Actor, edge: Edge, quality: Quality) -> None:
    if quality == "stun":
        harm(target, edge.rating(quality), "stun", me.id)
    elif quality == "knockdown":
        target.put(PRONE())
        me.say(f"{target} is knocked down.", public=True)
    elif quality in _AFFLICTS:
        afflict(target, _AFFLICTS[quality], edge.rating(quality), edge.base if quality == "burn" else 0)


def _finish(me: Actor, bought: Counter[str], occasion: Occasion, target: Actor, outcome: Outcome) -> None:
    buy_all(me, bought, occasion)
    me.scene.announce(AttackEnded(me.id, target.id, outcome.hit, outcome.damage))


@book.procedure
def miss(me: Actor, attack: Attack, result: Result) -> None:
    """All that follows an attack that has failed."""
    target, occasion, bought = me.scene[attack.target.id], Occasion(attack.target, attack.weapon), Counter[str]()
    with me.confronting(target):
        me.say(f"{me} misses {target}.", public=True)
    if not attack.plain:
        explodes = _edge(me, attack, attack.weapon, 0).rating("blast")
        explodes = explodes and blasts_on_miss(AboutAttack(me, attack.weapon, attack.target, attack.range))
        bought = choose_good(me, result, occasion, (Offer("blast", 3),) if explodes else ())
        bought += choose_bad(me, result, occasion)
    if bought["blast"]:
        explode(me, attack, 0, tuple((each, members(each)) for each in (target, *blast_victims(me, attack, False))))
    _finish(me, bought, occasion, target, Outcome(False))


def _offers(me: Actor, attack: Attack, edges: list[Edge]) -> tuple[Offer, ...]:
    target, first = me.scene[attack.target.id], edges[0]
    offers = [Offer("crit", first.crit, ANY_NUMBER, usual=True)] * would_wound(target, first.hit)
    if more := tuple(each.name for each in first.offers if each.name in ("linked", "auto-fire") and offers):
        offers.append(Offer("extra-crit", first.crit, ANY_NUMBER, needs=more))
    offers += first.offers
    for shots in (each for each in first.offers if each.name == "auto-fire"):
        for other in (me.scene[id] for id in attack.others):
            offers.append(Offer(f"hit {other}", shots.cost, ANY_NUMBER))
            crit = Offer(f"crit {other}", first.crit, ANY_NUMBER, needs=(f"hit {other}",))
            offers += [crit] * would_wound(other, first.hit)
    for second in edges[1:]:
        cost = second_weapon_cost(AboutAttack(me, attack.second or attack.weapon, attack.target, attack.range))
        own = [Offer("crit", second.crit, ANY_NUMBER)] * would_wound(target, second.hit)
        own += [each for each in second.offers if each.name in (*_ON_TARGET, "linked")]
        offers.insert(0, Offer(_OFF_HAND, int(cost), usual=True))
        offers += [replace(each, name=_SECOND + each.name, needs=(_OFF_HAND,), usual=False) for each in own]
    return (*offers, Offer("hamper", 3))


def _volleys(me: Actor, attack: Attack, edges: list[Edge], bought: Counter[str]) -> list[tuple[Actor, Edge, int, int]]:
    """Whom each weapon hits, how often, and the Critical Injuries that have been bought on those hits."""
    target, first = me.scene[attack.target.id], edges[0]
    volleys = [(target, first, int(not bought["hamper"]), bought["crit"])]
    volleys.append((target, first, bought["linked"] + bought["auto-fire"], bought["extra-crit"]))
    for other in (me.scene[id] for id in attack.others):
        volleys.append((other, first, bought[f"hit {other}"], bought[f"crit {other}"]))
    for second in edges[1:]:
        volleys.append((target, second, bought[_OFF_HAND] + bought[_SECOND + "linked"], bought[_SECOND + "crit"]))
    return [each for each in volleys if each[2]]


@book.procedure
def land(me: Actor, attack: Attack, result: Result) -> Landed:
    """All that follows an attack that has hit. Each hit is soaked by itself, and injuries come last."""
    target = me.scene[attack.target.id]
    with me.confronting(target):
        me.say(f"{me} hits {target}.", public=True)
    me.scene.announce(Striking(me.id, target.id, attack.stored, True))
    offer_talents(target, "hit", me.subject, attack.weapon.melee)
    if attack.plain:
        outcome = Outcome(True, take_hit(target, _hit_of(me, attack, attack.weapon, result.blows[0]), True))
        _finish(me, Counter(), Occasion(), target, outcome)
        return Landed(outcome)
    weapons = filter(None, (attack.weapon, attack.second))
    edges = [_edge(me, attack, weapon, damage) for weapon, damage in zip(weapons, result.blows, strict=True)]
    occasion = Occasion(attack.target, attack.weapon, would_wound(target, edges[0].hit))
    spends = result.advantage > 0 or result.triumphs
    bought = choose_good(me, result, occasion, _offers(me, attack, edges) if spends else (), not attack.stored)
    bought += choose_bad(me, result, occasion)
    caught = [(each, members(each)) for each in blast_victims(me, attack, True)] if bought["blast"] else []
    caught += [(target, members(target) - 1)] if bought["blast"] else []
    if bought["hamper"]:
        me.say(f"{me} hampers {target} in place of dealing damage. The GM says how.", public=True)
    volleys, dealt, injuries = _volleys(me, attack, edges, bought), 0, []
    for who, edge, hits, crits in volleys:
        if who is not target:
            with me.confronting(who):
                me.say(f"{me} hits {who}.", public=True)
            me.scene.announce(Striking(me.id, who.id, attack.stored))
        taken = sum(take_hit(who, edge.hit) for _ in range(hits))
        dealt += taken * (who is target)
        rolls = min(hits, crits) * bool(taken)
        injuries += [(who, edge.rating("vicious"), (crits - rolls) * (not n)) for n in range(rolls)]
    if caught:
        explode(me, attack, result.successes, tuple(caught))
    for edge, prefix in zip(edges, ("", _SECOND), strict=False):
        for quality, _ in edge.ratings:
            if quality in _ON_TARGET and bought[prefix + quality]:
                _activate(me, target, edge, quality)
    opened = [who for who, vicious, extra in injuries if injure(who, vicious, extra) == "wide open"]
    _finish(me, bought, occasion, target, outcome := Outcome(True, dealt))
    return Landed(outcome, target in opened and standing(target))
