"""Discord resets a token that identifies 1,000 times in a day, as a crash loop would.

All processes share one token bucket in the store: 200 at once, and then one every two minutes,
which is 920 in any day.
"""

import asyncio
import logging

from fourten_bot.engine.engine import Engine
from fourten_bot.store.transaction import DAY, Record, Slot, Transaction
from fourten_bot.token_bucket import TokenBucket

log = logging.getLogger(__name__)

_BUCKET = TokenBucket(per_second=1 / 120, burst=200)


class IdentifyLimit(Record):
    full_at: float = 0


_SLOT = Slot("identifies:discord", IdentifyLimit, DAY)


async def spend(tx: Transaction, now: float) -> None:
    limit = await tx.get(_SLOT)
    tx.put(_SLOT, limit.but(full_at=_BUCKET.take(limit.full_at, now)))


async def seconds_to_wait(engine: Engine) -> float:
    limit = await Transaction(engine.store).get(_SLOT)
    return _BUCKET.wait(limit.full_at, engine.clock())


async def wait(engine: Engine) -> None:
    if seconds := await seconds_to_wait(engine):
        log.warning(
            "The bot has connected to Discord very often, as in a crash loop. "
            "It waits %.0f s, so that Discord does not reset the token",
            seconds,
        )
        await asyncio.sleep(seconds)
