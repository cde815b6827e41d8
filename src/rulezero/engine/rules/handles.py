"""How rules hold characters: a working copy inside a step, and a handle outside one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from operator import attrgetter
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from rulezero import limits
from rulezero.dice.pools import TOTAL, Die, Pool, Roll
from rulezero.engine.rules import polling
from rulezero.engine.rules.forms import Form, Order, Pick, Question, respelt
from rulezero.engine.rules.host import Host
from rulezero.engine.rules.points import About, BaseHolder, Point, S, Step, V
from rulezero.engine.state.facts import named_in, parts_of
from rulezero.engine.state.requests import Admission, Dismissal, Revision
from rulezero.engine.state.sheets import Sheet
from rulezero.engine.state.status import Condition, Effect, Status
from rulezero.errors import Refusal, RuleError
from rulezero.markers import mark_possession, plain
from rulezero.names import listing

F = TypeVar("F", bound=Form)
_kind = attrgetter("kind")
_CHAIN = "chained events"


class Event(Struct, frozen=True, kw_only=True):
    """Something that a game announces. `causes` names the reactions that it happened within, outermost first."""

    causes: tuple[str, ...] = ()


class Holder(BaseHolder[S]):
    """What working copies and handles share. On a handle, each of these is a small step."""

    __slots__ = ()

    def __str__(self) -> str:
        return str(self.subject)

    def __format__(self, spec: str) -> str:
        return format(self.subject, spec)

    @property
    def hidden(self) -> bool:
        """Whether the players are not to know of this character. It is for what they are told, and never for a rule."""
        return self.run.is_hidden(self.id)

    @property
    def in_secret(self) -> bool:
        """Whether the GM has made this command a secret one, of which no player is told."""
        return self.run.is_secret

    def say(self, text: str, public: str | bool = False) -> None:
        """Add a line to the GM's log. `public` is what the players read: the same text, or one with no secret in it.

        They read none that a hidden character says, or that names one.
        """
        self.run.say(text, text if public is True else public or "", self.id)

    def confide(self, text: str) -> None:
        """Add a line that only the GM and this character's player read."""
        self.run.confide(self.id, text)

    def note_payment(self, currency: str, amount: int) -> None:
        """Have pages show a price that is paid in something other than a resource, as they do for those."""
        self.run.note_payment(self.id, ((currency, amount),))

    def possession(self, name: str) -> str:
        """The name of something of this character's, such as a unit, for a line. It is hidden whenever they are."""
        return mark_possession(self.id, name)

    def restate_roll(self, result: str) -> None:
        """What the roll just made comes to in all. The character's player reads this in place of what the dice gave."""
        self.run.restate_roll(result)

    def confronting(self, target: "Holder[Any] | Sheet", aimed: bool = True) -> AbstractContextManager[None]:
        """Inside this, the two read the public lines even if one is hidden, who is then "someone". No others do.

        What is not `aimed`, such as a blast, tells nobody of a hidden character whom it happens to catch.
        """
        if not aimed and self.run.is_hidden(target.id):
            return nullcontext()
        return self.run.confronting(self.id, target.id)

    def listens(self, event: type[Event]) -> bool:
        """Whether anything here reacts to such an event. If not, the work of announcing one can be spared."""
        return event in self.run.company.reactions

    def is_awaited(self, event: type[Event]) -> bool:
        """As `listens`, but for house rules and powers alone."""
        return bool(self.run.company.is_awaited(event))

    def quietly(self) -> AbstractContextManager[None]:
        """Keep what is worked out or said inside this out of the log and out of `why`."""
        return self.run.unobserved()

    def refuse(self, reason: str) -> None:
        """Stop the command, because a rule forbids it. If the GM has allowed it anyway, this returns."""
        if reason not in self.run.allowed:
            raise Refusal(reason, waivable=True)

    @property
    def overruled(self) -> bool:
        """Whether the GM has allowed this command in spite of a rule that refused it."""
        return bool(self.run.allowed)

    def revise(self, path: str | tuple[str, ...], value: object, append: bool = False, remove: bool = False) -> None:
        """Change the written sheet when the command ends: `revise(("traits", "wits"), 3)`."""
        self.run.request(Revision(self.id, (path,) if isinstance(path, str) else path, value, append, remove))

    def revise_gear(self, name: str, path: str | tuple[str, ...], value: object) -> None:
        """As `revise`, for a key of a weapon, armor or item that is not stowed: `revise_gear("sword", "rune", 2)`."""
        self.run.request(Revision(self.id, (path,) if isinstance(path, str) else path, value, gear=plain(name)))

    def spend_experience(self, amount: int, reason: str) -> None:
        """Enter a purchase in the ledger."""
        if amount > self.subject.experience:
            self.refuse(f"{self} has {self.subject.experience} XP, and this needs {amount}.")
        self.revise("experience", {"amount": -int(amount), "reason": reason}, append=True)

    def has(self, condition: Condition, source: str | None = None, pending: bool = False) -> bool:
        return _has(self, condition, source, pending)

    def all(self, condition: Condition, pending: bool = False) -> tuple[Effect, ...]:
        return _all(self, condition, pending)

    def add(self, effect: Effect) -> None:
        _add(self, effect)

    def put(self, effect: Effect) -> None:
        """Add an effect, in place of any of the same kind, source and label."""
        _put(self, effect)

    def note(self, effect: Effect) -> None:
        """As `put`, for an effect whose value is seldom read. The lab is quicker for as long as no rule reads it."""
        self.run.note(self, effect)

    def remove(self, condition: Condition, source: str | None = None, label: str | None = None) -> None:
        _remove(self, condition, source, None if label is None else plain(label))

    def ask(
        self,
        text: str,
        default: F,
        options: Mapping[str, Sequence[str]] | None = None,
        *,
        routine: bool = False,
        gm: bool = False,
        topic: str = "",
        against: Sheet | None = None,
        public: str = "",
        captions: Mapping[str, str] | None = None,
        detail: str = "",
    ) -> F:
        """Have a form filled in. A `routine` question gets its default unless the table wants to be asked everything.

        `options` narrows the choices of the named fields, and an empty one leaves its field out. A character's standing
        answers go by the `topic`, which the book has declared, and by whom the choice is `against`. Where the text has
        another character's numbers in it, a player reads `public` instead. A page shows `captions`, such as prices,
        beside the options that they are for. A `detail` only informs: an answer outlasts a correction that changes it.
        An option that names a hidden character is offered to the GM alone.
        """
        offered = {name: choices if gm else self._in_view(choices) for name, choices in (options or {}).items()}
        narrowed = tuple((name, tuple(map(plain, choices))) for name, choices in offered.items())
        beside = tuple((plain(name), plain(caption)) for name, caption in (captions or {}).items())
        marked = {each: plain(each) for choices in offered.values() for each in choices if plain(each) != f"{each}"}
        usual = respelt(default, marked)
        named = tuple(map(format, marked))
        question = Question(text, usual, narrowed, routine, gm, topic, against, public, beside, detail, named)
        return cast(F, respelt(_ask(self, question), {shown: each for each, shown in marked.items()}))

    def _in_view(self, options: Sequence[str]) -> Sequence[str]:
        """Those that name no other character who is hidden, unless all do."""

        def is_secret(option: str) -> bool:
            return any(id != self.id and self.run.is_hidden(id) for id in named_in(parts_of(format(option))))

        return [each for each in options if not is_secret(each)] or options

    def choose(
        self,
        text: str,
        options: Sequence[str],
        *,
        gm: bool = False,
        topic: str = "",
        against: Sheet | None = None,
        public: str = "",
        detail: str = "",
    ) -> str:
        """One of `options`, of which the first is the default."""
        options = options if gm else self._in_view(options)
        if len(options) == 1:
            return options[0]
        usual, choices = Pick(options[0]), {"choice": options}
        return self.ask(text, usual, choices, gm=gm, topic=topic, against=against, public=public, detail=detail).choice

    def confirm(
        self,
        text: str,
        default: bool = False,
        *,
        gm: bool = False,
        topic: str = "",
        against: Sheet | None = None,
        public: str = "",
        detail: str = "",
    ) -> bool:
        options = ("yes", "no") if default else ("no", "yes")
        return self.choose(text, options, gm=gm, topic=topic, against=against, public=public, detail=detail) == "yes"


