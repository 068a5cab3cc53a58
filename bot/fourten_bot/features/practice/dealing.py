"""Dealing a fresh puzzle, and getting one ready to be played."""

import asyncio
from collections.abc import Iterable
from random import Random

from fourten import Puzzle
from fourten.games import Game, rules_of
from fourten.levels import Level
from fourten_bot.engine.feature import Features


async def deal(
    features: Features, game: Game, level: Level, rng: Random, now: float, seen: Iterable[str]
) -> Puzzle:
    """Avoids the hands in `seen`, and those that a feature has reserved."""
    avoid = frozenset(seen).union(
        *(f.reserved_hands(game, now) for f in features if f.reserved_hands)
    )
    if game.slow:
        return await prepared(await asyncio.to_thread(game.deal, level, rng, avoid))
    return game.deal(level, rng, avoid)


async def prepared(puzzle: Puzzle) -> Puzzle:
    """The puzzle, with any slow solving done off the event loop."""
    if (rules := rules_of(puzzle)).slow:
        await asyncio.to_thread(rules.prepare, puzzle)
    return puzzle
