"""One command at the table: seeded or typed dice, people's answers, a log and a trace.

A command that needs an answer stops with `Waiting`. It goes on by being run again from its start, with the same seed
and one more answer.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, Literal, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rulezero.dice import typed
from rulezero.dice.pools import TOTAL, Fallen, Known, Pool, Roll
from rulezero.engine.commands import Words, complete_form, open_fields, read_form, spell_fields
from rulezero.engine.common import modifiers_to
from rulezero.engine.forms import Field, Form, Question, Scope, sample
from rulezero.engine.handles import Actor
from rulezero.engine.points import About, Point, Step
from rulezero.engine.reading import yes_or_no
from rulezero.engine.reckoning import reckoned
from rulezero.engine.requests import Request
from rulezero.engine.ruleset import Ruleset
from rulezero.engine.sheets import Sheet
from rulezero.engine.status import Effect, Status
from rulezero.engine.surveys import Surveying
from rulezero.engine.trace import Explanation, house_ruled
from rulezero.errors import InputError, Refusal
from rulezero.names import count, listing, singular

T = TypeVar("T")
Asking = Literal["choices", "always", "never"]
DEFAULTS = "!"
"""The answer that takes the default, for this choice and the rest of the command's."""


class Line(Struct, frozen=True, omit_defaults=True):
    """A line of the log, with its time and the house rule that said it. `public` is what the players may read.

    The player of the character `owner` reads `private` instead.
    """

    text: str
    time: int = 0
    rule: str = ""
    public: str = ""
    owner: str = ""
    private: str = ""


class Answer(Struct, frozen=True):
    question: str
    text: str


class Thrown(Struct, frozen=True):
    """A roll as it fell. `faces` is empty where the table typed only a total."""

    who: str
    name: str
    dice: int
    faces: tuple[str, ...]
    total: int


class Prompt(Struct, frozen=True):
    """A question. `hint` says what may be typed, `options` explains it, and an empty answer means `default`."""

    who: str
    text: str
    hint: str
    default: str
    options: tuple[tuple[str, str], ...] = ()
    topic: str = ""

    @property
    def label(self) -> str:
        return f"{self.who}: {self.text}"


class Asked(NamedTuple):
    """The id of whoever is asked, unless it is the GM; and for a form, its default and what it can name."""

    who: str = ""
    default: Form | None = None
    scope: Scope | None = None
    public: str = ""


class Waiting(BaseException):
    """The command needs an answer. Not an Exception, so that no rule can swallow it."""

    def __init__(self, prompt: Prompt, complete: Callable[[str], list[str]], asked: Asked) -> None:
        self.prompt = prompt
        self.complete = complete
        self.asked = asked


_THE_GM = Asked()


class Diverged(BaseException):
    """A stored answer was for another question than the one that the replay has reached."""


