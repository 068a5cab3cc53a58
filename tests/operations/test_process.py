"""`fourten run` with a port and with shards, and what a plugin must not load."""

import asyncio
import json
import socket
import subprocess
import sys

import pytest
from fastapi import FastAPI

from fourten_bot.platforms.discord import identify_limit
from fourten_bot.runtime import http
from fourten_bot.settings import SetupError
from fourten_bot.store.base import Put
from fourten_bot.store.redis import RedisStore
from tests.operations.watching import PATIENCE, health, metric
from tests.support.discord_api import DiscordServer
from tests.support.redis_server import RedisServer, free_port


async def test_a_shard_reports_its_health_and_its_commands(run_bot, tmp_path):
    with RedisServer(tmp_path) as redis:
        async with DiscordServer(shards=2) as discord:
            discord.acknowledge_within, port = PATIENCE, free_port()
            env = {"REDIS_URL": redis.url, "DISCORD_SHARD_COUNT": "2"}
            own = [
                {"DISCORD_SHARD_IDS": "0", "FOURTEN_PORT": str(port)},
                {"DISCORD_SHARD_IDS": "1"},
            ]
            bots = [await run_bot(discord, env=env | each, ready=False) for each in own]
            assert await health(port) == {"store": "ok", "discord": "ok"}
            await bots[1].wait_for_log("Ready on Discord", PATIENCE)
            assert sorted(each["shard"] for each in discord.gateway.identifies) == [[0, 2], [1, 2]]
            assert len(discord.calls_to("sync_commands")) == 1

            await discord.user("Ann").slash("hint", puzzle="1991")
            assert await metric(port, "fourten_commands_total", command="hint", outcome="ok") == 1
            assert await metric(port, "fourten_due_work_lag_seconds", platform="discord") == 0

            redis.kill()
            await health(port, 503, store="failing")
            redis.start()
            await discord.drop_gateway(resumable=False)
            await health(port, 503, store="ok", discord="failing")
            assert await bots[0].stop() == 0
            assert json.loads(bots[0].log.splitlines()[-1])["message"] == "Stopped"


async def test_after_a_crash_loop_the_bot_waits_and_can_be_stopped(
    discord_server, run_bot, redis_url
):
    store = RedisStore(redis_url, "fourten:")
    spent = identify_limit.IdentifyLimit(full_at=discord_server.clock() + 10**6).model_dump_json()
    await store.commit({}, [Put("identifies:discord", spent)])
    await store.close()
    bot = await run_bot(discord_server, env={"REDIS_URL": redis_url}, ready=False)
    await bot.wait_for_log("crash loop", PATIENCE)
    assert await bot.stop() == 0 and not discord_server.calls


async def test_a_check_that_hangs_or_raises_is_failing(monkeypatch):
    async def raises():
        raise OSError

    monkeypatch.setattr(http, "CHECK_SECONDS", 0.01)
    app, port, stop = FastAPI(), free_port(), asyncio.Event()
    app.include_router(http.routes({"hangs": asyncio.Event().wait, "raises": raises}))
    serving = asyncio.create_task(http.serve_http(app, "127.0.0.1", port, stop))
    assert await health(port, 503) == {"hangs": "failing", "raises": "failing"}
    stop.set()
    await serving


async def test_a_port_in_use_is_a_setup_error():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(SetupError, match=f"port {port}: Address already in use"):
            await http.serve_http(FastAPI(), "127.0.0.1", port, asyncio.Event())


def test_a_plugin_loads_no_web_server_and_no_metrics():
    program = (
        "import sys, fourten_bot.discord, fourten_bot.telegram, fourten_bot.app; "
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "discord" in loaded and not {"fastapi", "uvicorn", "prometheus_client"} & set(loaded)
