"""Limit, which works as it does in the first edition."""

from rulezero.games.exalted.magic.limit import Limit
from rulezero.games.exalted2.book import UNSEEN, WHILE_HELD, book
from rulezero.games.exalted2.contexts import About
from rulezero.games.exalted2.dice.rolls import throw
from rulezero.games.exalted2.magic.motes import WILLPOWER
from rulezero.kit.actions import REFLEXIVE

_limit = Limit(book, About, throw, WILLPOWER, REFLEXIVE, UNSEEN, WHILE_HELD)

LIMIT_BREAK = _limit.broken
breaking_point = _limit.breaking_point
compelling_virtue = _limit.compelling_virtue
break_willpower = _limit.break_willpower
defy = _limit.defy
