"""A sheet held against the dots that a new character has to spend."""

from rulezero.engine.rules.ruleset import rules_of
from rulezero.engine.state.sheets import Panel
from rulezero.games.wod.book import book
from rulezero.games.wod.contexts import About
from rulezero.games.wod.sheet.sheet import Character
from rulezero.games.wod.sheet.traits import AREAS
from rulezero.names import count, title


class AboutRating(About, frozen=True):
    """A `rating` that is bought at creation."""

    rating: int


@book.point
def attribute_dots(about: About) -> tuple[int, ...]:
    """The dots for a new character's three groups of Attributes, above the first of each."""
    return (5, 4, 3)


@book.point
def skill_dots(about: About) -> tuple[int, ...]:
    """The dots for a new character's three groups of Skills."""
    return (11, 7, 4)


@book.point
def starting_specialties(about: About) -> int:
    """The Specialties of a new character."""
    return 3


@book.point
def merit_dots(about: About) -> int:
    """The dots of Merits for a new character."""
    return 7


@book.point
def creation_cost(about: AboutRating) -> int:
    """The dots that a rating costs at creation, where the fifth counts twice."""
    return about.rating + max(0, about.rating - 4)


def _budgets(me: Character) -> list[tuple[str, int, int]]:
    """Each budget with what is spent of it. The group with most dots takes the largest."""
    rows, traits = [], rules_of(me).traits.values()
    for noun, budgets, free in (("Attributes", attribute_dots(me), 1), ("Skills", skill_dots(me), 0)):
        spent = {
            group: sum(
                max(0, creation_cost(AboutRating(me, me.subject.traits[each.name])) - free)
                for each in traits
                if each.group == group
            )
            for group in (f"{area} {noun}" for area in AREAS)
        }
        ranked = zip(
            sorted(spent, key=lambda group: -spent[group]), (*sorted(budgets, reverse=True), 0, 0, 0), strict=False
        )
        rows += [(group, spent[group], budget) for group, budget in ranked]
    merits = sum(creation_cost(AboutRating(me, power.dots)) for power in me.subject.powers.values())
    specialties = ("Specialties", len(me.subject.specialties), starting_specialties(me))
    return [*rows, specialties, ("Merits", merits, merit_dots(me))]


@book.panel
def creation(me: Character) -> Panel | None:
    """For a sheet that says `new = true`."""
    if not me.subject.new:
        return None
    rows = _budgets(me)
    warnings = [
        f"{name}: {count(abs(spent - budget), 'dot')} {'too many' if spent > budget else 'left to spend'}."
        for name, spent, budget in rows
        if spent != budget
    ]
    for name, trait in rules_of(me).traits.items():
        rating, least = me.subject.traits[name], int(trait.group.endswith("Attributes"))
        if trait.group.startswith(AREAS) and not least <= rating <= 5:
            warnings.append(f"{title(name)} is {rating}, and runs from {least} to 5.")
    warnings += [f"No {title(name)} is chosen." for name in ("virtue", "vice") if not getattr(me.subject, name)]
    return Panel("Creation", tuple(f"{name}: {spent} of {budget}" for name, spent, budget in rows), tuple(warnings))
