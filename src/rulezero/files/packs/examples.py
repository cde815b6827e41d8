"""The keys of a rule's examples. They are read when the pack is checked, so that a mistake in one stops no play."""

from typing import Annotated

from rulezero.files.top_keys import Settings, sheets
from rulezero.schema.fields import Field, Record


class ExampleKeys(Record, frozen=True, kw_only=True):
    """A scrap of play, for `rules check` to try."""

    summary: Annotated[str, Field("A line for the reader.")] = ""
    characters: Annotated[
        tuple[object, ...], Field("As in a fight file. The first is up first.", later=sheets, open=True)
    ] = ()
    options: Settings = {}
    opening: Annotated[tuple[str, ...], Field("The rolls for the order of play, if they matter.")] = ()
    play: Annotated[
        tuple[str, ...], Field('Lines as the GM types them. A roll is its faces, or a total like "3s".')
    ] = ()
    expect: Annotated[dict[str, dict[str, object]], Field("For each character, values by name.")] = {}
    says: Annotated[tuple[str, ...], Field("Texts that the log must have.")] = ()
    refused: Annotated[str, Field("Words from the refusal of the last line.")] = ""
