"""Signs in a Python rule's code that it is not pure, for what playing it twice might not bring out."""

import dis
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType

from rulezero.engine.rules import Rule

_CHANGING = {"random", "_random", "secrets", "time", "datetime", "uuid", "numpy.random"}


def impurities(rule: Rule) -> Iterator[str]:
    """Of the rule's functions, and of those of their own modules that they call."""
    declared = [*rule.points, *rule.actions, *rule.reactions, *(check for _, check in rule.checks)]
    functions: list[object] = [each.function for each in (*rule.amendments, *declared)]  # type: ignore[attr-defined]
    for function in functions:
        if not isinstance(function, FunctionType):
            continue
        for step in _instructions(function.__code__):
            used = function.__globals__.get(step.argval) if step.opname == "LOAD_GLOBAL" else None
            source = step.argval if step.opname == "IMPORT_NAME" else _module_of(used)
            if step.opname == "STORE_GLOBAL":
                yield f"{function.__name__} sets the global {step.argval}"
            elif source in _CHANGING:
                yield f"{function.__name__} uses {source.lstrip('_')}"
            inner = getattr(used, "function", used)
            if _module_of(inner) == function.__module__ and inner not in functions:
                functions.append(inner)


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for inner in (each for each in code.co_consts if isinstance(each, CodeType)):
        yield from _instructions(inner)


def _module_of(thing: object) -> str:
    if isinstance(thing, ModuleType):
        return thing.__name__
    return getattr(thing, "__module__", None) or type(getattr(thing, "__self__", None)).__module__
