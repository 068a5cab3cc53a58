"""The library's functions. Each takes a puzzle, its text or its numbers."""

from collections.abc import Iterable
from typing import TypeAlias

from fourten.coach import full_ladder
from fourten.games import parse_puzzle, rules_of
from fourten.hint import Hint
from fourten.puzzle import Puzzle
from fourten.rules import Nearest, Rating, Solved
from fourten.verdict import Verdict

PuzzleLike: TypeAlias = Puzzle | str | Iterable[int]


def _read(puzzle: PuzzleLike) -> Puzzle:
    if isinstance(puzzle, Puzzle):
        return puzzle
    if isinstance(puzzle, Iterable) and not isinstance(puzzle, bytes):
        return parse_puzzle(puzzle if isinstance(puzzle, str) else " ".join(map(str, puzzle)))
    raise TypeError(f"Give a Puzzle, its text or its numbers, not {type(puzzle).__name__}.")


def solve(puzzle: PuzzleLike) -> Solved:
    """The solutions, and the facts that hold for all of them. Nothing is cached."""
    puzzle = _read(puzzle)
    return rules_of(puzzle).solve(puzzle)


def nearest(puzzle: PuzzleLike) -> Nearest | None:
    """One best answer, if there is any. In Countdown a shortest, found without listing the rest."""
    puzzle = _read(puzzle)
    return rules_of(puzzle).nearest(puzzle)


def rate(puzzle: PuzzleLike) -> Rating:
    """How many really different solutions there are, and how hard one is to find."""
    puzzle = _read(puzzle)
    return rules_of(puzzle).rate(puzzle)


def hints(puzzle: PuzzleLike) -> tuple[Hint, ...]:
    """The hint ladder, gentlest first."""
    return full_ladder(_read(puzzle))


def check(puzzle: PuzzleLike, answer: str) -> Verdict:
    """Judge an answer as a person typed it. No answer makes this raise."""
    puzzle = _read(puzzle)
    return rules_of(puzzle).check(puzzle, answer)
