import math
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.exalted2 import person

from rulezero import RulezeroError
from rulezero.engine.formulas.compiler import NUMBER, Expression, compile_formula
from rulezero.errors import InputError


@pytest.fixture
def result(derived, toml_pack):
    def of(formula):
        pack = toml_pack(f'replaces = "dying_levels"\nvalue = """{formula}"""')
        return derived(person("Joe", strength=4, armor="lamellar"), [pack])["dying_levels"]

    return of


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("strength + 2 * stamina", 10),
        ("stamina / 2", 1),
        ("stamina / 2 * 2", 3),
        ("ceil(stamina / 2) + floor(2.5) + abs(-1)", 5),
        ("min(strength, stamina, 9) - max(1, 2)", 1),
        ("strength // 3 + strength % 3", 2),
        ("5 if kind == 'Solar' and not extra else 6", 5),
        ("1 if kind in ['mortal', 'extra'] or 1 < stamina < 3 else 2", 2),
        ("weapon.damage + armor.lethal", 9),
        ("Martial_Arts + armour.bashing", 11),
        ("book + lethal_soak", 10),
        ("= 4", 4),
        ("(1 < " * 30 + "2" + " < 3)" * 30, 0),
        ("(strength > 3) + (stamina > 3)", 1),
        ("round(2.5) + round(2.4) + Ceiling(0.1)", 6),
        ("sum([1, 2] * stamina) + count([0] * -1) + max([4, 7]) + sum(1, 1)", 18),
        ("nth([5, 6], 0) + nth([5, 6], 2) * 10 + nth([5, 6], strength) * 100", 665),
        ("nth(highest_first(stamina, strength, 1), 2)", 3),
        ("weapon.overwhelming or 7", 7),
        ("1 IF 'SWO' in weapon.name AND NOT 'axe' in weapon.name ELSE 2", 1),
        ("strength \u00d7 2 \u2212 (stamina \u2265 3) + (kind == \u2018solar\u2019)", 8),
    ],
)
def test_a_formula_reads_traits_gear_and_points(result, formula, value):
    assert result(formula) == value


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("strenght", 'no name "strenght". Did you mean "strength"'),
        ("weapon.damge", 'Did you mean "weapon.damage"'),
        ("weapon", "Add a dot"),
        ("target.essence", 'no name "target.essence"'),
        ("value + 1", 'no name "value"'),
        ("dying_levels", 'Write "book"'),
        ("weapon.__class__", "no name"),
        ("status.wounds", "no name"),
        ("_of.run", "no name"),
        ("kind.upper", "no name"),
        ("open('x')", 'no function "open"'),
        ("9 ** 9", "not allowed"),
        ("1 << 9", "not allowed"),
        ("[x for x in [1]]", "not allowed"),
        ("lambda: 1", "not allowed"),
        ("'x' * 999999", "is text, where a number"),
        ("[1] * 999999", "past the limit of 1,000 entries"),
        ("kind + 1", "is text"),
        ("1 +", "cannot be read"),
        ("1000001", "past the limit"),
        ("1e999", "past the limit"),
        ("+".join("1" * 501), "limit of 1,000 characters"),
        ("-" * 70 + "1", "nested past the limit"),
        ("min(1)", "two or more"),
        ("", "is empty"),
        ("1 / 0", "divides by zero"),
        ("1000 * 1000 * 2", "past the limit of 1,000,000"),
        ("[1, 2][0]", "write nth"),
        ("nth(1, 2)", "takes a list and a place"),
        ("sum(['a'])", "is text, where a number"),
        ("kind == 'solar' or 'lunar'", "Compare it in full"),
        ("1d6 + 1", "rolls no dice"),
        ("if mortal then 1 else 2", "with the answer first"),
        ("1 if mortal", "needs its else"),
        ("mortal && extra", "as words"),
        ("2 dice", "Leave out any unit"),
        ("martial arts + 1", "like martial_arts"),
        ("max(1, 2", "brackets do not pair"),
    ],
)
def test_a_bad_formula_is_refused_at_load_with_its_place(result, formula, message):
    with pytest.raises(RulezeroError, match=f"ours.toml: rule-1: value: .*{message}"):
        result(formula)


@pytest.mark.parametrize(
    ("formula", "message"), [("1 / occult", "divides by zero"), ("1000 * 1000 * stamina", "past the limit")]
)
def test_a_formula_that_fails_names_its_rule(result, formula, message):
    with pytest.raises(RulezeroError, match=f"ours/rule-1 failed: .*{message}"):
        result(formula)


PIECES = [
    "x",
    "1",
    "999",
    "'a'",
    "[1]",
    "(",
    ")",
    "+",
    "-",
    "*",
    "/",
    "%",
    "min",
    ",",
    "if",
    "else",
    "in",
    "==",
    "not",
    ".",
    "nth(",
    "sum(",
    "or",
    "0.5",
]


@settings(max_examples=500, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map(" ".join) | st.text(max_size=20))
def test_any_text_gives_a_whole_number_or_a_clear_error(text):
    try:
        value = compile_formula(text, NUMBER, lambda path: Expression(NUMBER, lambda about, value: 7))(None, None)
    except (InputError, ArithmeticError) as error:
        value = str(error)
    assert isinstance(value, str | int)
    assert value != ""


def _joined(operands):
    pairs = st.tuples(operands, operands)
    shapes = st.sampled_from(["({} + {})", "({} - {})", "({} * {})", "({} / {})", "({} % {})", "min({}, {})"])
    return st.builds(lambda shape, pair: shape.format(*pair), shapes, pairs)


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.recursive(st.sampled_from(["x", "y", "z"]), _joined, max_leaves=6), st.lists(st.integers(-9, 9), min_size=3))
def test_arithmetic_is_exact_and_rounded_down_only_at_the_end(text, numbers):
    values = dict(zip("xyz", numbers, strict=False))
    formula = compile_formula(text, NUMBER, lambda path: Expression(NUMBER, lambda about, value: values[path[0]]))
    try:
        exact = math.floor(eval(text, {name: Fraction(number) for name, number in values.items()}))
    except ZeroDivisionError:
        with pytest.raises(ArithmeticError, match="divides by zero"):
            formula(None, None)
    else:
        assert formula(None, None) == exact
