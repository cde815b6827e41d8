"""garrowolf/two-essences: the kind of the motes that a Celestial Exalt keeps in a focus."""

from collections.abc import Callable

from rulezero.authoring import count
from rulezero.games import exalted1 as ex
from rulezero.packs.garrowolf.two_essences import DRAWING, celestial, rule, show_the_kind

ELEMENTAL_IN = rule.condition("elemental-focus", "How many of the motes in the focus of its label are Elemental.")


def _elemental_in(me: ex.Character, focus: str, held: int) -> int:
    return min(held, sum(each.value for each in me.status.all(ELEMENTAL_IN) if each.label == focus))


def _note_elemental(me: ex.Character, focus: str, motes: int) -> None:
    me.remove(ELEMENTAL_IN, label=focus)
    if motes:
        me.add(ELEMENTAL_IN(label=focus, value=motes))


@rule.wraps(ex.draw_stored_motes)
def only_the_kind_spent(inner: Callable[..., int], me: ex.Character, focus: str, held: int, wanted: int) -> int:
    """A focus gives a Celestial only motes of the kind that they are spending."""
    if not celestial(me):
        return inner(me, focus, held, wanted)
    elemental = _elemental_in(me, focus, held)
    if me.status.has(DRAWING):
        drawn = inner(me, focus, elemental, wanted)
        _note_elemental(me, focus, elemental - drawn)
    else:
        drawn = inner(me, focus, held - elemental, wanted)
    if drawn:
        show_the_kind(me)
    return drawn


@rule.wraps(ex.store_motes)
def with_the_kind_spent(inner: Callable[..., None], me: ex.Character, focus: str, held: int, motes: int) -> None:
    """A Celestial refills a focus with the kind of motes that they are spending."""
    inner(me, focus, held, motes)
    if celestial(me) and me.status.has(DRAWING):
        _note_elemental(me, focus, _elemental_in(me, focus, held) + motes)


@rule.adjusts(ex.shown_states)
def show_what_foci_hold(about: ex.About, states: tuple[str, ...]) -> tuple[str, ...]:
    """The Elemental motes in each focus are shown beside its owner."""
    held = [f"{count(each.value, 'Elemental mote')} in the {each.label}" for each in about.status.all(ELEMENTAL_IN)]
    return (*states, *held)
