"""Exalted Second Edition, as the engine sees it."""

from rulezero.engine.game import Game
from rulezero.games.exalted2 import actions, counterattacks, essence_actions, gm, summary, ticks, turns  # noqa: F401
from rulezero.games.exalted2.attacks import plain_attack
from rulezero.games.exalted2.book import book
from rulezero.games.exalted2.contexts import About
from rulezero.games.exalted2.health import felt, standing
from rulezero.games.exalted2.records import AttackOrder
from rulezero.games.exalted2.rolls import bare_roll
from rulezero.games.exalted2.sheet import Actor
from rulezero.games.exalted2.sheet_file import read_sheet


@book.quiet_point
def damage_taken(about: About) -> int:
    """The levels that a character is seen to have lost, by which one with no tactics picks a target."""
    return sum(felt(about.status))


@book.procedure
def plain_order(me: Actor) -> AttackOrder:
    enemies = [each for each in me.scene.those(standing) if each.subject.side != me.subject.side]
    return AttackOrder((max(enemies, key=damage_taken) if len(enemies) > 1 else enemies[0]).id)


game = Game(
    id=book.game,
    title="Exalted, Second Edition",
    book=book,
    time_unit="tick",
    read_sheet=read_sheet,
    derived=summary.derived,
    glance=summary.glance,
    bare_roll=bare_roll,
    turn_order=ticks.turn_order,
    standing=standing,
    begin=ticks.begin_fight,
    join=ticks.join_battle,
    leave=ticks.leave_battle,
    up=ticks.next_up,
    barred=turns.unavailable,
    take=turns.take_action,
    settle=ticks.carry_on,
    plain_attack=plain_attack,
    plain_order=plain_order,
)
