"""A character's powers, and everyone's XP, as they are listed."""

from msgspec import Struct

from rulezero.campaign.state.world import Stage
from rulezero.engine.characters.keys import ledger
from rulezero.engine.rules.common import RUNNING
from rulezero.engine.rules.costs import cost_text
from rulezero.engine.state.trace import words
from rulezero.names import count
from rulezero.schema.tables import Table


class PowerInfo(Struct, frozen=True):
    name: str
    cost: str
    duration: str
    note: str
    running: bool


class Account(Struct, frozen=True):
    name: str
    balance: int
    earned: int
    entries: list[tuple[int, str]]


def powers(stage: Stage, id: str) -> list[PowerInfo]:
    running = {each.label for each in stage.world.status(id).all(RUNNING)}
    found = []
    for name, power in stage.sheet(id).powers.items():
        lasts = count(power.length, stage.rules.game.time_unit) if power.length else power.duration
        cost = cost_text(power.cost) if power.cost else "free"
        effects = "; ".join(f"{words(each.target.name)} = {each.formula}" for each in power.amendments)
        if name in running:
            lasts += ", running"
        found.append(PowerInfo(name, cost, lasts, power.note or effects, name in running))
    return found


def experience(stage: Stage) -> dict[str, Account]:
    accounts = {}
    for id, member in stage.world.members.items():
        entries = ledger(Table(member.written, member.name))
        amounts = [amount for amount, _ in entries]
        accounts[id] = Account(member.name, sum(amounts), sum(each for each in amounts if each > 0), entries)
    return accounts
