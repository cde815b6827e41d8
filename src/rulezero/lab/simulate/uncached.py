"""Playing one simulated fight with nothing kept, as the table would.

The lab's traces hold for one cast with fixed sheets. So a fight in which a rule changes a sheet, or brings someone in
or takes them out, is played this way instead, from its start and with the same dice.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from rulezero import limits
from rulezero.dice.pools import Pool, Roll
from rulezero.engine.characters.belongings import Belongings
from rulezero.engine.characters.handing_over import Owners
from rulezero.engine.characters.learning import revisions_for
from rulezero.engine.characters.revising import revised
from rulezero.engine.rules.handles import Event
from rulezero.engine.rules.points import Procedure
from rulezero.engine.rules.purity import require_pure
from rulezero.engine.run.play import Play
from rulezero.engine.state.requests import (
    STASHES,
    Admission,
    Dismissal,
    Learning,
    Request,
    Revision,
    Summons,
    Transfer,
    each_request,
)
from rulezero.engine.state.sheets import Sheet
from rulezero.engine.state.status import Status
from rulezero.files.encounters import people_of, summoned
from rulezero.lab.cache.lab_run import CONSULTED, Use, attack_roles, attempt
from rulezero.lab.cache.streams import OneFightsDice
from rulezero.lab.fight import fight_loop
from rulezero.lab.fight.setups import Arena, Fighter, Setup, arena_for
from rulezero.names import key, pick
from rulezero.schema.tables import rewritten

T = TypeVar("T")


class Played(NamedTuple):
    """`winner` is None if the fight was broken off. `fates` are of those who began it."""

    winner: str | None
    time: int
    actions: int
    fates: list[fight_loop.Fate]


class UncachedFight(Play):
    """One fight. `arena` is the cast as it now is; `used` has what came up in it."""

    def __init__(self, arena: Arena, seed: int, number: int, traced: bool = False) -> None:
        super().__init__(arena.rules, arena.sheets, arena.statuses, traced=traced)
        self.arena, self.dice = arena, OneFightsDice(seed, number)
        self.used: set[Use] = set()
        self._observed = True

    def fight(self) -> Played:
        first, actions = self.arena, 0
        fight_loop.opening(self.scene, first)
        self._grant()
        won = fight_loop.winner(self.scene)
        while won is None and actions < fight_loop.most_actions(first):
            won = self.turn()
            actions += 1
        self.cast(first.sheets | self.sheets, (), {})
        for rule in self.rules.rules.values():
            require_pure(rule)
        return Played(won, self.clock, actions, [fight_loop.fate(self.scene[id]) for id in first.sheets])

    def turn(self) -> str | None:
        return fight_loop.turn(self.scene, self.arena)

    def roll(self, who: Sheet, name: str, pool: Pool) -> Roll:
        return Roll(pool, partial(self.dice.tally, who.id, name, pool))

    def call(self, procedure: Procedure[Any, ..., Any], arguments: tuple[Any, ...], causes: tuple[str, ...]) -> object:
        reply = super().call(procedure, arguments, causes)
        if procedure is attempt:  # A command has ended.
            self._grant()
        return reply

    def within(self, rule: str, function: Callable[..., T], *arguments: Any) -> T:
        if rule:
            self.used.add((CONSULTED, rule))
        return super().within(rule, function, *arguments)

    def elapse(self, amount: int) -> None:
        if fight_loop.winner(self.scene) is None:
            self.clock += amount

    @contextmanager
    def unobserved(self) -> Iterator[None]:
        observed, self._observed = self._observed, False
        try:
            with super().unobserved():
                yield
        finally:
            self._observed = observed

    def witness(self, event: Event) -> None:
        super().witness(event)
        self.used.update(attack_roles(event))

    def power_used(self, who: Sheet, name: str) -> None:
        if self._observed:
            self.used.add((who.id, name))

    def request(self, request: Request) -> None:
        self.before_irreversible()
        if self._observed:
            self.requests.append(request)

    def _grant(self) -> None:
        for request in each_request(self.requests):
            match request:
                case Revision():
                    self._revise(request)
                case Learning(who) if who in self.sheets:
                    for each in revisions_for(self.copy_of(who), json.loads(self.fighter(who).written), request):
                        self._revise(each)
                case Admission():
                    self._admit(request)
                case Summons():
                    self._summon(request)
                case Transfer():
                    _Fighters(self).grant(request)
                case Dismissal(who) if who in self.sheets:
                    self._dismiss(who)

    def _recast(self, fighters: dict[str, Fighter], reserve: dict[str, Fighter]) -> None:
        setup: Setup = replace(self.arena.setup, fighters=tuple(fighters.values()), reserve=tuple(reserve.values()))
        self.arena = arena_for(setup)
        self.cast(self.arena.sheets, (), {})

    def _revise(self, revision: Revision) -> None:
        fighters, reserve = self.arena.cast()
        among = fighters if revision.who in fighters else reserve
        fighter = among[revision.who]
        ratings = dict(fighter.ratings)
        if revision.path[0] == "traits" and isinstance(revision.value, int):
            ratings[revision.path[-1]] = int(revision.value)
        sheet = self.sheets.get(revision.who) or self.arena.reserve[revision.who]
        written = revised(json.loads(fighter.written), revision, sheet, self.rules)
        among[revision.who] = replace(fighter.rewritten(written), ratings=tuple(ratings.items()))
        self._recast(fighters, reserve)

    def fighter(self, id: str) -> Fighter:
        fighters, reserve = self.arena.cast()
        return (fighters | reserve)[id]

    def rewrite(self, id: str, written: dict[str, Any]) -> None:
        fighters, reserve = self.arena.cast()
        among = fighters if id in fighters else reserve
        among[id] = among[id].rewritten(written)
        self._recast(fighters, reserve)

    def _admit(self, admission: Admission) -> None:
        fighters, reserve = self.arena.cast()
        names = {sheet.name: id for id, sheet in (self.arena.sheets | self.arena.reserve).items()}
        if isinstance(admission.who, str):
            id = names[pick("character in this fight called", admission.who, names, self.arena.setup.place)]
            newcomer = reserve.pop(id, None)
        else:
            newcomer = Fighter.of(admission.renamed({*names.values(), *map(key, names)}))
        if newcomer is None or len(fighters) >= limits.COMBATANTS:
            return
        if admission.side:
            side = next((each for each in self.arena.sides if key(each) == key(admission.side)), admission.side)
            newcomer = newcomer.rewritten(rewritten(json.loads(newcomer.written), side=side))
        self._recast(fighters | {"": newcomer}, reserve)
        *_, me = self.scene
        self.statuses[me.id] = replace(self.statuses.get(me.id, Status()), position=admission.position)
        self.used.add((me.id, fight_loop.JOINED))
        for effect in admission.effects:
            me.add(effect)
        self.rules.game.join(me)
        self.rules.game.settle(self.scene)

    def _summon(self, summons: Summons) -> None:
        for each in people_of(summoned(json.loads(self.arena.setup.bestiary), summons), self.rules):
            self._admit(Admission(each.written, summons.side, summons.position, ()))

    def _dismiss(self, who: str) -> None:
        self.rules.game.leave(self.scene[who])
        fighters, reserve = self.arena.cast()
        reserve[who] = fighters.pop(who)
        self._recast(fighters, reserve)
        self.rules.game.settle(self.scene)


class _Fighters(Owners):
    """Nobody in the lab takes anything from a stash, so what goes there is gone."""

    def __init__(self, fight: UncachedFight) -> None:
        self._fight = fight

    @property
    def play(self) -> Play:
        return self._fight

    def kept(self, id: str) -> Belongings:
        written = {} if id in STASHES else json.loads(self._fight.fighter(id).written)
        return Belongings(written, self._fight.rules, is_stash=id in STASHES)

    def keep(self, id: str, now: Belongings) -> None:
        if id not in STASHES:
            self._fight.rewrite(id, now.written)
