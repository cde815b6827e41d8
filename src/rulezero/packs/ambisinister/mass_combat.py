"""ambisinister/mass-combat"""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Annotated, TypeVar

from msgspec.structs import replace

from rulezero.authoring import Arg, ByField, Form, Reason, Refusal, Sum, total
from rulezero.games import exalted2 as ex
from rulezero.packs.ambisinister.definition import pack

T = TypeVar("T")

rule = pack.rule(
    "mass-combat",
    "A unit has statistics of its own, to which its commander adds, and is no longer worn like armor.",
    """It attacks with its members' average Dexterity + Ability + accuracy, and half of its commander's Charisma + War
    as successes. Its parry DV is half its close rating and a quarter of Charisma + War. Its damage is the average
    Strength + weapon damage and a third of Charisma + War. Its soak is the members' average, and an awakened
    commander's Essence. It has 7 levels, or 4 under an extra, and more by its members' Essence if they are awakened.
    Its morale is the higher of their Valor and half of the commander's Charisma + Valor. A solo unit has a third of its
    Essence as Magnitude.""",
    rulings=[
        "Averages and half the rating round down. Each kind of soak is averaged apart.",
        "Without close weapons, a unit parries with just what its commander adds.",
        "Speed, type of damage and shield are those that most of a unit's members have. It cannot dodge.",
        'A unit with both kinds of weapon fights in close combat, unless the attack says "volley".',
        "What close formation doubles is the commander's automatic successes.",
        "One who fights alone uses their own sheet, and has no Magnitude to lose.",
        "The commander's stunts and Charms still help the unit. Their gear and wounds do nothing to it.",
    ],
)


class Volley(Form, frozen=True):
    volley: Annotated[bool, Arg("a unit attacks with its ranged weapons")] = False


rule.extends(ex.attack, Volley)


def _leadership(about: ex.About) -> int:
    return about.subject.traits.charisma + about.subject.traits.war


def _commonest(counted: Iterable[tuple[T, int]]) -> T | None:
    heads = Counter[T]()
    for item, number in counted:
        heads[item] += number
    return max(heads, key=heads.__getitem__, default=None)


def _weapon(unit: ex.Unit, ranged: bool) -> ex.Weapon | None:
    carried = [(next((w for w in each.weapons if w.ranged == ranged), None), heads) for each, heads in unit.members]
    return _commonest((weapon, heads) for weapon, heads in carried if weapon)


def _usual_weapon(unit: ex.Unit) -> ex.Weapon:
    return _weapon(unit, False) or _weapon(unit, True) or ex.PUNCH


def _ranged(about: ex.About) -> bool:
    """In an attack the weapon in question is the troops' own. On a sheet it is still the commander's."""
    own = _weapon(about.unit, about.weapon.ranged)
    return (own if own and own.name == about.weapon.name else _usual_weapon(about.unit)).ranged


@rule.wraps(ex.chosen_weapon)
def the_troops_weapon(own: Callable[..., ex.Weapon], me: ex.Character, order: ex.AttackOrder) -> ex.Weapon:
    unit, volley = ex.About(me).unit, order.extra(Volley).volley
    if not ex.shielded(me):
        if volley:
            raise Refusal(f"{me} leads no unit that could loose a volley.")
        return own(me, order)
    if order.weapon or order.off_hand or order.thrown or order.arrows:
        raise Refusal(
            Reason(
                f"{unit.name} fights with its own weapons.", ByField("To use its ranged ones", "volley", 'add "volley"')
            )
        )
    if (weapon := _weapon(unit, True) if volley else _usual_weapon(unit)) is None:
        raise Refusal(f"{unit.name} has no ranged weapons.")
    return replace(weapon, ammunition=0)


