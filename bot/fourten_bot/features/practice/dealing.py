"""Dealing a fresh puzzle, and getting one ready to be played."""

import asyncio
from collections.abc import Iterable
from datetime import UTC, datetime
from random import Random

from fourten import Puzzle
from fourten.dailies import coming_hands, daily, number_of
from fourten.games import Game, rules_of
from fourten.levels import Level
from fourten_bot.records.progress import KEPT_DAYS


async def deal(game: Game, level: Level, rng: Random, now: float, seen: Iterable[str]) -> Puzzle:
    """Not a hand of a coming daily either: giving it up now would cost that day's streak."""
    today = number_of(datetime.fromtimestamp(now, UTC).date())
    avoid = {*seen, *coming_hands(game.name, today, KEPT_DAYS)}
    if rules_of(daily(game.name, today)).slow:
        return await prepared(await asyncio.to_thread(game.deal, level, rng, avoid))
    return game.deal(level, rng, avoid)


async def prepared(puzzle: Puzzle) -> Puzzle:
    """The puzzle, with any slow solving done off the event loop."""
    if (rules := rules_of(puzzle)).slow:
        await asyncio.to_thread(rules.prepare, puzzle)
    return puzzle
