"""Dealing rounds from the show's tiles."""

import re
from collections.abc import Collection, Sequence
from random import Random

from fourten.expression import numbers
from fourten.games.countdown.puzzle import TARGETS, TILES, CountdownPuzzle
from fourten.games.countdown.techniques import technique_of
from fourten.levels import Level
from fourten.message import Message
from fourten.puzzle import PuzzleError

LARGE = (25, 50, 75, 100)
SMALL = (*range(1, 11), *range(1, 11))

_COUNTS = ("no", "one", "two", "three", "four", "five", "six")
_LARGE_SHARES = (2, 8, 6, 2, 2)
"""How often a round has no large tile, one, and so on, unless a player chooses."""


def deal(
    level: Level, rng: Random, avoid: Collection[str] = (), large: int | None = None
) -> CountdownPuzzle:
    """A round of this level that can be made exactly, and takes at least two steps."""
    from fourten.games.countdown.search import Search
    from fourten.games.countdown.solver import analyse

    large = _how_many_large(rng) if large is None else large
    while True:
        puzzle = _draw(rng, large)
        best = next(Search(puzzle.numbers).nearest(puzzle.target))
        fair = best.value == puzzle.target and len(best.tiles) > 2 and puzzle.hand not in avoid
        if fair and analyse(puzzle).rating.level == level:
            return puzzle


def deal_like(
    technique: str, _level: Level, rng: Random, avoid: Collection[str]
) -> CountdownPuzzle:
    """An exact round whose hints teach the technique, at any level: some have only one."""
    from fourten.games.countdown.search import nearest
    from fourten.games.countdown.solver import analyse

    while True:
        puzzle = _draw(rng, _how_many_large(rng))
        distance, quickest = nearest(puzzle.numbers, puzzle.target)
        fair = not distance and len(numbers(quickest)) > 2 and puzzle.hand not in avoid
        if fair and technique_of(quickest).id == technique:
            described = analyse(puzzle).shortest[0].expression
            if technique_of(described).id == technique:
                return puzzle


def _draw(rng: Random, large: int) -> CountdownPuzzle:
    tiles = (*rng.sample(LARGE, large), *rng.sample(SMALL, TILES - large))
    return CountdownPuzzle(tiles, rng.choice(TARGETS))


def _how_many_large(rng: Random) -> int:
    return rng.choices(range(len(_LARGE_SHARES)), _LARGE_SHARES)[0]


def large_tiles_in(words: Sequence[str]) -> int:
    """How many a player asks for: `2`, `two large`, `6 small`, `1 big and 5 small`."""
    digits = {word: str(count) for count, word in enumerate(_COUNTS)} | {"none": "0", "zero": "0"}
    text = " ".join(digits.get(word, word) for word in words)
    text = re.sub(r"\b(?:with|and|please|tiles?|numbers?|ones)\b|[:=]", " ", text).strip()
    size = r"(\d)[\s-]*(larges?|bigs?|smalls?|from\s+the\s+top|$)\s*"
    text = re.sub(r"\A(large|big|small)\s*(\d)\Z", r"\2 \1", text)
    asked = {TILES - int(n) if "small" in kind else int(n) for n, kind in re.findall(size, text)}
    if re.sub(size, "", text) or len(asked) != 1 or not asked <= set(range(len(LARGE) + 1)):
        raise PuzzleError(
            Message("Say how many large tiles you want, from 0 to 4, as in countdown 2.")
        )
    return asked.pop()
