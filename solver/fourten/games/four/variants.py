"""Deals by wish: puzzles that need a technique, or that have certain bans."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from random import Random

from fourten.games.four.dealing import TARGETS, deal_from, needing, with_bans
from fourten.games.four.parse import parse
from fourten.games.four.puzzle import FourPuzzle
from fourten.games.four.techniques import TECHNIQUES
from fourten.levels import Level
from fourten.message import Message
from fourten.puzzle import PuzzleError
from fourten.technique import techniques_named


def dealer(
    target: int, words: Sequence[str]
) -> Callable[[Level, Random, Collection[str]], FourPuzzle]:
    text = " ".join(words)
    if named := techniques_named(text, TECHNIQUES):
        # 24 never needs some techniques, so those are dealt from 4=10.
        stocks = ([p for each in named for p in needing(t, each.id)] for t in (target, TARGETS[0]))
        return partial(deal_from, next(filter(None, stocks)))
    try:
        rules = parse(f"1 2 3 4 = {target} {text}")
    except PuzzleError:
        raise PuzzleError(
            Message(
                "Give a level (easy, medium, hard or expert), a game (24, countdown or change), "
                "a technique such as fractions, a ban such as no +, or a puzzle such as 1158."
            )
        ) from None
    return partial(_deal_with_bans, rules)


def _deal_with_bans(
    rules: FourPuzzle, level: Level, rng: Random, avoid: Collection[str]
) -> FourPuzzle:
    if not (puzzles := with_bans(rules.target, rules.banned, rules.max_pairs)):
        raise PuzzleError(Message("No hand can be solved with those bans."))
    return deal_from(puzzles, level, rng, avoid)
