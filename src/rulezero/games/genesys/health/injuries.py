"""Critical Injuries: the roll, the table, and what each does at once. Lasting effects are read where they count."""

from typing import Literal

from msgspec import Struct

from rulezero.dice.pools import TOTAL, Die, Pool
from rulezero.engine.state.status import SCENE_END, Condition, Effect
from rulezero.engine.state.sums import Sum
from rulezero.games.genesys.book import book
from rulezero.games.genesys.conditions import (
    DYING,
    GOES_LAST,
    HURT,
    INJURY,
    LOST_LIMB,
    NO_FREE_MANEUVER,
    PRONE,
    STAGGERED,
    afflict,
    next_check,
)
from rulezero.games.genesys.contexts import About, hurts
from rulezero.games.genesys.gear.equipment import drop_all
from rulezero.games.genesys.health.injury_wording import ON_NEXT_CHECK, hindrance
from rulezero.games.genesys.health.thresholds import die, suffer, wound_threshold
from rulezero.games.genesys.sheet.sheet import Character
from rulezero.markers import floored, same_as
from rulezero.names import count, key, title

MINION_INJURY = book.option(
    "minion_injury", "drops-one", "An injury costs a group one more than its threshold.", ("drops-one", "threshold")
)
INJURY_TABLE = book.option(
    "injury_table",
    "genesys",
    "In Star Wars, severity 2 effects end with the encounter, and 91-95 costs 1 strain.",
    ("genesys", "star-wars"),
)

InjuryName = Literal[
    "nick", "slowed", "jarred", "wrong-footed", "unsteady", "disheartened", "dazed", "smarting", "floored", "addled",
    "shaken", "wrenched", "dizzy", "dulled", "limping", "wide open", "breathless", "weakened", "failing", "hurt limb",
    "lost limb", "impaired", "lamed", "blind", "senseless", "scarred", "bleeding", "dying", "dead",
]  # fmt: skip


class Row(Struct, frozen=True):
    """A gap in the `effect` is for what the injury adds to checks."""

    top: int
    severity: int
    effect: str
    lasts: bool = False


TABLE: dict[InjuryName, Row] = {
    "nick": Row(5, 1, "1 strain"),
    "slowed": Row(10, 1, "their next turn must use their side's last slot"),
    "jarred": Row(15, 1, "they drop what they hold"),
    "wrong-footed": Row(20, 1, "no free maneuver next turn"),
    "unsteady": Row(25, 1, "{} on their next check"),
    "disheartened": Row(30, 1, "a Story Point passes to the other side"),
    "dazed": Row(35, 1, "staggered to the end of their next turn"),
    "smarting": Row(40, 1, "their next check is {}"),
    "floored": Row(45, 2, "prone, and 1 strain"),
    "addled": Row(50, 2, "Intellect and Cunning checks are {}", True),
    "shaken": Row(55, 2, "Presence and Willpower checks are {}", True),
    "wrenched": Row(60, 2, "Brawn and Agility checks are {}", True),
    "dizzy": Row(65, 2, "disoriented", True),
    "dulled": Row(70, 2, "no Boost dice", True),
    "limping": Row(75, 2, "no free maneuver", True),
    "wide open": Row(80, 2, "the attacker may repeat the attack at once"),
    "breathless": Row(85, 2, "they cannot spend strain by choice", True),
    "weakened": Row(90, 2, "all checks are {}", True),
    "failing": Row(95, 3, "each action costs strain", True),
    "hurt limb": Row(100, 3, "checks that use the limb are {}", True),
    "lost limb": Row(105, 3, "a limb is gone for good, and checks have {}", True),
    "impaired": Row(110, 3, "a characteristic is 1 lower", True),
    "lamed": Row(115, 3, "immobilized", True),
    "blind": Row(120, 3, "difficulty is upgraded {}", True),
    "senseless": Row(125, 3, "staggered", True),
    "scarred": Row(130, 4, "a characteristic is 1 lower for good"),
    "bleeding": Row(140, 4, "1 wound and 1 strain as each turn starts", True),
    "dying": Row(150, 4, "they die at the end of the next round unless it is healed"),
    "dead": Row(151, 0, "dead"),
}
_ROUNDS_TO_DIE = 2
_STRUCK = (*["brawn"] * 3, *["agility"] * 3, "intellect", "cunning", "presence", "willpower")


class AboutInjuring(About, frozen=True):
    """A character about to roll for an injury, with the weapon's `vicious` and the `extra` times that it was bought."""

    vicious: int
    extra: int


class AboutInjuryRoll(About, frozen=True):
    """A character whose roll for an injury came to this `total`."""

    total: int


class AboutInjury(About, frozen=True):
    """A character with one kind of `injury`."""

    injury: InjuryName

    @property
    def _topic(self) -> str:
        return self.injury


@book.point
def injury_bonus(about: AboutInjuring) -> Sum:
    """What is added to the d100 for a Critical Injury."""
    bonus = Sum().plus("unhealed injuries", 10 * about.injuries).plus("Vicious", 10 * about.vicious)
    return bonus.plus("bought again", 10 * about.extra)


@book.point
def injury_rolled(about: AboutInjuryRoll) -> InjuryName:
    """The Critical Injury that a total gives."""
    return next((name for name, row in TABLE.items() if about.total <= row.top), "dead")


@book.point
def injury_severity(about: AboutInjury) -> int:
    """The difficulty of healing a Critical Injury."""
    return TABLE[about.injury].severity


