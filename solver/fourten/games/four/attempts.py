"""Following a player's attempts: what is right in them, and the solution nearest to them."""

from collections.abc import Sequence
from fractions import Fraction

from fourten.expression import Expression, numbers, steps, value
from fourten.games.four.difficulty import path_cost
from fourten.games.four.intermediate_values import intermediate_values
from fourten.games.four.natural_order import in_natural_order
from fourten.games.four.puzzle import FourPuzzle
from fourten.games.four.solver import match
from fourten.hint import Hint, attempt_hint
from fourten.message import Message


def nudge(puzzle: FourPuzzle, attempts: Sequence[Expression], given: Sequence[Hint]) -> Hint | None:
    """Of the attempts' values that a solution passes through, the one made of most numbers."""
    held = _held(puzzle, attempts)
    if not held:
        return None
    right = {made for tree in match(puzzle).trees() for made in intermediate_values(puzzle, tree)}
    told = {hint.fact for hint in given if hint.kind in ("attempt", "value")}
    # Each attempt has one thing to say: its lesser values would only repeat it.
    best = [
        max(shared, key=values.__getitem__)
        for values in (intermediate_values(puzzle, attempt) for attempt in reversed(attempts))
        if (shared := [made for made in values if made in right])
    ]
    made = max((each for each in best if str(each) not in told), key=held.__getitem__, default=None)
    if made is None:
        return None
    if _made_usefully(puzzle, attempts, made):
        return attempt_hint(made, Message("Build on it."))
    return attempt_hint(made, Message("Find another way to make it."))


def nearest(puzzle: FourPuzzle, attempts: Sequence[Expression]) -> Expression | None:
    """The spelling that shares most with the attempts; among equals, the most natural."""
    held = _held(puzzle, attempts)
    tried = {move for attempt in attempts for move in _moves(attempt)}

    def distance(tree: Expression) -> tuple[int, int, int]:
        shared = (
            [held[made] for made in intermediate_values(puzzle, tree) if made in held]
            if held
            else []
        )
        moves = len(tried.intersection(_moves(tree))) if tried else 0
        return -max(shared, default=0), -len(shared), -moves

    spellings = match(puzzle).trees(plain=True)
    best = min(spellings, key=lambda tree: (distance(tree), path_cost(puzzle, tree)), default=None)
    # Reordering it must not lose what it shares with the attempts.
    return None if best is None else min(in_natural_order(best), best, key=distance)


def _held(puzzle: FourPuzzle, attempts: Sequence[Expression]) -> dict[Fraction, int]:
    held: dict[Fraction, int] = {}
    for attempt in attempts:
        for made, size in intermediate_values(puzzle, attempt).items():
            held[made] = max(held.get(made, 0), size)
    return held


def _moves(expression: Expression) -> list[tuple[str, tuple[int, ...], Fraction]]:
    """Each step as its operator, the numbers that it joins and its value."""
    moves = []
    for step in steps(expression):
        try:
            moves.append((step.operator, tuple(sorted(numbers(step))), value(step)))
        except ZeroDivisionError:
            continue
    return moves


def _made_usefully(puzzle: FourPuzzle, attempts: Sequence[Expression], made: Fraction) -> bool:
    """Whether an attempt spends the same numbers on this value as some solution does."""
    spent = [used for attempt in attempts for _, used, got in _moves(attempt) if got == made]
    return any(
        got == made and used in spent
        for tree in match(puzzle).trees()
        for _, used, got in _moves(tree)
    )
