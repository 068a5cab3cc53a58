"""A named way of solving, which players can learn and look out for."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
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


def techniques_named(text: str, techniques: Sequence[Technique]) -> Sequence[Technique]:
    """Those with this id or name or, failing that, this keyword."""
    return techniques_by_name(tuple(techniques)).get(name_key(text), ())


def name_key(text: str) -> str:
    """What the ways of typing one name have in common."""
    words = re.findall(r"\w+", text.lower())
    return "-".join(word.removesuffix("s") for word in words if word not in ("a", "and", "then"))


@cache
def techniques_by_name(techniques: tuple[Technique, ...]) -> dict[str, list[Technique]]:
    dealt, named = [each for each in techniques if each.dealt], defaultdict(list)
    for each in dealt:
        for keyword in each.keywords.split():
            named[name_key(keyword)].append(each)
    return named | {name_key(name): [each] for each in dealt for name in (each.id, str(each.name))}
