"""The book's answer to a point: its own code with the labels and plumbing taken out, to read like a formula."""

import ast
import copy
import inspect
import textwrap
from collections.abc import Callable, Mapping
from functools import cache
from types import ModuleType
from typing import Any

from rulezero.engine.rules.points import Point
from rulezero.engine.rules.rulebook import Option
from rulezero.engine.state.status import Condition
from rulezero.names import listing

_SHORT = 170


@cache
def book_code(function: Callable[..., Any]) -> str:
    """One expression where that is short enough to read, or else its statements."""
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    except (OSError, SyntaxError, TypeError):
        return ""
    if not isinstance(tree, ast.FunctionDef):
        return ""
    local = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    plain = _Plain(tree.args.args[0].arg, {n: v for n, v in function.__globals__.items() if n not in local})
    body = list(filter(None, map(plain.visit, tree.body[ast.get_docstring(tree) is not None :])))
    if (whole := _as_expression(body, {})) and len(text := ast.unparse(whole)) <= _SHORT:
        return text
    return "\n".join(ast.unparse(ast.fix_missing_locations(each)) for each in body).removeprefix("return ")


def book_answer(point: Point[Any, Any], points: Mapping[str, Point[Any, Any]]) -> str:
    """Its code if that is short, or else the other points that it is worked out from."""
    if written := (point.book.__doc__ or "").partition("\n\n")[2] if is_from_toml(point.book) else "":
        return written
    if (code := book_code(point.book)).count("\n") < 4 and len(code) <= 2 * _SHORT:
        return code
    names = [node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)]
    used = [name for name in dict.fromkeys(names) if name in points and name != point.name]
    return f"several steps, from {listing(used)}" if used else code


def is_from_toml(function: Callable[..., Any]) -> bool:
    return getattr(function, "__module__", "").startswith("rulezero.files.packs")


def _as_expression(body: list[ast.stmt], known: dict[str, ast.expr]) -> ast.expr | None:
    """Assignments are written in where they are used, and each `if` becomes a choice."""

    def filled(node: ast.expr) -> ast.expr:
        return _Filled(known).visit(copy.deepcopy(node))  # type: ignore[no-any-return]

    match body:
        case [ast.Return(value=ast.expr() as value), *_]:
            return filled(value)
        case [ast.Assign(targets=[ast.Name(id=name)], value=value), *rest]:
            return _as_expression(rest, known | {name: filled(value)})
        case [ast.Assign(targets=[ast.Tuple(elts=names)], value=ast.Tuple(elts=values)), *rest]:
            return _as_expression(
                rest, known | {ast.unparse(n): filled(v) for n, v in zip(names, values, strict=False)}
            )
        case [ast.If(test=test, body=yes, orelse=no), *rest] if len(body) < 8:
            one, other = _as_expression([*yes, *rest], known), _as_expression([*no, *rest], known)
            if one and other and not any(isinstance(node, ast.NamedExpr) for node in ast.walk(test)):
                return ast.IfExp(filled(test), one, other)
    return None


class _Filled(ast.NodeTransformer):
    def __init__(self, known: Mapping[str, ast.expr]) -> None:
        self._known = known

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return self._known.get(node.id, node)


