"""backup, restore and doctor, as real processes."""

import asyncio
import json
import subprocess
import sys

import pytest

from fourten import coach
from fourten_bot.settings import Settings
from fourten_bot.store import store_for
from fourten_bot.store.running import is_a_bot_running
from tests.bot.platforms.terminals import FOURTEN
from tests.support.redis_server import free_port
from tests.support.waiting import eventually


@pytest.fixture
def fourten(tmp_path):
    def run(*arguments, given=""):
        command = [FOURTEN, *map(str, arguments)]
        return subprocess.run(
            command, input=given, capture_output=True, text=True, timeout=60, cwd=tmp_path
        )

    return run


def test_a_player_goes_on_after_a_move_to_redis(fourten, monkeypatch, tmp_path, redis_url):
    monkeypatch.setenv("FOURTEN_DATA_DIR", str(tmp_path))
    fourten("play", given="1991\n/hint\n")
    for path, cause in [("fourten.sqlite3", "SQLite"), ("no/folder", "Cannot write")]:
        refused = fourten("backup", path)
        assert refused.returncode == 2 and cause in refused.stderr
    assert fourten("backup", "club.backup").stdout.startswith("Saved")

    monkeypatch.setenv("REDIS_URL", redis_url)
    monkeypatch.setenv("FOURTEN_KEY_PREFIX", "club:")
    assert fourten("restore", "club.backup").stdout.startswith("Restored")
    reply = json.loads(fourten("play", "--json", given="/hint\n").stdout)
    assert coach("1991").hints[1].text in reply["text"]
    again = fourten("restore", "club.backup")
    assert again.returncode == 2 and again.stderr.startswith("fourten: The store is not empty")


async def test_a_healthy_setup_passes(run_bot, discord_server, telegram_server, tmp_path):
    env = {**discord_server.env, **telegram_server.env, "FOURTEN_DATA_DIR": str(tmp_path / "new")}
    doctor = await run_bot(command=(FOURTEN, "doctor"), env=env)
    assert await doctor.wait(60) == 0
    view, send, attach, send_in_threads = 1 << 10, 1 << 11, 1 << 15, 1 << 38
    assert f"permissions={view | send | attach | send_in_threads}\n" in doctor.log
    assert "Privacy mode is on" in doctor.log and "Inline mode is on" in doctor.log
    assert discord_server.token not in doctor.log and telegram_server.token not in doctor.log
    calls = [*discord_server.calls, *telegram_server.calls]
    assert all(call.method.startswith("get") for call in calls)
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize("reachable", [True, False])
async def test_every_problem_is_reported_with_no_secret(
    run_bot, discord_server, telegram_server, reachable
):
    nowhere = f"127.0.0.1:{free_port()}"
    env = {
        "DISCORD_API_URL": f"{discord_server.url if reachable else f'http://{nowhere}'}/api/v10",
        "TELEGRAM_API_URL": telegram_server.url if reachable else f"http://{nowhere}",
        "DISCORD_TOKEN": "hunter2",
        "TELEGRAM_TOKEN": "1:hunter2",
        "REDIS_URL": f"redis://:hunter2@{nowhere}",
    }
    doctor = await run_bot(command=(FOURTEN, "doctor", "--json"), env=env)
    assert await doctor.wait(60) == 1 and "hunter2" not in doctor.log
    findings = map(json.loads, doctor.log.splitlines())
    problems = {each["topic"]: each["text"] for each in findings if each["state"] == "problem"}
    assert problems.keys() == {"store", "discord", "telegram"}
    assert ("refused DISCORD_TOKEN" in problems["discord"]) == reachable
    assert ("refused TELEGRAM_TOKEN" in problems["telegram"]) == reachable


def test_listing_the_commands_loads_none_of_their_libraries():
    code = "import sys, fourten_bot.cli.commands; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"fastapi", "redis", "pydantic", "discord", "telegram"}.intersection(loaded)


async def test_a_restore_warns_of_a_bot_that_is_running(fourten, run_bot, telegram_server):
    fourten("play", given="1991\n")
    fourten("backup", "club.backup")
    bot, store = await run_bot(telegram_server), store_for(Settings())
    await eventually(lambda: is_a_bot_running(store), True)
    restored = await asyncio.to_thread(fourten, "restore", "--replace", "club.backup")
    assert restored.returncode == 0 and "a bot is running" in restored.stderr
    await bot.stop()
    bot = await run_bot(telegram_server)
    await eventually(lambda: is_a_bot_running(store), True)
    await bot.stop()
    assert not await is_a_bot_running(store)
    await store.close()
