"""Limit, which works as it does in the second edition."""

from rulezero.games.exalted.magic.limit import Limit
from rulezero.games.exalted1.book import UNSEEN, book
from rulezero.games.exalted1.contexts import About
from rulezero.games.exalted1.dice.rolls import throw
from rulezero.games.exalted1.magic.motes import WILLPOWER
from rulezero.kit.actions import REFLEXIVE

_limit = Limit(book, About, throw, WILLPOWER, REFLEXIVE, UNSEEN)

LIMIT_BREAK = _limit.broken
breaking_point = _limit.breaking_point
compelling_virtue = _limit.compelling_virtue
break_willpower = _limit.break_willpower
gain_limit = _limit.gain_limit
defy = _limit.defy
