"""A named way of solving, which players can learn and look out for."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from fourten.message import Message


class Technique(NamedTuple):
    id: str
    """Programs, stores and buttons hold this."""
    name: Message
    keywords: str = ""
    """Other words that ask for it, with spaces between."""
    dealt: bool = True
    """Whether any puzzle that is dealt needs it."""


def techniques_named(text: str, techniques: Sequence[Technique]) -> list[Technique]:
    """Those with this id or name or, failing that, this keyword."""
    wanted, dealt = _words(text), [each for each in techniques if each.dealt]
    exact = [each for each in dealt if wanted in (_words(each.id), _words(str(each.name)))]
    return exact or [each for each in dealt if wanted in map(_words, each.keywords.split())]


def _words(text: str) -> list[str]:
    words = re.findall(r"\w+", text.lower())
    return [word.removesuffix("s") for word in words if word not in ("a", "and", "then")]