class Character(Holder[S]):
    """A step's working copy of one character. The status that it ends with is the step's result."""

    __slots__ = ("status",)
    is_handle = False

    def __init__(self, run: Host, subject: S, status: Status) -> None:
        self.run = run
        self.subject = subject
        self.status = status

    def roll(self, name: str, pool: Pool) -> Roll:
        return self.run.throw(self, name, pool)

    def fair_pick(self, name: str, choices: int) -> int:
        """One of so many places, from 0. The die needs a face for each, so house rules on dice leave it alone."""
        return self.run.roll(self.subject, name, Pool.of(Die.plain(choices), 1))[TOTAL] - 1

    def update(self, **changes: Any) -> None:
        self.status = replace(self.status, **changes)

    def has(self, condition: Condition, source: str | None = None, pending: bool = False) -> bool:
        return self.status.has(condition, source, pending)

    def all(self, condition: Condition, pending: bool = False) -> tuple[Effect, ...]:
        return self.status.all(condition, pending)

    def add(self, effect: Effect) -> None:
        self.update(effects=tuple(sorted((*self.status.effects, effect), key=_kind)))  # So that equal states are equal.

    def put(self, effect: Effect) -> None:
        self._drop(lambda each: (each.kind, each.source, each.label) == (effect.kind, effect.source, effect.label))
        self.add(effect)

    def remove(self, condition: Condition, source: str | None = None, label: str | None = None) -> None:
        kind = condition.kind
        label = None if label is None else plain(label)
        self._drop(lambda each: each.kind == kind and source in (None, each.source) and label in (None, each.label))

    def use(self, resource: str, amount: int) -> None:
        """Spend so much of a resource; a negative amount gives it back, up to the maximum."""
        spent = dict(self.status.spent) | {resource: max(0, self.status.used(resource) + amount)}
        self.update(spent=tuple(sorted((name, used) for name, used in spent.items() if used)))

    def end(self, event: str, sources: Sequence[str] | None = None) -> list[Effect]:
        """End the effects that last until this event, from any source or from those named, and return them."""
        return self._drop(lambda each: each.until == event and (sources is None or each.source in sources))

    def pass_time(self, amount: int) -> list[Effect]:
        """Count down the wait and every timer, and return the effects that ran out."""
        effects = tuple(
            replace(each, left=each.left - amount) if each.left is not None and self.run.rules.is_live(each) else each
            for each in self.status.effects
        )
        self.update(wait=max(0, self.status.wait - amount), effects=effects)
        return self._drop(lambda each: each.left is not None and each.left <= 0)

    def take_hold(self) -> None:
        """Make the pending effects count."""
        if any(each.pending for each in self.status.effects):
            self.update(effects=tuple(replace(each, pending=False) for each in self.status.effects))

    def _drop(self, ends: Callable[[Effect], bool]) -> list[Effect]:
        ended = [each for each in self.status.effects if ends(each) and self.run.rules.is_live(each)]
        if ended:
            self.update(effects=tuple(each for each in self.status.effects if each not in ended))
        return ended

    @property
    def is_rehearsing(self) -> bool:
        return bool(self.run.rehearsals)

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        """Try something that neither rolls nor asks. Afterwards it never happened, in the status or in the log."""
        before = self.status
        self.run.rehearsals += 1
        try:
            with self.run.unobserved():
                yield
        finally:
            self.run.rehearsals -= 1
            self.status = before

    def objection(self, attempt: Callable[[], object]) -> str | None:
        """Why `attempt` would be refused, if it would."""
        try:
            with self.rehearsal():
                attempt()
        except Refusal as refusal:
            return refusal.told
        return None


