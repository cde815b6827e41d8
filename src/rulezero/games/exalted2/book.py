"""The book that every module of this game writes its rules into, and the words that they share."""

from rulezero.engine import status
from rulezero.engine.rules import Rulebook

book = Rulebook("exalted2")

# The events that an effect can last until.
ACTION_END, SCENE_END = status.ACTION_END, status.SCENE_END
TICK_END = "the tick ends"
REFRESH = status.TURN_START
SOURCE_ACTS = "its source next acts"

# The tags of actions.
REFLEXIVE = "reflexive"  # Takes no time, and can be done on anyone's tick.
ALONE = "alone"  # Cannot be part of a flurry.
COMPOUND = "compound"  # Made of other actions, which are announced and priced one by one.
UNSEEN = "unseen"  # Not something that others can react to.
PREPARES = "prepares"  # Can make a later action of a flurry possible.
ATTACKS = "attacks"
MOVES = "moves"
CASTS = "casts"
GRAPPLES = "grapples"
