"""The steps that lead to one solution of a Countdown round, back from the target."""

from collections.abc import Sequence

from fourten.expression import Expression, Step, numbers, steps, value, write
from fourten.games.countdown.solver import Analysis
from fourten.games.countdown.techniques import advice_for, technique_of
from fourten.hint import Hint, Plan
from fourten.message import Message, plural, sentences
from fourten.step_hints import (
    LAST_OPERATION,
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


def plan(analysis: Analysis, solution: Expression, given: Sequence[Hint]) -> Plan:
    technique = technique_of(solution)
    hints = [strategy_hint(technique.id, _count(analysis), advice_for(technique))]
    if not isinstance(solution, Step):
        return Plan(tuple(hints), write(solution))
    ranked = sorted(steps(solution)[:-1], key=lambda s: (-len(numbers(s)), -value(s)))
    if not any(each.kind == "last" for each in given):
        tiles = plural("It takes {count} tile.", "It takes {count} tiles.", len(numbers(solution)))
        text = sentences(tiles, LAST_OPERATION[solution.operator])
        shape = Hint.saying("shape", text, solution.operator, particular=True)
        hints.append(shape if ranked else shape.giving_away())
    aim = next_subgoal(ranked, solution, given)
    opening = first_step(aim or solution)
    if aim:
        hints.append(subgoal_hint(Part.of(aim), other_side(solution, aim)))
        if aim != opening and value(opening) not in values_told(given):
            hints.append(start_hint(opening))
    # With one step, the first is the whole answer.
    return Plan(tuple(hints), write(solution), start_hint(opening) if ranked else None)


def _count(analysis: Analysis) -> Message:
    if not analysis.distance:
        return solution_count(analysis.count)
    return plural(
        "The best is {distance} away, and there is {count:,} way to it.",
        "The best is {distance} away, and there are {count:,} ways to it.",
        analysis.count,
        distance=analysis.distance,
    )
