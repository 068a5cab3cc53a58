"""Judging an answer to a four-number puzzle."""

from fourten.answers.faults import exact_verdict, require_numbers, require_value
from fourten.answers.stepwise import read_answer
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
