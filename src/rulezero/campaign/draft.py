"""One attempt at a command: a working copy of the world, which is thrown away unless the command finishes."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from rulezero.campaign.world import Member, Stage, World
from rulezero.engine.play import Answer, Asking, Play
from rulezero.engine.status import Status


class Draft:
    """Edit the world first, and then use `play`, which starts from the world as it is by then."""

    def __init__(self, stage: Stage, seed: str, answers: Sequence[Answer]) -> None:
        self.stage = stage
        self.all_typed = False
        self.all_asking: Asking | None = None
        self._play: Play | None = None
        self._seed = seed
        self._answers = answers

    @property
    def world(self) -> World:
        return self.stage.world

    def edit(self, **changes: Any) -> None:
        self.stage = Stage(replace(self.world, **changes), self.stage)

    def edit_member(self, id: str, **changes: Any) -> None:
        self.put_member(id, replace(self.world.members[id], **changes))

    def put_member(self, id: str, member: Member) -> None:
        self.edit(members=self.world.members | {id: member})

    @property
    def play(self) -> Play:
        if self._play is None:
            world = self.world
            self._play = Play(
                self.stage.rules, {}, world.statuses, seed=self._seed, clock=world.clock, answers=self._answers
            )
            self.recast(world.fight.present)
        return self._play

    def recast(self, ids: Sequence[str]) -> None:
        """Go on with these characters in the scene, as their sheets now are."""
        seats = {id: self.world.members[id].seat for id in ids}
        self.play.cast(
            {id: self.stage.sheet(id) for id in ids},
            typing={id for id, seat in seats.items() if seat.typed or self.all_typed},
            asking={id: self.all_asking or seat.asking for id, seat in seats.items()},
        )

    def finish(self) -> Stage:
        play = self.play
        throws = self.world.throws + bool(play.rolls)
        self.edit(
            clock=play.clock,
            throws=throws,
            statuses={id: each for id, each in play.statuses.items() if each != Status()},
        )
        return self.stage
