"""Faults that an answer can have in more than one game."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from fourten.expression import Expression, steps, value, write
from fourten.verdict import Reason, WrongAnswerError
from fourten.wording import clipped, listing, signs, spelled, times

_MOST_NAMED = 4


def require_numbers(
    numerals: Sequence[str], dealt: Sequence[int], *, needs_all: bool = True
) -> None:
    """Each dealt number must be used once, or at most once. Numerals are text: 05 joins digits."""
    if sorted(numerals) == sorted(map(str, dealt)):
        return
    used, have = Counter(numerals), Counter(map(str, dealt))
    if used <= have and not needs_all:
        return
    if not needs_all:
        used |= have  # so that only what is extra is a fault
    foreign = [numeral for numeral in used if numeral not in have]
    miscounted = [numeral for numeral in used if numeral in have and used[numeral] != have[numeral]]
    missing = [numeral for numeral in have if numeral not in used]
    faults = []
    if foreign:
        faults.append(_foreign(foreign, have))
    if miscounted:
        faults.append(_miscounted(miscounted, used, have))
    if missing:
        faults.append(f"leaves out {listing(missing)}")
    raise WrongAnswerError(Reason.WRONG_NUMBERS, f"That {'. It '.join(faults)}.")


def _foreign(foreign: list[str], have: Counter[str]) -> str:
    named = [clipped(numeral, 8) for numeral in foreign[:_MOST_NAMED]]
    if len(foreign) > _MOST_NAMED:
        named.append("more")
    joined = any(not Counter(numeral) - have for numeral in foreign)
    note = " (digits cannot be joined)" if joined else ""
    return f"uses {listing(named)}, which the puzzle does not have{note}"


def _miscounted(numerals: list[str], used: Counter[str], have: Counter[str]) -> str:
    uses = listing(f"{numeral} {times(used[numeral])}" for numeral in numerals)
    counts = [spelled(have[numeral]) for numeral in numerals]
    has = f"{counts[0]} of each" if len(counts) > 1 and len(set(counts)) == 1 else listing(counts)
    return f"uses {uses}, where the puzzle has {has}"


def require_value(expression: Expression) -> Fraction:
    """The value, unless a divisor is zero."""
    for step in steps(expression):
        if step.operator == "/" and value(step.right) == 0:
            divisor = signs(write(step.right))
            which = divisor if divisor == "0" else f"{divisor}, which is 0"
            raise WrongAnswerError(
                Reason.DIVISION_BY_ZERO,
                f"That divides by {which}. Dividing by zero is not allowed.",
            )
    return value(expression)
