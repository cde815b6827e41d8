"""The engine's forms as controls on a page, and from what was filled in to a command's arguments."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec import Struct

from rulezero.engine.commands.arguments import Argument, Arguments, Call
from rulezero.engine.rules.forms import Form, Parameter, group_field
from rulezero.engine.rules.scope import Scope, open_fields
from rulezero.errors import InputError
from rulezero.schema.tables import whole_number

_DEEPEST = 3
_MOST_SLOTS = 30

Filled = Callable[[str], list[str]]
"""From a control's name to what is in it."""


class NestedAction(Struct, frozen=True):
    """One action within another, such as one of a flurry's."""

    name: str
    action: str
    controls: "list[Control]"


class Control(Struct, frozen=True):
    """`options` has the label of each value that it can send, and `meanings` the argument, where that is another."""

    field: Parameter
    name: str
    values: list[str]
    options: dict[str, str]
    slots: list[NestedAction] = []
    meanings: Mapping[str, str | tuple[str, ...]] = {}

    @property
    def label(self) -> str:
        word = self.field.name if self.field.arg.positional else self.field.keyword
        return word.replace("_", " ").replace("-", " ")

    @property
    def main(self) -> bool:
        return self.field.arg.positional or self.field.required

    def repeats(self, other: "Control") -> bool:
        """Whether it is only a second keyword for the same list, as "power" is for "charm"."""
        lists = self.field.many and other.field.many and not self.field.names_characters
        return lists and self.options == other.options and not self.values


def groups_in(scope: Scope) -> dict[str, tuple[str, tuple[str, ...]]]:
    """The name and the members of each squad, and for the GM's own commands each side, by its value on a page."""
    members: dict[tuple[str, str], list[str]] = {}
    for id, sheet in scope.sheets.items():
        if sheet.squad:
            members.setdefault(("/", sheet.squad), []).append(id)
    if scope.subject is None:
        for id, sheet in scope.sheets.items():
            members.setdefault(("//", sheet.side), []).append(id)
    return {mark + name: (name, tuple(ids)) for (mark, name), ids in members.items() if ids[1:] or mark == "/"}


def _options(field: Parameter, scope: Scope) -> dict[str, str]:
    if field.arg.suggest and field.kind == "text":
        return {each.strip('"'): each.strip('"') for each in field.arg.suggest(scope)}
    return dict(field.options(scope))


class ControlMaker:
    """Makes a form's controls. With `groups`, squads and sides can be named.

    A player gets no options that are drawn from another side's sheets, and no field that is someone else's to decide.
    They name characters as they know them, since an id can hold a name that they do not.
    """

    def __init__(
        self,
        scope: Scope,
        filled: Filled,
        for_player: bool = False,
        groups: bool = False,
        meanings: Mapping[str, str] | None = None,
    ) -> None:
        self._meanings = meanings or {}
        self._scope = scope
        self._filled = filled
        self._for_player = for_player
        self._groups = groups_in(scope) if groups else {}

    def controls(self, forms: Sequence[type[Form]], prefix: str = "f") -> list[Control]:
        theirs = [field for field in open_fields(self._scope, *forms) if not (self._for_player and field.arg.gm)]
        found = [self._control(field, f"{prefix}.{field.name}", field is group_field(forms[0])) for field in theirs]
        return [
            each
            for n, each in enumerate(found)
            if each.field.required
            or each.field.kind not in ("choice", "order")
            or (each.options and not any(map(each.repeats, found[:n])))
        ]

    def _control(self, field: Parameter, name: str, takes_groups: bool) -> Control:
        scope, values = self._scope, [each for each in self._filled(name) if each]
        if field.kind == "order":
            actions = {
                name: name.replace("-", " ") for name, each in sorted(scope.rules.actions.items()) if not each.gm
            }
            return Control(field, name, [], actions, self._slots(field, name, actions))
        if self._for_player and field.names_characters:
            ids = {scope.sheets[id].name: id for id in field.options(scope) if id in scope.sheets}
            names = {id: name for name, id in ids.items()}
            chosen = [each if each in ids else names.get(each, each) for each in values]
            return Control(field, name, chosen, {each: each for each in ids}, meanings=ids)
        if self._for_player:
            allies = {id: each for id, each in scope.sheets.items() if each.side == scope.subject.side}
            options = _options(field, Scope(scope.rules, allies, scope.subject, scope.narrowed))
            return Control(field, name, values, options, meanings=self._meanings)
        groups = self._groups if takes_groups else {}
        options = _options(field, scope) | {value: label for value, (label, _) in groups.items()}
        return Control(field, name, values, options, meanings={value: ids for value, (_, ids) in groups.items()})

    def _slots(self, field: Parameter, name: str, actions: Mapping[str, str]) -> list[NestedAction]:
        """Those that are filled in, and then an empty one if there is room."""
        slots = []
        rules = self._scope.rules
        free = list[NestedAction]()
        for place in (f"{name}.{n}" for n in range(_MOST_SLOTS if field.many else 1)):
            chosen = next(iter(self._filled(place)), "")
            if chosen in actions and name.count(".") < 2 * _DEEPEST:
                forms = (rules.actions[chosen].form, *rules.extras(rules.actions[chosen]))
                slots.append(NestedAction(place, chosen, self.controls(forms, place)))
                free = []
            else:
                free.append(NestedAction(place, "", []))
        return slots + free[:1]


