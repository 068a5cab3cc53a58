"""Judging an answer to a four-number puzzle."""

from fourten.answers.faults import require_numbers, require_value
from fourten.answers.stepwise import read_answer
from fourten.expression import Expression, operators, pairs_needed
from fourten.games.four.puzzle import FourPuzzle
from fourten.verdict import Reason, Verdict, WrongAnswerError
from fourten.wording import listing, signs, spelled


def check(puzzle: FourPuzzle, answer: str) -> Verdict:
    try:
        reading = read_answer(answer, puzzle.numbers)
        require_numbers(reading.numerals, puzzle.numbers)
        _require_rules(puzzle, reading.expression)
        made = require_value(reading.expression)
        reading.require_no_slip()
    except WrongAnswerError as error:
        return error.verdict
    if made != puzzle.target:
        return Verdict(Reason.WRONG_VALUE, f"That makes {made}, not {puzzle.target}.")
    return Verdict(Reason.CORRECT, f"Correct: that makes {puzzle.target}.", 0)


def _require_rules(puzzle: FourPuzzle, expression: Expression) -> None:
    pairs = pairs_needed(expression)
    broken = [signs(symbol) for symbol in puzzle.banned if symbol in operators(expression)]
    if pairs and not puzzle.max_pairs:
        broken.append("parentheses")
    if broken:
        message = f"That uses {listing(broken)}, which this puzzle bans."
        raise WrongAnswerError(Reason.BANNED_OPERATOR, message)
    if pairs > puzzle.max_pairs:
        message = f"That needs {spelled(pairs)} pairs of parentheses, and the limit is one pair."
        raise WrongAnswerError(Reason.TOO_MANY_PARENTHESES, message)
