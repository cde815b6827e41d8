"""Whether a sheet is one that the creation rules allow. One that is not can still be played."""

from collections.abc import Sequence
from itertools import permutations
from typing import Literal

from rulezero.engine.rules.ruleset import rules_of
from rulezero.engine.state.sheets import Panel
from rulezero.games.exalted.sheet.traits import MENTAL, PHYSICAL, SOCIAL, VIRTUES, abilities
from rulezero.games.exalted1.book import CASTES, book
from rulezero.games.exalted1.contexts import About, AboutCaste, AboutCharm
from rulezero.games.exalted1.magic.charms import charm_ability
from rulezero.games.exalted1.sheet.sheet import Character
from rulezero.names import count, listing, title

Template = Literal["", "solar", "heroic-mortal", "mortal"]
_TEMPLATES: tuple[Template, ...] = ("solar", "heroic-mortal", "mortal")
FAVORED = 5


@book.point
def caste_abilities(about: AboutCaste) -> tuple[str, ...]:
    """The Abilities of a Solar's caste."""
    return tuple(dict.fromkeys(map(about.subject.traits.heir, CASTES.get(about.caste, ()))))


@book.point
def created_as(about: About) -> Template:
    """Whose budgets a sheet is held to. One that is not `new` is held to none."""
    return next((each for each in _TEMPLATES if each == about.subject.kind and about.subject.new), "")


def _budget(about: About, *amounts: int) -> int:
    return dict(zip(_TEMPLATES, amounts, strict=True)).get(created_as(about), 0)


@book.point
def attribute_dots(about: About) -> tuple[int, ...]:
    """The dots for the three groups of Attributes, above 1 each."""
    return _budget(about, 8, 6, 4), _budget(about, 6, 4, 3), _budget(about, 4, 3, 3)


@book.point
def ability_dots(about: About) -> int:
    """The dots for Abilities."""
    return _budget(about, 25, 22, 16)


@book.point
def virtue_dots(about: About) -> int:
    """The dots for Virtues, above 1 each."""
    return 5


@book.point
def virtue_cap(about: About) -> int:
    """The highest Virtue that costs no bonus points."""
    return 3


@book.point
def background_dots(about: About) -> int:
    """The dots for Backgrounds."""
    return _budget(about, 7, 5, 5)


@book.point
def charm_picks(about: About) -> int:
    """The Charms that a new character has."""
    return _budget(about, 10, 0, 0)


@book.point
def starting_essence(about: About) -> int:
    """The Essence that a new character has."""
    return _budget(about, 2, 1, 1)


@book.point
def bonus_points(about: About) -> int:
    """The bonus points that a new character has."""
    return _budget(about, 15, 21, 21)


def _bought(cheap: int, dear: int, free: int, reserved: int) -> tuple[int, int]:
    """The cheap and dear picks that the free ones leave to pay for, when `reserved` of those must be cheap."""
    on_dear = min(dear, max(0, free - reserved))
    return max(0, cheap - (free - on_dear)), dear - on_dear


def _above(ratings: Sequence[int], level: int) -> int:
    return sum(max(0, rating - level) for rating in ratings)


def _ability_points(about: About, cheap: set[str]) -> int:
    traits, names = about.subject.traits, abilities(rules_of(about))
    low, high = ([traits[name] for name in names if (name in cheap) == side] for side in (True, False))
    reserved = 10 * (created_as(about) == "solar")
    few, many = _bought(sum(low) - _above(low, 3), sum(high) - _above(high, 3), ability_dots(about), reserved)
    return few + _above(low, 3) + 2 * (many + _above(high, 3))


def _charm_points(about: About, cheap: set[str]) -> int:
    """Ruling: a Charm that names no Ability is taken to be of a Caste or Favored one."""
    own = [charm_ability(AboutCharm(about, each)) for each in about.subject.charms.values()]
    low = sum(not ability or ability in cheap for ability in own)
    few, many = _bought(low, len(own) - low, charm_picks(about), 5 * (created_as(about) == "solar"))
    return 4 * few + 5 * many


