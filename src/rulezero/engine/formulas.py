"""Formulas: arithmetic and conditions over named inputs, and nothing else.

A formula is parsed with `ast`, checked against a whitelist and for its types, and turned into closures. It is never
given to `eval`. It has no loops, no powers and no way to repeat text, and each result is held to the limit on values.
"""

import ast
import math
import operator
import re
from collections.abc import Callable, Collection
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from rulezero import limits
from rulezero.errors import InputError
from rulezero.names import key, unknown

Type = Literal["a number", "true or false", "text", "a list"]
NUMBER: Type = "a number"
FLAG: Type = "true or false"
TEXT: Type = "text"
LIST: Type = "a list"


class Expression(NamedTuple):
    """A checked piece of a formula. `compute` takes the context, and the value that is being adjusted."""

    type: Type
    compute: Callable[[Any, Any], Any]
    choices: Collection[str] = ()
    """All that its text can be, if that is known, so that a misspelling is caught."""


Lookup = Callable[[tuple[str, ...]], Expression]
"""Gives the input with this dotted name, or raises an InputError."""

_ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda a, b: Fraction(a) / b,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_ORDERINGS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_FUNCTIONS: dict[str, tuple[Callable[..., Any], int, int]] = {
    "min": (min, 2, limits.NESTING),
    "max": (max, 2, limits.NESTING),
    "abs": (abs, 1, 1),
    "floor": (math.floor, 1, 1),
    "ceil": (math.ceil, 1, 1),
}
_ALLOWED = (
    "A formula has names, numbers, + - * / // %, comparisons, and, or, not, `a if test else b`, and "
    + ", ".join(f"{name}()" for name in _FUNCTIONS)
)