@rule.adjusts(ex.magnitude)
def a_solo_unit(about: ex.About, magnitude: Sum) -> Sum:
    return magnitude if ex.shielded(about) else total("a third of Essence", about.subject.traits.essence // 3)


@rule.replaces(ex.close_rating)
def close_rating(about: ex.About) -> Sum:
    return total("the members' pool", ex.average_pool(about, False))


@rule.replaces(ex.ranged_rating)
def ranged_rating(about: ex.About) -> Sum:
    return total("the members' pool", ex.average_pool(about, True))


def _damage(about: ex.About, ranged: bool) -> Sum:
    damage = total("the members' damage", ex.average_damage(about, ranged))
    return damage.plus("a third of Charisma + War", -(-_leadership(about) // 3))


@rule.replaces(ex.close_damage)
def close_damage(about: ex.About) -> Sum:
    return _damage(about, False)


@rule.replaces(ex.ranged_damage)
def ranged_damage(about: ex.About) -> Sum:
    return _damage(about, True) if _weapon(about.unit, True) else Sum()


@rule.replaces(ex.unit_successes)
def the_commanders_successes(about: ex.About) -> Sum:
    half = total("half of Charisma + War", _leadership(about) // 2)
    return half.plus("close formation", half if ex.formation(about) == "close" and not _ranged(about) else 0)


@rule.replaces(ex.unit_health)
def health_levels(about: ex.About) -> Sum:
    levels = total("led by an extra", 4) if about.subject.extra else total("levels", 7)
    essence = ex.average(about, lambda each: each.subject.traits.essence) if about.unit.awakened else 0
    return levels.plus("the members' Essence", essence)


@rule.replaces(ex.morale)
def morale(about: ex.About) -> Sum:
    valor, traits = (
        total("the members' Valor", ex.average(about, lambda each: each.subject.traits.valor)),
        about.subject.traits,
    )
    return valor.at_least((traits.charisma + traits.valor) // 2, "half of the commander's Charisma + Valor")


def _armor(about: ex.About, soak: Callable[[ex.About], int]) -> Sum:
    armor = total("the members' soak", ex.average(about, soak))
    return armor.plus("the commander's Essence", about.subject.traits.essence if about.subject.awakened else 0)


@rule.replaces(ex.unit_armor)
def armor(about: ex.About) -> Sum:
    return _armor(about, ex.lethal_soak)


def _parry(about: ex.About) -> Sum:
    half = total("half the close rating", ex.close_rating(about) // 2 if _weapon(about.unit, False) else 0)
    return half.plus("a quarter of Charisma + War", -(-_leadership(about) // 4))


def _instead(point: Callable[[ex.About], Sum], own: Callable[[ex.About], Sum]) -> None:
    """For a unit, `own` takes the place of all of the commander's value but what their Charms add."""

    def adjust(about: ex.About, value: Sum) -> Sum:
        return own(about).including(*value.only(ex.CHARM).terms) if about.unit.name and ex.shielded(about) else value

    rule.adjusts(point)(adjust)  # type: ignore[arg-type]


def _worn(soak: Callable[[ex.About], int]) -> Callable[[ex.About], Sum]:
    return lambda about: total("the members' armor", ex.average(about, soak))


def _weapon_of(about: ex.About) -> ex.Weapon:
    return _weapon(about.unit, _ranged(about)) or ex.PUNCH


_instead(
    ex.attack_pool, lambda about: total("rating", (ex.ranged_rating if _ranged(about) else ex.close_rating)(about))
)
_instead(ex.base_damage, lambda about: (ex.ranged_damage if _ranged(about) else ex.close_damage)(about))
_instead(ex.attack_speed, lambda about: total(f"{_weapon_of(about).name} Speed", _weapon_of(about).speed))
_instead(ex.attack_rate, lambda about: total(f"{_weapon_of(about).name} Rate", _weapon_of(about).rate))
_instead(ex.parry_dv, _parry)
_instead(ex.dodge_dv, lambda about: total("a unit cannot dodge", 0))
_instead(ex.lethal_soak, ex.unit_armor)
_instead(ex.bashing_soak, lambda about: _armor(about, ex.bashing_soak))
_instead(ex.aggravated_soak, lambda about: _armor(about, ex.aggravated_soak))
_instead(ex.armor_lethal_soak, _worn(ex.armor_lethal_soak))
_instead(ex.armor_bashing_soak, _worn(ex.armor_bashing_soak))
_instead(ex.lethal_hardness, lambda about: Sum())
_instead(ex.bashing_hardness, lambda about: Sum())


@rule.adjusts(ex.can_dodge)
def no_dodge(about: ex.AboutDefense, can: bool) -> bool:
    return can and not ex.shielded(about)


@rule.adjusts(ex.can_parry)
def whatever_the_commander_holds(about: ex.AboutDefense, can: bool) -> bool:
    if not ex.shielded(about):
        return can
    charging = about.status.has(ex.DASHING) and not ex.excused(about)
    return not (ex.plight(about) or about.attack.unexpected or about.attack.unblockable or charging)


@rule.adjusts(ex.shield_bonus)
def the_troops_shields(about: ex.AboutAttacked, bonus: int) -> int:
    shield = _commonest((each.shield, heads) for each, heads in about.unit.members) if ex.shielded(about) else None
    return bonus if shield is None else shield.ranged if about.attack.ranged else shield.close


@rule.adjusts(ex.wound_penalty)
def the_commanders_wounds_are_their_own(about: ex.About, penalty: int) -> int:
    return 0 if penalty and ex.shielded(about) else penalty


@rule.adjusts(ex.material_bonus)
def nor_does_their_armor_ward_it(about: ex.AboutMaterial, bonus: int) -> int:
    return 0 if about.quality == "ward" and ex.shielded(about) else bonus


@rule.adjusts(ex.raw_damage_taken, last=True)
def or_dull_blows(about: ex.AboutBlow, raw: Sum) -> Sum:
    return raw.without("material") if about.attack.formation else raw


_MEMBERS = {"count": 200, "traits": {"dexterity": 3, "melee": 3}, "weapons": ["knife"]}
rule.example(
    characters=[{"name": "Ann", "traits": {"charisma": 4, "war": 3}, "unit": {"members": [_MEMBERS]}}],
    expect={"Ann": {"attack_pool": 7, "unit_successes": 3, "parry_dv": 5}},
)
