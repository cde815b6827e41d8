"""Meeting an attack: shields and cover, and the choice and the rolls of a dodge and a parry."""

from collections.abc import Collection

from msgspec.structs import replace

from rulezero.engine.rules.workings import changed_to, unchanged
from rulezero.engine.state.sums import Sum, Term, total
from rulezero.games.exalted.gear.items import COVER as COVER_TABLE
from rulezero.games.exalted1.book import DEFENSE, DEFENSE_MADE, book
from rulezero.games.exalted1.conditions import COVER
from rulezero.games.exalted1.contexts import About, AboutAttacked, AboutContest, AboutRoll, AboutWeapon
from rulezero.games.exalted1.dice.boosts import offer, pay, usable
from rulezero.games.exalted1.dice.pools import dodge_ability, dodge_pool, parry_pool, weapon_ability
from rulezero.games.exalted1.dice.rolls import dice_pool, roll_check
from rulezero.games.exalted1.gear.items import Weapon
from rulezero.games.exalted1.health.track import plight
from rulezero.games.exalted1.magic.charms import having
from rulezero.games.exalted1.magic.motes import reward_stunt
from rulezero.games.exalted1.records import PLAIN, Attack, Boost, Check, Defense
from rulezero.games.exalted1.sheet.sheet import Actor, Character, Sheet
from rulezero.games.exalted1.turns.action_costs import (
    abort_to,
    cannot_afford,
    costs_nothing,
    count_defense,
    would_abort,
)
from rulezero.markers import floored
from rulezero.names import count


class AboutDefense(AboutAttacked, frozen=True):
    """The target of an attack, who would meet it with the `roll`."""

    roll: Check

    @property
    def weapon(self) -> Weapon:
        return self.roll.weapon or self.in_hand

    @property
    def boost(self) -> Boost:
        return self.roll.boost

    @property
    def _topic(self) -> str:
        return self.roll.name

    @staticmethod
    def _topics(subject: Sheet) -> Collection[str]:
        return "the dodge", "the parry"


@book.point
def cover(about: AboutAttacked) -> Sum:
    """The successes that a shield and cover take from an attack."""
    shield, ranged, behind = about.subject.shield, about.attack.ranged, about.status.get(COVER)
    lost = Sum().plus(shield.name, shield.ranged if ranged else shield.close)
    return lost.plus("cover", COVER_TABLE.get(behind.value, (0, 0))[ranged]) if behind else lost


@book.point
def can_dodge(about: AboutDefense) -> bool:
    """Whether an attack is one that can be dodged."""
    attack = about.attack
    return not attack.undodgeable and (not attack.unexpected or bool(having(about, "allows_dodge")))


@book.point
def can_parry(about: AboutDefense) -> bool:
    """Whether an attack is one that this weapon can parry. A missile, or a weapon met bare-handed, takes a stunt."""
    attack, weapon = about.attack, about.weapon
    if attack.unblockable or having(about, "allows_parry"):
        return not attack.unblockable
    ordinary = not attack.ranged and (attack.weapon.natural or not weapon.natural)
    return weapon.parries and not attack.unexpected and (ordinary or about.stunt > 0)


@book.point
def defenses_per_attack(about: About) -> int:
    """How many kinds of defense can meet one attack: 2 allows a dodge and a parry together."""
    return 2


@book.point
def defense_modifier(about: AboutDefense) -> Sum:
    """Dice added to a dodge or a parry against this attack, or taken from it. The book has none of its own."""
    return Sum()


@book.point
def net_successes(about: AboutContest) -> Sum:
    """The successes that an attack has left. It hits with 1 or more."""
    return total("attack", about.attack_successes).plus("defense", -about.defense_successes).at_least(0, firm=True)


def guard_roll(about: About, kind: str, weapon: Weapon, boost: Boost = PLAIN) -> Check:
    if kind == "dodge":
        ability = dodge_ability(about)
        return Check(
            name="the dodge", attribute="dexterity", ability=ability, kind="dodge", boost=boost, pool=dodge_pool
        )
    ability = weapon_ability(AboutWeapon(about, weapon))
    roll = Check(name="the parry", attribute="dexterity", ability=ability, kind="parry", boost=boost, pool=parry_pool)
    return replace(roll, weapon=weapon)


def _against(me: Character, attack: Attack, kind: str, weapon: Weapon, boost: Boost = PLAIN) -> Check:
    roll = guard_roll(About(me), kind, weapon, boost)
    other = roll.weapon and weapon != About(me).in_hand and not weapon.natural
    return replace(roll, dice=(*defense_modifier(AboutDefense(me, attack, roll)).terms, Term("off hand", -bool(other))))


def _unfit(me: Character, attack: Attack, roll: Check) -> str:
    if (can_dodge if roll.kind == "dodge" else can_parry)(AboutDefense(me, attack, roll)):
        return ""
    plainly = attack.unexpected or (attack.undodgeable if roll.kind == "dodge" else attack.unblockable)
    return f"{me} cannot {roll.kind} this attack{'' if plainly else ' so, without a stunt or a Charm'}."


