"""Judging an answer to a four-number puzzle."""

from collections import Counter

from fourten.answers.faults import exact_verdict, require_numbers, require_value
from fourten.answers.stepwise import answer_in, read_answer
from fourten.expression import Expression, operators, pairs_needed
from fourten.games.four.puzzle import FourPuzzle
from fourten.message import Message, listing
from fourten.verdict import Reason, Verdict, WrongAnswerError
from fourten.wording import signs, spelled


def check(puzzle: FourPuzzle, answer: str) -> Verdict:
    try:
        reading = read_answer(answer, puzzle.numbers)
        require_numbers(reading.numerals, puzzle.numbers)
        _require_rules(puzzle, reading.expression)
        made = require_value(reading.expression)
        reading.require_no_slip()
    except WrongAnswerError as error:
        return error.verdict
    return exact_verdict(str(made), puzzle.target)


def _require_rules(puzzle: FourPuzzle, expression: Expression) -> None:
    pairs = pairs_needed(expression)
    broken: list[object] = [
        signs(symbol) for symbol in puzzle.banned if symbol in operators(expression)
    ]
    if pairs and not puzzle.max_pairs:
        broken.append(Message("parentheses"))
    if broken:
        message = Message("That uses {items}, which this puzzle bans.", items=listing(broken))
        raise WrongAnswerError(Reason.BANNED_OPERATOR, message)
    if pairs > puzzle.max_pairs:
        message = Message(
            "That needs {several} pairs of parentheses, and the limit is one pair.",
            several=spelled(pairs),
        )
        raise WrongAnswerError(Reason.TOO_MANY_PARENTHESES, message)


def fragment(puzzle: FourPuzzle, answer: str) -> Message | None:
    """What a start on the puzzle makes, and what is left. It tells nothing of any solution."""
    found = answer_in(answer, puzzle.numbers)
    have = Counter(map(str, puzzle.numbers))
    if not found or len(found.numerals) < 2 or not (used := Counter(found.numerals)) < have:
        return None
    try:
        _require_rules(puzzle, found.expression)
        made = require_value(found.expression)
        found.require_no_slip()
    except WrongAnswerError as error:
        return error.verdict.wording
    left = listing((have - used).elements())
    return Message(
        "That makes {value}, with {numbers} still to use.", value=str(made), numbers=left
    )
