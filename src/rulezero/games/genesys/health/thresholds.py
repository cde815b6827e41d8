"""Wounds and strain against their thresholds, minion groups, and who is still on their feet."""

from rulezero.engine.rules.handles import Event
from rulezero.engine.rules.workings import changed_to
from rulezero.engine.state.sums import Sum, total
from rulezero.games.genesys.book import DamageType, book
from rulezero.games.genesys.conditions import (
    DEAD,
    DISORIENTED,
    ENSNARED,
    IMMOBILIZED,
    JUST_DIED,
    STAGGERED,
    STILL_OUT,
)
from rulezero.games.genesys.contexts import STRAIN, About, AboutWound, hurts, spells_on
from rulezero.games.genesys.sheet.sheet import Character
from rulezero.markers import bare, same_as
from rulezero.names import count

WOUND_LIMIT = book.option(
    "wound_limit", "twice", "Wounds are counted up to twice the threshold, or as far beyond it.", ("twice", "beyond")
)
WAKES = book.option(
    "wakes", "at", "The incapacitated come round when healed to the threshold, or only below it.", ("at", "below")
)
INJURY_EACH_HIT = book.option(
    "injury_each_hit", False, "Every wound past the threshold brings a Critical Injury, and not just the first."
)


class Exerted(Event, frozen=True):
    """A character is past a point at which they can take strain that is no damage: a cost, or an injury's."""

    actor: str


def _spelled(about: About, value: Sum, spell: str, effect: str, sign: int) -> Sum:
    strongest = max((int(each.data[0]) for each in spells_on(about.status, spell, effect)), default=0)
    return value.plus(f"{spell} spell", sign * strongest)


@book.point
def wound_threshold(about: About) -> Sum:
    """The wounds that a character, or one minion of a group, can take and stay up."""
    listed = total("Wound Threshold", about.subject.traits.wound_threshold)
    raised = _spelled(about, listed, "augment", "divine health", 1)
    return _spelled(about, raised, "curse", "despair", -1).at_least(1, firm=True)


@book.point
def group_threshold(about: About) -> int:
    """The wounds that a whole minion group can take. For anyone else it is their wound threshold, with all changes."""
    return about.subject.count * max(1, wound_threshold(About(about)))


@book.point
def strain_threshold(about: About) -> Sum:
    """The strain that a PC or a nemesis can take and stay up."""
    listed = total("Strain Threshold", about.subject.traits.strain_threshold)
    return _spelled(about, listed, "curse", "despair", -1).at_least(1, firm=True)


@book.point
def most_wounds(about: About) -> int:
    """The total past which wounds are no longer counted."""
    return group_threshold(about) * (2 if WOUND_LIMIT(about) == "twice" else 3)


