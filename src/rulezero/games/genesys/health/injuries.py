"""Critical Injuries: the roll, the table, and what each does at once. Lasting effects are read where they count."""

from msgspec import Struct
from msgspec.structs import replace

from rulezero.authoring import SCENE_END, Condition, Die, Effect, Pool, Sum, count, floored, key, title
from rulezero.dice.pools import TOTAL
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
    HurtData,
    afflict,
    next_check,
)
from rulezero.games.genesys.contexts import About, hurts
from rulezero.games.genesys.gear.equipment import drop_all
from rulezero.games.genesys.health.injury_wording import ON_NEXT_CHECK, penalty_in_words
from rulezero.games.genesys.health.thresholds import die, suffer, wound_threshold
from rulezero.games.genesys.records import InjuryName
from rulezero.games.genesys.sheet.sheet import Actor, Character
from rulezero.markers import same_as

MINION_INJURY = book.option(
    "minion_injury",
    "drops-one",
    "An injury costs a group one more than its threshold.",
    {"drops-one": "Drops one minion", "threshold": "Deals one minion's threshold"},
    label="A Critical Injury on minions",
)
INJURY_TABLE = book.option(
    "injury_table",
    "genesys",
    "In Star Wars, severity 2 effects end with the encounter, and 91-95 costs 1 strain.",
    {"genesys": "Genesys", "star-wars": "Star Wars"},
    label="Critical Injury table",
)


class InjuryRow(Struct, frozen=True):
    """A row of the table, for totals up to `top`. A gap in the `effect` is for what the injury adds to checks. One that
    `lasts` has its effect until it is healed.
    """

    top: int
    severity: int
    effect: str
    lasts: bool = False


INJURIES: dict[InjuryName, InjuryRow] = {
    "nick": InjuryRow(5, 1, "1 strain"),
    "slowed": InjuryRow(10, 1, "their next turn must use their side's last slot"),
    "jarred": InjuryRow(15, 1, "they drop what they hold"),
    "wrong-footed": InjuryRow(20, 1, "no free maneuver next turn"),
    "unsteady": InjuryRow(25, 1, "{} on their next check"),
    "disheartened": InjuryRow(30, 1, "a Story Point passes to the other side"),
    "dazed": InjuryRow(35, 1, "staggered to the end of their next turn"),
    "smarting": InjuryRow(40, 1, "their next check is {}"),
    "floored": InjuryRow(45, 2, "prone, and 1 strain"),
    "addled": InjuryRow(50, 2, "Intellect and Cunning checks are {}", lasts=True),
    "shaken": InjuryRow(55, 2, "Presence and Willpower checks are {}", lasts=True),
    "wrenched": InjuryRow(60, 2, "Brawn and Agility checks are {}", lasts=True),
    "dizzy": InjuryRow(65, 2, "disoriented", lasts=True),
    "dulled": InjuryRow(70, 2, "no Boost dice", lasts=True),
    "limping": InjuryRow(75, 2, "no free maneuver", lasts=True),
    "wide open": InjuryRow(80, 2, "the attacker may repeat the attack at once"),
    "breathless": InjuryRow(85, 2, "they cannot spend strain by choice", lasts=True),
    "weakened": InjuryRow(90, 2, "all checks are {}", lasts=True),
    "failing": InjuryRow(95, 3, "each action costs strain", lasts=True),
    "hurt limb": InjuryRow(100, 3, "checks that use the limb are {}", lasts=True),
    "lost limb": InjuryRow(105, 3, "a limb is gone for good, and checks have {}", lasts=True),
    "impaired": InjuryRow(110, 3, "a characteristic is 1 lower", lasts=True),
    "lamed": InjuryRow(115, 3, "immobilized", lasts=True),
    "blind": InjuryRow(120, 3, "difficulty is upgraded {}", lasts=True),
    "senseless": InjuryRow(125, 3, "staggered", lasts=True),
    "scarred": InjuryRow(130, 4, "a characteristic is 1 lower for good"),
    "bleeding": InjuryRow(140, 4, "1 wound and 1 strain as each turn starts", lasts=True),
    "dying": InjuryRow(150, 4, "they die at the end of the next round unless it is healed"),
    "dead": InjuryRow(151, 0, "dead"),
}
_ROUNDS_TO_DIE = 2
_STRUCK = (*["brawn"] * 3, *["agility"] * 3, "intellect", "cunning", "presence", "willpower")
"""The characteristic that an injury lowers, for each face of a d10."""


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


def _severities(about: About) -> tuple[int, ...]:
    return tuple(int(floored(injury_severity(AboutInjury(about, name)))) for name in about.injury_names)


@book.shown_point(instead="injury_severity")
def injury_severities(about: About) -> tuple[int, ...]:
    """The severity of each of a character's unhealed Critical Injuries, the oldest first."""
    return _severities(about)


@book.point
def worst_injury(about: About) -> int:
    """The highest severity among a character's unhealed Critical Injuries, or 0."""
    return max(_severities(about), default=0)


book.newer |= {"worst_injury", "injury_severities"}


@book.point
def injury_bonus(about: AboutInjuring) -> Sum:
    """What is added to the d100 for a Critical Injury: 10 for each unhealed injury, each point of Vicious, and each
    time that it was bought again.
    """
    bonus = Sum().plus("unhealed injuries", 10 * about.injuries).plus("Vicious", 10 * about.vicious)
    return bonus.plus("bought again", 10 * about.extra)


