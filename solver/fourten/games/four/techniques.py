"""The techniques that solve four-number puzzles. The first that fits is a solution's main one."""

from collections.abc import Callable
from typing import NamedTuple

from fourten.expression import Expression, Step, operators, ratio, steps
from fourten.games.four.padding import spare_numbers, without_padding
from fourten.message import Message
from fourten.technique import Technique
from fourten.wording import spelled


class _Parts(NamedTuple):
    steps: tuple[Step, ...]
    """Without those of the padding."""
    spare: set[int]
    """The numbers in the padding."""

    def has(self, signs: str, test: Callable[[Step], bool]) -> bool:
        return any(step.operator in signs and test(step) for step in self.steps)

    def ends_with(self, signs: str) -> bool:
        return bool(self.steps) and self.steps[-1].operator in signs


class _Values(NamedTuple):
    target: int
    several: Message | int
    """How many numbers are not spare."""


class _Entry(NamedTuple):
    technique: Technique
    fits: Callable[[_Parts], bool]
    advice: Callable[[_Values], Message]


def _is_fraction(expression: Expression) -> bool:
    top, bottom = ratio(expression)
    return top % bottom != 0


def _is_negative(expression: Expression) -> bool:
    top, bottom = ratio(expression)
    return top * bottom < 0


def _has_fraction(step: Step) -> bool:
    return _is_fraction(step.left) or _is_fraction(step.right)


def _joins_products(step: Step) -> bool:
    return operators(step.left) == operators(step.right) == "*"


_TABLE = (
    _Entry(
        Technique(
            "divide-fraction", Message("divide by a fraction"), "fraction dividing-by-fractions"
        ),
        lambda it: it.has("/", lambda step: _is_fraction(step.right)),
        lambda _: Message("Make a fraction and divide by it: that can make a number bigger."),
    ),
    _Entry(
        Technique("multiply-fraction", Message("multiply a fraction back up"), "fraction"),
        lambda it: it.has("*", _has_fraction),
        lambda _: Message(
            "Make a fraction on the way, then multiply it back up to a whole number."
        ),
    ),
    _Entry(
        Technique("add-fractions", Message("combine two fractions"), dealt=False),
        lambda it: it.has("+-", _has_fraction),
        lambda _: Message("Make two fractions whose sum or difference is a whole number."),
    ),
    _Entry(
        Technique("subtract-negative", Message("subtract a negative"), "negative negative-numbers"),
        lambda it: it.has("-", lambda step: _is_negative(step.right)),
        lambda _: Message("Go below zero on the way: subtracting a negative value is like adding."),
    ),
    _Entry(
        Technique(
            "make-0-or-1",
            Message("make a 0 or a 1 from spare numbers"),
            "cancel cancelling zero one",
        ),
        lambda it: bool(it.spare - {0, 1}),
        lambda it: Message(
            "Make {target} from just {several} of the numbers. Use up the rest as a 0 or a 1.",
            target=it.target,
            several=it.several,
        ),
    ),
    _Entry(
        Technique("spare-0-or-1", Message("set a 0 or a 1 aside"), "spare zero one"),
        lambda it: bool(it.spare),
        lambda it: Message(
            "Make {target} from just {several} of the numbers: a spare 0 or 1 is easy to use up.",
            target=it.target,
            several=it.several,
        ),
    ),
    _Entry(
        Technique("multiple", Message("build a multiple, then divide"), "divide division"),
        lambda it: it.ends_with("/"),
        lambda it: Message(
            "Aim for a multiple of {target}, then divide it back down.", target=it.target
        ),
    ),
    _Entry(
        Technique(
            "factor-pair",
            Message("find a factor pair"),
            "factor factor-pair multiply multiplication",
        ),
        lambda it: it.ends_with("*"),
        lambda it: Message(
            "Look for a factor pair: two values that multiply to {target}.", target=it.target
        ),
    ),
    _Entry(
        Technique("two-products", Message("combine two products"), "product"),
        lambda it: it.has("+-", _joins_products),
        lambda _: Message("Pair the numbers up, and make two products."),
    ),
    _Entry(
        Technique("adjust", Message("multiply, then adjust"), "product multiply multiplication"),
        lambda it: it.ends_with("+-") and it.has("*", bool),
        lambda it: Message(
            "Make a product, then adjust it with what is left to land on {target}.",
            target=it.target,
        ),
    ),
    _Entry(
        Technique("divide-first", Message("divide, then adjust"), "divide division"),
        lambda it: it.ends_with("+-") and it.has("/", lambda step: not _is_fraction(step)),
        lambda it: Message(
            "Find a division that comes out whole, then adjust it to reach {target}.",
            target=it.target,
        ),
    ),
    _Entry(
        Technique(
            "add-subtract", Message("add and subtract"), "add addition subtract subtraction sum"
        ),
        lambda it: not it.has("*/", bool),
        lambda _: Message("You can get there without multiplying or dividing."),
    ),
)
TECHNIQUES = tuple(entry.technique for entry in _TABLE)


def _parts(expression: Expression) -> _Parts:
    return _Parts(steps(without_padding(expression)), set(spare_numbers(expression)))


def _entry_of(solution: Expression) -> _Entry:
    parts = _parts(solution)
    return next(entry for entry in _TABLE if entry.fits(parts))


def technique_of(solution: Expression) -> Technique:
    return _entry_of(solution).technique


def strategy_of(solution: Expression, target: int) -> tuple[Message, Callable[[Expression], bool]]:
    """The advice, and a test of whether an expression, right or wrong, follows it."""
    entry, own = _entry_of(solution), _parts(solution)
    advice = entry.advice(_Values(target, spelled(len(own.steps) + 1)))

    def follows(expression: Expression) -> bool:
        parts = _parts(expression) if own.spare else _Parts(steps(expression), set())
        counted = "several" not in advice.values or len(parts.steps) == len(own.steps)
        return counted and entry.fits(parts)

    return advice, follows
