"""A character's standing answers: what they say to a kind of question without being asked."""

from typing import Annotated

from rulezero.engine.commands.parser import read_form
from rulezero.engine.commands.tokens import Words
from rulezero.engine.rules import catalog
from rulezero.engine.rules.forms import Form, Question
from rulezero.engine.rules.ruleset import Ruleset
from rulezero.engine.rules.scope import Scope
from rulezero.engine.state.sheets import Sheet, Standing
from rulezero.errors import InputError, Where
from rulezero.names import key, pick, singular
from rulezero.schema.fields import Field, Notation, Record
from rulezero.schema.reader import placed

ANY, ASK = "all", "ask"
_USUAL = ("", "default", "best", "nothing", "none")


def _topic(text: str, rules: Ruleset) -> str:
    """The topic that is so spelt. One of a rule that is off is kept, and answers nothing."""
    known = topics(rules)
    if key(text) not in map(key, known):
        known += [name for rule in catalog.rules_for(rules.game) for name in rule.topics]
    return pick("topic", text, known)


def topics(rules: Ruleset) -> list[str]:
    return [ANY, *rules.topics]


class AnswerKeys(Record, frozen=True, kw_only=True):
    topic: Annotated[str, Notation(_topic, '"defense"'), Field("The kind of question, or all.", suggest=topics)] = ANY
    answer: Annotated[str | bool, Field("Leave it out for the default.")] = ""
    against: Annotated[str, Field("Only against a name, a side, a squad or a kind.")] = ""

    marks = ("topic",)


Answers = tuple[AnswerKeys, ...] | dict[str, str | bool]
"""A list of tables, or in short `{ defense = "best" }`."""


def standing_answers(written: Answers, place: str, rules: Ruleset) -> tuple[Standing, ...]:
    """The answers on a sheet, in the order that they are tried: one against someone before one against anyone."""
    if isinstance(written, dict):
        with placed(Where(place, "answers")):
            found = [Standing(_topic(topic, rules), _spoken(answer)) for topic, answer in written.items()]
    else:
        found = [Standing(each.topic, _spoken(each.answer), each.against) for each in written]
    return tuple(sorted(found, key=lambda each: (not each.against, each.topic == ANY)))


def _spoken(answer: str | bool) -> str:
    if isinstance(answer, bool):
        return "yes" if answer else "no"
    return answer


def is_among(sheet: Sheet | None, word: str) -> bool:
    """Whether a word is this character's name, side, squad or kind."""
    names = [sheet.name, sheet.side, sheet.squad, str(getattr(sheet, "kind", ""))] if sheet else []
    return singular(key(word)) in [singular(key(name)) for name in names]


def standing_answer(question: Question, scope: Scope) -> Form | None:
    """The first of the subject's answers that fits, or None if they are to be asked as usual."""
    for each in scope.subject.answers:
        on_topic = each.topic == question.topic or (each.topic == ANY and not question.gm)
        if on_topic and (not each.against or is_among(question.against, each.against)):
            if key(each.answer) == ASK:
                return None
            # "Nothing" to every question means spending nothing, though it may also name a choice such as no defense.
            if not each.answer or (each.topic == ANY and key(each.answer) in _USUAL):
                return question.default
            try:
                return read_form(type(question.default), Words(each.answer, exactly=each.topic == ANY), scope)
            except InputError:
                if key(each.answer) in (*_USUAL, "no"):
                    return question.default
    return None
