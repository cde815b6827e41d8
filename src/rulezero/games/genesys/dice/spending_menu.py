"""A menu of what a check's symbols can buy, and the choice from it. What the choices do is elsewhere."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rulezero.engine.rules.forms import Arg, Form
from rulezero.games.genesys.book import SPEND, THREAT, book
from rulezero.games.genesys.contexts import About
from rulezero.games.genesys.dice.dice import MOST_DICE
from rulezero.games.genesys.sheet.sheet import Character, Sheet
from rulezero.names import count, listing

OTHER, NOTHING = "something else", "nothing"
ANY_NUMBER = 2 * MOST_DICE
_HELP = (
    "one or more, and the same one twice to buy it twice; what is left is offered again. recover and strain heal or "
    "deal 1 strain for each symbol left. boost-, setback- and upgrade- change the next check of an ally, the target or "
    "the next ally to roll, and harder- upgrades its difficulty. detail, feat, hamper and opening are for the table to "
    'describe. "nothing" gives up the rest'
)


class Offer(Struct, frozen=True):
    """One thing to buy, up to `most` times, for `cost` Advantage or Threat or else for `special` Triumphs or Despairs.

    At a cost of 0 only those will do. It can be bought only along with one of `needs`. The `usual` ones that can be
    paid for are the default. One that is `bought_out` takes all the Advantage or Threat that the others leave.
    """

    name: str
    cost: int
    most: int = 1
    special: int = 1
    needs: tuple[str, ...] = ()
    usual: bool = False
    bought_out: bool = False


class Purse(NamedTuple):
    """Advantage and Triumphs, or if `bad` Threat and Despairs."""

    plain: int
    special: int
    bad: bool = False

    @property
    def words(self) -> tuple[str, str]:
        return ("Threat", "Despair") if self.bad else ("Advantage", "Triumph")

    def __str__(self) -> str:
        parts = (
            f"{self.plain} {self.words[0]}" * bool(self.plain),
            count(self.special, self.words[1]) * bool(self.special),
        )
        return listing(filter(None, parts))


class Choice(Form, frozen=True):
    buy: Annotated[tuple[str, ...], Arg(_HELP, True, lambda scope: (), "choice", repeats=True)] = ()


class Other(Form, frozen=True):
    cost: Annotated[int, Arg("how many symbols; 0 for a Triumph or a Despair", positional=True, high=ANY_NUMBER)] = 0
    what: Annotated[str, Arg("what happens", positional=True)] = ""


class AboutOffer(About, frozen=True):
    """A character whose check could buy an `option` of the menu, for which the table asks `usual`."""

    option: str
    usual: int
    is_threat: bool

    @property
    def _topic(self) -> str:
        return self.option


@book.point
def symbol_cost(about: AboutOffer) -> int:
    """The Advantage or Threat that an option of the menu costs. At 0, it takes a Triumph or a Despair."""
    return about.usual


def _left(purse: Purse, bought: Sequence[Offer]) -> Purse | None:
    """What remains, if it can all be paid for. Triumphs and Despairs are used only at need, on the dearest things."""
    names = [each.name for each in bought]
    if any(names.count(each.name) > each.most or (each.needs and not {*each.needs} & {*names}) for each in bought):
        return None
    special = purse.special - sum(each.special for each in bought if not each.cost)
    costs = sorted(each.cost for each in bought)
    while sum(costs) > purse.plain:
        costs.pop()
        special -= 1
    return Purse(purse.plain - sum(costs), special, purse.bad) if special >= 0 else None


def _affordable(purse: Purse, bought: list[Offer], menu: dict[str, Offer]) -> list[Offer]:
    def fits(offer: Offer) -> bool:
        ways = [[], *([menu[name]] for name in offer.needs if name in menu)]
        return any(_left(purse, [*bought, *first, offer]) for first in ways)

    return [each for each in menu.values() if fits(each)]


def _price(offer: Offer, purse: Purse) -> str:
    if not offer.cost:
        return count(offer.special, purse.words[1])
    return f"{offer.cost} {purse.words[0]}{' each' * offer.bought_out}"


def _priced(offers: list[Offer], purse: Purse) -> str:
    prices: dict[tuple[bool, int], list[str]] = {}
    for each in offers:
        prices.setdefault((not each.cost, each.cost or each.special), []).append(each.name)
    return "; ".join(
        f"{count(price, purse.words[1]) if special else price}: {', '.join(names)}"
        for (special, price), names in sorted(prices.items())
    )


def _usual(purse: Purse, bought: list[Offer], offers: list[Offer]) -> tuple[str, ...]:
    """All of the usual things that fit, and then no more. No Triumph or Despair goes on a trifle."""
    chosen: list[Offer] = []
    for each in offers:
        left = _left(purse, [*bought, *chosen]) or purse
        if each.usual and _left(purse, [*bought, *chosen, each]) and not (each.bought_out and left.plain < each.cost):
            chosen.append(each)
    rest = _left(purse, [*bought, *_bought_out(purse, bought, chosen)]) or purse
    return (*(each.name for each in chosen), *[NOTHING] * bool(rest.plain or rest.special))


def _bought_out(purse: Purse, bought: list[Offer], chosen: list[Offer]) -> list[Offer]:
    chosen = list(chosen)
    for offer in [each for each in chosen if each.bought_out and each.cost]:
        while (left := _left(purse, [*bought, *chosen])) and left.plain >= offer.cost:
            if not _left(purse, [*bought, *chosen, offer]):
                break
            chosen.append(offer)
    return chosen


def _something_else(me: Character, left: Purse) -> Offer:
    text = f"how much of {left} does it take, and what happens?"
    other = me.ask(text, Other(left.plain), gm=left.bad)
    price = f"{other.cost} {left.words[0]}" if other.cost else f"A {left.words[1]}"
    me.say(f"{price} of {me}'s: {other.what or OTHER}.", public=not left.bad)
    return Offer(OTHER, other.cost, ANY_NUMBER)


@book.step
def choose_from(me: Character, offers: tuple[Offer, ...], purse: Purse, against: Sheet | None) -> tuple[str, ...]:
    """Ask until the symbols are spent or the answer is "nothing". Reply with each thing as often as it is bought."""
    with me.quietly():
        costs = [max(0, int(symbol_cost(AboutOffer(me, each.name, each.cost, purse.bad)))) for each in offers]
    menu = {each.name: replace(each, cost=cost) for each, cost in zip(offers, costs, strict=True)}
    bought, names = list[Offer](), tuple[str, ...]()
    while NOTHING not in names and (left := _left(purse, bought)) and (left.plain or left.special):
        open_ = _affordable(purse, bought, menu)
        whose = f"{me}'s " * purse.bad
        text = f"spend {whose}{left}?" + f" (for {_priced(open_, purse)})" * bool(open_)
        options = {"buy": [*(each.name for each in open_), OTHER, NOTHING]}
        default, topic = Choice(_usual(purse, bought, open_)), THREAT if purse.bad else SPEND
        prices = {each.name: _price(each, purse) for each in open_}
        choice = me.ask(text, default, options, gm=purse.bad, topic=topic, against=against, captions=prices)
        names = choice.buy or (NOTHING,)
        chosen = [menu[name] for name in names if name in menu]
        if OTHER in names:
            rest = _left(purse, [*bought, *chosen])
            if not (rest and (rest.plain or rest.special)):
                me.refuse(f"That leaves nothing of {left} for something else. Choose less.")
            chosen.append(_something_else(me, rest or left))
        if not _left(purse, [*bought, *chosen]):
            needy = [f" {each.name} goes with {listing(each.needs, 'or')}." for each in chosen if each.needs]
            me.refuse(f"{left} cannot buy {listing(each.name for each in chosen)}. Choose less.{''.join(needy)}")
        bought += _bought_out(purse, bought, chosen)
    for each in offers:
        if menu[each.name] in bought and menu[each.name] != each:
            symbol_cost(AboutOffer(me, each.name, each.cost, purse.bad))  # So that a changed price is explained.
    return tuple(sorted(each.name for each in bought if each.name != OTHER))
