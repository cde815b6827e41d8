"""A declaration as a JSON Schema, in draft 7, which editors know best.

Where a value can be written in several ways, `if` picks the one that it is checked as, so that an error is marked on
its own line. Editors complete from `anyOf` and not from `if`, so `_hints` offers the same again without checking it.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from rulezero.names import key, spellings
from rulezero.schema.fields import Names, Record, names_in
from rulezero.schema.shapes import (
    Custom,
    Either,
    Key,
    Many,
    Nested,
    Pairs,
    Scalar,
    Shape,
    chosen,
    described,
    has_short_form,
    possible_keys,
    records_in,
    required_keys,
    title_of,
)
from rulezero.schema.tables import WHOLE_NUMBER, YES_NO

Json = dict[str, Any]

DRAFT = "http://json-schema.org/draft-07/schema#"
_TYPES = {
    "number": ["integer", "string"],
    "flag": ["boolean", "string"],
    "text": ["string", "integer"],
    "formula": ["string", "number", "boolean", "array"],
}


class Definitions:
    """The schemas of records, by name. A name counts if any of the `rulesets` has it. The last has the most keys."""

    def __init__(self, rulesets: Sequence[Any]) -> None:
        self.found: dict[str, Json] = {}
        self._rulesets = rulesets
        self._rules = rulesets[-1]
        self._names: dict[tuple[type[Record], ...], str] = {}

    def of(self, shape: Shape) -> Json:
        match shape:
            case Scalar():
                return self._scalar(shape)
            case Many():
                item = self.of(shape.item)
                return {"items": item, "maxItems": shape.field.most, "if": {"type": "array"}, "else": item}
            case Pairs():
                return self._pairs(shape)
            case Nested():
                return self._defined((shape.record,), shape)
            case Either():
                only_records = all(isinstance(each, Nested) for each in shape.options)
                return self._defined(tuple(records_in(shape)), shape) if only_records else self._either(shape)
            case Custom():
                return {}

    def _defined(self, records: tuple[type[Record], ...], shape: Nested | Either) -> Json:
        if records not in self._names:
            name = "-or-".join(title_of(each).replace(" ", "-") for each in records).lower()
            name += f"-{len(self.found)}" if name in self.found else ""
            self._names[records], self.found[name] = name, {}  # A record can hold others of its kind.
            self.found[name] = self._record(shape.record) if isinstance(shape, Nested) else self._either(shape)
        return {"$ref": f"#/definitions/{self._names[records]}"}

    def _record(self, record: type[Record]) -> Json:
        keys = possible_keys(record, self._rules)
        schema = {"title": title_of(record), **_closed({each.name: self._key(each) for each in keys})}
        required: Json = {"required": required_keys(record, self._rules)}
        if record.based_on:
            required = {"if": {"required": [record.based_on]}, "else": required}
        if not has_short_form(record):
            return schema | required
        short = next((self.of(each.shape) for each in keys if each.name == record.short), {})
        either = {"type": ["object", "string", "integer", "boolean"], "if": {"type": "object"}}
        return schema | either | {"then": required, "else": short} | self._suggested(record.short_forms)

    def _key(self, declared: Key) -> Json:
        schema = self.of(described(declared, self._rules))
        if declared.field.open:
            schema = _hints([schema])
        elif "$ref" in schema:
            schema = {"allOf": [schema]}  # In this draft, whatever stands beside a reference is ignored.
        told = {"title": declared.label.capitalize(), "description": declared.explanation}
        default = {} if declared.written_default in (None, "") else {"default": declared.written_default}
        return told | default | schema

    def _scalar(self, shape: Scalar) -> Json:
        field = shape.field
        if shape.kind == "anything":
            return {}
        schema: Json = {"type": _TYPES[shape.kind]}
        if shape.kind == "number":
            return schema | {"minimum": field.low, "maximum": field.high, "pattern": f"^{WHOLE_NUMBER}$"}
        if shape.kind == "flag":
            return schema | {"pattern": _spelt(YES_NO)}
        if shape.notation and shape.notation.join:
            return {"type": [*schema["type"], "array"]}
        if choices := self._known(field.choices):
            numbers = [int(each) for each in choices if each.isdecimal()]
            return {"anyOf": [{"enum": [*choices, *numbers]}, {"type": "string", "pattern": f"^$|{_spelt(choices)}"}]}
        return schema | (self._suggested(field.suggest) if shape.kind == "text" else {})

    def _pairs(self, shape: Pairs) -> Json:
        value = self.of(shape.value)
        if names := self._known(shape.field.keys):
            return _closed(dict.fromkeys(names, value))
        suggested = dict.fromkeys(self._known(shape.field.suggest), value)
        return {"type": "object", "additionalProperties": value} | ({"properties": suggested} if suggested else {})

    def _either(self, shape: Either) -> Json:
        """A schema that picks an option as the reader does: by whether a table, a list or one value is given."""
        options = [self.of(each) for each in shape.options]
        if all(isinstance(each, Scalar) for each in shape.options):
            return {"anyOf": options}
        tables = self.of(chosen(shape, {}))
        for option, schema in reversed(list(zip(shape.options, options, strict=True))):
            if marks := [mark for record in records_in(option) for mark in record.marks]:
                tables = {"if": {"anyOf": [{"required": [each]} for each in marks]}, "then": schema, "else": tables}
        others = {"if": {"type": "array"}, "then": self.of(chosen(shape, [])), "else": self.of(chosen(shape, ""))}
        return {"if": {"type": "object"}, "then": tables, "else": others} | _hints(options)

    def _known(self, names: Names | None) -> list[str]:
        return list(dict.fromkeys(name for rules in self._rulesets for name in names_in(names, rules)))

    def _suggested(self, names: Names | None) -> Json:
        known = self._known(names)
        return _hints([{"enum": known}]) if known else {}


def one_of(cases: Sequence[tuple[Json, Json]], otherwise: Json) -> Json:
    """The schema of the first case whose test a value passes."""
    schema = otherwise
    for test, then in reversed(cases):
        schema = {"if": test, "then": then, "else": schema}
    return schema | _hints([otherwise, *(then for _, then in cases)])


def _hints(schemas: list[Json]) -> Json:
    return {"anyOf": [{}, *schemas]}


def _closed(properties: Json) -> Json:
    """A table with no other keys. One that is spelt in another way is allowed, and is checked only when it is read."""
    others: Json = {_spelt(properties): {}}
    return {"type": "object", "properties": properties, "patternProperties": others, "additionalProperties": False}


def _spelt(names: Iterable[str]) -> str:
    """A pattern for each way of spelling any of these. JSON Schema has no flag for ignoring case."""

    def any_case(word: str) -> str:
        return re.sub("[a-z]", lambda letter: f"[{letter[0].upper()}{letter[0]}]", word)

    def pattern(name: str) -> str:
        words = ["|".join(map(any_case, spellings(word))) for word in key(name).split("_")]
        return "[ _-]".join(f"({each})" if "|" in each else each for each in words)

    return f"^({'|'.join(map(pattern, names))})$"
