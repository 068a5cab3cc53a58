"""One address for a changing primary, as a managed Redis has."""

import asyncio
from contextlib import suppress

from tests.support.redis_server import RedisServer, free_port


class RedisAddress:
    def __init__(self, primary: RedisServer):
        self.primary, self._writers = primary, set()

    async def __aenter__(self) -> "RedisAddress":
        self._listener = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.url = f"redis://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}/0"
        return self

    async def __aexit__(self, *_) -> None:
        self._listener.close()
        for writer in self._writers:
            writer.close()
        await asyncio.sleep(0.01)

    def fail_over_to(self, new: RedisServer) -> None:
        """The old primary keeps its connections, and answers their writes with READONLY."""
        with self.primary.client() as old:
            old.replicaof("127.0.0.1", free_port())
        self.primary = new

    async def _connect(self, reader, writer) -> None:
        try:
            from_redis, to_redis = await asyncio.open_connection("127.0.0.1", self.primary.port)
        except OSError:
            writer.close()
        else:
            await asyncio.gather(self._copy(reader, to_redis), self._copy(from_redis, writer))

    async def _copy(self, reader, writer) -> None:
        self._writers.add(writer)
        with suppress(OSError):
            while data := await reader.read(2**16):
                writer.write(data)
        writer.close()
        self._writers.discard(writer)
