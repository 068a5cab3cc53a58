"""Our real bots in the test's own process, which starts faster than `fourten run`."""

import asyncio
from contextlib import asynccontextmanager

import discord
import pytest
from discord.gateway import DiscordWebSocket

from fourten.message import ENGLISH
from fourten_bot.app import FEATURES
from fourten_bot.engine.engine import Engine
from fourten_bot.platforms.discord import client as discord_client
from fourten_bot.platforms.telegram import client as telegram_client
from fourten_bot.settings import Settings
from fourten_bot.store import store_for


@pytest.fixture
def serving(monkeypatch):
    """`async with serving(server) as engine` runs the bot on that loopback server."""
    monkeypatch.setattr(discord.http.Route, "BASE", discord.http.Route.BASE)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)

    @asynccontextmanager
    async def serve(server, clock=None, ready=True, language=ENGLISH, **more):
        settings = Settings(**server.env, **more)
        client = discord_client if settings.discord_token else telegram_client
        engine, stop = (
            Engine(FEATURES, store_for(settings), clock, language=language),
            asyncio.Event(),
        )
        task = asyncio.create_task(client.serve(server.token, engine, settings, stop))
        try:
            if ready:
                await server.ready()
            yield engine
        finally:
            stop.set()
            await task
            await engine.store.close()

    return serve
