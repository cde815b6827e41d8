"""The figures of weapons and armor, what is in hand, ammunition, and damage to gear."""

from rulezero.engine.rules.scope import Scope
from rulezero.engine.state.sheets import TraitName
from rulezero.engine.state.sums import Sum, total
from rulezero.errors import Reason
from rulezero.games.genesys.book import Band, book
from rulezero.games.genesys.conditions import DAMAGED, HOLDING, LOST_LIMB, NO_AMMO
from rulezero.games.genesys.contexts import About, AboutBlow, AboutQuality, AboutTrait, AboutWeapon, carried, held
from rulezero.games.genesys.gear.items import CONJURED, UNARMED, Quality, Weapon
from rulezero.games.genesys.sheet.sheet import Character
from rulezero.games.genesys.sheet.skills import characteristic, skill_ranks
from rulezero.remedies import ByCommand

SNIPER_DAMAGE = book.option("sniper_damage", 9, "The listed sniper rifle's damage, on which sources differ.", (9, 8))
STUN_GRENADE = book.option(
    "stun_grenade", "beanstalk", "The listed stun grenade: or Blast 8 with no Crit.", ("beanstalk", "star-wars")
)
WRECKED = 3
"""The steps of damage at which an item is of no use."""
FIRED, SPARES = "fired ", "spares "
"""With a weapon's name, the resources that count its shots, and its reloads or grenades."""


def weapons_of(scope: Scope) -> list[str]:
    """The options of a field that names a weapon."""
    return list(dict.fromkeys((*(each.name for each in scope.subject.weapons), UNARMED, CONJURED)))


def _other_stun_grenade(about: AboutWeapon) -> bool:
    return about.weapon.base == "stun grenade" and STUN_GRENADE(about) == "star-wars"


@book.point
def weapon_damage(about: AboutWeapon) -> int:
    """A weapon's own damage, before any Brawn."""
    return 8 if about.weapon.base == "sniper rifle" and SNIPER_DAMAGE(about) == 8 else about.weapon.damage


@book.point
def base_damage(about: AboutWeapon) -> Sum:
    """A weapon's damage with any Brawn that it adds, before successes."""
    brawn = characteristic(AboutTrait(about, "brawn")) if about.weapon.adds_brawn else 0
    return total(about.weapon.name, weapon_damage(about)).plus("Brawn", brawn)


@book.point
def attack_damage(about: AboutBlow) -> Sum:
    """The damage of a hit, before soak."""
    return total("base damage", base_damage(about)).plus("successes", about.successes)


@book.point
def soak_ignored(about: AboutWeapon) -> int:
    """The soak that a weapon's hits ignore: its Pierce, and 10 for each point of Breach."""
    return rated(about, about.weapon, "pierce") + 10 * rated(about, about.weapon, "breach")


@book.point
def weapon_crit(about: AboutWeapon) -> int:
    """The Advantage that a Critical Injury costs with a weapon. At 0, only a Triumph buys one."""
    return 0 if _other_stun_grenade(about) else about.weapon.crit


@book.point
def weapon_range(about: AboutWeapon) -> Band:
    """The farthest that a weapon reaches."""
    return about.weapon.range


@book.point
def weapon_skill(about: AboutWeapon) -> TraitName:
    """The skill that a weapon is used with. For plain Melee or Ranged, its Light or Heavy half if that is better."""
    skill = about.weapon.skill
    if skill not in ("melee", "ranged"):
        return skill
    half = f"{skill}_{'light' if about.weapon.hands == 1 else 'heavy'}"
    listed = about.subject.traits[half] or half in about.subject.group_skills
    return half if listed and skill_ranks(AboutTrait(about, half)) > skill_ranks(AboutTrait(about, skill)) else skill


@book.point
def quality_rating(about: AboutQuality) -> int:
    """A weapon's rating in a quality: 0 if it lacks it, and 1 for one that has no rating."""
    if about.quality == "blast" and _other_stun_grenade(about):
        return 8
    return dict(about.weapon.ratings).get(about.quality, 0)


def rated(who: About | Character, weapon: Weapon, quality: Quality) -> int:
    """A rating, which is explained only where there is one."""
    about = AboutQuality(who, weapon, quality)
    with about.quietly():
        if not quality_rating(about) and quality not in weapon.qualities:
            return 0
    return max(0, int(quality_rating(about)))


def wear(about: About | Character, item: str) -> int:
    return sum(each.value for each in about.status.all(DAMAGED) if each.label == item)


@book.point
def armor_soak(about: About) -> int:
    """The soak that a character's armor gives."""
    return about.armor.soak if wear(about, about.armor.name) < WRECKED else 0