def bonus_spent(about: About) -> dict[str, int]:
    """The fewest bonus points that buy a sheet, by what they go on."""
    sheet, traits = about.subject, about.subject.traits
    cheap = {*caste_abilities(AboutCaste(about)), *sheet.favored}
    groups = [_above([traits[name] for name in group], 1) for group in (PHYSICAL, SOCIAL, MENTAL)]
    over = [
        [dots - free for dots, free in zip(groups, way, strict=False)] for way in permutations(attribute_dots(about))
    ]
    virtues, backgrounds = sorted(traits[name] for name in VIRTUES), list(sheet.backgrounds.values())
    high_virtues, high_backgrounds = _above(virtues, virtue_cap(about)), _above(backgrounds, 3)
    low_specialties = sum(each.dots for each in sheet.specialties if each.ability in cheap)
    return {
        "Attributes": 4 * min(_above(each, 0) for each in over),
        "Abilities": _ability_points(about, cheap),
        "specialties": sum(each.dots for each in sheet.specialties) - low_specialties // 2,
        "Virtues": 3 * (high_virtues + max(0, _above(virtues, 1) - high_virtues - virtue_dots(about))),
        "Backgrounds": 2 * high_backgrounds + max(0, sum(backgrounds) - high_backgrounds - background_dots(about)),
        "Willpower": 2 * max(0, traits.willpower - sum(virtues[-2:])),
        "Essence": 7 * max(0, traits.essence - starting_essence(about)),
        "Charms": _charm_points(about, cheap),
    }


def _solar_faults(about: About) -> list[str]:
    sheet, caste, faults = about.subject, caste_abilities(AboutCaste(about)), []
    if not sheet.caste:
        faults.append('A Solar needs a caste, like caste = "dawn".')
    if len(sheet.favored) != FAVORED:
        faults.append(f"A Solar has {FAVORED} Favored Abilities, and this sheet has {len(sheet.favored)}.")
    if both := [title(name) for name in sheet.favored if name in caste]:
        faults.append(f"A Caste Ability cannot also be Favored: {listing(both)}.")
    ratings = sheet.traits.as_dict()
    if empty := [title(name) for name in sheet.favored if not ratings.get(name, 1)]:
        faults.append(f"A Favored Ability needs a dot: {listing(empty)}.")
    if created_as(about) == "solar" and (dots := sum(ratings.get(n, 0) for n in {*caste, *sheet.favored})) < 10:
        faults.append(f"10 dots go to Caste or Favored Abilities, and this sheet has {dots} there.")
    return faults


@book.quiet_point
def creation_faults(about: About) -> tuple[str, ...]:
    """What is wrong with a sheet, as a new character."""
    sheet, traits, rules = about.subject, about.subject.traits, rules_of(about)
    faults = _solar_faults(about) if sheet.kind == "solar" else []
    rated = [name for name, trait in rules.traits.items() if trait.group in ("Attributes", "Abilities", "Virtues")]
    if high := [title(name) for name in rated if traits[name] > 5]:
        faults.append(f"Nothing starts above 5: {listing(high)}.")
    if traits.willpower > (10 if sum(traits[name] >= 4 for name in VIRTUES) >= 2 else 8):
        faults.append("Willpower above 8 needs two Virtues at 4 or more, and never passes 10.")
    if sheet.mortal and traits.essence > starting_essence(about):
        faults.append(f"A mortal has Essence {starting_essence(about)}.")
    if (taken := sum(bool(each.health_levels) for each in sheet.charms.values())) > traits.endurance:
        faults.append(f"Each Charm that adds health levels needs a dot of Endurance, which makes {taken}.")
    if (spent := sum(bonus_spent(about).values())) > bonus_points(about):
        faults.append(f"It takes {count(spent, 'bonus point')}, and there are {bonus_points(about)}.")
    return tuple(faults)


@book.panel
def creation(me: Character) -> Panel | None:
    about = About(me)
    if not (template := created_as(about)):
        return None
    spent = bonus_spent(about)
    parts = ", ".join(f"{name} {points}" for name, points in spent.items() if points)
    told = f"As a new {template.replace('-', ' ')}: {sum(spent.values())} of {bonus_points(about)} bonus points"
    lines = [f"{told}{f' ({parts})' * bool(parts)}."]
    for heading, names in (("Caste", caste_abilities(AboutCaste(about))), ("Favored", me.subject.favored)):
        lines += [f"{heading} Abilities: {listing(map(title, names))}."] * bool(names)
    return Panel("Creation", tuple(lines), creation_faults(about))
