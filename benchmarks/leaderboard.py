"""A leaderboard at 10,000 and at 100,000 players, on Redis: `python -m benchmarks.leaderboard`."""

import asyncio
import time
from datetime import UTC, datetime
from random import Random

from benchmarks.rig import percentile, redis_server
from fourten_bot.app import FEATURES
from fourten_bot.chat.request import Chat, Player, Request
from fourten_bot.engine.engine import Engine
from fourten_bot.features.standings.boards import award
from fourten_bot.features.standings.leaderboard import PAGE
from fourten_bot.records.community import save_member
from fourten_bot.store.redis import RedisStore
from fourten_bot.store.transaction import Transaction

SIZES = (10_000, 100_000)


async def _fill(engine: Engine, chat: Chat, size: int) -> None:
    rng, today = Random(size), datetime.now(UTC).date()
    for start in range(0, size, 1000):
        tx = Transaction(engine.store)
        for at in range(start, start + 1000):
            await save_member(tx, chat, Player(chat.platform, str(at), f"Player {at}"))
            award(tx, chat, "race", today, str(at), rng.randrange(5000))
        await tx.commit()


async def _run(url: str) -> None:
    engine, rng = Engine(FEATURES, RedisStore(url, "")), Random(0)
    chats = {size: Chat("benchmark", str(size)) for size in SIZES}
    times: dict[int, list[float]] = {size: [] for size in SIZES}
    for size, chat in chats.items():
        await _fill(engine, chat, size)
    for _ in range(2000):
        for size, chat in chats.items():
            player, page = (
                Player(chat.platform, str(rng.randrange(size))),
                rng.randrange(size // PAGE),
            )
            start = time.perf_counter()
            [reply], _ = await engine.handle(
                Request(chat, player, "leaderboard", f"all {page + 1}")
            )
            times[size].append(time.perf_counter() - start)
            assert f" of {size:,}, " in str(reply.parts[-1])
    small, large = (percentile(times[size], 0.5) for size in SIZES)
    print(f"A random page with the caller's place: {small * 1e3:.2f} ms and {large * 1e3:.2f} ms")
    print(f"{large / small:.2f}x at ten times the players")
    await engine.store.close()


if __name__ == "__main__":
    with redis_server() as redis:
        asyncio.run(_run(redis.url))
