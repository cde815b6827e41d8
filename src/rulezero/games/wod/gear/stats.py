"""The figures of weapons and armor, each as a point, and the pool that a weapon gives."""

from rulezero.engine.state.sheets import TraitName
from rulezero.engine.state.sums import Sum, total
from rulezero.games.wod.book import book
from rulezero.games.wod.conditions import FIRED, WIELDING
from rulezero.games.wod.contexts import About, AboutWeapon
from rulezero.games.wod.dice.rolls import trait_dice
from rulezero.games.wod.gear.items import DamageType, Weapon
from rulezero.games.wod.sheet.sheet import Character

PER_DOT = book.option("strength_per_dot", False, "A weapon that is too heavy costs a die for each missing dot.")
LIGHT_FLAK = book.option("light_flak_jacket", False, "A flak jacket is 1/2, and not 2/3.")


@book.point
def weapon_damage(about: AboutWeapon) -> int:
    """The dice that a weapon adds."""
    return about.weapon.damage


@book.point
def weapon_damage_type(about: AboutWeapon) -> DamageType:
    """The type of damage that a weapon deals."""
    return about.weapon.damage_type


@book.point
def weapon_again(about: AboutWeapon) -> int:
    """The lowest face that is rolled again with a weapon."""
    return about.weapon.again


@book.point
def armor_piercing(about: AboutWeapon) -> int:
    """The points of armor that a weapon ignores."""
    return about.weapon.piercing


@book.point
def min_strength(about: AboutWeapon) -> Sum:
    """The Strength that a weapon calls for."""
    weapon = about.weapon
    return total(weapon.name, weapon.min_strength).plus("in one hand", about.one_handed and weapon.two_handed)


@book.point
def strength_penalty(about: AboutWeapon) -> int:
    """The dice lost with a weapon that is too heavy."""
    missing = max(0, min_strength(about) - about.subject.traits.strength)
    return missing if PER_DOT(about) else min(1, missing)


@book.point
def improvised_penalty(about: AboutWeapon) -> int:
    """The dice lost with something that was not made to be a weapon."""
    return int(about.weapon.improvised)


@book.point
def ranges(about: AboutWeapon) -> tuple[int, ...]:
    """The yards at which short, medium and long range end. With none, any shot is at short range."""
    weapon, traits = about.weapon, about.subject.traits
    if weapon.range:
        return weapon.range, weapon.medium_range, weapon.long_range
    if weapon.shoots:
        return ()
    short = max(1, traits.strength + traits.dexterity + traits.athletics - weapon.size)
    return short, 2 * short, 4 * short


@book.point
def shots(about: AboutWeapon) -> int:
    """The rounds in a full weapon. At 0 they are not counted."""
    return about.weapon.shots


def rounds_fired(about: AboutWeapon) -> int:
    return sum(each.value for each in about.status.all(FIRED) if each.label == about.weapon.name)


@book.quiet_point
def rounds_left(about: AboutWeapon) -> int | None:
    """The rounds in a weapon, or None if they are not counted."""
    return max(0, full - rounds_fired(about)) if (full := shots(about)) > 0 else None


@book.point
def attack_attribute(about: AboutWeapon) -> TraitName:
    """The Attribute that an attack rolls."""
    return "dexterity" if about.weapon.ranged else "strength"


@book.point
def attack_skill(about: AboutWeapon) -> TraitName:
    """The Skill that an attack rolls."""
    return about.weapon.skill


@book.point
def attack_pool(about: AboutWeapon) -> Sum:
    """The dice of an attack, before the target, wounds and circumstances."""
    pool = trait_dice(about, attack_attribute(about), attack_skill(about))
    pool = pool.plus(about.weapon.name, weapon_damage(about), "weapon")
    return pool.plus("too heavy", -strength_penalty(about)).plus("improvised", -improvised_penalty(about))


def _lightened(about: About) -> bool:
    return about.armor.base == "flak jacket" and LIGHT_FLAK(about)


@book.point
def general_armor(about: About) -> Sum:
    """The dice that armor takes from blows and thrown weapons."""
    return Sum().plus(about.armor.name, max(0, about.armor.general - _lightened(about)))


@book.point
def ballistic_armor(about: About) -> Sum:
    """The dice that armor takes from guns and bows."""
    return Sum().plus(about.armor.name, max(0, about.armor.ballistic - _lightened(about)))


@book.point
def bulletproof(about: About) -> bool:
    """Whether armor turns the lethal damage of Firearms attacks into bashing."""
    return about.armor.bulletproof


@book.point
def armor_defense_penalty(about: About) -> int:
    """What armor takes from Defense."""
    return -about.armor.defense


@book.point
def armor_speed_penalty(about: About) -> int:
    """What armor takes from Speed."""
    return -about.armor.speed


def wield(me: Character, weapon: Weapon) -> None:
    me.remove(WIELDING)
    if weapon != About(me).weapon:
        me.add(WIELDING(label=weapon.name))
