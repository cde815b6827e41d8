"""Checking a new character against the creation budget, and what experience buys afterwards."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from rulezero.engine.characters.powers import read_power
from rulezero.engine.rules.common import AboutPurchase
from rulezero.engine.rules.forms import Order
from rulezero.engine.rules.ruleset import rules_of
from rulezero.engine.rules.scope import character
from rulezero.engine.state.sheets import Panel
from rulezero.engine.state.sums import Sum, Term
from rulezero.errors import Refusal
from rulezero.games.exalted.sheet.traits import MENTAL, PHYSICAL, SOCIAL, starting_willpower
from rulezero.games.exalted2.book import book
from rulezero.games.exalted2.contexts import About
from rulezero.games.exalted2.sheet.sheet import Character, Charm, Scene, Sheet
from rulezero.names import count, listing, title

Group = Literal["attributes", "abilities", "specialties", "backgrounds", "virtues", "willpower", "essence", "charms"]

_COSTS = {"attributes": 4, "abilities": 2, "specialties": 1, "virtues": 3, "willpower": 2, "essence": 7, "charms": 5}
_FAVORED_ABILITIES, _FAVORED_DOTS, _FAVORED_CHARMS = 5, 10, 5
_SOLAR_BUDGET = "Free dots and prices are a Solar's, but for what a house rule or the sheet's totals change."


class AboutBonusPoints(About, frozen=True):
    """A new character, and a `group` of traits. A dot may be `favored`, or `high`: above the free limit."""

    group: Group
    favored: bool = False
    high: bool = False

    @property
    def _topic(self) -> str:
        return f"favored {self.group}" if self.favored else self.group


class Bought(NamedTuple):
    """So many dots or Charms at one price. `what` is how they are told from others in the account."""

    number: int
    what: str
    favored: bool = False
    high: bool = False


class Outlay(NamedTuple):
    """One line of the account: the free dots used, and what more was bought."""

    group: str
    used: int
    free: int
    bought: str
    cost: int


class Audit(Order, frozen=True):
    who: Annotated[str, character("a new character")]


@book.quiet_point
def creation_checked(about: About) -> bool:
    """Whether a character's creation can be checked: only a Solar's."""
    return about.subject.kind == "solar"


@book.point
def bonus_points(about: About) -> int:
    """The bonus points of a new character: 15."""
    return 15


@book.point
def attribute_dots(about: About) -> tuple[int, ...]:
    """The free dots for the three groups of Attributes, beyond the first in each Attribute: 8, 6 and 4."""
    return 8, 6, 4


@book.point
def ability_dots(about: About) -> int:
    """The free dots for Abilities: 28."""
    return 28


@book.point
def virtue_dots(about: About) -> int:
    """The free dots for Virtues, beyond the first in each: 5."""
    return 5


@book.point
def virtue_cap(about: About) -> int:
    """The highest Virtue that costs no bonus points: 4."""
    return 4


@book.point
def background_dots(about: About) -> int:
    """The free dots for Backgrounds: 7."""
    return 7


@book.point
def charm_picks(about: About) -> int:
    """The Charms that a new character has: 10, or 0 with no awakened Essence."""
    return 10 if about.subject.awakened else 0


@book.point
def starting_essence(about: About) -> int:
    """The Essence that a new character has: 2, or 1 if it is not awakened."""
    return 2 if about.subject.awakened else 1


@book.quiet_point
def bonus_point_cost(about: AboutBonusPoints) -> int:
    """The bonus points for a dot: Attribute 4; Ability 2, or 1 if favored; specialty 1, which buys 2 dots if favored;
    Background 1, or 2 above 3; Virtue 3; Willpower 2; Essence 7. A Charm costs 5, or 4 if favored.
    """
    if about.group == "backgrounds":
        return 2 if about.high else 1
    if about.favored and about.group in ("abilities", "charms"):
        return _COSTS[about.group] - 1
    return _COSTS[about.group]


def _is_solar(about: About) -> bool:
    return about.subject.kind == "solar"


def _ratings(about: About, group: str) -> dict[str, int]:
    traits = rules_of(about).traits
    return {name: rating for name, rating in about.subject.traits.as_dict().items() if traits[name].group == group}


def _listed(*bought: Bought) -> str:
    return ", ".join(f"{each.number} {each.what}" for each in bought if each.number)


def _cost(about: About, group: Group, *bought: Bought) -> int:
    return sum(
        each.number * bonus_point_cost(AboutBonusPoints(about, group, each.favored, each.high)) for each in bought
    )


def _outlay(about: About, group: Group, used: int, free: int, *bought: Bought) -> Outlay:
    return Outlay(title(group), used, free, _listed(*bought), _cost(about, group, *bought))


def _beyond_free(about: About, group: Group, dots: int, free: int, *others: Bought) -> Outlay:
    """The line for so many dots, of which those that are not free are bought."""
    return _outlay(about, group, min(dots, free), free, Bought(max(0, dots - free), "more"), *others)


def _attributes(about: About) -> Iterator[Outlay]:
    """The group with the most dots is taken to be primary, which is never dearer."""
    traits = about.subject.traits.as_dict()
    groups = {"Physical": PHYSICAL, "Social": SOCIAL, "Mental": MENTAL}
    dots = {name: sum(max(0, traits.get(each, 1) - 1) for each in group) for name, group in groups.items()}
    budgets = (*sorted(attribute_dots(about), reverse=True), 0, 0, 0)
    for name, free in zip(sorted(dots, key=lambda name: -dots[name]), budgets, strict=False):
        yield _beyond_free(about, "attributes", dots[name], free)._replace(group=f"{name} Attributes")


def _dots_above(cap: int, ratings: list[int]) -> int:
    return sum(max(0, rating - cap) for rating in ratings)


def _shared_out(favored: int, others: int, free: int, reserved: int) -> tuple[int, list[Bought]]:
    """The free dots used, and the favored and other dots left to buy. Free dots go to the dearer kind first."""
    free_others = min(others, max(0, free - reserved))
    free_favored = min(favored, free - free_others)
    bought = [Bought(favored - free_favored, "favored", favored=True), Bought(others - free_others, "other")]
    return free_others + free_favored, bought


def _abilities(about: About) -> Outlay:
    ratings, free = _ratings(about, "Abilities"), ability_dots(about)
    favored = [rating for name, rating in ratings.items() if about.subject.favors(name)]
    others = [rating for name, rating in ratings.items() if not about.subject.favors(name)]
    reserved = _FAVORED_DOTS if _is_solar(about) else 0
    used, bought = _shared_out(sum(min(3, n) for n in favored), sum(min(3, n) for n in others), free, reserved)
    bought.append(Bought(_dots_above(3, favored), "favored above 3", favored=True, high=True))
    bought.append(Bought(_dots_above(3, others), "other above 3", high=True))
    return _outlay(about, "abilities", used, free, *bought)


def _specialties(about: About) -> Outlay:
    """Favored specialties are bought two dots at a time."""
    sheet = about.subject
    dots = sum(each.dots for each in sheet.specialties if sheet.favors(each.ability))
    favored = Bought(dots, "favored", favored=True)
    others = Bought(sum(each.dots for each in sheet.specialties) - dots, "other")
    pairs = favored._replace(number=(dots + 1) // 2)
    return Outlay("Specialties", 0, 0, _listed(favored, others), _cost(about, "specialties", pairs, others))


def _capped(about: About, group: Group, ratings: list[int], first: int, cap: int, free: int) -> Outlay:
    """The line for traits that start at `first`, and that free dots can raise as far as `cap`."""
    low = sum(max(0, min(cap, rating) - first) for rating in ratings)
    return _beyond_free(about, group, low, free, Bought(_dots_above(cap, ratings), f"above {cap}", high=True))


def _charms(about: About) -> Outlay:
    """Each Excellency is a Charm, and each spell counts as one of Occult."""
    sheet, free = about.subject, charm_picks(about)
    trees = [each.tree for each in sheet.charms.values()] + ["occult" for _ in sheet.spells]
    trees += [trait for trait, numbers in sheet.excellencies.items() for _ in set(numbers)]
    favored = sum(map(sheet.favors, trees))
    used, bought = _shared_out(favored, len(trees) - favored, free, _FAVORED_CHARMS if _is_solar(about) else 0)
    return _outlay(about, "charms", used, free, *bought)


def account(about: About) -> list[Outlay]:
    """The cheapest way to have made this character."""
    sheet, essence = about.subject, starting_essence(about)
    return [
        *_attributes(about),
        _abilities(about),
        _specialties(about),
        _capped(about, "backgrounds", list(sheet.backgrounds.values()), 0, 3, background_dots(about)),
        _capped(about, "virtues", list(_ratings(about, "Virtues").values()), 1, virtue_cap(about), virtue_dots(about)),
        _beyond_free(about, "willpower", sheet.traits.willpower, starting_willpower(sheet.traits.as_dict())),
        _beyond_free(about, "essence", sheet.traits.essence, essence),
        _charms(about),
    ]


@book.point
def bonus_points_spent(about: About) -> Sum:
    """The fewest bonus points with which a character could have been made."""
    return Sum().including(*(Term(each.group, each.cost) for each in account(about)))


def _caste_faults(sheet: Sheet) -> Iterator[str]:
    if not sheet.caste:
        yield 'There is no caste. Add one, like caste = "dawn".'
    chosen = [each for each in sheet.favored if each not in sheet.caste_abilities]
    if len(chosen) != _FAVORED_ABILITIES:
        yield f"{len(chosen)} favored Abilities are outside the caste's, where there should be {_FAVORED_ABILITIES}."
    if empty := [title(each) for each in chosen if not sheet.traits[each]]:
        yield f"A favored Ability needs a dot: {listing(empty)}."


def _faults(about: About, lines: list[Outlay]) -> Iterator[str]:
    sheet, left = about.subject, bonus_points(about) - bonus_points_spent(about)
    if left:
        yield f"{count(abs(left), 'bonus point')} {'unspent' if left > 0 else 'too many'}."
    if _is_solar(about):
        yield from _caste_faults(sheet)
    rated = _ratings(about, "Attributes") | _ratings(about, "Abilities") | _ratings(about, "Virtues")
    if beyond := [title(name) for name, rating in {**rated, **sheet.backgrounds}.items() if rating > 5]:
        yield f"Nothing starts above 5: {listing(beyond)}."
    if sheet.traits.willpower > 10:
        yield "Willpower is at most 10."
    reserved = {"Abilities": _FAVORED_DOTS, "Charms": _FAVORED_CHARMS} if _is_solar(about) else {}
    for each in lines:
        if each.used < each.free:
            why = f" At least {reserved[each.group]} go to caste or favored ones." if each.group in reserved else ""
            yield f"{each.group}: {each.free - each.used} of the {each.free} that are free went unused.{why}"


@book.step
def creation_report(me: Character) -> Panel:
    about = About(me)
    if not creation_checked(about):
        return Panel("Creation", warnings=("Only a Solar's creation can be checked.",))
    lines = account(about)
    rows = [(e.group, f"{e.used} of {e.free}" if e.free else "", e.bought, str(e.cost or "")) for e in lines]
    spent = f"{bonus_points_spent(about)} of {bonus_points(about)} bonus points are spent."
    told = (spent,) if _is_solar(about) else (spent, _SOLAR_BUDGET)
    return Panel("Creation", told, tuple(_faults(about, lines)), (("", "Free", "Bought", "Points"), *rows))


@book.panel
def creation(me: Character) -> Panel | None:
    return creation_report(me) if me.subject.new else None


@book.action(gm=True)
def audit(scene: Scene, order: Audit) -> None:
    """Check a character against the creation budget. A sheet with new = true always shows this."""
    who = scene[order.who]
    if not creation_checked(who):
        raise Refusal(f"{who} is no Solar, and only a Solar's creation can be checked.")
    report = creation_report(who)
    for group, free, bought, cost in report.grid[1:]:
        parts = [f"{free} free"] if free else []
        if bought:
            parts.append(f"{bought}, for {count(int(cost or 0), 'bonus point')}")
        scene.say(f"{group}: {'; '.join(parts) or 'none'}.")
    for line in (*report.lines, *report.warnings):
        scene.say(line)


def experience_cost(about: AboutPurchase) -> int:
    """A Solar's costs. The sources give none for other kinds."""
    sheet, rating, rules = about.subject, about.rating, rules_of(about)
    assert isinstance(sheet, Sheet)
    if sheet.kind != "solar":
        return 0
    if about.power:
        power = read_power(about.power, "The library", rules)
        if isinstance(power, Charm) and power.has("foreign"):
            return 16 if sheet.caste == "eclipse" else 0
        return 8 if sheet.favors(power.tree if isinstance(power, Charm) else "occult") else 10
    if about.group == "Abilities":
        if not rating:
            return 3
        return 2 * rating - 1 if sheet.favors(about.trait) else 2 * rating
    factor = {"willpower": 2, "essence": 8}.get(about.trait) or {"Attributes": 4, "Virtues": 3}.get(about.group, 0)
    return factor * rating