@book.point
def injury_rolled(about: AboutInjuryRoll) -> InjuryName:
    """The Critical Injury that a total gives, by the table: from a nick at 1 to 5, to death past 150."""
    return next((name for name, row in INJURIES.items() if about.total <= row.top), "dead")


@book.point
def injury_severity(about: AboutInjury) -> int:
    """The Difficulty dice of healing a Critical Injury, by the table: 1 for totals up to 40, 2 up to 90, 3 up to 125,
    and 4 past that.
    """
    return INJURIES[about.injury].severity


@book.point
def injury_ends_with_encounter(about: AboutInjury) -> bool:
    """Whether the effect of a lasting injury ends with the encounter, though the injury is still to be healed. Only
    with the Star Wars table, at severity 2.
    """
    return INJURY_TABLE(about) == "star-wars" and INJURIES[about.injury].severity == 2


@book.point
def minion_injury_wounds(about: About) -> int:
    """The wounds that a minion group takes in place of a Critical Injury: one minion's threshold + 1, or just the
    threshold if the option `minion_injury` says so.
    """
    extra = 1 if MINION_INJURY(about) == "drops-one" else 0
    return wound_threshold(about) + extra


@book.point
def strain_per_action(about: About) -> int:
    """The strain that each action costs a character: 2 for each "failing" injury, or 1 with the Star Wars table."""
    return len(hurts(about.status, "failing")) * (1 if INJURY_TABLE(about) == "star-wars" else 2)


@book.point
def rounds_to_die(about: About) -> int:
    """The rounds that end, this one included, before a dying character is dead: 2."""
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
    """The injury of a name, which a formula may spell in its own way."""
    return next((name for name in INJURIES if key(name) == key(text)), "nick")


def _struck(me: Character) -> str:
    """Roll for the characteristic that an injury lowers."""
    face = me.roll("the characteristic", Pool.of(Die.plain(10), 1))[TOTAL]
    name = _STRUCK[min(max(face, 1), len(_STRUCK)) - 1]
    me.say(f"It is {me}'s {title(name)}.")
    return name


def _scar(me: Character, name: str) -> None:
    """Lower a characteristic by 1 on the sheet."""
    traits = me.subject.traits
    for threshold in ("wound_threshold", "strain_threshold"):  # They were fixed at creation, so write them down.
        me.revise(("traits", threshold), traits.rated(threshold))
    me.revise(("traits", name), max(1, traits.rated(name) - 1))


def effect_of(me: Character, name: InjuryName) -> str:
    """What an injury does under the rules in force."""
    if name == "dying":
        rounds = max(1, rounds_to_die(me))
        if rounds != _ROUNDS_TO_DIE:
            return f"they die after {count(rounds, 'round')}, counting this one, unless it is healed"
    return INJURIES[name].effect.format(penalty_in_words(me, name))


@book.step
def take_injury(me: Character, name: InjuryName) -> None:
    """Record an injury, and apply all that it does to this character."""
    row, about = INJURIES[name], AboutInjury(me, name)
    if name == "dead":
        die(me)
        return
    severity = floored(injury_severity(about))
    told = f"{me} suffers a Critical Injury"
    until = ""
    if row.lasts:
        until = " until the encounter ends" if injury_ends_with_encounter(about) else " until healed"
    me.say(f"{told}, {name} (severity {severity}): {effect_of(me, name)}{until}.", f"{told}.")
    me.add(INJURY(label=name, value=severity))
    part = ""
    match name:
        case "nick":
            suffer(me, 1, "strain")
        case "floored":
            suffer(me, 1, "strain")
            me.put(PRONE())
        case "slowed":
            me.put(GOES_LAST())
        case "wrong-footed":
            me.put(NO_FREE_MANEUVER())
        case "jarred":
            drop_all(me)
        case "unsteady" | "smarting":
            next_check(me, ON_NEXT_CHECK[name])
        case "dazed":
            afflict(me, STAGGERED)
        case "hurt limb" | "lost limb":
            part = me.choose(f"which of {me}'s limbs is it?", ("arm", "leg"), gm=True)
            if name == "lost limb":
                me.add(LOST_LIMB(label=part))
        case "impaired":
            part = _struck(me)
        case "scarred":
            _scar(me, _struck(me))
        case "dying" if not me.status.has(DYING):
            me.put(DYING(value=max(1, rounds_to_die(me))))
    if row.lasts:
        data = HurtData(part) if part else ()
        me.add(HURT(label=name, data=data, until=SCENE_END if injury_ends_with_encounter(about) else ""))


@book.step
def injuries_of(me: Character) -> tuple[Effect, ...]:
    """The unhealed injuries, the gravest first. The value of each is its severity under the rules as they are now."""
    with me.quietly():
        rated = zip(me.status.all(INJURY), _severities(About(me)), strict=True)
    injuries = (replace(each, value=severity) for each, severity in rated)
    return tuple(sorted(injuries, key=lambda each: (each.label != "dying", -each.value)))


def no_such_injury(who: Actor | Character, names: list[str]) -> str:
    """The refusal to heal an injury that is not among these."""
    return f"{who} has no such injury. They have: {', '.join(names) or 'none'}."


def _remove_one(me: Character, condition: Condition, name: str) -> list[Effect]:
    """Remove the oldest such effect, and give those that are left."""
    alike = [each for each in me.status.all(condition) if each.label == name]
    if alike:
        effects = list(me.status.effects)
        effects.remove(alike[0])
        me.update(effects=tuple(effects))
    return alike[1:]


@book.step
def cure(me: Character, name: str) -> None:
    """Heal one Critical Injury, and end its effect."""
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
