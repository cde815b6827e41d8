"""Formulas about something that happens: an action, a trigger, a turn under a condition, a tactic.

They read what a point's formula does, the facts of what happened, and the other parties, whose status is asked for in a
step of its own so that the lab can still keep each step by one status.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Protocol

from rulezero.engine.formulas.amendments import read_formula
from rulezero.engine.formulas.compiler import Expression, Type
from rulezero.engine.formulas.inputs import Inputs
from rulezero.engine.rules.handles import Actor, Character
from rulezero.engine.rules.points import Step
from rulezero.engine.rules.ruleset import Ruleset
from rulezero.engine.state.trace import storable
from rulezero.names import key

Compute = Callable[[Any, Any], Any]
Facts = Mapping[str, Any]
"""Values by name, with each other party's handle under its own."""


@dataclass(frozen=True)
class EventSchema:
    """What is known when something happens: the type of each fact, and the words for any other parties."""

    facts: Mapping[str, Expression]
    other: str = ""
    third: str = ""
    within_step: bool = False
    """Whether it happens in the middle of a step, from which nobody else can be reached."""

    def knowing(self, **more: Expression) -> "EventSchema":
        return replace(self, facts={**self.facts, **more})


def fact(name: str, kind: Type, *choices: str) -> dict[str, Expression]:
    """Declare one fact for an `EventSchema`, with all that it can be if it is text."""
    return {name: Expression(kind, lambda about, facts: facts[name], choices)}


class Vocabulary(Protocol):
    """The `rules` and further `names` that a formula may read. `used` collects the house rules that it relies on."""

    @property
    def rules(self) -> Ruleset: ...
    @property
    def names(self) -> Mapping[str, Expression]: ...
    @property
    def used(self) -> set[str]: ...
    def step(self, function: Callable[..., Any]) -> Step[..., Any]: ...


class _Inputs(Inputs):
    def __init__(self, vocabulary: Vocabulary, schema: EventSchema) -> None:
        super().__init__(
            vocabulary.rules, vocabulary.rules.game.about, {**vocabulary.names, **schema.facts}, used=vocabulary.used
        )
        self._vocabulary = vocabulary
        self._schema = schema
        self.read: set[str] = set()
        self.asked_of_others: dict[str, Compute] = {}

    def lookup(self, path: tuple[str, ...]) -> Expression:
        name, rules = ".".join(map(key, path)), self._vocabulary.rules
        if not path[1:] or key(path[0]) not in filter(None, (self._schema.other, self._schema.third)):
            self.read |= {name} & self._schema.facts.keys()
            return super().lookup(path)
        theirs = Inputs(rules, rules.game.about, used=self._vocabulary.used).lookup(path[1:])
        self.asked_of_others[name] = theirs.compute
        return theirs._replace(compute=lambda about, facts: facts[name])


class Formula:
    """A compiled formula. Call it in a procedure, with the subject's handle and the facts, of which it `needs` some."""

    def __init__(self, vocabulary: Vocabulary, schema: EventSchema, written: object, place: str, kind: Type) -> None:
        inputs, about = _Inputs(vocabulary, schema), vocabulary.rules.game.about
        self.text, self._compute = read_formula(written, place, kind, inputs)
        self._inputs = inputs
        self.needs = {*inputs.read, *(name.partition(".")[0] for name in inputs.asked_of_others)}

        def work_out(me: Character[Any], compute: Compute, facts: tuple[tuple[str, Any], ...]) -> object:
            return storable(compute(about(me), dict(facts)))

        self._work_out = vocabulary.step(work_out)
        self._constant = not any(letter.isalpha() for letter in self.text) or self.text == "true"

    def __call__(self, me: Actor[Any], facts: Facts) -> Any:
        if self._constant:
            return self._compute(None, None)
        known = [(name, facts[name]) for name in sorted(self._inputs.read)]
        for name, compute in self._inputs.asked_of_others.items():
            known.append((name, self._work_out(facts[name.partition(".")[0]], compute, ())))
        return self._work_out(me, self._compute, tuple(known))
