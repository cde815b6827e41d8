"""A game's rule points, from their declarations: what each means, what it may read, and the book's answer."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from rulezero.engine.amending import settable
from rulezero.engine.inputs import Inputs, choices, formula_type
from rulezero.engine.ruleset import Ruleset


class PointInfo(Struct, frozen=True):
    """`about` describes its context, whose names are `reads`. Those that end in a dot have `members`."""

    name: str
    summary: str
    gives: str
    book: str
    rule: str
    about: str
    reads: list[str]
    members: dict[str, list[str]]


def describe(rules: Ruleset) -> list[PointInfo]:
    points = sorted(settable(rules).items())
    inputs = {context: Inputs(rules, context) for context in {point.context for _, point in points}}
    return [
        PointInfo(
            name,
            each.summary,
            (formula_type(each.returns) or "") + (f": {', '.join(some)}" if 0 < len(some) <= 8 else ""),
            book_answer(each.book),
            each.owner,
            " ".join((each.context.__doc__ or "").split()),
            inputs[each.context].names(),
            inputs[each.context].members(),
        )
        for name, each in points
        for some in [list(filter(None, choices(each.returns, rules)))]
    ]


def book_answer(function: Callable[..., Any]) -> str:
    """A point's own code with the labels and the plumbing taken out, so that it reads like a formula."""
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    except (OSError, SyntaxError):
        return ""
    if not isinstance(tree, ast.FunctionDef):
        return ""
    body = tree.body[ast.get_docstring(tree) is not None :]
    plain = _Plain(tree.args.args[0].arg)
    return "\n".join(ast.unparse(each) for each in map(plain.visit, body) if each).removeprefix("return ")


class _Plain(ast.NodeTransformer):
    def __init__(self, about: str) -> None:
        self._unsaid = {about, "subject", "traits"}

    def _is_unsaid(self, node: ast.AST) -> bool:
        return isinstance(node, ast.Name) and node.id in self._unsaid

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
        self.generic_visit(node)
        return ast.Name(node.attr) if self._is_unsaid(node.value) else node.value if node.attr == "traits" else node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        given = node.args
        match node.func:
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
        node.args = [each for each in given if not self._is_unsaid(each) and not _is_context(each)]
        return node.func if given and not node.args and not node.keywords else node

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Name(node.id.lstrip("_") or "_")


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


def groups(points: list[PointInfo]) -> tuple[list[str], list[tuple[str, list[str], list[PointInfo]]]]:
    """The names that every formula may read; and the points by what they are about, with the further names."""
    common = [name for name in points[0].reads if all(name in point.reads for point in points)]
    found: dict[str, list[PointInfo]] = {}
    for point in points:
        found.setdefault(point.about, []).append(point)
    ordered = sorted(found.items(), key=lambda pair: (len(pair[1][0].reads), -len(pair[1]), pair[0]))
    return common, [(about, [n for n in group[0].reads if n not in common], group) for about, group in ordered]


def members(points: list[PointInfo]) -> dict[str, list[str]]:
    return dict(sorted({name: inner for point in points for name, inner in point.members.items()}.items()))


def page(rules: Ruleset) -> str:
    """The reference page, in Markdown."""
    game, points = rules.game, describe(rules)
    common, grouped = groups(points)

    def code(names: Any) -> str:
        return ", ".join(f"`{name}`" for name in names) or "nothing more"

    lines = [
        f"# Rule points: {game.title}",
        "",
        f"Written by `rulezero rules points {game.id} --markdown`. A [formula](../house-rules.md#formulas) may read "
        f"the subject's traits, the points of the first group and of its own, and: {code(common)}.",
        "",
        "| For a rule to name | |",
        "|---|---|",
        *(f"| {heading} | {code(names)} |" for heading, names in vocabulary(rules).items() if names),
    ]
    for about, reads, group in grouped:
        lines += ["", f"## {about.partition('. ')[0].rstrip('.')}", "", f"{about} Also reads: {code(reads)}.", ""]
        lines += ["| Point | Gives | Means | By the book |", "|---|---|---|---|"]
        for point in group:
            book = "<br>".join(f"`{line.strip()}`" for line in point.book.splitlines()).replace("|", "\\|")
            lines.append(f"| `{point.name}` | {point.gives} | {point.summary} | {book} |")
    lines += ["", "## Members", "", "A character also has every trait.", "", "| After | Comes |", "|---|---|"]
    return "\n".join([*lines, *(f"| `{name}` | {code(inner)} |" for name, inner in members(points).items()), ""])


def vocabulary(rules: Ruleset) -> dict[str, list[str]]:
    """The game's other names that a rule can use."""
    game = rules.game
    return {
        "Traits": list(rules.traits),
        "Short names in effects": [f"{short} = {point.name}" for short, point in game.shorthands.items()],
        "Conditions, after has. and stacks.": [name.replace("-", "_") for name in rules.conditions],
        "Resources, after left.": [name.replace("-", "_") for name in rules.resources],
        "Costs": [each.name for each in game.currencies],
        "Types of damage": list(game.damage_types),
        "What an action takes": list(game.paces),
        "Actions": [name for name, action in rules.actions.items() if not action.gm],
        "Tables of gear": list(rules.gear),
        "Options": list(rules.options),
    }
