import asyncio

import pytest
from fastapi import FastAPI

from fourten_bot.app import FEATURES
from fourten_bot.engine.engine import Engine
from fourten_bot.platforms.service import HttpSite
from fourten_bot.platforms.telegram import client, pacing
from fourten_bot.runtime.http import serve_http
from fourten_bot.settings import Settings
from fourten_bot.store.base import StoreError
from fourten_bot.store.sqlite import SqliteStore


class GatedStore(SqliteStore):
    """Holds back or fails the commits of updates, and lets those of leases and jobs through."""

    def __init__(self, path):
        super().__init__(path, "")
        self.gate, self.failing, self.arrivals = asyncio.Event(), False, 0
        self.gate.set()

    async def commit(self, expected, writes):
        if any(key.startswith("u:") for key in expected):
            self.arrivals += 1
            await self.gate.wait()
            if self.failing:
                raise StoreError("The store is down.")
        return await super().commit(expected, writes)


class Running:
    """The Telegram bot in the test's own process."""

    def __init__(self, server, path, port, env):
        self.store, self.site, self._stop = GatedStore(path), HttpSite(), asyncio.Event()
        settings, services = Settings(**server.env, **env, pictures=False), []
        if port:
            self.site.app = FastAPI()
            services.append(serve_http(self.site.app, "127.0.0.1", port, self._stop))
        engine = Engine(FEATURES, self.store)
        services.append(client.serve(server.token, engine, settings, self._stop, self.site))
        self._services = asyncio.gather(*services)

    async def stop(self):
        self.store.gate.set()
        self._stop.set()
        await self._services
        await self.store.close()


@pytest.fixture
async def start(telegram_server, tmp_path, monkeypatch):
    """`start()` runs one more Telegram bot; those that name the same store share it."""
    monkeypatch.setattr(pacing, "_SPACING", 0.05)
    bots = []

    def another(store="shared", port=None, **env):
        bots.append(Running(telegram_server, tmp_path / store, port, env))
        return bots[-1]

    yield another
    await asyncio.gather(*(bot.stop() for bot in bots))