class _Plain(ast.NodeTransformer):
    def __init__(self, about: str, scope: Mapping[str, object]) -> None:
        self._unsaid = {about, "subject", "traits"}
        self._scope = scope

    def _is_unsaid(self, node: ast.AST) -> bool:
        return isinstance(node, ast.Name) and node.id in self._unsaid

    def _meaning(self, node: ast.AST) -> object:
        """What a global name stands for."""
        if isinstance(node, ast.Attribute) and isinstance(module := self._meaning(node.value), ModuleType):
            return getattr(module, node.attr, None)
        return self._scope.get(node.id) if isinstance(node, ast.Name) else None

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        self.generic_visit(node)
        if isinstance(target := node.targets[0], ast.Tuple) and isinstance(node.value, ast.Tuple):
            pairs = [pair for pair in zip(target.elts, node.value.elts, strict=False) if not _same(*pair)]
            if not pairs:
                return None
            sides = [[pair[side] for pair in pairs] for side in (0, 1)]
            node.targets[0], node.value = (each[0] if len(each) == 1 else ast.Tuple(each) for each in sides)
        return None if _same(node.targets[0], node.value) else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if isinstance(self._meaning(node.value), ModuleType):
            return ast.Name(node.attr)
        self.generic_visit(node)
        return ast.Name(node.attr) if self._is_unsaid(node.value) else node.value if node.attr == "traits" else node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if isinstance(option := self._meaning(node.func), Option):
            return ast.Name(f"options.{option.name}")
        condition = self._meaning(node.args[0]) if len(node.args) == 1 else None
        if isinstance(node.func, ast.Attribute) and node.func.attr in ("has", "value"):  # noqa: SIM102
            if isinstance(condition, Condition):
                return ast.Name(f"{'has' if node.func.attr == 'has' else 'stacks'}.{condition.name.replace('-', '_')}")
        match node:
            case ast.Call(ast.Name("len"), [listed]) if isinstance(whole := self._meaning(listed), tuple):
                return ast.Constant(len(whole))
            case ast.Call(ast.Name("any"), [ast.Call(ast.Name("map"), [test, ast.Tuple(elts=subjects)])]):
                return ast.BoolOp(ast.Or(), [self.visit(ast.Call(copy.deepcopy(test), [s], [])) for s in subjects])
        self.generic_visit(node)
        given = node.args
        match node.func:
            case ast.IfExp(test=test, body=one, orelse=other):
                return ast.IfExp(test, ast.Call(one, given, []), ast.Call(other, given, []))
            case ast.Name(id="total" | "Term") if len(given) > 1:
                return given[1]
            case ast.Name(id="rating") if given and isinstance(trait := given[-1], ast.Constant):
                return ast.Name(str(trait.value))
            case ast.Name(id="Sum" | "int"):
                return _added(given)
            case ast.Attribute(value=before, attr="plus") if len(given) > 1:
                return _added([before, given[1]])
            case ast.Attribute(value=before, attr="including"):
                return _added([before, *given])
            case ast.Attribute(value=before, attr="at_least" | "at_most" as bound) if given:
                return ast.Call(ast.Name("max" if bound == "at_least" else "min"), [before, given[0]], [])
            case ast.Attribute(value=ast.Dict(keys=keys, values=values), attr="get") if len(given) == 2:
                return _choice(given[0], keys, values, given[1])
        named = [part for each in given if _is_context(each) for part in getattr(each, "args", ())]
        node.args = [each for each in given if not self._is_unsaid(each) and not _is_context(each)]
        node.args += [each for each in named if isinstance(each, ast.Constant)]
        return node.func if given and not node.args and not node.keywords else node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        if isinstance(table := node.value, ast.Dict) and table.keys:
            return _choice(node.slice, table.keys[:-1], table.values[:-1], table.values[-1])
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.BinOp(ast.Constant(value=int() as whole), ast.FloorDiv(), ast.Constant(value=int() as part)):
                return ast.Constant(whole // part) if part else node
            case ast.BinOp(ast.Constant(value=int() as whole), ast.Sub(), ast.Constant(value=int() as part)):
                return ast.Constant(whole - part)
        return node

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        return ast.Name(str(node.value).lower()) if isinstance(node.value, bool) else node

    def visit_Name(self, node: ast.Name) -> ast.AST:
        value = self._meaning(node)
        parts = [*value, *value.values()] if isinstance(value, dict) else value if isinstance(value, tuple) else [value]
        if all(type(each) in (int, str) for each in parts) and len(repr(value)) <= (
            80 if isinstance(value, dict) else 40
        ):
            return ast.parse(repr(list(value) if isinstance(value, tuple) else value), mode="eval").body
        return ast.Name(node.id.lstrip("_") or "_")


def _choice(subject: ast.expr, keys: list[ast.expr | None], values: list[ast.expr], otherwise: ast.expr) -> ast.expr:
    for each, value in reversed(list(zip(keys, values, strict=True))):
        otherwise = ast.IfExp(ast.Compare(subject, [ast.Eq()], [each or subject]), value, otherwise)
    return otherwise


def _same(one: ast.AST, other: ast.AST) -> bool:
    return ast.unparse(one) == ast.unparse(other)


def _is_context(node: ast.AST) -> bool:
    return ast.unparse(node).startswith("About")


def _added(terms: list[ast.expr]) -> ast.expr:
    first, *others = [each for each in terms if ast.unparse(each) != "0"] or [ast.Constant(0)]
    total = _unstarred(first)
    for term in map(_unstarred, others):
        if isinstance(term, ast.UnaryOp) and isinstance(term.op, ast.USub):
            total = ast.BinOp(total, ast.Sub(), term.operand)
        else:
            total = ast.BinOp(total, ast.Add(), term)
    return total


def _unstarred(term: ast.expr) -> ast.expr:
    if not isinstance(term, ast.Starred):
        return term
    if isinstance(term.value, ast.Attribute) and term.value.attr == "terms":
        return term.value.value
    return ast.Call(ast.Name("sum"), [term.value], [])