@book.point
def injury_ends_with_encounter(about: AboutInjury) -> bool:
    """Whether the effect of a lasting injury ends with the encounter, though the injury is still to be healed."""
    return INJURY_TABLE(about) == "star-wars" and TABLE[about.injury].severity == 2


@book.point
def minion_injury_wounds(about: About) -> int:
    """The wounds that a minion group takes in place of a Critical Injury."""
    return wound_threshold(about) + (MINION_INJURY(about) == "drops-one")


@book.point
def strain_per_action(about: About) -> int:
    """The strain that a character suffers for each action, which only an injury brings."""
    return len(hurts(about.status, "failing")) * (1 if INJURY_TABLE(about) == "star-wars" else 2)


@book.point
def rounds_to_die(about: About) -> int:
    """The rounds that end, this one included, before a dying character is dead."""
    return _ROUNDS_TO_DIE


@book.step
def roll_injury(me: Character, vicious: int, extra: int, bonus: int, bleeding: bool) -> InjuryName:
    """Roll on the table. One that comes of bleeding is rolled again if it would be more of the same."""
    added = injury_bonus(AboutInjuring(me, vicious, extra))
    bonus = same_as(bonus + added, added)
    for _ in range(5):
        total = me.roll("a Critical Injury", Pool.of(Die.plain(100), 1))[TOTAL] + bonus
        name = named(injury_rolled(AboutInjuryRoll(me, total)))
        if bonus:
            me.say(f"With {bonus:+}, that is {total}.")
        if not (bleeding and name == "bleeding"):
            break
    return name


def named(text: str) -> InjuryName:
    """A formula may spell an injury's name in its own way."""
    return next((name for name in TABLE if key(name) == key(text)), "nick")


def _struck(me: Character) -> str:
    name = _STRUCK[me.roll("the characteristic", Pool.of(Die.plain(10), 1))[TOTAL] - 1]
    me.say(f"It is {me}'s {title(name)}.")
    return name


def _scar(me: Character, name: str) -> None:
    traits = me.subject.traits
    for threshold in ("wound_threshold", "strain_threshold"):  # They were fixed at creation, so write them down.
        me.revise(("traits", threshold), traits[threshold])
    me.revise(("traits", name), max(1, traits[name] - 1))


def effect_of(me: Character, name: InjuryName) -> str:
    """What an injury does under the rules in force."""
    if name == "dying" and (rounds := max(1, rounds_to_die(me))) != _ROUNDS_TO_DIE:
        return f"they die after {count(rounds, 'round')}, counting this one, unless it is healed"
    return TABLE[name].effect.format(hindrance(me, name))


@book.step
def take_injury(me: Character, name: InjuryName) -> None:
    """Record an injury, and apply all that it does to this character."""
    row, about = TABLE[name], AboutInjury(me, name)
    if name == "dead":
        die(me)
        return
    severity = floored(injury_severity(about))
    told = f"{me} suffers a Critical Injury"
    until = f" until {'the encounter ends' if injury_ends_with_encounter(about) else 'healed'}" if row.lasts else ""
    me.say(f"{told}, {name} (severity {severity}): {effect_of(me, name)}{until}.", f"{told}.")
    me.add(INJURY(label=name, value=severity))
    which: tuple[str, ...] = ()
    match name:
        case "nick" | "floored":
            suffer(me, 1, "strain")
            if name == "floored":
                me.put(PRONE())
        case "slowed" | "wrong-footed":
            me.put(GOES_LAST() if name == "slowed" else NO_FREE_MANEUVER())
        case "jarred":
            drop_all(me)
        case "unsteady" | "smarting":
            next_check(me, ON_NEXT_CHECK[name])
        case "dazed":
            afflict(me, STAGGERED)
        case "hurt limb" | "lost limb":
            which = (me.choose(f"which of {me}'s limbs is it?", ("arm", "leg"), gm=True),)
            if name == "lost limb":
                me.add(LOST_LIMB(label=which[0]))
        case "impaired":
            which = (_struck(me),)
        case "scarred":
            _scar(me, _struck(me))
        case "dying" if not me.status.has(DYING):
            me.put(DYING(value=max(1, rounds_to_die(me))))
    if row.lasts:
        me.add(HURT(label=name, data=which, until=SCENE_END if injury_ends_with_encounter(about) else ""))


@book.step
def injuries_of(me: Character) -> tuple[Effect, ...]:
    """The unhealed injuries, the gravest first."""
    return tuple(sorted(me.status.all(INJURY), key=lambda each: (each.label != "dying", -each.value)))


def _remove_one(me: Character, condition: Condition, name: str) -> list[Effect]:
    rest = [each for each in me.status.all(condition) if each.label == name][1:]
    me.remove(condition, label=name)
    for each in rest:
        me.add(each)
    return rest


@book.step
def cure(me: Character, name: str) -> None:
    _remove_one(me, HURT, name)
    if not _remove_one(me, INJURY, name) and name == "dying":
        me.remove(DYING)
    me.say(f"{me}'s Critical Injury ({name}) is healed.", f"A Critical Injury of {me}'s is healed.")


@book.step
def count_down(me: Character, rounds: int) -> None:
    """Bring a dying character so many rounds nearer to death."""
    if left := me.status.value(DYING):
        me.remove(DYING)
        if left > rounds:
            me.put(DYING(value=left - rounds))
        else:
            die(me)
