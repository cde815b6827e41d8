"""The book that every module of this game writes its rules into, and the words that they share."""

from rulezero.authoring import TURN_START
from rulezero.engine.rules.rulebook import Rulebook

book = Rulebook("exalted2")

# The events that an effect can last until, beside the engine's.
TICK_END = "the tick ends"
REFRESH = TURN_START
SOURCE_ACTS = "its source next acts"
NEXT_TURN = "its owner next acts"  # Unlike a refresh, this is announced as `Expired`.
ATTACK_MADE = "the attack is made"
ATTACK_MET = "the attack is met"

# The tags of actions, beside the kit's.
ALONE = "alone"  # Cannot be part of a flurry.
COMPOUND = "compound"  # Made of other actions, which are announced and priced one by one.
UNSEEN = "unseen"  # Not something that others can react to.
PREPARES = "prepares"  # Can make a later action of a flurry possible.
ATTACKS = "attacks"
MOVES = "moves"
CASTS = "casts"
GRAPPLES = "grapples"
TACTICAL = "tactical"  # Means nothing outside a fight.
WHILE_HELD = "while held"
KEEPS_AIM = "keeps aim"
SORCERY = "sorcery"  # Can be done while a spell is being shaped.
LEADS = "leads"  # Is for whoever commands a unit.
COMMANDS = "commands"  # Is for a unit's commander too while a hero leads it.
CASTE = "caste"  # Is for a Solar of a caste.
LONG = "long"  # Takes too long to do in a fight.

# The topics of questions.
DEFENSE = book.topic("defense", "How to defend against an attack.")
BOOST = book.topic("boost", "What to add to a roll that is forced on a character.")
SPEND = book.topic("spend", "Whether to use a Charm or a power once the dice have fallen.")
REROLL = book.topic("reroll", "Whether to reroll with the Third Excellency.")
COUNTER = book.topic("counterattack", "Whether to counterattack.")
MANEUVER = book.topic("manoeuvre", "What to do with control of a clinch.")
MERCY = book.topic("mercy", "Whether and how a killing blow maims instead.")
INFLUENCE = book.topic("influence", "How to defend against a social attack.")
RESIST = book.topic("resist", "Whether to pay Willpower to resist being persuaded.")
RULING = book.topic("ruling", "A call that the rules leave to the GM.")