def stand_in(about: About[Any], sheet: S) -> Character[S]:
    """A fresh character who is not in the scene, such as a member of a unit, for a point to ask about."""
    return Character(about._holder.run, sheet, Status())


class Actor(Holder[S]):
    """A procedure's handle to a character. It shows the sheet; the status is reached only through steps and points."""

    __slots__ = ()
    is_handle = True

    @property
    def scene(self) -> "Scene[S]":
        scene: Scene[S] = self.run.scene
        return scene

    def spell(self, order: Order) -> str:
        """An order of this character's as text, which an effect can keep."""
        return self.run.spell(self.subject, order)

    def read(self, text: str) -> Order | None:
        """The order that `spell` gave, or None if something that it names is gone."""
        return self.run.read(self.subject, text)

    def name_of(self, order: Order) -> str:
        """The action that an order is for."""
        name: str = self.run.rules.action_for(order).name
        return name


class Scene(Holder[S]):
    """The handle to everyone present, and to the status that holds what they share."""

    __slots__ = ()
    is_handle = True

    def __getitem__(self, character: str) -> Actor[S]:
        actor: Actor[S] = self.run.actors[character]
        return actor

    def __contains__(self, character: str) -> bool:
        return character in self.run.actors

    def __iter__(self) -> Iterator[Actor[S]]:
        return iter(self.run.actors.values())

    def first(self, point: Point[Any, Any], among: tuple[Actor[S], ...] = ()) -> Actor[S] | None:
        """Who has the lowest value of a point, leaving out None. A tie goes to the first in the file, or of `among`."""
        return polling.first(self, point, among or tuple(self))

    def lowest(self, point: Point[Any, Any]) -> tuple[Actor[S], ...]:
        """As `first`, but with all who tie."""
        return polling.all_lowest(self, point, tuple(self))

    def those(self, point: Point[Any, Any] | Step[..., Any], *arguments: Any) -> tuple[Actor[S], ...]:
        """Those of whom a point is true, or a step that changes nothing."""
        return tuple(polling.those(self, point, arguments, tuple(self)))

    def sides(self, point: Point[Any, Any]) -> frozenset[str]:
        """The sides that have someone of whom the point is true."""
        return polling.sides(self, point, tuple(self))

    def gather(self, step: Step[..., V], *arguments: Any) -> frozenset[V]:
        """Run a step on everyone, in order, and give the set of their replies."""
        return polling.gather(self, step, arguments, tuple(self))

    def end(self, event: str, source: str) -> None:
        """End everyone's effects from this source that last until this event."""
        for each in self.run.affected_by(source):
            _end(each, event, source)

    def elapse(self, amount: int) -> None:
        """Move the clock on. No rule can read it, so equal situations at different times stay equal."""
        self.run.elapse(amount)

    def admit(
        self, who: str | Mapping[str, object], side: str = "", position: int = 0, effects: Sequence[Effect] = ()
    ) -> None:
        """Bring someone in when the command ends: one in reserve, by name, or a new character's table."""
        self.run.request(Admission(who, side, position, tuple(effects)))

    def dismiss(self, who: str) -> None:
        """Take someone out of the fight when the command ends."""
        self.run.request(Dismissal(who))

    def announce(self, event: Event) -> bool:
        """Run the reactions to an event: the book's, the house's, then those of powers. True if any interrupted."""
        run, interrupted = self.run, False
        run.witness(event)
        reactions = run.company.reactions.get(type(event), ())
        if reactions and len(run.causes) >= limits.REACTION_DEPTH:
            self.say(f"Reactions stop here, {limits.REACTION_DEPTH} deep: {', '.join(run.causes)}.")
            return False
        house = run.company.triggers
        heard = any(each.name in house for each in reactions)
        chain = tuple(dict.fromkeys(house[name] for name in run.causes if name in house))
        if heard and chain:
            self._count_in(chain)
        for reaction in reactions:
            arguments = (self, replace(event, causes=run.causes))
            interrupted |= bool(run.call(reaction, arguments, (*run.causes, reaction.name)))
        if heard and not chain:
            _end_chain(self)
        return interrupted

    def _count_in(self, chain: tuple[str, ...]) -> None:
        """Count an event that these house rules have set off, and stop the command if there are too many."""
        most = limits.CHAINED_EVENTS + limits.CHAINED_EVENTS_PER_CHARACTER * len(self.run.actors)
        if not _extend_chain(self, most):
            raise RuleError(
                f"the triggers of {listing(chain)} keep setting off more, past the limit of {most:,} events that "
                "follow from one. Give them a narrower condition, or switch some off."
            )


# The count is kept in the scene's status, since the lab runs no code for what it has seen before.


@Step
def _extend_chain(scene: Character[Any], most: int) -> bool:
    scene.use(_CHAIN, 1)
    return scene.status.used(_CHAIN) <= most


@Step
def _end_chain(scene: Character[Any]) -> None:
    if events := scene.status.used(_CHAIN):
        scene.use(_CHAIN, -events)


@Step
def _has(me: Character[Any], condition: Condition, source: str | None, pending: bool) -> bool:
    return me.status.has(condition, source, pending)


@Step
def _all(me: Character[Any], condition: Condition, pending: bool) -> tuple[Effect, ...]:
    return me.status.all(condition, pending)


@Step
def _add(me: Character[Any], effect: Effect) -> None:
    me.add(effect)


@Step
def _put(me: Character[Any], effect: Effect) -> None:
    me.put(effect)


@Step
def _remove(me: Character[Any], condition: Condition, source: str | None, label: str | None) -> None:
    me.remove(condition, source, label)


@Step
def _end(me: Character[Any], event: str, source: str) -> None:
    me.end(event, [source])


@Step
def _ask(me: Character[Any], question: Question) -> Form:
    return me.run.ask(me.subject, question)
