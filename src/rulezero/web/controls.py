"""The engine's forms as controls on a page, and from what was filled in back to a line that could have been typed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from rulezero.engine.commands import open_fields
from rulezero.engine.forms import Field, Form, Scope, filled
from rulezero.engine.reading import whole_number
from rulezero.errors import InputError
from rulezero.names import key

_DEEPEST = 3
_MOST_SLOTS = 30


class Slot(Struct, frozen=True):
    """One action within another, such as one of a flurry's."""

    name: str
    action: str
    controls: "list[Control]"


class Control(Struct, frozen=True):
    field: Field
    name: str
    values: list[str]
    options: dict[str, str]
    slots: list[Slot]

    @property
    def label(self) -> str:
        return (self.field.name.replace("_", " ") if self.field.arg.positional else self.field.keyword).replace(
            "-", " "
        )

    @property
    def main(self) -> bool:
        return self.field.arg.positional or self.field.required

    def repeats(self, other: "Control") -> bool:
        """Whether it is only a second keyword for the same list, as "power" is for "charm"."""
        lists = self.field.many and other.field.many and self.field.arg.noun != "character"
        return lists and self.options == other.options and not self.values


def _options(field: Field, scope: Scope) -> dict[str, str]:
    if field.arg.suggest and field.kind == "text":
        return {each.strip('"'): each.strip('"') for each in field.arg.suggest(scope)}
    return field.options(scope)


class Filling:
    """`given` maps a control's name to what is in it. With `groups`, squads and sides can be named.

    `offered` is given for a player. They get only the options that it passes, none that are drawn from another side's
    sheets, and no field that is someone else's to decide.
    """

    def __init__(
        self,
        scope: Scope,
        given: Callable[[str], list[str]],
        offered: Callable[[str, str], bool] | None = None,
        groups: bool = False,
    ) -> None:
        self._scope, self._given, self._offered, self._groups = scope, given, offered, groups

    def controls(self, forms: Iterable[type[Form]], prefix: str = "f") -> list[Control]:
        theirs = [field for field in open_fields(self._scope, *forms) if not (self._offered and field.arg.gm)]
        found = [self._control(field, f"{prefix}.{field.name}") for field in theirs]
        return [
            each
            for n, each in enumerate(found)
            if each.field.required
            or each.field.kind not in ("choice", "order")
            or (each.options and not any(map(each.repeats, found[:n])))
        ]

    def _control(self, field: Field, name: str) -> Control:
        scope, values = self._scope, [each for each in self._given(name) if each]
        if field.kind == "order":
            actions = {
                name: name.replace("-", " ") for name, each in sorted(scope.rules.actions.items()) if not each.gm
            }
            return Control(field, name, [], actions, self._slots(field, name, actions))
        options = _options(field, scope)
        if self._offered:
            allies = {id: each for id, each in scope.sheets.items() if each.side == scope.subject.side}
            known = {*scope.sheets, *_options(field, Scope(scope.rules, allies, scope.subject, scope.narrowed))}
            options = {each: label for each, label in options.items() if each in known and self._offered(each, label)}
        if self._groups and field.arg.noun == "character" and field.arg.positional and name.count(".") == 1:
            options |= {f"/{each.squad}": each.squad for each in scope.sheets.values() if each.squad}
            sides = [each.side for each in scope.sheets.values()] if scope.subject is None else []
            options |= {f"/{side}": side for side in sides if sides.count(side) > 1}
        return Control(field, name, values, options, [])

    def _slots(self, field: Field, name: str, actions: Mapping[str, str]) -> list[Slot]:
        """Those that are filled in, and then an empty one if there is room."""
        slots, rules, free = [], self._scope.rules, list[Slot]()
        for place in (f"{name}.{n}" for n in range(_MOST_SLOTS if field.many else 1)):
            chosen = next(iter(self._given(place)), "")
            if chosen in actions and name.count(".") < 2 * _DEEPEST:
                forms = (rules.actions[chosen].form, *rules.extras(rules.actions[chosen]))
                slots.append(Slot(place, chosen, self.controls(forms, place)))
                free = []
            else:
                free.append(Slot(place, "", []))
        return slots + free[:1]


def prefilled(form: Form) -> Callable[[str], list[str]]:
    """A form's values, as a `Filling` takes them."""
    known = {
        f"f.{field.name}": list(map(str, value if field.many else [value]))
        for field, value in filled(form)
        if value is not False
    }
    return lambda name: known.get(name, [])


def quoted(text: str) -> str:
    """Text that cannot be taken for a keyword, or for more than one word."""
    return '"' + text.translate({ord(mark): "'" for mark in '"\u201c\u201d'}) + '"'


def _words(control: Control, values: Sequence[Any]) -> list[str]:
    field = control.field
    if field.kind == "order":
        orders = [f"{each.action} {spelled(each.controls)}".strip() for each in control.slots if each.action]
        return [", ".join(orders)] if orders else []
    if not values or field.kind == "flag":
        return [""] * bool(values)
    if field.kind == "choice":
        if any(each not in control.options for each in values):
            raise InputError(f"That is not among the choices for {control.label}. Choose again.")
        labels = [control.options[each] if key(control.options[each]) else each for each in values]
        return [*map(quoted, labels if field.many else labels[-1:])]
    if field.kind == "number" and whole_number(values[-1]) is None:
        raise InputError(f"{control.label.capitalize()} takes a whole number.")
    return [quoted(values[-1]) if field.kind == "text" else str(whole_number(values[-1]))]


def spelled(controls: Sequence[Control]) -> str:
    """Positional fields come first, and one that is left empty before another takes its default."""
    line: list[str] = []
    skipped: list[Control] = []
    for control in sorted(controls, key=lambda each: not each.field.arg.positional):
        field, words = control.field, _words(control, control.values)
        if not words and field.required and field.kind == "choice" and not control.options:
            raise InputError(f"This needs {field.arg.help}, and there is none to choose.")
        if not words and field.required:
            raise InputError(f"Fill in {control.label}: {field.arg.help}.")
        if not field.arg.positional:
            line += [field.keyword, *words] if words else []
        elif not words:
            skipped.append(control)
        else:
            for earlier in skipped:
                if not earlier.field.default and earlier.field.kind != "text":
                    raise InputError(f"Fill in {earlier.label} too, or leave {control.label} empty.")
                line += _words(earlier, [str(earlier.field.default)])
            line, skipped = line + words, []
    return " ".join(filter(None, line))