def compile_formula(
    text: str, wanted: Type, lookup: Lookup, choices: Collection[str] = ()
) -> Callable[[Any, Any], Any]:
    """A function of a context and a value. A fraction left at the end is rounded down."""
    if len(text) > limits.FORMULA_LENGTH:
        raise InputError(f"this formula is past the limit of {limits.FORMULA_LENGTH:,} characters. Shorten it.")
    try:
        tree = ast.parse(text.strip().removeprefix("=").strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        column = f" near character {error.offset}" if isinstance(error, SyntaxError) and error.offset else ""
        fix = "To compare, write == with two signs" if re.search(r"\w\s*=\s*[\w'\"]", text) else _ALLOWED
        raise InputError(f'"{text[:80]}" cannot be read{column}. {fix}.') from None
    compute = _Compiler(lookup).typed(tree, wanted, 0)
    _check_spelling(tree, choices)
    if wanted == NUMBER:
        return lambda about, value: math.floor(compute(about, value))
    return (lambda about, value: bool(compute(about, value))) if wanted == FLAG else compute


def _limited(result: Any) -> Any:
    if isinstance(result, tuple):
        if len(result) > limits.LIST_LENGTH:
            raise ArithmeticError(f"it built a list past the limit of {limits.LIST_LENGTH:,} entries")
    elif abs(result) > limits.VALUE:
        raise ArithmeticError(f"it reached a value past the limit of {limits.VALUE:,}")
    return result


def _same(value: Any) -> Any:
    """Text is compared as names are: "Heroic Mortal" is "heroic-mortal"."""
    return key(value) if isinstance(value, str) else value


def _check_spelling(node: ast.expr, choices: Collection[str]) -> None:
    match node:
        case ast.Constant(value=str() as text) if choices and key(text) not in map(key, choices):
            raise InputError(unknown("such value as", text, filter(None, choices)))
        case ast.List(elts=parts) | ast.Tuple(elts=parts):
            for part in parts:
                _check_spelling(part, choices)
        case ast.IfExp(body=one, orelse=other) | ast.BinOp(left=one, right=other):
            _check_spelling(one, choices)
            _check_spelling(other, choices)


class _Compiler:
    def __init__(self, lookup: Lookup) -> None:
        self._lookup = lookup
        self._compiled: dict[ast.expr, Expression] = {}

    def typed(self, node: ast.expr, wanted: Type, depth: int) -> Callable[[Any, Any], Any]:
        found, compute, _ = self.any(node, depth)
        if found != wanted and {found, wanted} != {NUMBER, FLAG}:
            raise InputError(f'"{ast.unparse(node)}" is {found}, where {wanted} is needed.')
        return compute

    def any(self, node: ast.expr, depth: int) -> Expression:
        """Each node is compiled once, however often it is asked for, or nesting would take exponential time."""
        if node not in self._compiled:
            self._compiled[node] = self._compile(node, depth)
        return self._compiled[node]

    def _compile(self, node: ast.expr, depth: int) -> Expression:
        if depth > limits.NESTING:
            raise InputError(f"this formula is nested past the limit of {limits.NESTING}. Simplify it.")
        depth += 1
        match node:
            case ast.Constant(value=bool() | str() as constant):
                return Expression(FLAG if isinstance(constant, bool) else TEXT, lambda about, value: constant)
            case ast.Constant(value=int() | float() as number):
                if not abs(number) <= limits.VALUE:
                    raise InputError(f"this formula has a number past the limit of {limits.VALUE:,}.")
                exact = Fraction(str(number)) if isinstance(number, float) else number
                return Expression(NUMBER, lambda about, value: exact)
            case ast.Name(id="true" | "false" as word):
                return Expression(FLAG, lambda about, value: word == "true")
            case ast.Name() | ast.Attribute():
                return self._lookup(self._path(node))
            case ast.List(elts=items) | ast.Tuple(elts=items):
                return self._list(items, depth)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                test = self.typed(operand, FLAG, depth)
                return Expression(FLAG, lambda about, value: not test(about, value))
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as op, operand=operand):
                sign, inner = -1 if isinstance(op, ast.USub) else 1, self.typed(operand, NUMBER, depth)
                return Expression(NUMBER, lambda about, value: sign * inner(about, value))
            case ast.BinOp() if type(node.op) in _ARITHMETIC:
                return self._arithmetic(node, depth)
            case ast.BoolOp(op=op, values=operands):
                join, tests = all if isinstance(op, ast.And) else any, [self.typed(o, FLAG, depth) for o in operands]
                return Expression(FLAG, lambda about, value: join(each(about, value) for each in tests))
            case ast.Compare():
                return self._comparisons(node, depth)
            case ast.IfExp():
                test, (kind, yes, _) = self.typed(node.test, FLAG, depth), self.any(node.body, depth)
                no = self.typed(node.orelse, kind, depth)
                return Expression(kind, lambda about, value: (yes if test(about, value) else no)(about, value))
            case ast.Call(func=ast.Name(id=name), keywords=[]):
                return self._call(name, node.args, depth)
        raise _not_allowed(node)

    def _path(self, node: ast.expr) -> tuple[str, ...]:
        path: list[str] = []
        while isinstance(node, ast.Attribute):
            path.insert(0, node.attr)
            node = node.value
        if not isinstance(node, ast.Name):
            raise _not_allowed(node)
        return (node.id, *path)

    def _list(self, items: list[ast.expr], depth: int) -> Expression:
        kind = TEXT if items and self.any(items[0], depth).type == TEXT else NUMBER
        parts = [self.typed(item, kind, depth) for item in items]
        whole: Callable[[Any], Any] = str if kind == TEXT else math.floor
        return Expression(LIST, lambda about, value: tuple(whole(part(about, value)) for part in parts))

    def _arithmetic(self, node: ast.BinOp, depth: int) -> Expression:
        apply, (found, left, _) = _ARITHMETIC[type(node.op)], self.any(node.left, depth)
        kind = LIST if found == LIST and isinstance(node.op, ast.Add) else NUMBER
        if found not in (kind, FLAG):
            raise InputError(f'"{ast.unparse(node.left)}" is {found}, where a number is needed.')
        right = self.typed(node.right, kind, depth)

        def compute(about: Any, value: Any) -> Any:
            try:
                return _limited(apply(left(about, value), right(about, value)))
            except ZeroDivisionError:
                raise ArithmeticError(f'"{ast.unparse(node)}" divides by zero') from None

        return Expression(kind, compute)

    def _comparisons(self, node: ast.Compare, depth: int) -> Expression:
        """In `a < b < c` each operand is worked out once."""
        operands = [node.left, *node.comparators]
        tests = [self._comparison(*each, depth) for each in zip(operands, node.ops, operands[1:], strict=False)]
        parts = [self.any(operand, depth).compute for operand in operands]

        def compute(about: Any, value: Any) -> bool:
            values = [part(about, value) for part in parts]
            return all(test(a, b) for test, a, b in zip(tests, values, values[1:], strict=False))

        return Expression(FLAG, compute)

    def _comparison(self, left: ast.expr, op: ast.cmpop, right: ast.expr, depth: int) -> Callable[[Any, Any], bool]:
        if type(op) in _ORDERINGS:
            self.typed(left, NUMBER, depth)
            self.typed(right, NUMBER, depth)
            return _ORDERINGS[type(op)]
        _check_spelling(right, self.any(left, depth).choices)
        _check_spelling(left, self.any(right, depth).choices)
        wanted = isinstance(op, ast.Eq | ast.In)
        if isinstance(op, ast.Eq | ast.NotEq):
            self.typed(right, self.any(left, depth).type, depth)
            return lambda a, b: (_same(a) == _same(b)) == wanted
        if isinstance(op, ast.In | ast.NotIn):
            self.typed(right, LIST, depth)
            return lambda a, b: (_same(a) in map(_same, b)) == wanted
        raise InputError('"is" has no meaning in a formula. Use == or !=.')

    def _call(self, name: str, arguments: list[ast.expr], depth: int) -> Expression:
        if name not in _FUNCTIONS:
            raise InputError(unknown("function", name, _FUNCTIONS))
        function, least, most = _FUNCTIONS[name]
        if not least <= len(arguments) <= most:
            raise InputError(f"{name}() takes {'one number' if most == 1 else 'two or more numbers'}.")
        parts = [self.typed(argument, NUMBER, depth) for argument in arguments]
        return Expression(NUMBER, lambda about, value: function(*[part(about, value) for part in parts]))


def _not_allowed(node: ast.expr) -> InputError:
    return InputError(f"what starts at character {node.col_offset + 1} is not allowed. {_ALLOWED}.")
