"""What a rule can ask of the campaign, beyond a status. Each is carried out when the command ends."""

from collections.abc import Mapping

from msgspec import Struct

from rulezero.engine.status import Effect


class Revision(Struct, frozen=True):
    """A value for a key of a sheet as it is written, or with `append` one more for a list. None removes the key."""

    who: str
    path: tuple[str, ...]
    value: object
    append: bool = False


class Admission(Struct, frozen=True):
    """Someone joins the fight: a member of the campaign by name, or a new one as a table of a fight file."""

    who: str | Mapping[str, object]
    side: str
    position: int
    effects: tuple[Effect, ...]


class Dismissal(Struct, frozen=True):
    who: str


Request = Revision | Admission | Dismissal
