"""The steps that lead to one solution of a four-number puzzle, back from the target."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from fourten.expression import (
    Expression,
    Step,
    equal,
    numbers,
    pairs_needed,
    ratio,
    replaced,
    steps,
    value,
    write,
)
from fourten.games.four.padding import spare_numbers, without_padding
from fourten.games.four.puzzle import FourPuzzle
from fourten.games.four.rearranging import rearranged
from fourten.games.four.route import routes, subgoals
from fourten.games.four.solver import match
from fourten.games.four.techniques import strategy_of, technique_of
from fourten.hint import Hint, Plan
from fourten.message import Message, sentences
from fourten.step_hints import (
    Part,
    first_step,
    next_subgoal,
    other_side,
    solution_count,
    start_hint,
    strategy_hint,
    subgoal_hint,
    values_told,
)

_MOST_RIVALS = 400
_SHAPES = {
    ("+", 1): Message("The last step adds one of your numbers to what the other three make."),
    ("+", 2): Message("Split the numbers into two pairs. The last step adds their results."),
    ("-", 1): Message(
        "The last step subtracts what three of your numbers make from the other one."
    ),
    ("-", 2): Message(
        "Split the numbers into two pairs. The last step subtracts one result from the other."
    ),
    ("-", 3): Message(
        "The last step subtracts one of your numbers from what the other three make."
    ),
    ("*", 1): Message("The last step multiplies one of your numbers by what the other three make."),
    ("*", 2): Message("Split the numbers into two pairs. The last step multiplies their results."),
    ("/", 1): Message("The last step divides one of your numbers by what the other three make."),
    ("/", 2): Message(
        "Split the numbers into two pairs. The last step divides one result by the other."
    ),
    ("/", 3): Message("The last step divides what three of your numbers make by the other one."),
}
"""By the operator, and how many numbers stand on its left."""
_LAST_BEFORE_SPARES = {
    "+": Message("Apart from using up what is spare, the last step is an addition."),
    "-": Message("Apart from using up what is spare, the last step is a subtraction."),
    "*": Message("Apart from using up what is spare, the last step is a multiplication."),
    "/": Message("Apart from using up what is spare, the last step is a division."),
}


class _Claim(NamedTuple):
    hint: Hint
    holds: Callable[[Expression], bool]
    """Whether an expression, right or wrong, fits the hint."""
    rivals: Iterable[Expression]
    """Where to look for one that does not."""


def plan(puzzle: FourPuzzle, solution: Expression, given: Sequence[Hint]) -> Plan:
    """A step is kept only if some legal expression fits the earlier ones and not it."""
    advice, follows = strategy_of(solution, puzzle.target)
    strategy = _Claim(Hint.saying("strategy", advice), follows, rearranged(puzzle, solution))
    ranked = subgoals(puzzle, solution)
    aim = next_subgoal(ranked, solution, given)
    opening = first_step(aim or solution)
    offered = [strategy, _shape(puzzle, solution)]
    if aim or not ranked:
        offered.append(_subgoal(puzzle, solution, aim))
    if aim and aim != opening and value(opening) not in values_told(given):
        others = (tree for _, tree in routes(puzzle).spellings)
        offered.append(_Claim(start_hint(opening), partial(_has_step, opening), others))

    kept: list[_Claim] = []
    for claim in filter(None, offered):
        if _narrows(puzzle, claim, kept):
            kept.append(claim)
        elif claim.hint.kind == "subgoal" and len(kept) > 1:
            # It follows from the shape only for someone who has already seen it, so say both.
            both = sentences(kept[-1].hint.wording, claim.hint.wording)
            hint = Hint.saying("subgoal", both, claim.hint.fact, particular=True).giving_away()
            kept[-1] = kept[-1]._replace(hint=hint)
    # Where the bans imply the strategy, the shape takes its place.
    first, *later = [each.hint for each in kept] or [strategy.hint]
    if first.kind not in ("strategy", "shape"):
        first, later = strategy.hint, [first, *later]
    if later and (aim or not ranked) and not any(each.gives_away for each in later):
        later[-1] = later[-1].giving_away()
    counted = any(each.kind == "count" for each in given)
    count = None if counted else solution_count(len(match(puzzle).solutions))
    opener = strategy_hint(technique_of(solution).id, count, first.wording)
    return Plan((opener, *later), write(solution), start_hint(opening))


def _shape(puzzle: FourPuzzle, solution: Expression) -> _Claim | None:
    core, rivals = without_padding(solution), rearranged(puzzle, solution)
    if isinstance(core, int):
        return None
    if len(numbers(core)) < len(numbers(solution)):
        sign = core.operator
        hint = Hint.saying("shape", _LAST_BEFORE_SPARES[sign], sign, particular=True)
        return _Claim(hint, lambda it: _split(without_padding(it))[0] == sign, rivals)
    split = _split(solution)
    hint = Hint.saying("shape", _SHAPES[split], "".join(map(str, split)), particular=True)
    return _Claim(hint, lambda it: _split(it) == split, rivals)


def _split(expression: Expression) -> tuple[str, int]:
    if isinstance(expression, int):
        return "", 0
    left, sign = len(numbers(expression.left)), expression.operator
    return sign, 1 if sign in "+*" and left == 3 else left


def _subgoal(puzzle: FourPuzzle, solution: Expression, aim: Step | None) -> _Claim | None:
    rivals = rearranged(puzzle, solution)
    if aim is None:
        core = without_padding(solution)
        if len(needed := sorted(numbers(core))) != 2 or max(spare_numbers(solution)) <= 1:
            return None
        hint = subgoal_hint(Part.of(core))
        return _Claim(hint, lambda it: sorted(numbers(without_padding(it))) == needed, rivals)
    spent = sorted(numbers(aim))
    return _Claim(
        subgoal_hint(Part.of(aim), other_side(solution, aim)),
        lambda it: any(equal(step, aim) and sorted(numbers(step)) == spent for step in steps(it)),
        chain((replaced(solution, aim, each) for each in rearranged(puzzle, aim)), rivals),
    )


def _has_step(step: Step, expression: Expression) -> bool:
    swapped = Step(step.right, step.operator, step.left) if step.operator in "+*" else step
    return not {step, swapped}.isdisjoint(steps(expression))


def _narrows(puzzle: FourPuzzle, claim: _Claim, earlier: list[_Claim]) -> bool:
    """The search is cut short, so a step that narrows very little may be left out."""
    for rival in islice(claim.rivals, _MOST_RIVALS):
        try:
            fits_the_rest = not claim.holds(rival) and all(c.holds(rival) for c in earlier[::-1])
            if fits_the_rest and ratio(rival) and pairs_needed(rival) <= puzzle.max_pairs:
                return True
        except ZeroDivisionError:
            continue
    return False