@book.point
def armor_defense(about: About) -> int:
    """The melee and ranged defense that a character's armor provides."""
    return about.armor.defense if wear(about, about.armor.name) < WRECKED else 0


def in_hand(about: About | Character) -> list[Weapon]:
    weapons = carried(about.subject, about.status)
    return [weapons[name] for name in held(about.subject, about.status) if wear(about, name) < WRECKED]


@book.step
def names_in_hand(me: Character) -> tuple[str, ...]:
    return tuple(name for name in held(me.subject, me.status) if name != UNARMED)


@book.step
def hold(me: Character, names: tuple[str, ...]) -> None:
    me.remove(HOLDING)
    if list(names) != held(me.subject, me.status):
        me.add(HOLDING(data=names))


@book.step
def drop_all(me: Character) -> None:
    if names := names_in_hand(me):
        hold(me, ())
        me.say(f"{me} drops the {' and the '.join(names)}.", public=True)


def spares_left(me: Character, weapon: Weapon) -> bool:
    return weapon.stock is None or me.status.used(SPARES + weapon.name) < weapon.stock


@book.step
def is_empty(me: Character, weapon: Weapon) -> bool:
    """Whether a weapon has to be reloaded."""
    return not weapon.grenade and 0 < rated(me, weapon, "limited_ammo") <= me.status.used(FIRED + weapon.name)


@book.step
def shots_ready(me: Character, weapon: Weapon) -> int | None:
    """The attacks that a weapon can make, once readied, before another maneuver. None if there is no end to them."""
    shots = rated(me, weapon, "limited_ammo")
    return 1 if weapon.grenade else shots - me.status.used(FIRED + weapon.name) % shots if shots else None


@book.step
def unusable(me: Character, name: str) -> str | None:
    """Why a weapon cannot be used, even after a maneuver to ready it."""
    if (weapon := carried(me.subject, me.status).get(name)) is None:
        return f"{me} has no {name}. Use another weapon."
    if wear(me, name) >= WRECKED:
        return Reason(f"{me}'s {name} is too damaged to use.", ByCommand("To mend it", "restock", str(me)))
    if any(each.label == name for each in me.status.all(NO_AMMO)):
        return f"{me}'s {name} is out of ammunition for this encounter. Use another weapon."
    if (weapon.grenade or is_empty(me, weapon)) and not spares_left(me, weapon):
        return Reason(
            f"{me} has no {name if weapon.grenade else f'reload for the {name}'} left.",
            ByCommand("For more", "restock", str(me)),
        )
    if weapon.hands > 1 and any(each.label == "arm" for each in me.status.all(LOST_LIMB)):
        return f"{me} has lost an arm, and the {name} takes two hands. Use another weapon."
    return None


@book.step
def usual_weapon(me: Character) -> str:
    """What is in hand, or else the first on the sheet that can be used."""
    names = (*held(me.subject, me.status), *(each.name for each in me.subject.weapons))
    return next((name for name in names if not unusable(me, name)), UNARMED)


@book.step
def weapon_named(me: Character, name: str) -> Weapon:
    return carried(me.subject, me.status).get(name, me.subject.unarmed)


@book.step
def take_in_hand(me: Character, name: str, beside: str = "") -> None:
    """A grenade is readied beside what is held. Anything else takes the place of all but `beside`."""
    now = names_in_hand(me)
    kept = now if weapon_named(me, name).grenade else tuple(each for each in now if each == beside)
    hold(me, tuple(dict.fromkeys((*kept, name))))
    me.say(f"{me} readies the {name}.", public=True)


@book.step
def load(me: Character, weapon: Weapon) -> None:
    me.use(FIRED + weapon.name, -me.status.used(FIRED + weapon.name))
    me.use(SPARES + weapon.name, int(weapon.stock is not None))
    me.say(f"{me} reloads the {weapon.name}.", public=True)


@book.step
def expend(me: Character, weapon: Weapon) -> None:
    if weapon.grenade:
        me.use(SPARES + weapon.name, int(weapon.stock is not None))
        hold(me, tuple(name for name in held(me.subject, me.status) if name != weapon.name))
    elif rated(me, weapon, "limited_ammo"):
        me.use(FIRED + weapon.name, 1)


@book.step
def damage_item(me: Character, name: str, steps: int) -> None:
    steps = min(WRECKED, wear(me, name) + steps)
    me.put(DAMAGED(label=name, value=steps))
    me.say(f"{me}'s {name} is {'damaged' if steps < WRECKED else 'wrecked'}.", public=True)
