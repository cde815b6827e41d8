"""Formulas: arithmetic and conditions over named inputs, and nothing else.

A formula is parsed with `ast`, checked against a whitelist and for its types, and turned into closures. It is never
given to `eval`. It has no loops, no powers and no way to repeat text, and each result is held to the limit on values.
"""

import ast
import math
import operator
from collections.abc import Callable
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


def compile_formula(text: str, wanted: Type, lookup: Lookup) -> Callable[[Any, Any], Any]:
    """A function of a context and a value. A fraction left at the end is rounded down."""
    if len(text) > limits.FORMULA_LENGTH:
        raise InputError(f"this formula is past the limit of {limits.FORMULA_LENGTH:,} characters. Shorten it.")
    try:
        tree = ast.parse(text.strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        column = f" near character {error.offset}" if isinstance(error, SyntaxError) and error.offset else ""
        raise InputError(f'"{text[:80]}" cannot be read{column}. {_ALLOWED}.') from None
    compute = _Compiler(lookup).typed(tree, wanted, 0)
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


class _Compiler:
    def __init__(self, lookup: Lookup) -> None:
        self._lookup = lookup

    def typed(self, node: ast.expr, wanted: Type, depth: int) -> Callable[[Any, Any], Any]:
        found, compute = self.any(node, depth)
        if found != wanted and {found, wanted} != {NUMBER, FLAG}:
            raise InputError(f'"{ast.unparse(node)}" is {found}, where {wanted} is needed.')
        return compute

    def any(self, node: ast.expr, depth: int) -> Expression:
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
                pairs = zip([node.left, *node.comparators], node.ops, node.comparators, strict=False)
                tests = [self._comparison(left, op, right, depth) for left, op, right in pairs]
                return Expression(FLAG, lambda about, value: all(each(about, value) for each in tests))
            case ast.IfExp():
                test, (kind, yes) = self.typed(node.test, FLAG, depth), self.any(node.body, depth)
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
        apply, (found, left) = _ARITHMETIC[type(node.op)], self.any(node.left, depth)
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

    def _comparison(self, left: ast.expr, op: ast.cmpop, right: ast.expr, depth: int) -> Callable[[Any, Any], bool]:
        if type(op) in _ORDERINGS:
            compare, a, b = _ORDERINGS[type(op)], self.typed(left, NUMBER, depth), self.typed(right, NUMBER, depth)
            return lambda about, value: compare(a(about, value), b(about, value))
        kind, a = self.any(left, depth)
        wanted = isinstance(op, ast.Eq | ast.In)
        if isinstance(op, ast.Eq | ast.NotEq):
            b = self.typed(right, kind, depth)
            return lambda about, value: (_same(a(about, value)) == _same(b(about, value))) == wanted
        if isinstance(op, ast.In | ast.NotIn):
            b = self.typed(right, LIST, depth)
            return lambda about, value: (_same(a(about, value)) in map(_same, b(about, value))) == wanted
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
    return InputError(f"{type(node).__name__} at character {node.col_offset + 1} is not allowed. {_ALLOWED}.")
