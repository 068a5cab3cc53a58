"""The techniques of Countdown. The first that fits some step is a solution's main one."""

from collections.abc import Callable

from fourten.expression import Expression, Step, steps
from fourten.message import Message
from fourten.technique import Technique

_LARGEST_SMALL = 10


def _multiplies_a_sum(step: Step) -> bool:
    sides = (step.left, step.right)
    return step.operator == "*" and any(isinstance(s, Step) and s.operator in "+-" for s in sides)


def _is_large_times_small(step: Step) -> bool:
    left, sign, right = step
    if sign != "*" or not (isinstance(left, int) and isinstance(right, int)):
        return False
    return min(left, right) <= _LARGEST_SMALL < max(left, right)


_TABLE: dict[Technique, tuple[Callable[[Step], bool], Message]] = {
    Technique("divide", Message("divide exactly")): (
        lambda step: step.operator == "/",
        Message("Look for a division that comes out exactly."),
    ),
    Technique("adjust-first", Message("adjust, then multiply")): (
        _multiplies_a_sum,
        Message("Adjust a number by adding or subtracting, and only then multiply it."),
    ),
    Technique("large-times-small", Message("a large tile times a small one")): (
        _is_large_times_small,
        Message("Multiply a large tile by a small one, and work from there."),
    ),
    Technique("product", Message("build a product")): (
        lambda step: step.operator == "*",
        Message("Multiply tiles together, and work from there."),
    ),
}
_ADDING = Technique("add-subtract", Message("add and subtract"))
TECHNIQUES = (*_TABLE, _ADDING)


def technique_of(solution: Expression) -> Technique:
    return next(
        (it for it, (fits, _) in _TABLE.items() if any(map(fits, steps(solution)))), _ADDING
    )


def advice_for(technique: Technique) -> Message:
    if technique in _TABLE:
        return _TABLE[technique][1]
    return Message("You can get there without multiplying or dividing.")
