"""Exalted Second Edition, as the engine sees it."""

from typing import Any

from rulezero.engine.rules.costs import spend
from rulezero.engine.rules.game import Currency, Game, Heading, Pace, Trial, Verdict
from rulezero.engine.state.sums import Term
from rulezero.games.exalted2 import gm, tactics
from rulezero.games.exalted2.book import REFLEXIVE, book
from rulezero.games.exalted2.combat.attacks import plain_attack
from rulezero.games.exalted2.combat.damage import raw_damage
from rulezero.games.exalted2.combat.defense import dv_modifier
from rulezero.games.exalted2.contexts import About
from rulezero.games.exalted2.dice.boosts import offer_boost
from rulezero.games.exalted2.dice.rolls import attempt, attribute_and_ability, bare_roll, dice_modifier, roll_check
from rulezero.games.exalted2.health import recovery
from rulezero.games.exalted2.health.track import dead, felt, mend, standing
from rulezero.games.exalted2.magic.keys import PowerKeys
from rulezero.games.exalted2.magic.motes import WILLPOWER, regain_motes, spend_motes
from rulezero.games.exalted2.records import Check, Timing
from rulezero.games.exalted2.sheet import creation, summary
from rulezero.games.exalted2.sheet.keys import SheetKeys
from rulezero.games.exalted2.sheet.sheet import Actor, Character
from rulezero.games.exalted2.turns import acting, clock, joining
from rulezero.games.exalted2.war.units import felt_losses, unit_health


@book.quiet_point
def damage_taken(about: About) -> int:
    """The levels that a character and their unit are seen to have lost. One with no tactics picks a target by it."""
    lost = felt_losses(about.status)
    levels = sum(felt(about.status)) + lost.levels
    if lost.magnitude:
        levels += lost.magnitude * unit_health(about)
    return levels


def _harm(me: Actor, levels: int, damage_type: Any) -> int:
    return gm.hurt(me, levels, damage_type)


def _mend(me: Actor, levels: int, damage_type: Any) -> int:
    return mend(me, levels, damage_type or None)


@book.step
def _attempt(me: Character, trial: Trial) -> Verdict:
    attribute, ability = attribute_and_ability(trial.traits)
    difficulty = 1 if trial.difficulty is None else trial.difficulty
    dice = (Term(trial.name, trial.dice),)
    check = Check(name=trial.name, attribute=attribute, ability=ability, difficulty=difficulty, dice=dice)
    result = attempt(me, offer_boost(me, check))
    return Verdict(result.successes, result.successes >= difficulty, "botch" if result.botch else "")


game = Game(
    id=book.game,
    title="Exalted, Second Edition",
    book=book,
    time_unit="tick",
    order_shape="wheel",
    sheet_keys=SheetKeys,
    power_keys=PowerKeys,
    derived=summary.derived,
    glance=summary.glance,
    bare_roll=bare_roll,
    turn_order=clock.turn_order,
    standing=standing,
    dead=dead,
    damage_taken=damage_taken,
    begin=joining.begin_fight,
    join=joining.arrive,
    leave=joining.leave_battle,
    up=clock.next_up,
    barred=acting.unavailable,
    take=acting.take_action,
    settle=clock.carry_on,
    clock=recovery.CLOCK,
    plain_attack=plain_attack,
    plain_order=tactics.plain_order,
    damage_types=("lethal", "bashing", "aggravated"),
    harm=_harm,
    mend=_mend,
    attempt=_attempt,
    every_roll=roll_check,
    paces={"action": Pace((), Timing(5, 1)), "free": Pace((REFLEXIVE,))},
    currencies=(
        Currency("motes", spend_motes, lambda me, amount: regain_motes(me, amount, "the rule"), "m"),
        Currency("Willpower", lambda me, n: spend(me, WILLPOWER, n), lambda me, n: me.use(WILLPOWER.name, -n), "wp"),
    ),
    headings={
        "Pen": Heading("Penalty", "The dice that wounds take away"),
        "Motes": Heading("Motes", "Personal + peripheral, as they are left"),
        "WP": Heading("WP", "The Willpower that is left"),
        "At": Heading("Place", "Where they stand on the line, in yards", is_place=True),
    },
    shorthands={"dice": dice_modifier, "dv": dv_modifier, "damage": raw_damage},
    ready_made=tactics.ready_made,
    experience_cost=creation.experience_cost,
    power_words=("charms", "spells"),
)
