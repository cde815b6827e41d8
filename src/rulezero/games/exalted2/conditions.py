"""The kinds of effect that the book's rules put on a character, or on the scene."""

from typing import NamedTuple

from rulezero.authoring import ACTION_END, SCENE_END, key
from rulezero.engine.rules import common
from rulezero.engine.state.status import FIGHT_END
from rulezero.games.exalted.gear.items import COVER as _COVER
from rulezero.games.exalted2.book import NEXT_TURN, REFRESH, TICK_END, book
from rulezero.kit.turns import UNANNOUNCED

_new = book.condition


class PartOfFlurry(NamedTuple):
    """The data of FLURRYING."""

    actions: int = 0
    place: int = 0


class Way(NamedTuple):
    """The data of MOVING."""

    slowly: int


class Dose(NamedTuple):
    """The data of POISONED: the dice that it takes from rolls, and the poison as JSON."""

    penalty: int
    written: str


class Commanded(NamedTuple):
    """The data of COMMAND: the unit as JSON, and the name of the character whose sheet has it."""

    written: str
    owner: str


class Losses(NamedTuple):
    """The data of FRESH_LOSSES: the Magnitude that a unit has lost, and the levels marked on its track."""

    magnitude: int
    levels: int


# Those that the GM can also put on by hand.
PRONE = _new("prone", "-1 DV, and -1 success on physical rolls.", "prone", FIGHT_END, free=True)
STUNNED = _new("stunned", "-2 dice on rolls that are not reflexive.", "stunned", FIGHT_END, free=True)
BLIND = _new("blind", "-4 dice.", "blind", free=True)
IMPAIRED = _new("impaired", "Impaired senses: -2 dice.", "senses impaired", free=True)
FATIGUED = _new("fatigued", "So many dice lost until a rest.", "fatigue -{value}", free=True, values=range(1, 11))
COVER = _new("cover", "Hard cover, as a percentage.", "{value}% cover", FIGHT_END, free=True, values=_COVER)
HIGH_GROUND = _new(
    "high-ground", "So much more DV in close combat.", "high ground +{value}", FIGHT_END, free=True, values=(1, 2, 3)
)
CRAMPED = _new("cramped", "No room to dodge.", "no room to dodge", FIGHT_END, free=True)
INACTIVE = _new("inactive", "No actions, and no DV.", "", FIGHT_END, free=True)
MAIMED = _new("maimed", "A lasting injury, for the GM to apply.", "maimed: {label}", free=True)

# Actions.
DV_PENALTY = _new("dv-penalty", "From an action.", "DV -{value} ({label})", REFRESH)
AIMING = _new("aiming", "So many ticks of aim at its source.", "aiming at {source} +{value}", FIGHT_END)
BROKEN_AIM = _new("broken-aim", "Aborted an aim to do something else.", until=ACTION_END)
GUARDING = _new("guarding", "May abort on any tick.", "guarding", REFRESH)
DASHING = _new("dashing", "Moves at a dash, and cannot parry.", "dashing", REFRESH)
ENGROSSED = _new("engrossed", "Gave a task full attention, and has no DV.", "engrossed", REFRESH)
OCCUPIED = _new("occupied", "Is partway through sorcery, or a task that uses the Ability in its label.", until=REFRESH)
PROGRESS = _new("progress", "The successes so far of an extended roll.", "{label}: {value} so far")
book.newer.add(PROGRESS.name)
MET_WITH = _new("met-with", "What the attack in hand, or the defense against it, scored.", until=TICK_END)
FLURRYING = _new("flurrying", "The multiple-action penalty of the action in hand.", until=ACTION_END)
INTERRUPTED = _new("interrupted", "A reaction has cut into the action in hand.", until=ACTION_END)
ONSLAUGHT = _new("onslaught", "Attacks made on its source in this action.", until=ACTION_END)
WIELDING = _new("wielding", "The weapon in hand, if not the sheet's first.", "wielding {label}", FIGHT_END)
STOWED = _new("stowed", "The weapon that had been drawn when a power put another in hand.", until=FIGHT_END)
HURRIED = _new("hurried", "The worst DV penalty among the extra actions just taken.", until=REFRESH)
MOVING = _new("moving", "On the way to its source, or to a place.", "moving to {whom}", FIGHT_END)
SHOVED = _new("shoved", "So many yards still to fly, once the character has acted.", "sent flying", FIGHT_END)
MOVED = _new("moved", "Yards covered on this tick.", until=TICK_END)
LEADING = _new("leading", "Has coordinated an attack on its source.", "coordinating against {source}", NEXT_TURN)
OUTMANEUVERED = _new("outmaneuvered", "Loses DV against a group.", "DV -{value} against {source}'s group", TICK_END)
HELD = _new("held", "Held in a clinch by its source.", "held by {source}", FIGHT_END)
CONTROLLING = _new("controlling", "Controls a clinch.", "controls a clinch", FIGHT_END)
ROOTED = _new("rooted", "Too weak to drag a clinch along.", until=TICK_END)

