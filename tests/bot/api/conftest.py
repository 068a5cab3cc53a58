import asyncio
from contextlib import AsyncExitStack

import httpx
import pytest

from fourten_bot.api.app import create_app
from fourten_bot.runtime.http import serve_http
from fourten_bot.settings import Settings
from tests.support.redis_server import free_port
from tests.support.waiting import PATIENCE


@pytest.fixture
async def start_api():
    """`await start_api(**settings)` gives a client of a real uvicorn in this process."""
    stop, servers = asyncio.Event(), []

    async def start(**settings):
        app, port = create_app(Settings(_env_file=None, **settings), {}), free_port()
        servers.append(asyncio.create_task(serve_http(app, "127.0.0.1", port, stop)))
        await asyncio.sleep(0)  # it listens before its first pause
        # Plain HTTP needs no certificates, and loading them is slow.
        client = httpx.AsyncClient(
            base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, verify=False
        )
        return await clients.enter_async_context(client)

    async with AsyncExitStack() as clients:
        yield start
    stop.set()
    await asyncio.gather(*servers)


@pytest.fixture
async def api(start_api):
    return await start_api(api_requests_per_minute=0)
