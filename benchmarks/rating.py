"""Simulated players against the puzzle rating: `python -m benchmarks.rating`."""

import asyncio
from itertools import product
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory

import fourten
from fourten_bot.app import FEATURES
from fourten_bot.chat.request import Player, Request
from fourten_bot.engine.engine import Engine
from fourten_bot.store.sqlite import SqliteStore

SETTLING, COUNTED, PLAYERS = 20, 50, 10
STRENGTHS = (6, 8, 12, 20, 35)
"""The difficulty, in seconds, at which a player solves half of the puzzles."""
SLOPES = (2, 4)


async def share_solved(
    engine: Engine, game: str, strength: float, slope: float, seed: int
) -> float:
    player, rng = Player("bench", f"{game}-{strength}-{slope}-{seed}"), Random(seed)
    solved = []
    for _ in range(SETTLING + COUNTED):
        dealt = await engine.handle(Request(player.private_chat, player, "puzzle", game))
        puzzle = dealt.replies[0].puzzle
        assert puzzle
        odds = (strength / (fourten.rate(puzzle).difficulty or 0)) ** slope
        solved.append(rng.random() < odds / (1 + odds))
        ending = ("check", fourten.solve(puzzle).solutions[0]) if solved[-1] else ("reveal", "")
        await engine.handle(Request(player.private_chat, player, *ending))
    return sum(solved[SETTLING:]) / COUNTED


async def main() -> None:
    with TemporaryDirectory() as folder:
        engine = Engine(FEATURES, SqliteStore(Path(folder, "store"), ""), rng=Random(410))
        for game, strength in product(("10", "24"), STRENGTHS):
            shares = [
                await share_solved(engine, game, strength, slope, seed)
                for slope, seed in product(SLOPES, range(PLAYERS))
            ]
            within = sum(0.65 <= each <= 0.85 for each in shares)
            print(f"{game}, strength {strength:2}: mean {mean(shares):.0%},", end=" ")
            print(f"{min(shares):.0%} to {max(shares):.0%}, {within} of {len(shares)} in range")
        await engine.store.close()


if __name__ == "__main__":
    asyncio.run(main())
