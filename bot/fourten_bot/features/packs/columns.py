"""Which columns of a table hold a puzzle's numbers, its target and its rules."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from fourten import PuzzleError, parse_puzzle
from fourten.message import Message
from fourten_bot.chat.refusal import RefusalError
from fourten_bot.features.packs.cells import Row

_HAND = re.compile(r"(puzzle|hand|digit|number|num|card|tile|problem|n|d)s?[ _#]*\d?|[a-f]")
_TARGET = re.compile(r"(target|goal)\b.*|(to )?make|equals|=")
_RULES = re.compile(r"(ban|banned|rule|restriction|without|not allowed)s?( \w+)?")
STATED_TARGET = re.compile(r"\b(?:make|target|goal)\b[ :=]*(\d+)|\b(24)[ -]game", re.IGNORECASE)
"""In a title."""
_HAND_SIZES = (4, 6)
_SAMPLE = 40


class Columns(NamedTuple):
    hand: Sequence[int] = ()
    """Without any, each whole line is a puzzle."""
    target: int | None = None
    rules: int | None = None


def named_by(header: Row, rows: Sequence[Row]) -> Columns:
    """A column called `number` may only count the rows, so the values still have a say."""
    names = [cell.casefold() for cell in header.cells]

    def called(pattern: re.Pattern[str]) -> list[int]:
        return [at for at, name in enumerate(names) if pattern.fullmatch(name)]

    target, rules = (next(iter(called(each)), None) for each in (_TARGET, _RULES))
    others = [at for at in range(len(names)) if at not in (target, rules)]
    hand = _hand_among(called(_HAND), rows) or _hand_among(others, rows)
    if rules is None:  # such as a column of notes that say "no +"
        rules = _rules_among([at for at in others if at not in hand], rows)
    return Columns(hand, target, rules) if hand else guessed(rows)


def is_header(row: Row) -> bool:
    names = [cell.casefold() for cell in row.cells]
    named = any(pattern.fullmatch(name) for name in names for pattern in (_HAND, _TARGET))
    return named and not any(map(str.isdecimal, names)) and not STATED_TARGET.search(row.text)


def guessed(rows: Sequence[Row]) -> Columns:
    columns = list(range(max(len(row.cells) for row in rows)))
    if len(columns) == 1 or not (hand := _hand_among(columns, rows)):
        return Columns()
    after = [at for at in columns if at > hand[-1]]
    targets = (at for at in after if _mostly(rows, at, lambda cell: cell in ("10", "24")))
    if len(hand) in (5, 7):
        return Columns(hand[:-1], hand[-1], _rules_among(after, rows))
    return Columns(hand, next(targets, None), _rules_among(after, rows))


def _rules_among(columns: list[int], rows: Sequence[Row]) -> int | None:
    return next((at for at in columns if _mostly(rows, at, _is_rule, filled=True)), None)


def _is_rule(cell: str) -> bool:
    with suppress(PuzzleError):
        return not cell[0].isdigit() and parse_puzzle(f"1234 {cell}") != parse_puzzle("1234")
    return False


def _hand_among(columns: list[int], rows: Sequence[Row]) -> list[int]:
    # Three digits may be a hand that lost its zero, or else a Countdown tile or target.
    longer = (at for at in columns if any(len(row.cell(at)) > 3 for row in rows))
    whole = [at for at in longer if _mostly(rows, at, _is_hand)]
    if len(whole) > 1:  # such as a year or an id beside the puzzles
        whole = [at for at in whole if not _is_label(rows, at)] or whole
    if len(whole) > 1:
        raise _unclear()
    if whole:
        return whole
    numbers = [at for at in columns if _mostly(rows, at, str.isdecimal)]
    if len(numbers) not in (1, *_HAND_SIZES) and numbers and _counts_rows(rows, numbers[0]):
        numbers = numbers[1:]
    if len(numbers) in (2, 3) or len(numbers) > 7:
        raise _unclear()
    if len(numbers) == 5 and not _mostly(rows, numbers[-1], lambda cell: len(cell) > 1):
        raise _unclear()
    return numbers


def _unclear() -> RefusalError:
    return RefusalError(
        Message(
            "I cannot tell which columns hold the puzzles, so nothing was saved. Add a first row "
            "that names them: puzzle or, for a hand in four cells, a, b, c and d; and any target."
        )
    )


def _mostly(
    rows: Sequence[Row], column: int, test: Callable[[str], object], *, filled: bool = False
) -> bool:
    cells = [row.cell(column) for row in rows[:_SAMPLE] if row.cell(column) or not filled]
    return 2 * sum(bool(test(cell)) for cell in cells) >= max(len(cells), 1)


def _is_hand(cell: str) -> bool:
    """Not a date or a worked answer, which may also read as a puzzle."""
    if re.fullmatch(r"\d{3,4}|\d+(?:[ ,]+\d+){3,5}", cell):
        return True
    with suppress(PuzzleError):
        is_arithmetic = re.search(r"\d ?[-+*/.:] ?\(?\d", cell) and not re.search("->|→", cell)
        return not is_arithmetic and bool(parse_puzzle(cell))
    return False


def _is_label(rows: Sequence[Row], column: int) -> bool:
    same = len({row.cell(column) for row in rows}) == 1
    return len(rows) > 1 and (same or _counts_rows(rows, column))


def _counts_rows(rows: Sequence[Row], column: int) -> bool:
    numbers = [int(cell[:9]) for row in rows if (cell := row.cell(column)).isdecimal()]
    return len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