def _choose(me: Character, attack: Attack) -> Defense:
    """The default is the larger pool, and of equals the dodge."""
    about, weapon = About(me), About(me).in_hand
    with me.quietly():
        rolls = {kind: _against(me, attack, kind, weapon) for kind in ("dodge", "parry")}
        paid = [kind for kind, roll in rolls.items() if not cannot_afford(AboutRoll(me, roll))]
        pools = {
            kind: int(dice_pool(AboutRoll(me, rolls[kind]))) for kind in paid if not _unfit(me, attack, rolls[kind])
        }
        charms = usable(me, "defense", [roll.ability for roll in rolls.values()])
        both = len(paid) > 1 and not would_abort(about) and defenses_per_attack(me) > 1
        costly = would_abort(about) and not me.status.wait
    if not charms and (not paid or attack.unexpected) and not pools:
        return Defense("nothing")
    best = max(pools, key=pools.__getitem__, default="nothing")
    default = Defense("nothing" if pools.get(best, 0) <= 0 else "dodge" if best == "dodge" else "parry")
    told = [f"{kind} {count(max(0, dice), 'die', 'dice')}" for kind, dice in pools.items()] or ["no ordinary defense"]
    told += ["defending gives up the turn"] * costly
    narrowed = offer(me, charms) | {"using": ["dodge", "parry", *["both"] * both, "nothing"]}
    narrowed |= {} if costly else {"keep_turn": ()}
    routine = not charms and (me.subject.minor or not costly)
    question, dice = f"defend against {attack.attacker}?", ", ".join(told)
    chosen = me.ask(question, default, narrowed, routine=routine, topic=DEFENSE, against=attack.attacker, detail=dice)
    if chosen.keep_turn and costly:
        return Defense("nothing")
    return chosen if chosen.using else replace(chosen, using=_implied(me, chosen, rolls, default).using)


def _implied(me: Character, chosen: Defense, rolls: dict[str, Check], default: Defense) -> Defense:
    """The defense that goes with an answer that names only a weapon, a Charm or a stunt."""
    abilities = {me.subject.traits.heir(me.subject.charm(name).ability) for name in chosen.boost.declared}
    if chosen.weapon or (rolls["parry"].ability in abilities):
        return Defense("parry")
    needed = rolls["dodge"].ability in abilities or (default.using == "nothing" and chosen.boost != PLAIN)
    return Defense("dodge") if needed else default


def _prepare(me: Character, attack: Attack, kind: str, chosen: Defense, trial: bool) -> Check | None:
    """Pay for one dodge or parry, or refuse it. Returns its roll, or None if it is perfect."""
    weapon = me.subject.arsenal()[chosen.weapon] if chosen.weapon else About(me).in_hand
    roll = _against(me, attack, kind, weapon, chosen.boost)
    pay(me, roll, trial)
    about = AboutRoll(me, roll)
    if perfect := having(about, "perfect", roll):
        me.say(f"{perfect[0].name} turns the attack aside.", public=True)
        return None
    with me.quietly():
        if reason := _unfit(me, attack, roll) or cannot_afford(about):
            me.refuse(reason)
        if dice_pool(about) <= 0:
            me.refuse(f"{me} has no dice left to {kind} with. A stunt adds some.")
    return roll


def _kinds(chosen: Defense) -> tuple[str, ...]:
    return {"nothing": (), "both": ("parry", "dodge")}.get(chosen.using, (chosen.using,))


@book.step
def choose_defense(me: Character, attack: Attack) -> Defense:
    """A choice that cannot be carried out is refused here, so that a standing answer can give way to the default."""
    chosen = Defense("nothing") if plight(me) else _choose(me, attack)
    with me.rehearsal():
        for position, kind in enumerate(_kinds(chosen)):
            roll = _prepare(me, attack, kind, replace(chosen, boost=PLAIN) if position else chosen, True)
            if roll is None:
                break
            count_defense(me, roll)
            me.end(DEFENSE_MADE)
    return chosen


@book.step
def roll_defense(me: Character, attack: Attack, kind: str, chosen: Defense) -> int | None:
    """Reply with the successes of one dodge or parry, or with None for a perfect one."""
    rolled = None
    if roll := _prepare(me, attack, kind, chosen, False):
        if would_abort(About(me)) and not costs_nothing(AboutRoll(me, roll)):
            abort_to(me, roll)
        rolled = roll_check(me, roll).successes
        count_defense(me, roll)
    me.end(DEFENSE_MADE)
    return rolled


@book.step
def _successes_left(me: Character, attack: Attack, successes: int, stopped: int) -> int:
    about = AboutContest(me, attack, successes, stopped)
    net, usual = net_successes(about), unchanged(net_successes, about)
    if change := changed_to(usual, net):
        me.say(f"Attack {successes} against defense {stopped} leaves {int(usual)}{change}.")
    return floored(net)


@book.procedure
def defend(me: Actor, attack: Attack, successes: int) -> tuple[int, bool]:
    """Reply with the successes that an attack has left, and with whether a defense was made.

    Ruling: of two defenses the parry comes first and has the boost, and the dodge is made only if it is still needed.
    """
    chosen, stopped = choose_defense(me, attack), 0
    for position, kind in enumerate(_kinds(chosen)):
        if stopped < successes:
            rolled = roll_defense(me, attack, kind, replace(chosen, boost=PLAIN) if position else chosen)
            stopped = successes if rolled is None else stopped + rolled
    net, defended = _successes_left(me, attack, successes, stopped), bool(_kinds(chosen))
    if defended and not net and chosen.boost.stunt:
        reward_stunt(me, chosen.boost.stunt)
    return net, defended