@book.point
def minions_left(about: About) -> int:
    """How many of a group are standing."""
    size = about.subject.count
    return max(0, size - max(0, about.wounds - 1) * size // max(1, group_threshold(About(about))))


def shown_threshold(me: Character) -> int:
    """The wounds that can be taken. For someone alone, it leads to their own threshold."""
    whole = group_threshold(me)
    return whole if me.subject.count > 1 else same_as(whole, wound_threshold(me))


@book.point
def takes_strain_as_wounds(about: About) -> bool:
    """Whether a character has no strain threshold, as minions and rivals have none."""
    return not about.subject.has_strain


@book.point
def may_spend_strain(about: About) -> bool:
    """Whether a character may suffer strain by choice."""
    return about.subject.kind != "minion" and not hurts(about.status, "breathless")


@book.point
def out_from_wounds(about: About) -> bool:
    """Whether wounds have put a character out of the fight."""
    if about.subject.kind == "minion":
        return minions_left(about) <= 0
    return about.wounds + about.status.has(STILL_OUT, "wounds") > group_threshold(about)


@book.point
def out_from_strain(about: About) -> bool:
    """Whether strain has put a character out of the fight."""
    return bool(about.strain) and about.strain + about.status.has(STILL_OUT, STRAIN) > strain_threshold(about)


@book.quiet_point
def plight(about: About) -> str:
    """Why a character is out of the fight, or nothing."""
    if about.status.has(DEAD):
        return "dead"
    if about.wounds and out_from_wounds(about):
        return "incapacitated" if about.subject.has_strain else "defeated"
    return "incapacitated" if out_from_strain(about) else ""


@book.quiet_point
def standing(about: About) -> bool:
    """Whether a character is still in the fight."""
    return not plight(about)


@book.quiet_point
def dead(about: About) -> bool:
    """Whether a character has died."""
    return about.status.has(DEAD)


@book.quiet_point
def damage_taken(about: About) -> int:
    """The wounds and strain by which a character with no tactics picks a target."""
    return about.wounds + about.strain


@book.quiet_point
def staggered(about: About) -> bool:
    """Whether anything keeps a character from taking actions."""
    status = about.status
    return bool(status.has(STAGGERED) or hurts(status, "senseless") or spells_on(status, "curse", "paralyzed"))


@book.quiet_point
def immobilized(about: About) -> bool:
    """Whether anything keeps a character from taking maneuvers."""
    status = about.status
    bound = status.has(IMMOBILIZED) or status.has(ENSNARED) or hurts(status, "lamed")
    return bool(bound) and not spells_on(status, "augment", "swift")


def disoriented(about: About) -> bool:
    return bool(about.status.has(DISORIENTED) or hurts(about.status, "dizzy"))


@book.point
def damage_suffered(about: AboutWound) -> Sum:
    """The wounds or strain that a character takes, from any source, once soak is past."""
    enervated = about.damage_type != "wounds" and spells_on(about.status, "curse", "enervate")
    return total("past soak", about.amount).plus("curse spell", bool(enervated))


@book.point
def injuries_from_wounds(about: AboutWound) -> int:
    """The Critical Injuries that wounds bring by themselves: one, on passing the threshold."""
    if about.damage_type != "wounds" or not about.subject.has_strain:
        return 0
    threshold = group_threshold(about)
    return int(about.wounds + about.amount > threshold and (about.wounds <= threshold or INJURY_EACH_HIT(about)))


def set_wounds(me: Character, wounds: int) -> None:
    me.update(wounds=(int(wounds),) if wounds > 0 else ())


@book.step
def suffer(me: Character, amount: int, damage_type: DamageType) -> tuple[int, int]:
    """Mark wounds or strain, and reply with how many, and with the Critical Injuries that are due for them."""
    if amount <= 0 or dead(me):
        return 0, 0
    suffered = damage_suffered(AboutWound(me, amount, damage_type))
    if change := changed_to(total("past soak", amount), suffered):
        me.say(f"{me} is due {count(amount, 'wound') if damage_type == 'wounds' else f'{amount} strain'}{change}.")
    if (amount := bare(suffered)) <= 0:
        return 0, 0
    was_up, before = standing(me), About(me).wounds
    if damage_type != "wounds" and takes_strain_as_wounds(me):
        damage_type = "wounds"
    injuries = injuries_from_wounds(AboutWound(me, amount, damage_type))
    if damage_type == "wounds":
        set_wounds(me, max(before, min(before + amount, most_wounds(me))))
        left = f" {minions_left(me)} of {me.subject.count} stand." if me.subject.count > 1 else ""
        capped = ", past which none are counted" if About(me).wounds < before + amount else ""
        told = f"{count(amount, 'wound')}, and is at {About(me).wounds} of {shown_threshold(me)}{capped}.{left}"
        me.say(f"{me} takes {told}", f"{me} is wounded.")
    else:
        me.use(STRAIN, amount)
        me.say(f"{me} takes {amount} strain, and is at {About(me).strain} of {strain_threshold(me)}.")
    if was_up and not standing(me):
        me.say(f"{me} is {plight(me)}.", public=True)
    return amount, max(0, int(injuries))


def unwilling(me: Character) -> str | None:
    """Why a character cannot spend strain."""
    if may_spend_strain(me):
        return None
    why = "Minions" if me.subject.kind == "minion" else "With that Critical Injury, or under these rules, they"
    return f"{me} would have to spend strain. {why} cannot spend it by choice."


@book.step
def spend_strain(me: Character, amount: int) -> None:
    """Suffer strain by choice. A rival pays in wounds."""
    if amount > 0:
        if reason := unwilling(me):
            me.refuse(reason)
        suffer(me, amount, "strain")


@book.step
def mend(me: Character, amount: int, damage_type: str) -> int:
    """Heal wounds or strain, and reply with how many there were to heal."""
    about, was_up, of_wounds = About(me), standing(me), damage_type in ("", "wounds")
    name, had = ("wounds", about.wounds) if of_wounds else (STRAIN, about.strain)
    if (healed := bare(min(amount, had))) <= 0:
        return 0
    threshold = shown_threshold(me) if of_wounds else strain_threshold(me)
    if of_wounds:
        set_wounds(me, had - healed)
    else:
        me.use(STRAIN, -healed)
    me.remove(STILL_OUT, name)
    if had - healed == threshold and WAKES(me) == "below":
        me.add(STILL_OUT(source=name))
    told = count(healed, "wound") if of_wounds else f"{healed} strain"
    me.say(f"{me} heals {told}, and is at {had - healed} of {threshold}.")
    if standing(me) and not was_up:
        me.say(f"{me} comes round.", public=True)
    return healed


@book.step
def die(me: Character) -> None:
    if not dead(me):
        me.put(DEAD())
        me.put(JUST_DIED())
        me.say(f"{me} dies.", public=True)