class Play(Surveying):
    def __init__(
        self,
        rules: Ruleset,
        sheets: Mapping[str, Sheet],
        statuses: Mapping[str, Status],
        *,
        seed: str = "",
        clock: int = 0,
        traced: bool = True,
    ) -> None:
        super().__init__(rules, sheets, statuses, traced)
        self.clock = clock
        self.lines: list[Line] = []
        self.rolls: list[Thrown] = []
        self.requests: list[Request] = []
        self.unused: list[Answer] = []
        self.given: list[Answer] = []
        """The answers that have been used, in order."""
        self.recalled: list[Answer] = []
        """Answers from an earlier playing of this command, each of which is used if its question comes up again."""
        self.recalled_rolls: list[Thrown] = []
        self.misread = False
        """Whether an error was in reading one of `unused`."""
        self._thrown = Counter[tuple[str, str]]()
        self._seed = seed
        self._typing: Collection[str] = ()
        self._asking: Mapping[str, Asking] = {}

    def cast(self, sheets: Mapping[str, Sheet], typing: Collection[str], asking: Mapping[str, Asking]) -> None:
        """Say who is present. `typing` have their dice typed in. Anyone not in `asking` takes every default.

        With nobody in it, the GM does too.
        """
        self.sheets = dict(sheets)
        self.actors = {id: Actor(self, sheet) for id, sheet in sheets.items()}
        self._typing, self._asking = typing, asking
        self._reckoned = reckoned(self.rules, tuple(sheets.values()))

    def step(self, who: str, step: Step[..., Any], arguments: tuple[Any, ...]) -> object:
        before = self.statuses.get(who, Status())
        after, reply = self.perform(who, step, arguments, before)
        self.statuses[who] = after
        if after is not before and after != before:
            self.deeds += 1
        return reply

    def say(self, text: str, public: str = "") -> None:
        if self.trace is not None:
            self.deeds += 1
            self.lines.append(Line(text, self.clock, self.rule, public))

    def request(self, request: Request) -> None:
        self.for_real()
        if self.trace is not None:
            self.deeds += 1
            self.requests.append(request)

    def modifiers(self, point: Point[Any, Any], about: About[Any]) -> Sequence[Effect]:
        return modifiers_to(point.name, about.status)

    def elapse(self, amount: int) -> None:
        self.clock += amount
        self.deeds += 1

    def ask(self, who: Sheet, question: Question) -> Form:
        asking = self._asking.get(who.id, "never")
        if asking != "always" and (standing := self.standing_answer(who, question)) is not None:
            return standing
        wanted = asking == "always" or (asking == "choices" and not question.routine)
        if not (wanted or (question.gm and self._asking)):
            return question.default
        scope, form = Scope(self.rules, self.sheets, who, question.narrowed), type(question.default)
        paged = Scope(self.rules, self.sheets, who, question.captioned())
        shown = [field for field in open_fields(scope, form) if field.kind != "choice" or field.options(scope)]

        def read(text: str) -> Form:
            if text == DEFAULTS:
                self._asking = {}
            declines = default == "none" and text.lower() in ("n", "no", "none")
            if declines or text in ("", DEFAULTS):
                return question.default
            from_a_page = any(f" ({caption})" in text for _, caption in question.captions)
            return read_form(form, Words(text), paged if from_a_page else scope)

        default = spell_fields(question.default, scope) or "none"
        options = tuple((sample(field), field.arg.help) for field in shown)
        asked = "GM" if question.gm else who.name
        prompt = Prompt(asked, question.text, _hint(shown, scope), default, options, question.topic)
        return self.answer(
            prompt,
            read,
            lambda line: complete_form(form, line, scope),
            Asked("" if question.gm else who.id, question.default, paged, question.public),
        )

    def roll(self, who: Sheet, name: str, pool: Pool) -> Roll:
        self.for_real()
        self.deeds += 1
        main = pool.tallies[0]
        dice = pool.notation.name(pool) if pool.notation else count(pool.size, "die", "dice")
        fallen, tallies = self._fall(who, name, pool, dice)
        faces = tuple(die.faces[face] for die, face in fallen)
        self.rolls.append(Thrown(who.name, name, pool.size, faces, tallies[main]))
        shown = [*faces[: pool.size], *["then"] * (len(faces) > pool.size), *faces[pool.size :]]
        fell = f"[{' '.join(shown)}]" if faces or not pool.size else "[typed in]"
        came = str(tallies[main]) if main == TOTAL else count(tallies[main], singular(main), main)
        came = pool.notation.result(tallies) if pool.notation else came
        if self.trace is not None:  # The size of a pool can give the other party's numbers away.
            text, private = f"{who} rolls {dice} for {name}: {fell} {came}.", f"{who} rolls for {name}: {came}."
            self.lines.append(Line(text, self.clock, self.rule, "", who.id, private))
        self.record(Explanation("roll", who.name, name, tallies[main], note=f"from {dice}: {fell}"))

        def read(tally: str, known: Known) -> int:
            if tally in tallies:
                return tallies[tally]
            given = tuple((dict(known) | tallies).items())
            prompt = Prompt(who.name, f"how many {tally} were in that roll for {name}?", "a number", "0")
            return self.answer(
                prompt, lambda text: typed.read_tally(pool, tally, given, text.strip("!") or "0"), asked=Asked(who.id)
            )

        return Roll(pool, read)

    def _fall(self, who: Sheet, name: str, pool: Pool, dice: str) -> tuple[Fallen, dict[str, int]]:
        """A roll's faces, unless only a result was typed, and the tallies that are known."""
        fallen, before = self._still_lying(who, name, pool) if who.id in self._typing else ([], "")
        while who.id in self._typing and (due := pool.due(fallen)):
            more = f"{count(len(due), 'more die', 'more dice')}"
            hint = f"type {count(len(due), 'face')}" if fallen else typed.hint(pool) + before
            prompt = Prompt(who.name, f"roll {more if fallen else dice} for {name}.", hint, "roll for me")
            entered = self.answer(prompt, partial(_entered, pool, fallen), asked=Asked(who.id))
            if isinstance(entered, dict):
                return [], entered
            if entered is None:
                if self.given[-1].text == DEFAULTS:
                    self._typing, self._asking = (), {}
                break
            fallen = entered
        # Seeded by whose roll it is and what for, so that it falls the same way whatever is changed before it.
        self._thrown[who.id, name] += 1
        fallen = pool.throw(f"{self._seed}/{who.id}/{name}/{self._thrown[who.id, name]}", fallen)
        return fallen, {tally: pool.count(fallen, tally) for tally in pool.tallies}

    def _still_lying(self, who: Sheet, name: str, pool: Pool) -> tuple[Fallen, str]:
        """The dice that were typed for this roll before, if its pool has since grown; or else a reminder of them."""
        earlier = next((each for each in self.recalled_rolls if (each.who, each.name) == (who.name, name)), None)
        if earlier is None:
            return [], ""
        self.recalled_rolls.remove(earlier)
        faces, die = earlier.faces[: earlier.dice], pool.groups[0][0]
        left_to_us = any(
            _gist(each) == f"{who}: roll for {name}." for each in self.recalled if each.text in ("", DEFAULTS)
        )
        if (
            faces
            and not left_to_us
            and len(pool.groups) == 1
            and earlier.dice < pool.size
            and set(faces) <= set(die.faces)
        ):
            return [(die, die.faces.index(face)) for face in faces], ""
        fell = f"[{' '.join(earlier.faces)}]" if faces else f"a total of {earlier.total}"
        return [], f". Before the correction, {count(earlier.dice, 'die', 'dice')} gave {fell}"

    def answer(
        self,
        prompt: Prompt,
        read: Callable[[str], T],
        complete: Callable[[str], list[str]] = lambda line: [],
        asked: Asked = _THE_GM,
    ) -> T:
        self.for_real()
        if answer := next((each for each in self.recalled if _fits(each, prompt)), None):
            self.recalled.remove(answer)
            with suppress(InputError):
                value = read(answer.text)
                self.given.append(Answer(prompt.label, answer.text))
                return value
        if not self.unused:
            raise Waiting(prompt, complete, asked)
        answer = self.unused.pop(0)
        if answer.question != prompt.label:
            raise Diverged
        self.misread = True
        value, self.misread = read(answer.text), False
        self.given.append(answer)
        return value

    @contextmanager
    def tentatively(self) -> Iterator[None]:
        """If what happens inside is refused, it never happened. Answers given in it stay given."""
        statuses, clock = dict(self.statuses), self.clock
        lists: list[list[Any]] = [self.lines, self.rolls, self.requests, self.trace or []]
        lengths = [len(each) for each in lists]
        try:
            yield
        except Refusal:
            self.statuses, self.clock = statuses, clock
            if self.crediting:  # A rule that changed a value may be why it was refused.
                undone = house_ruled((self.trace or [])[lengths[-1] :])
                self.keep_credit(replace(each, aside=True) for each in undone)
            for each, length in zip(lists, lengths, strict=True):
                del each[length:]
            raise


