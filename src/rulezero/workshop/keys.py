"""All that a game's files can hold, from the declarations: as a JSON Schema, and as a page of the manual."""

import json
from collections.abc import Sequence

from rulezero import limits
from rulezero.engine.rules import catalog
from rulezero.engine.rules.ruleset import Ruleset
from rulezero.files.fights import FightKeys, LibraryKeys
from rulezero.files.packs.reading import PackKeys
from rulezero.names import listing
from rulezero.schema.fields import Field, Record, names_in
from rulezero.schema.json_schema import DRAFT, Definitions, Json, one_of
from rulezero.schema.shapes import (
    Custom,
    Either,
    Key,
    Many,
    Nested,
    Pairs,
    Scalar,
    Shape,
    declared,
    described,
    keys_of,
    possible_keys,
    records_within,
    required_keys,
    title_of,
)
from rulezero.workshop.reference import markdown_table

_KINDS = {"number": "a number", "flag": "true/false", "text": "text", "formula": "a formula", "anything": "anything"}
_MOST_CHOICES = 16


def json_schema(rules: Ruleset) -> Json:
    """For fight files, packs and libraries. A file may switch on any installed pack, so all their names count."""
    installed = Ruleset(rules.game, [*catalog.rules_for(rules.game), *rules.rules.values()], None, rules.packs, False)
    definitions = Definitions([rules, installed])
    fight, pack, library = (definitions.of(Nested(each, Field())) for each in (FightKeys, PackKeys, LibraryKeys))
    has_tables = {"anyOf": [{"type": "object"}, {"type": "array", "contains": {"type": "object"}}]}
    is_pack: list[Json] = [{"required": [each]} for each in PackKeys.marks]
    is_pack.append({"required": ["rules"], "properties": {"rules": has_tables}})
    is_library = {"propertyNames": {"enum": [each.name for each in keys_of(LibraryKeys, rules)]}}
    return {
        "$schema": DRAFT,
        "title": f"Rulezero: {rules.game.title}",
        "description": "A fight file, a file of sheets or of powers, or a pack of house rules.",
        **one_of([({"anyOf": is_pack}, pack), (is_library, library)], fight),
        "definitions": definitions.found,
    }


def page(rules: Ruleset) -> str:
    """The reference page, in Markdown."""
    tops = Either((Nested(FightKeys, Field()), Nested(PackKeys, Field())), Field())
    records = [each for each in records_within(tops, rules) if declared(each)]
    lines = [
        f"# Keys: {rules.game.title}",
        "",
        f"Written by `rulezero schema {rules.game.id} --markdown`. These are the keys of a [fight](#fight) file "
        "and of a [pack](#pack), and of each table within them. One value on its own serves for a list of one.",
    ]
    for record in records:
        required, rows = required_keys(record, rules), []
        for key in sorted(possible_keys(record, rules), key=lambda each: not each.required):
            left_out = "required" if key.name in required else _default(key)
            rows.append((f"`{key.name}`", _holds(described(key, rules), rules, records), key.explanation, left_out))
        lines += ["", f"## {title_of(record)}"]
        if record.based_on:
            lines += ["", f"A name on its own is a `{record.based_on}`, and with one nothing else is required."]
        elif record.short:
            lines += ["", f"A value on its own is its `{record.short}`."]
        lines += markdown_table(("Key", "Holds", "Means", "If left out"), *rows)
    return "\n".join([*lines, ""])


def _holds(shape: Shape, rules: Ruleset, listed: Sequence[type[Record]]) -> str:
    match shape:
        case Scalar():
            return _scalar(shape, rules)
        case Many():
            return f"a list of: {_holds(shape.item, rules, listed)}"
        case Pairs():
            return f"names, each with: {_holds(shape.value, rules, listed)}"
        case Nested() if shape.record in listed:
            return f"[{title_of(shape.record).lower()}](#{title_of(shape.record).lower().replace(' ', '-')})"
        case Nested():
            return "a table"
        case Either():
            options = dict.fromkeys(_holds(each, rules, listed) for each in shape.options)
            is_plain = all(isinstance(each, Scalar | Nested) for each in shape.options)
            return listing(options, "or") if is_plain else "; or ".join(options)
        case Custom():
            return _KINDS["anything"]


def _scalar(shape: Scalar, rules: Ruleset) -> str:
    field = shape.field
    if choices := names_in(field.choices, rules):
        shown = [f"`{each}`" for each in choices]
        return listing(shown, "or") if len(shown) <= _MOST_CHOICES else f"a name, such as {shown[0]}"
    if shape.kind != "number":
        return _KINDS[shape.kind]
    if field.high < limits.VALUE:
        return f"{field.low:,} to {field.high:,}"
    return f"{field.low:,} or more" if field.low > -limits.VALUE else _KINDS["number"]


def _default(key: Key) -> str:
    return "" if key.written_default in (None, "") else f"`{json.dumps(key.written_default)}`"
