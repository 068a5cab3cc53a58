"""Reading a whole message as an answer. Every way of answering comes through here."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from fourten.answers.reading import MAX_LENGTH, bare, expression_in
from fourten.expression import numbers
from fourten.message import Message, sentences
from fourten.typed import normalise
from fourten.verdict import Reason, WrongAnswerError
from fourten.wording import signs

T = TypeVar("T")

_ARITHMETIC = re.compile(r"[\d)\]}]\s*[-+*/:^]+\s*[\d(\[{]|\d\s*[(\[{]\s*\d")
_EXPRESSION = re.compile(r"[\d(\[{][\d ()\[\]{}+*/:-]*[\d)\]}]")
_NOT_ARITHMETIC = re.compile(r"[^\W\d]|[√∛]|!\Z")
_LONGEST_QUOTED = 40


def read_message(reader: Callable[[str], T], answer: str) -> T:
    """What the reader makes of the answer or, if it cannot read that, of its plain form."""
    text = bare(answer)
    try:
        return reader(text)
    except WrongAnswerError as error:
        fault = error.verdict
    # A closing ! may be a factorial or a cheer.
    in_doubt = fault.reason is Reason.UNREADABLE or text.endswith("!")
    if fault.reason is Reason.UNREADABLE and (plain := _plain(text)) != text:
        try:
            return reader(bare(plain))
        except WrongAnswerError as error:
            fault = error.verdict
    advice = None
    if in_doubt and _NOT_ARITHMETIC.search(text) and (part := longest_expression(text)):
        advice = Message("Did you mean {answer}? If so, send just that.", answer=signs(part))
    raise WrongAnswerError(fault.reason, sentences(fault.wording, advice))


def has_arithmetic(message: str) -> bool:
    return bool(_ARITHMETIC.search(_plain(normalise(message[:MAX_LENGTH]))))


@lru_cache(256)
def longest_expression(message: str) -> str | None:
    """What stands around it may change its value, so it may be queried but never judged."""
    text = _plain(normalise(message[:MAX_LENGTH]))
    part = max(_EXPRESSION.findall(text), key=len, default="")
    if len(part) > _LONGEST_QUOTED:
        return None
    expression = expression_in(part)
    return part if expression is not None and len(numbers(expression)) > 2 else None


@lru_cache(256)
def _plain(text: str) -> str:
    """With signs for operator words and cards, and without the talk around it."""
    # These take a while to load, and most answers need neither.
    from fourten.answers.talk import without_talk
    from fourten.answers.vocabulary import with_signs

    return without_talk(with_signs(text))
