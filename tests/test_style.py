"""The idioms that CONTRIBUTING.md rules out, which ruff cannot see."""

import ast
from pathlib import Path

import pytest

import rulezero

SOURCE = Path(rulezero.__file__).parent
QUESTIONS = ast.Compare | ast.BoolOp


def is_condition(node):
    is_bool = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "bool"
    return is_bool or isinstance(node, QUESTIONS) or isinstance(getattr(node, "op", None), ast.Not)


def is_literal(node):
    return isinstance(node, ast.JoinedStr | ast.List | ast.Tuple) or isinstance(getattr(node, "value", None), str)


def is_empty(node):
    return isinstance(node, ast.Tuple | ast.List) and not node.elts


def multiplies_by_a_condition(node, path):
    is_product = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)
    return is_product and is_literal(node.left) and is_condition(node.right)


def loops_over_nothing(node, path):
    over = node.iter if isinstance(node, ast.For | ast.comprehension) else None
    return isinstance(over, ast.IfExp) and (is_empty(over.body) or is_empty(over.orelse))


def knows_how_it_is_run(node, path):
    is_rule = path.parts[0] in ("games", "packs", "kit")
    return is_rule and isinstance(node, ast.Attribute) and node.attr in ("run", "_holder")


def reads_data_by_position(node, path):
    return isinstance(node, ast.Subscript) and getattr(node.value, "attr", "") == "data"


IDIOMS = {
    multiplies_by_a_condition: 'name = "s" * (count > 1)',
    loops_over_nothing: "for each in cast if hidden else (): pass",
    knows_how_it_is_run: "me.run.rules",
    reads_data_by_position: "effect.data[0]",
}


@pytest.fixture(scope="module")
def nodes():
    trees = {path.relative_to(SOURCE): ast.parse(path.read_bytes()) for path in SOURCE.rglob("*.py")}
    return [(node, path) for path, tree in trees.items() for node in ast.walk(tree)]


@pytest.mark.parametrize("idiom", IDIOMS)
def test_the_source_has_no_such_idiom(idiom, nodes):
    assert any(idiom(node, Path("games/x.py")) for node in ast.walk(ast.parse(IDIOMS[idiom])))
    assert [f"{path}: {ast.unparse(node)[:80]}" for node, path in nodes if idiom(node, path)] == []
