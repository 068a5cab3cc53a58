"""Pasted or saved text as numbered rows of cells."""

import csv
import io
import re
import unicodedata
from typing import NamedTuple

from charset_normalizer import from_bytes

from fourten.message import Message
from fourten_bot.chat.refusal import RefusalError

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
"""Those in which spreadsheets save text."""
_SEPARATORS = "\t;|,"
_BEFORE_A_HAND = re.compile(r"(?<![=>\s,])[\s,]++(?=\d{4}\b)")
"""It can start only where a run of separators does, or a long run would take quadratic time."""
_LIST_MARK = re.compile(r"\A(?:\d{1,4}[.)]|[-•*]) (?=\d)")
_FENCE = re.compile(r"`+(?:csv|text)?")
# As text, as a formula that keeps a zero, with decimals, or with a thousands separator.
_DRESSED_NUMBER = re.compile(r"""['=]?"?(?:(\d)[,.'’](?!000\b)(\d{3})|(\d+))(?:[.,]0+)?"?""")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))


def text_of(data: bytes) -> str:
    text = from_bytes(data, cp_isolation=_ENCODINGS).best()
    if text is None or "\0" in str(text):
        raise RefusalError(
            Message("I cannot read that as text. In a spreadsheet, save it as CSV UTF-8 first.")
        )
    return str(text)


def rows_of(text: str) -> list[Row]:
    """Without the blank ones. A single line, as Discord makes of a paste, is a list of puzzles."""
    text = unicodedata.normalize("NFKC", _FENCE.sub("", text.removeprefix("\ufeff")))
    if len(text.strip().splitlines()) == 1:
        parts = (part for each in re.split("[;|]+", text) for part in _BEFORE_A_HAND.split(each))
        rows = [Row(at, [_cleaned(part.strip(" ,\r\n"))]) for at, part in enumerate(parts, 1)]
        rows = [row for row in rows if row.text]
        if not all(row.text.isdigit() and len(row.text) < 3 for row in rows):
            return rows
    lines = re.sub('"[^"]*"', "", text).splitlines()
    separator = max(_SEPARATORS, key=lambda sign: sum(sign in line for line in lines))
    reader = csv.reader(io.StringIO(text, None), delimiter=separator, skipinitialspace=True)
    try:
        # Counted as a spreadsheet does, in which a cell may hold several lines.
        rows = [
            Row(at, [cell and _cleaned(cell) for cell in cells])
            for at, cells in enumerate(reader, 1)
            if any(cells)
        ]
    except csv.Error:
        raise RefusalError(
            Message("Line {line} is too long, or opens a quote.", line=reader.line_num)
        ) from None
    return [row for row in rows if row.text]


def _cleaned(cell: str) -> str:
    cell = _LIST_MARK.sub("", " ".join(cell.split()))
    number = _DRESSED_NUMBER.fullmatch(cell)
    return "".join(number.groups("")) if number else cell
