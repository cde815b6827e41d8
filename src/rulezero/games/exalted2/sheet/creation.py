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
from rulezero.games.exalted.traits import MENTAL, PHYSICAL, SOCIAL, starting_willpower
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
        return f"{'favored ' * self.favored}{self.group}"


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
    """Whether a character's creation can be checked. The book's budget is a Solar's."""
    return about.subject.kind == "solar"


@book.point
def bonus_points(about: About) -> int:
    """The bonus points of a new character."""
    return 15


@book.point
def attribute_dots(about: About) -> tuple[int, ...]:
    """The free dots for the three groups of Attributes, beyond the first in each Attribute."""
    return 8, 6, 4


@book.point
def ability_dots(about: About) -> int:
    """The dots for Abilities."""
    return 28


@book.point
def virtue_dots(about: About) -> int:
    """The dots for Virtues, above 1 each."""
    return 5


@book.point
def virtue_cap(about: About) -> int:
    """The highest Virtue that costs no bonus points."""
    return 4


@book.point
def background_dots(about: About) -> int:
    """The dots for Backgrounds."""
    return 7


@book.point
def charm_picks(about: About) -> int:
    """The Charms that a new character has."""
    return 10 if about.subject.awakened else 0


@book.point
def starting_essence(about: About) -> int:
    """The Essence that a new character has."""
    return 2 if about.subject.awakened else 1


@book.quiet_point
def bonus_point_cost(about: AboutBonusPoints) -> int:
    """The bonus points for one dot or one Charm, or for two dots of favored specialties."""
    if about.group == "backgrounds":
        return 1 + about.high
    return _COSTS[about.group] - (about.favored and about.group in ("abilities", "charms"))


def _is_solar(about: About) -> bool:
    return about.subject.kind == "solar"


def _ratings(about: About, group: str) -> dict[str, int]:
    traits = rules_of(about).traits
    return {name: rating for name, rating in about.subject.traits.as_dict().items() if traits[name].group == group}


def _outlay(about: About, group: Group, used: int, free: int, *bought: tuple[int, str, bool, bool]) -> Outlay:
    """Each of `bought` is a number, what they are, and whether they are favored and high."""
    cost = sum(number * bonus_point_cost(AboutBonusPoints(about, group, *kind)) for number, _, *kind in bought)
    return Outlay(
        title(group), used, free, ", ".join(f"{number} {what}" for number, what, *_ in bought if number), cost
    )


def _attributes(about: About) -> Iterator[Outlay]:
    """The group with the most dots is taken to be primary, which is never dearer."""
    traits, groups = about.subject.traits.as_dict(), {"Physical": PHYSICAL, "Social": SOCIAL, "Mental": MENTAL}
    dots = {name: sum(max(0, traits.get(each, 1) - 1) for each in group) for name, group in groups.items()}
    budgets = (*sorted(attribute_dots(about), reverse=True), 0, 0, 0)
    for name, free in zip(sorted(dots, key=lambda name: -dots[name]), budgets, strict=False):
        more = (max(0, dots[name] - free), "more", False, False)
        yield _outlay(about, "attributes", min(dots[name], free), free, more)._replace(group=f"{name} Attributes")


def _shared_out(favored: int, others: int, free: int, reserved: int) -> tuple[int, int, int]:
    """The free dots used, and the favored and other dots left to buy. Free dots go to the dearer kind first."""
    free_others = min(others, max(0, free - reserved))
    free_favored = min(favored, free - free_others)
    return free_others + free_favored, favored - free_favored, others - free_others


def _abilities(about: About) -> Outlay:
    ratings, free = _ratings(about, "Abilities"), ability_dots(about)
    kinds = [
        [rating for name, rating in ratings.items() if about.subject.favors(name) == kind] for kind in (True, False)
    ]
    low, high = [sum(min(3, n) for n in kind) for kind in kinds], [sum(max(0, n - 3) for n in kind) for kind in kinds]
    used, favored, others = _shared_out(low[0], low[1], free, _FAVORED_DOTS if _is_solar(about) else 0)
    bought = (favored, "favored", True, False), (others, "other", False, False)
    above = (high[0], "favored above 3", True, True), (high[1], "other above 3", False, True)
    return _outlay(about, "abilities", used, free, *bought, *above)


def _specialties(about: About) -> Outlay:
    sheet = about.subject
    favored = sum(each.dots for each in sheet.specialties if sheet.favors(each.ability))
    others = sum(each.dots for each in sheet.specialties) - favored
    outlay = _outlay(about, "specialties", 0, 0, ((favored + 1) // 2, "", True, False), (others, "", False, False))
    return outlay._replace(
        bought=", ".join(f"{n} {what}" for n, what in ((favored, "favored"), (others, "other")) if n)
    )


def _capped(about: About, group: Group, ratings: list[int], first: int, cap: int, free: int) -> Outlay:
    low, high = sum(max(0, min(cap, n) - first) for n in ratings), sum(max(0, n - cap) for n in ratings)
    bought = (max(0, low - free), "more", False, False), (high, f"above {cap}", False, True)
    return _outlay(about, group, min(low, free), free, *bought)


def _charms(about: About) -> Outlay:
    """Each Excellency is a Charm, and each spell counts as one of Occult."""
    sheet, free = about.subject, charm_picks(about)
    trees = [each.tree for each in sheet.charms.values()] + ["occult"] * len(sheet.spells)
    trees += [trait for trait, numbers in sheet.excellencies.items() for _ in set(numbers)]
    known = sum(map(sheet.favors, trees))
    used, favored, others = _shared_out(known, len(trees) - known, free, _FAVORED_CHARMS if _is_solar(about) else 0)
    return _outlay(about, "charms", used, free, (favored, "favored", True, False), (others, "other", False, False))


def account(about: About) -> list[Outlay]:
    """The cheapest way to have made this character."""
    sheet = about.subject
    free: dict[Group, int] = {
        "willpower": starting_willpower(sheet.traits.as_dict()),
        "essence": starting_essence(about),
    }
    return [
        *_attributes(about),
        _abilities(about),
        _specialties(about),
        _capped(about, "backgrounds", list(sheet.backgrounds.values()), 0, 3, background_dots(about)),
        _capped(about, "virtues", list(_ratings(about, "Virtues").values()), 1, virtue_cap(about), virtue_dots(about)),
        *(
            _outlay(about, name, min(sheet.traits[name], n), n, (max(0, sheet.traits[name] - n), "more", False, False))
            for name, n in free.items()
        ),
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
        parts = (free and f"{free} free", bought and f"{bought}, for {count(int(cost or 0), 'bonus point')}")
        scene.say(f"{group}: {'; '.join(filter(None, parts)) or 'none'}.")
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
        return 2 * rating - sheet.favors(about.trait) if rating else 3
    return rating * (
        {"willpower": 2, "essence": 8}.get(about.trait) or {"Attributes": 4, "Virtues": 3}.get(about.group, 0)
    )
