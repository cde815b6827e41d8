"""Willpower, and the energy of supernatural creatures: spending them, and getting them back."""

from rulezero.engine.rules.costs import spend
from rulezero.engine.rules.rulebook import Resource
from rulezero.engine.state.sums import Sum, total
from rulezero.games.wod.book import book
from rulezero.games.wod.conditions import DRAINED, UNHURRIED, WILLED
from rulezero.games.wod.contexts import About
from rulezero.games.wod.sheet import Character
from rulezero.names import count

# By Blood Potency or Primal Urge, from 0.
_PER_TURN = (1, 1, 1, 1, 2, 2, 3, 5, 7, 10, 15)
_POOL = (10, 10, 11, 12, 13, 14, 15, 20, 30, 50, 100)


@book.point
def willpower(about: About) -> Sum:
    """The most Willpower that a character can hold."""
    traits = about.subject.traits
    return total("Resolve", traits.resolve).plus("Composure", traits.composure)


@book.point
def willpower_per_turn(about: About) -> int:
    """The Willpower that can be spent in one turn."""
    return 1


@book.point
def willpower_resistance(about: About) -> int:
    """What a point of Willpower adds to Defense, Stamina, Resolve or Composure against one roll."""
    return 2


def _potency(about: About) -> int:
    traits = about.subject.traits
    return min(max(traits.blood_potency, traits.primal_urge), 10)


@book.point
def energy_pool(about: About) -> int:
    """The most Vitae, Essence or other energy that a creature can hold."""
    return _POOL[_potency(about)] if about.subject.energy else 0


@book.point
def energy_per_turn(about: About) -> int:
    """The energy that can be spent in one turn, by Blood Potency or Primal Urge."""
    return _PER_TURN[_potency(about)]


WILLPOWER = book.resource("willpower", willpower)
ENERGY = book.resource("energy", energy_pool)


@book.step
def spend_willpower(me: Character, amount: int) -> None:
    spent = me.status.value(WILLED) + amount
    if spent > (most := willpower_per_turn(me)):
        me.refuse(f"{me} can spend only {count(most, 'point')} of Willpower a turn. Go without, or wait for the next.")
    spend(me, WILLPOWER, amount)
    me.put(WILLED(value=spent))


@book.step
def spend_energy(me: Character, amount: int, at_once: bool = True) -> None:
    """What is not spent `at_once` is spread over the time that it takes, and so is free of the turn's limit."""
    name, spent = me.subject.energy or "energy", me.status.value(DRAINED) + amount
    if amount > (left := ENERGY.left(me)):
        me.refuse(f"{me} has {left} {name} left, and this needs {amount}.")
    if at_once and not me.has(UNHURRIED):
        if spent > (most := energy_per_turn(me)):
            me.refuse(f"{me} can spend only {most} {name} a turn, and this would make {spent}.")
        me.put(DRAINED(value=spent))
    me.use(ENERGY.name, min(amount, left))


@book.step
def restore(me: Character, resource: Resource, amount: int, reason: str) -> int:
    """Give back up to so much, and reply with how much that was."""
    if regained := max(0, min(amount, me.status.used(resource.name))):
        me.use(resource.name, -regained)
        name = me.subject.energy if resource is ENERGY else "Willpower"
        me.say(f"{me} regains {regained} {name} from {reason}, and has {resource.left(me)}.")
    return regained