SHOT = _new("shot", "So many of a weapon, or of its arrows, are gone.")

# Time.
TURN_OWED = _new("turn-owed", "The wait is over, and the turn has yet to begin.", until=FIGHT_END)
AT_EASE = _new("at-ease", "No fight is running, so actions take no ticks.")
UNREFRESHED = _new("unrefreshed", "The Charms that count as used again if an aim is renewed.", until=TICK_END)
STANCE = _new("stance", "No other action has been taken since its label began.", until=FIGHT_END)

# Health.
FRESH_WOUNDS = _new("fresh-wounds", "The wounds as they were when this tick began.", until=TICK_END)
BLEEDING = _new("bleeding", "The time until the next dying level is lost.")
STABLE = _new("stable", "Incapacitated, but not dying.")
MENDING = _new("mending", "Seconds of rest toward healing the next level.")
SIDELINED = _new("sidelined", "Why the character was last judged to be out of the fight.")
LINGERING = _new("lingering", "So many levels of the type in its label need the means in its source to heal.")

# Poison. The source of a dose, and of its timer, tells it from other doses of the same poison.
POISONED = _new("poisoned", "A dose with so many dice left. Its data are its penalty, and the poison as written.")
DOSE_DUE = _new("dose-due", "The time until a dose's next interval, which has been put off by so many hours.")
TOLERATED = _new("tolerated", "A dose that was taken harmlessly.")

# Essence.
RUNNING = common.RUNNING
IN_USE = _new("in-use", "An instant Charm that is paid for, and has no effects that keep it running.")
CHARM_USED = _new("charm-used", "A Charm used since DV last refreshed.", until=REFRESH)
BEST_STUNT = _new("best-stunt", "The dice of the best stunt since DV last refreshed.", until=REFRESH)
ATTUNEMENT = _new("attunement", "An attunement that is not as the sheet has it.")

# Sorcery.
SHAPING = _new("shaping", "Has taken so many Shape Sorcery actions.", "shaping {label} ({value} done)", FIGHT_END)

# The anima.
ANIMA = _new("anima", "The peripheral motes spent in this scene, as far as the banner tells.", until=SCENE_END)
CASTE_POWER = _new("caste-power", "A Solar's power for the scene is on.", "anima: {label}", SCENE_END)
MUTED = _new("muted", "Pays more for Charms, to keep them off the banner.", "anima muted", SCENE_END)
FLEEING = _new("fleeing", "Has failed a Valor roll against its source.", "fleeing {source}", SCENE_END)
SWORN = _new("sworn", "Under an oath that is worth so many botches.", "sworn before {whom}")
FORSWORN = _new("forsworn", "So many botches are owed for a broken oath.", "forsworn: {value} to botch")

# Social combat.
STEADFAST = _new("steadfast", "The Willpower paid in this scene to resist natural persuasion.", until=SCENE_END)

# Mass combat. A unit's state is kept on whoever leads it.
AT_WAR = _new("at-war", "Units are in the fight, so anyone else is a solo unit.", until=FIGHT_END)
COMMAND = _new("command", "Leads a unit that is not the sheet's. Its data are the unit as written, and its owner.")
POSTED = _new("posted", "Serves in the unit in its label, or in none, whatever the sheet says.")
IN_PERSON = _new("in-person", "Leads a unit, but for now acts or is attacked alone.", until=ACTION_END)
LOSSES = _new("losses", "The Magnitude that a unit has lost.")
CASUALTIES = _new("casualties", "The levels marked on a unit's track.")
FRESH_LOSSES = _new("fresh-losses", "A unit's losses and casualties as they were when this tick began.", until=TICK_END)
SCATTERED = _new("scattered", "The Magnitude that has routed, and could be rallied.", until=FIGHT_END)
WEARY = _new("weary", "The Endurance that has been lost.")
FORMATION = _new("formation", "A formation other than the sheet's.", until=FIGHT_END)
ENGAGED = _new("engaged", "In close combat with its source.", "engaged with {source}", FIGHT_END)
ASSAILED = _new("assailed", "Has been attacked since the last action.", until=ACTION_END)
HALTED = _new("halted", "Has routed, and cannot move.", "halted", REFRESH)
PINNED = _new("pinned", "Has failed to disengage.", until=REFRESH)

book.conditions.append(UNANNOUNCED)
book.newer |= {key(each.name) for each in (STOWED, MET_WITH, HURRIED, UNANNOUNCED, BEST_STUNT, IN_USE)}

# On the scene.
REACTION_COUNT = _new("reaction-count", "The best Join Battle roll.", until=FIGHT_END)
JOINING = _new("joining", "A Join Battle roll, until all of them are in.", until=FIGHT_END)
book.newer.add(key(JOINING.name))
CLINCH = _new("clinch", "Its source holds the characters in its data.", until=FIGHT_END)
