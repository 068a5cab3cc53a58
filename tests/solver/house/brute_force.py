"""Every legal spelling under house rules, by enumeration. It shares no code with the solver."""

import ast
from fractions import Fraction
from functools import cache
from itertools import permutations
from typing import NamedTuple

BOUND = 10**15
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}


class Spelling(NamedTuple):
    text: str
    """With parentheses round every step."""
    value: Fraction
    made: frozenset
    """The value of each of its steps."""


def whole_root(number, degree):
    low, high = 0, number
    while low < high and degree < 60:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if middle**degree < number else (low, middle)
    return number if number < 2 else low if low**degree == number else None


def raised(base, exponent):
    if not base:
        return base if exponent > 0 else None
    if exponent.denominator > 1:
        parts = [whole_root(each, exponent.denominator) for each in abs(base).as_integer_ratio()]
        if base < 0 or None in parts:
            return None
        base = Fraction(*parts)
    return base**exponent.numerator if abs(base) == 1 or abs(exponent.numerator) < 60 else None


def applied(a, sign, b):
    if sign == "^":
        return raised(a, b)
    if sign == "/":
        return a / b if b else None
    return a + b if sign == "+" else a - b if sign == "-" else a * b


def spellings(numbers, rules):
    """`rules` is the text after the target, with any bans last."""
    signs = [sign for sign in "+-*/" if sign not in rules] + ["^"] * ("powers" in rules)

    def is_legal(made):
        is_small = made is not None and max(map(abs, made.as_integer_ratio())) <= BOUND
        return is_small and ("whole" not in rules or (made.denominator == 1 and made >= 0))

    @cache
    def of(run):
        digits, found = "".join(map(str, run)), []
        if len(run) == 1 or ("joins" in rules and len(digits) == len(run) and run[0]):
            found.append(Spelling(digits, Fraction(digits), frozenset()))
        found += [
            Spelling(f"({a.text}{sign}{b.text})", made, a.made | b.made | {made})
            for at in range(1, len(run))
            for a in of(run[:at])
            for b in of(run[at:])
            for sign in signs
            if is_legal(made := applied(a.value, sign, b.value))
        ]
        negated = found if "negation" in rules else []
        return found + [Spelling(f"(-{t})", -v, made | {-v}) for t, v, made in negated]

    orders = [numbers] if "in order" in rules else sorted(set(permutations(numbers)))
    return [each for order in orders for each in of(tuple(order))]


def in_full(text):
    """With parentheses round every step, by Python's own precedence."""

    def of(node):
        if isinstance(node, ast.Constant):
            return node.value
        if isinstance(node, ast.UnaryOp):
            return f"(-{of(node.operand)})"
        return f"({of(node.left)}{_SIGNS[type(node.op)]}{of(node.right)})"

    return str(of(ast.parse(text.replace("^", "**"), mode="eval").body))
