"""Exalted First Edition, as the engine sees it."""

from typing import Any

from rulezero.engine.rules.costs import spend
from rulezero.engine.rules.game import Currency, Game, Heading, Pace
from rulezero.games.exalted1 import gm
from rulezero.games.exalted1.book import book
from rulezero.games.exalted1.combat.attacks import plain_attack
from rulezero.games.exalted1.combat.damage import raw_damage, soak
from rulezero.games.exalted1.combat.defense import defense_modifier
from rulezero.games.exalted1.dice.checks import attempt_trial
from rulezero.games.exalted1.dice.rolls import bare_roll, dice_modifier, roll_check
from rulezero.games.exalted1.gear import tables  # noqa: F401
from rulezero.games.exalted1.health import recovery
from rulezero.games.exalted1.health.track import damage_taken, dead, mend, standing
from rulezero.games.exalted1.magic import (
    essence_actions,  # noqa: F401
    limit,  # noqa: F401
)
from rulezero.games.exalted1.magic.keys import CharmKeys
from rulezero.games.exalted1.magic.motes import WILLPOWER, regain_motes, spend_motes
from rulezero.games.exalted1.sheet import (
    creation,  # noqa: F401
    summary,
)
from rulezero.games.exalted1.sheet.keys import SheetKeys
from rulezero.games.exalted1.sheet.sheet import Actor
from rulezero.games.exalted1.tactics import plain_order, ready_made
from rulezero.games.exalted1.turns import acting, initiative
from rulezero.games.exalted1.turns.initiative import TURNS
from rulezero.kit.actions import REFLEXIVE


def _harm(me: Actor, levels: int, damage_type: Any) -> int:
    return gm.hurt(me, levels, damage_type)


def _mend(me: Actor, levels: int, damage_type: Any) -> int:
    return mend(me, levels, damage_type or None)


game = Game(
    id=book.game,
    title="Exalted, First Edition",
    book=book,
    time_unit="turn",
    order_shape="ladder",
    sheet_keys=SheetKeys,
    power_keys=CharmKeys,
    derived=summary.derived,
    glance=summary.glance,
    bare_roll=bare_roll,
    turn_order=TURNS.turn_order,
    standing=standing,
    dead=dead,
    damage_taken=damage_taken,
    begin=initiative.begin_fight,
    join=TURNS.join_fight,
    leave=TURNS.leave,
    up=initiative.next_up,
    barred=acting.unavailable,
    take=acting.take_action,
    settle=TURNS.settle,
    clock=recovery.CLOCK,
    plain_attack=plain_attack,
    plain_order=plain_order,
    damage_types=("lethal", "bashing", "aggravated"),
    harm=_harm,
    mend=_mend,
    attempt=attempt_trial,
    every_roll=roll_check,
    paces={"action": Pace(), "free": Pace((REFLEXIVE,))},
    currencies=(
        Currency("motes", spend_motes, lambda me, amount: regain_motes(me, amount, "the rule"), "m"),
        Currency("Willpower", lambda me, n: spend(me, WILLPOWER, n), WILLPOWER.add, "wp"),
    ),
    headings={
        "Init": Heading("Init", "Initiative"),
        "Pen": Heading("Penalty", "The dice that wounds take away"),
        "Motes": Heading("Motes", "Personal + peripheral, as they are left"),
        "WP": Heading("WP", "The Willpower that is left"),
        "At": Heading("Place", "Where they stand on the line, in yards", is_place=True),
    },
    shorthands={"dice": dice_modifier, "defense": defense_modifier, "damage": raw_damage, "soak": soak},
    ready_made=ready_made,
    power_words=("charms",),
)