def prefilled(form: type[Form], arguments: Arguments, scope: Scope) -> Filled:
    """What the controls hold when they show these arguments."""
    groups = {ids: value for value, (_, ids) in groups_in(scope).items()}
    known = dict[str, list[str]]()

    def fill(prefix: str, form: type[Form], arguments: Arguments) -> None:
        takes_groups = group_field(form)
        for name, value in arguments.items():
            items = value if isinstance(value, tuple) else (value,)
            words = tuple(str(each) for each in items if not isinstance(each, Call) and each is not False)
            is_group = takes_groups and name == takes_groups.name and isinstance(value, tuple) and words in groups
            known[f"{prefix}.{name}"] = [groups[words]] if is_group else list(words)
            for place, call in enumerate(each for each in items if isinstance(each, Call)):
                known[f"{prefix}.{name}.{place}"] = [call.action]
                if action := scope.rules.actions.get(call.action):
                    fill(f"{prefix}.{name}.{place}", action.form, call.arguments)

    fill("f", form, arguments)
    return lambda name: known.get(name, [])


def arguments_in(controls: Iterable[Control]) -> Arguments:
    found: Arguments = {}
    for control in controls:
        field = control.field
        if (value := _argument(control)) is not None:
            found[field.name] = value
        elif field.required and field.kind == "choice" and not control.options:
            raise InputError(f"This needs {field.arg.help}, and there is none to choose.")
        elif field.required:
            raise InputError(f"Fill in {control.label}: {field.arg.help}.")
    return found


def _argument(control: Control) -> Argument | None:
    field, values = control.field, control.values
    if field.kind == "order":
        calls = tuple(Call(each.action, arguments_in(each.controls)) for each in control.slots if each.action)
        if not calls:
            return None
        return calls if field.many else calls[0]
    if not values:
        return None
    if field.kind == "choice":
        if any(each not in control.options for each in values):
            raise InputError(f"That is not among the choices for {control.label}. Choose again.")
        if not field.arg.repeats:
            values = list(dict.fromkeys(values))
        meant = [control.meanings.get(each, each) for each in values]
        return tuple(map(str, meant)) if field.many else meant[-1]
    if field.kind == "number" and whole_number(values[-1]) is None:
        raise InputError(f"{control.label.capitalize()} takes a whole number.")
    return {"flag": True, "number": whole_number(values[-1]), "text": values[-1]}[field.kind]
