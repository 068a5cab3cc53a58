"""Walking through Redis's keys without missing any.

A cursor means nothing to any server process but the one that gave it. So a walk keeps to one
connection, checks that the process behind it has stayed the same, and otherwise starts again.
"""

from collections.abc import AsyncIterator
from contextlib import suppress

from redis.asyncio import ConnectionPool
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import ResponseError

from fourten_bot.store.redis_connection import DedicatedConnection

_TRIES, _BATCH = 3, 1000


async def scanned(
    pool: ConnectionPool, pattern: str, hash_key: str = ""
) -> AsyncIterator[list[str]]:
    """Batches of the matching keys, or of a hash's fields. A name may come more than once."""
    command = ("HSCAN", hash_key) if hash_key else ("SCAN",)
    for tries_left in reversed(range(_TRIES)):
        connection, cursor = DedicatedConnection(pool, reconnects=False), ""
        try:
            server = await _run_id(connection)
            while cursor != "0":
                cursor, found = await connection.call(
                    *command, cursor or 0, "MATCH", pattern, "COUNT", _BATCH
                )
                yield found[::2] if hash_key else found
            if await _run_id(connection) != server:  # a proxy can keep the connection open
                raise RedisConnectionError("It restarted while its keys were being read.")
            return
        except RedisConnectionError:
            if not tries_left:
                raise
        finally:
            await connection.close()


async def _run_id(connection: DedicatedConnection) -> list[str]:
    with suppress(ResponseError):  # a managed Redis may refuse INFO
        lines = (await connection.call("INFO", "server")).splitlines()
        return [line for line in lines if line.startswith("run_id:")]
    return []