def read_yes(text: str) -> bool:
    """The answer to a question whose default is yes."""
    with suppress(KeyError):
        return {"": True, "!": True, "y": True, "n": False}[text.lower()]
    if (agreed := yes_or_no(text)) is None:
        raise InputError("type yes or no.")
    return agreed


def _gist(answer: Answer) -> str:
    """Its question without what only informs, in closing brackets; and for "roll for me", without the pool."""
    question = re.sub(r" \([^()]*\)$", "", answer.question)
    return re.sub(r": roll .+? for ", ": roll for ", question) if answer.text in ("", DEFAULTS) else question


def _fits(answer: Answer, prompt: Prompt) -> bool:
    return _gist(answer) == _gist(Answer(prompt.label, answer.text))


def _hint(shown: Sequence[Field], scope: Scope) -> str:
    def written(field: Field) -> str:
        named = field.kind == "choice" and (field.arg.positional or field.name in dict(scope.narrowed))
        choices = listing(field.options(scope).values(), "or") if named else ""
        return (choices if field.arg.positional else f"{field.keyword} {choices}") if choices else sample(field)

    first = [written(field) for field in shown if field.arg.positional]
    more = ", ".join(written(field) for field in shown if not field.arg.positional)
    return f"type {'; you can add '.join(filter(None, [' '.join(first), more]))}"


def _entered(pool: Pool, fallen: Fallen, text: str) -> Fallen | dict[str, int] | None:
    if text in ("", DEFAULTS):
        return None
    return (None if fallen else typed.read_tallies(pool, text)) or typed.read_faces(pool, text, fallen)
