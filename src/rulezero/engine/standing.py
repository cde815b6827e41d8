"""A character's standing answers: what they say to a kind of question without being asked."""

from collections.abc import Iterator, Mapping

from rulezero.engine import catalog
from rulezero.engine.commands import Words, read_form
from rulezero.engine.forms import Form, Question, Scope
from rulezero.engine.reading import Table
from rulezero.engine.ruleset import Ruleset
from rulezero.engine.sheets import Sheet, Standing
from rulezero.errors import InputError
from rulezero.names import key, pick, singular

ANY, ASK = "all", "ask"
_USUAL = ("", "default", "best", "nothing", "none")


def read_answers(table: Table, rules: Ruleset) -> tuple[Standing, ...]:
    """A list of tables, or in short `{ defense = "best" }`. One against someone comes before one against anyone."""
    return tuple(sorted(_each(table, rules), key=lambda each: (not each.against, each.topic == ANY)))


def _each(table: Table, rules: Ruleset) -> Iterator[Standing]:
    listed = table.items("answers")
    if isinstance(short := table.get("answers"), Mapping) and "topic" not in map(key, short):
        listed = [{"topic": topic, "answer": answer} for topic, answer in short.items()]
    for position, written in enumerate(listed, start=1):
        own = Table(written, f"{table.place}: answer {position}")
        topic, flag = own.text("topic", ANY), own.get("answer")
        text = ("yes" if flag else "no") if isinstance(flag, bool) else own.text("answer", "")
        known = [ANY, *rules.topics]
        if key(topic) not in map(key, known):
            known += [name for rule in catalog.rules_for(rules.game) for name in rule.topics]
        yield Standing(pick("topic", topic, known, own.place), text, own.text("against", ""))
        own.finish()


def is_among(sheet: Sheet | None, word: str) -> bool:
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
