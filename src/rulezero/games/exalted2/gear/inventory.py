"""What a character carries and uses up, such as doses of poison and of its remedies."""

from typing import Annotated

from rulezero import limits
from rulezero.engine.rules.forms import Arg, Order
from rulezero.engine.rules.scope import character
from rulezero.engine.state.sheets import Panel
from rulezero.errors import Reason
from rulezero.games.exalted2.book import book
from rulezero.games.exalted2.conditions import SUPPLIED
from rulezero.games.exalted2.sheet.sheet import Character, Scene
from rulezero.names import key
from rulezero.remedies import ByCommand


class Supply(Order, frozen=True):
    who: Annotated[str, character("whom")]
    amount: Annotated[int, Arg("how many; less than 0 takes them away", positional=True, low=-limits.VALUE)]
    item: Annotated[str, Arg("of what", positional=True)]

    typed_like = "supply Ann 2 antivenin"


def _everything(me: Character) -> dict[str, tuple[str, int]]:
    """Each item's name and amount, by its key."""
    found: dict[str, tuple[str, int]] = {}
    for name, amount in (*me.subject.inventory.items(), *((e.label, e.value) for e in me.status.all(SUPPLIED))):
        first, so_far = found.get(key(name), (name, 0))
        found[key(name)] = first, so_far + amount
    return found


@book.step
def carried(me: Character, item: str) -> int:
    """How many of an item a character has."""
    return max(0, _everything(me).get(key(item), (item, 0))[1])


@book.step
def stock(me: Character, item: str, amount: int) -> None:
    """Gain so many of an item, or use them up."""
    name, had = _everything(me).get(key(item), (item, 0))
    if amount < 0 and had + amount < 0:
        me.refuse(
            Reason(
                f"{me} has {max(0, had)} of {name}, and this needs {-amount}.",
                ByCommand("To give some", "supply", str(me), more=f"1 {name}"),
            )
        )
    change = (
        max(0, max(0, had) + amount) - had + sum(e.value for e in me.status.all(SUPPLIED) if key(e.label) == key(name))
    )
    for each in me.status.all(SUPPLIED):
        if key(each.label) == key(name):
            me.remove(SUPPLIED, label=each.label)
    if change:
        me.add(SUPPLIED(label=name, value=change))


@book.action(gm=True)
def supply(scene: Scene, order: Supply) -> None:
    """Add to someone's inventory, or take from it."""
    who = scene[order.who]
    stock(who, order.item, order.amount)
    scene.say(f"{who} now has {carried(who, order.item)} of {order.item}.")


@book.panel
def inventory(me: Character) -> Panel | None:
    lines = tuple(f"{name}: {amount}" for name, amount in _everything(me).values() if amount > 0)
    return Panel("Inventory", lines) if lines else None
