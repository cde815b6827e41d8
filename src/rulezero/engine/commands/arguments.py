"""A form's arguments as plain values, which can be stored: numbers, flags, text, choices by value, characters by id.

The terminal reads them from a line, and a page from its controls. Either way they are checked here.
"""

from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rulezero import limits
from rulezero.engine.rules.forms import F, Form, Order, Parameter, build, filled, group_field, sample
from rulezero.engine.rules.scope import Scope, open_fields
from rulezero.errors import InputError, Reason
from rulezero.names import key, unknown
from rulezero.remedies import ByCommand

MOST_ORDERS = 100
WRONG_NUMBER_OF_ORDERS = f"a list of actions holds from 1 to {MOST_ORDERS} of them."


class Call(Struct, frozen=True, omit_defaults=True):
    """An action with its arguments."""

    action: str
    arguments: "Arguments" = {}


Argument = bool | int | str | Call | tuple[str | Call, ...]
Arguments = dict[str, Argument]
"""By the name of the field. In a form's `group_field`, several ids are a group."""

Chooser = Callable[[Sequence[str]], str]


def _no_group(ids: Sequence[str]) -> str:
    raise InputError("this takes one character, and not a group.")


def form_of(
    form: type[F], arguments: Arguments, scope: Scope, extras: Sequence[type[Form]] = (), choose: Chooser = _no_group
) -> F:
    """The filled form, if the arguments fit it as things stand. `choose` picks one of a group."""
    shown = {field.name: field for field in open_fields(scope, form, *extras)}
    grouped = group_field(form)
    values: dict[str, Any] = {}
    for name, given in arguments.items():
        if name not in shown:
            raise InputError(unknown("option", name.replace("_", "-"), [each.keyword for each in shown.values()]))
        field = shown[name]
        if field is grouped and isinstance(given, tuple):
            given = choose(_checked_group(field, given, scope, choose))
        if field.many and isinstance(given, tuple):
            if field.kind == "order" and not 0 < len(given) <= MOST_ORDERS:
                raise InputError(WRONG_NUMBER_OF_ORDERS)
            values[name] = tuple(_checked(field, each, scope, choose) for each in given)
        else:
            values[name] = _checked(field, given, scope, choose)
    require_all(shown.values(), values, scope)
    result = build(form, values)
    added = tuple(filter(filled, (build(extra, values) for extra in extras)))
    return replace(result, extras=added) if added else result


def order_of(call: Call, scope: Scope, choose: Chooser = _no_group) -> Order:
    rules = scope.rules
    if (action := rules.actions.get(call.action)) is None or action.gm:
        raise InputError(unknown("action", call.action, action_names(scope)))
    return rules.order_for(action, form_of(action.form, call.arguments, scope, rules.extras(action), choose))


def action_names(scope: Scope) -> list[str]:
    return [name for name, action in scope.rules.actions.items() if not action.gm]


def offers(field: Parameter, scope: Scope) -> list[str]:
    """What could be typed for a field."""
    if field.kind == "order":
        return action_names(scope)
    if field.kind == "choice":
        return list(field.options(scope).values())
    return list(field.arg.suggest(scope)) if field.arg.suggest else []


def require_all(shown: Iterable[Parameter], given: Container[str], scope: Scope) -> None:
    """Refuse arguments that leave out a required field."""
    for field in shown:
        if field.required and field.name not in given:
            choices = offers(field, scope)
            advice = f" Choose from: {', '.join(choices[:12])}." if choices else ""
            raise InputError(Reason(f"{sample(field)} is missing: {field.arg.help}.{advice}", choices=choices))


def out_of_bounds(field: Parameter, given: object) -> InputError:
    bounds = f"from {field.arg.low:,} to {field.arg.high:,}"
    return InputError(f'{field.keyword} takes a whole number {bounds}, not "{given}". {field.arg.advice}'.strip())


def absent(name: str) -> InputError:
    return InputError(Reason(f"{name} is not in the fight.", ByCommand("To bring them in", "join", name)))


def _checked_group(field: Parameter, given: Sequence[Argument], scope: Scope, choose: Chooser) -> list[str]:
    known = field.options(scope)  # Once for them all, since there may be hundreds.
    return [each if isinstance(each, str) and each in known else _checked(field, each, scope, choose) for each in given]


def _checked(field: Parameter, given: Argument, scope: Scope, choose: Chooser) -> Any:
    if isinstance(given, Call):
        return order_of(given, scope, choose)
    if field.kind == "number" and not (isinstance(given, int) and field.arg.low <= given <= field.arg.high):
        raise out_of_bounds(field, given)
    if field.kind == "text" and len(str(given)) > limits.COMMAND_LENGTH:
        raise InputError(f"{field.keyword} is past the limit of {limits.COMMAND_LENGTH:,} characters. Shorten it.")
    if field.kind == "choice" and given not in (options := field.options(scope)):
        for name in scope.absent:
            if field.names_characters and key(name) == given:
                raise absent(name)
        raise InputError(unknown(field.arg.noun or field.keyword, str(given), options.values()))
    return given


def arguments_of(form: Form, scope: Scope) -> Arguments:
    """The arguments of a filled form that are not at their defaults."""

    def plain(value: Any) -> Any:
        return call_of(value, scope) if isinstance(value, Order) else value

    return {field.name: tuple(map(plain, value)) if field.many else plain(value) for field, value in filled(form)}


def call_of(order: Order, scope: Scope) -> Call:
    return Call(scope.rules.action_for(order).name, arguments_of(order, scope))
