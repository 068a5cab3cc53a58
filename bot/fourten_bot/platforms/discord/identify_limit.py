"""Discord resets a token that identifies 1,000 times in a day, as a crash loop would.

All processes draw on one allowance in the store: 200 at once, and then one every two minutes,
which is 920 in any day.
"""

import asyncio
import logging

from fourten_bot.engine.engine import Engine
from fourten_bot.store.transaction import DAY, Record, Slot, Transaction

log = logging.getLogger(__name__)

AT_ONCE = 200
REFILL_SECONDS = 120


class IdentifyLimit(Record):
    full_at: float = 0


_SLOT = Slot("identifies:discord", IdentifyLimit, DAY)


async def spend(tx: Transaction, now: float) -> None:
    full_at = max((await tx.get(_SLOT)).full_at, now)
    tx.put(_SLOT, IdentifyLimit(full_at=full_at + REFILL_SECONDS))


async def seconds_to_wait(engine: Engine) -> float:
    allowance = await Transaction(engine.store).get(_SLOT)
    return max(0, allowance.full_at - engine.clock() - (AT_ONCE - 1) * REFILL_SECONDS)


async def wait(engine: Engine) -> None:
    if seconds := await seconds_to_wait(engine):
        log.warning(
            "The bot has connected to Discord very often, as in a crash loop. "
            "It waits %.0f s, so that Discord does not reset the token",
            seconds,
        )
        await asyncio.sleep(seconds)
