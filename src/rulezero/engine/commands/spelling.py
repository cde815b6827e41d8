"""Arguments as they would be typed, for showing a command or a default."""

import re
from collections.abc import Iterable
from typing import Any

from rulezero.engine.commands.arguments import Arguments, Call, arguments_of, call_of
from rulezero.engine.commands.groups import group_name
from rulezero.engine.rules.forms import Form, Order, Parameter, fields
from rulezero.engine.rules.scope import Scope


def spell(order: Order, scope: Scope) -> str:
    return spell_call(call_of(order, scope), scope)


def spell_form(form: Form, scope: Scope) -> str:
    """A filled form as it would be typed in answer to a question."""
    return spell_arguments([type(form)], arguments_of(form, scope), scope)


def spell_call(call: Call, scope: Scope) -> str:
    action = scope.rules.actions[call.action]
    arguments = spell_arguments([action.form, *scope.rules.extras(action)], call.arguments, scope)
    return f"{call.action} {arguments}".rstrip()


def spell_arguments(forms: Iterable[type[Form]], arguments: Arguments, scope: Scope) -> str:
    given = [field for field in fields(*forms) if field.name in arguments]
    words: list[str] = []
    for field in sorted(given, key=lambda each: not each.arg.positional):
        if not field.arg.positional:
            words.append(field.keyword)
        if field.kind != "flag":
            words.append(_value(field, arguments[field.name], scope))
    return " ".join(words)


def _value(field: Parameter, value: Any, scope: Scope) -> str:
    items = value if isinstance(value, tuple) else (value,)
    if field.kind == "order":
        return ", ".join(spell_call(each, scope) for each in items)
    if field.kind != "choice":
        return f'"{value}"' if field.kind == "text" else str(value)
    if isinstance(value, tuple) and not field.many:
        return group_name(value, scope.sheets)
    options = field.options(scope)
    names = [options.get(each, "someone" if field.names_characters else each) for each in items]
    return " ".join(quoted(name, among_others=field.many) for name in names)


def quoted(name: str, among_others: bool = False) -> str:
    """A name, in quotes if it could not be read back without them."""
    needs_none = re.fullmatch(r'[^\s,"=]+' if among_others else r'[^,"=]+', name)
    return name if needs_none else '"' + name.replace('"', " ") + '"'
