"""The steps that /hint climbs, worded for any game whose solutions are expressions."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple, Self

from fourten.expression import Expression, Step, numbers, operators, steps, value
from fourten.hint import Hint
from fourten.message import Message, listing, plural, sentences
from fourten.wording import signs

_VALUE = re.compile(r"-?\d+(/\d+)?")
LAST_OPERATION = {
    "+": Message("The last step is an addition."),
    "-": Message("The last step is a subtraction."),
    "*": Message("The last step is a multiplication."),
    "/": Message("The last step is a division."),
}
DIVIDE = Hint.saying(
    "attempt", Message("You have not tried dividing yet, and every solution divides."), "divide"
)
_DIVIDING = re.compile(r"divide|fraction|multiple\Z")


class Part(NamedTuple):
    """A value, and the numbers that are spent on it."""

    made: Fraction
    numbers: tuple[int, ...]

    @classmethod
    def of(cls, expression: Expression) -> Self:
        return cls(value(expression), tuple(sorted(numbers(expression))))

    @property
    def fact(self) -> str:
        return f"{self.made}:{' '.join(map(str, self.numbers))}"


def shown(made: Fraction) -> str:
    return str(made).replace("-", "−")


def solution_count(count: int) -> Message:
    return plural("There is {count:,} solution.", "There are {count:,} solutions.", count)


def strategy_hint(technique: str, *said: Message | None) -> Hint:
    return Hint.saying("strategy", sentences(*said), technique, particular=True)


def subgoal_hint(part: Part, kept: Expression | None = None) -> Hint:
    """`kept` is the other side of the last step, if the part is one side."""
    values = {"value": shown(part.made), "numbers": listing(part.numbers)}
    text = Message("Make {value} from {numbers}.", **values)
    if isinstance(kept, int):
        text = Message(
            "Make {value} from {numbers}, and keep {last} for last.", last=kept, **values
        )
    return Hint.saying("subgoal", text, part.fact, particular=True).giving_away()


def other_side(solution: Expression, side: Expression) -> Expression | None:
    if isinstance(solution, int) or side not in (solution.left, solution.right):
        return None
    return solution.right if side == solution.left else solution.left


def start_hint(step: Step) -> Hint:
    """`step` joins two dealt numbers."""
    fact = f"{step.left} {step.operator} {step.right}"
    return Hint.saying(
        "start", Message("Start with {step}.", step=signs(fact)), fact, particular=True
    )


def values_told(given: Iterable[Hint]) -> set[Fraction]:
    """The values that hints of any kind have said to be on the way."""
    told = set()
    for hint in given:
        if hint.kind == "start" and hint.fact:
            left, sign, right = hint.fact.split()
            told.add(value(Step(int(left), sign, int(right))))
        elif hint.kind in ("value", "subgoal", "attempt") and (named := _VALUE.match(hint.fact)):
            told.add(Fraction(named[0]))
    return told


def next_subgoal(
    ranked: Sequence[Step], solution: Expression, given: Sequence[Hint]
) -> Step | None:
    """The one that was given, or else the first that is not within a part already told of."""
    if facts := {hint.fact for hint in given if hint.kind == "subgoal"}:
        return next((step for step in ranked if Part.of(step).fact in facts), None)
    told = values_told(given)
    known = [
        part for step in steps(solution) if told and value(step) in told for part in steps(step)
    ]
    return next((step for step in ranked if step not in known), None)


def first_step(expression: Expression) -> Step:
    return steps(expression)[0]


def overlooks_dividing(attempts: Sequence[Expression], given: Sequence[Hint]) -> bool:
    """Whether there are attempts, none of them divides, and no hint has pointed that way."""
    told = any(_DIVIDING.search(h.fact) or ("/" in h.fact and h.kind != "never") for h in given)
    return bool(attempts) and not told and not any("/" in operators(each) for each in attempts)
