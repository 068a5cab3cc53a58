"""The hint ladder of a four-number puzzle."""

from collections.abc import Iterator
from dataclasses import replace

from fourten.expression import Expression, numbers, operators, pairs_needed, write
from fourten.games.four.intermediate_values import intermediate_values
from fourten.games.four.puzzle import ANY_PAIRS, FourPuzzle
from fourten.games.four.solver import Analysis, Detour, analyse, match
from fourten.hint import Hint, Ladder
from fourten.wording import counted, listing, signs

KINDS = ("count", "parentheses", "never", "always", "fraction", "value", "operators", "order")

_PARENTHESES = (
    "It can be done without parentheses.",
    "Every solution needs parentheses.",
    "Every solution needs two pairs of parentheses.",
)
_DETOURS: dict[Detour, str] = {
    "none": "It can be done without a fraction or a negative value on the way.",
    "fraction": "Every solution passes through a fraction.",
    "negative": "Every solution passes through a negative value.",
    "both": "Every solution passes through a fraction and goes below zero.",
    "either": "Every solution passes through a fraction or a negative value.",
}
_MINE = "The solution I have in mind"


def ladder(puzzle: FourPuzzle, solution: Expression | None, ideas: int) -> Ladder:
    """The rungs; the last ones describe `solution`, which is None only if there is none."""
    if solution is None:
        return Ladder((Hint("count", why_unsolvable(puzzle), "0"),), None)
    analysis = analyse(puzzle)
    count = Hint("count", _count(analysis.count, ideas), str(analysis.count))
    offers = [(count, True), *_of_all(analysis), *_of_one(analysis, solution)]
    return Ladder(
        tuple(hint for hint, is_rung in offers if is_rung),
        write(solution),
        tuple(hint for hint, is_rung in offers if not is_rung),
    )


def _of_all(analysis: Analysis) -> Iterator[tuple[Hint, bool]]:
    """What holds for all solutions, each with whether it is worth a rung."""
    puzzle, never, always = analysis.puzzle, analysis.never_used, analysis.always_used
    fraction = Hint("fraction", _DETOURS[analysis.detour], analysis.detour)
    pairs = analysis.fewest_pairs or 0
    yield Hint("parentheses", _PARENTHESES[pairs], str(pairs)), puzzle.max_pairs > 0
    if puzzle.max_pairs == 0:
        yield fraction, True

    text = "Each allowed operator is in some solution."
    if never:
        text = f"No solution uses {signs(listing(never, 'or'))}."
    yield Hint("never", text, "".join(never)), bool(never)

    text = "No operator is in every solution."
    if always:
        text = f"Every solution uses {signs(listing(always))}."
    # With one operator left, that every solution uses it is no news.
    news = bool(always) and len(puzzle.allowed) - len(never) > 1
    yield Hint("always", text, "".join(always)), news

    if puzzle.max_pairs > 0:
        yield fraction, analysis.detour != "none"


def _count(solutions: int, ideas: int) -> str:
    text = "There is exactly 1 solution" if solutions == 1 else f"There are {solutions} solutions"
    if ideas > solutions:  # a difference of squares, and its factors
        return f"{text}, but {ideas} ideas: two of the ideas are the same in algebra."
    return f"{text}." if ideas == solutions else f"{text}, built on {counted(ideas, 'idea')}."


def _of_one(analysis: Analysis, solution: Expression) -> Iterator[tuple[Hint, bool]]:
    if values := intermediate_values(analysis.puzzle, solution):
        made = max(values, key=values.__getitem__)
        yield Hint("value", f"{_MINE} passes through {made}.", str(made), particular=True), True
    else:
        yield Hint("value", f"{_MINE} makes no new value on the way.", particular=True), False
    symbols = operators(solution)
    # An earlier rung said that they can be avoided, which would mislead here.
    also = " and parentheses" if pairs_needed(solution) and analysis.without_parentheses else ""
    text = f"{_MINE} uses {' '.join(signs(symbols))}{also}, in some order."
    yield Hint("operators", text, symbols + ("()" if also else ""), particular=True), True
    order = list(map(str, numbers(solution)))
    text = f"{_MINE} has its numbers in the order {', '.join(order)}."
    yield Hint("order", text, " ".join(order), particular=True), True


def why_unsolvable(puzzle: FourPuzzle) -> str:
    """That there is no solution, and the least lifting of rules that would give one."""
    single = {signs(ban): puzzle.toggled(ban) for ban in puzzle.banned}
    more_pairs = [replace(puzzle, max_pairs=n) for n in range(puzzle.max_pairs + 1, ANY_PAIRS + 1)]
    lifts = [name for name, eased in single.items() if match(eased).solutions]
    if enough := next((eased for eased in more_pairs if match(eased).solutions), None):
        lifts.append("parentheses" if enough.max_pairs == 1 else "two pairs of parentheses")
    if lifts:
        return f"It has no solution. Allowing {listing(lifts, 'or')} would give it one."
    if match(replace(puzzle, banned="", max_pairs=ANY_PAIRS)).solutions:
        return "It has no solution. Lifting more than one of its rules would give it one."
    return "It has no solution, with any operators and any parentheses."
