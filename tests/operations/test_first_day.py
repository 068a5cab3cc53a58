"""A real process among platforms that fail, as /healthz and the doctor see it."""

import json

import aiohttp
import pytest

from fourten_bot.doctor import examine
from fourten_bot.doctor.chats import read_chat
from fourten_bot.platforms import lifecycle
from fourten_bot.settings import Settings, SetupError
from tests.bot.platforms.terminals import FOURTEN
from tests.operations.watching import PATIENCE, health, webhook_env
from tests.support.balancer import balancer
from tests.support.redis_server import free_port
from tests.support.waiting import until


async def causes(port):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/healthz") as answer:
        return (await answer.json()).get("causes", {})


async def problems(*chats, **env):
    findings = await examine(Settings(**env), chats)
    return [f"{topic}: {text}" for state, topic, text in findings if state == "problem"]


@pytest.mark.usefixtures("serving")
async def test_from_a_503_at_start_up_to_a_live_check(
    discord_server, telegram_server, run_bot, tmp_path
):
    port, ports, ann = free_port(), [], telegram_server.user("Ann")
    async with balancer(ports) as address:
        env = {"FOURTEN_DATA_DIR": str(tmp_path), "FOURTEN_PORT": str(port), **webhook_env(address)}
        env |= discord_server.env | telegram_server.env
        settings = {name.removeprefix("FOURTEN_").lower(): value for name, value in env.items()}
        discord_server.fail("get_me", 503)
        discord_server.fail("sync_commands", 400)
        telegram_server.fail("getMe", 503, times=99)
        bot = await run_bot(env=env | {"FOURTEN_PICTURS": "no"}, ready=False)
        await bot.wait_for_log("Ready on Discord", PATIENCE)
        assert "FOURTEN_PICTURS is not a setting" in json.loads(bot.log.splitlines()[0])["message"]

        # Discord is served while Telegram is down, and the webhook's proxy answers 502.
        ann.say("/help")
        telegram_server.mend()
        await bot.wait_for_log("cannot deliver to the webhook: Wrong response", PATIENCE)
        assert "refused the commands: 400 Bad Request (error code: 0): Injected fault" in bot.log
        await health(port, 503, store="ok", discord="failing", telegram="failing")
        told = await causes(port)
        assert "Injected fault" in told["discord"] and "502" in told["telegram"]
        of_port, of_commands, of_webhook = await problems(**settings)
        assert "not healthy" in of_port and "Injected fault" in of_commands and "502" in of_webhook

        ports.append(port)
        await health(port, 503, telegram="ok")
        assert await bot.stop() == 0
        await bot.start(ready=False)
        await health(port)
        await until(lambda: discord_server.commands, "the commands")
        channel, group = discord_server.guild().channel, telegram_server.group()
        chats = [f"https://discord.com/channels/1/{channel.id}", str(group.id)]
        command = (FOURTEN, "doctor", "--live", "--chat", chats[0], "--chat", chats[1])
        doctor = await run_bot(command=command, env=env, ready=False)
        assert await doctor.wait(PATIENCE) == 0 and doctor.log.count("edited and deleted") == 2
        for [post] in (channel.history, group.history):
            assert post.deleted and post.edits == 1 and "Hint" in post.labels


@pytest.mark.usefixtures("serving")
async def test_a_live_check_says_what_to_fix(discord_server, telegram_server):
    guild, forum = discord_server.guild(), telegram_server.group(forum=True)
    plain, topic = discord_server.channel(guild), telegram_server.topic(forum)
    discord_server.deny_bot(guild.channel, "send_messages")
    discord_server.deny_bot(plain, "attach_files")
    topic.closed = True
    link = f"https://t.me/c/{str(forum.id).removeprefix('-100')}/{topic.id}/7"
    chats = [guild.channel.id, plain.id, 10**18, link, telegram_server.user("Ann").id]
    found = await problems(*map(str, chats), **discord_server.env, **telegram_server.env)
    cures = ["Start `fourten run`", "Send Messages", "Attach Files", "no such channel"]
    cures += ["Start `fourten run`", "Manage Topics", "/start"]
    assert all(cure in text for cure, text in zip(cures, found, strict=True)), found
    assert "TELEGRAM_TOKEN is not set" in (await problems("-5"))[0]


@pytest.mark.parametrize(
    ("text", "chat"),
    [
        ("https://ptb.discord.com/channels/1/22/333", ("discord", "22", None)),
        ("<#1410410410410410410>", ("discord", "1410410410410410410", None)),
        (" t.me/c/123/45 ", ("telegram", "-100123", None)),
        ("https://t.me/c/123/6/45?single", ("telegram", "-100123", 6)),
        ("https://t.me/maths_club/45", ("telegram", "@maths_club", None)),
        ("@maths_club", ("telegram", "@maths_club", None)),
        ("-1001234567890", ("telegram", "-1001234567890", None)),
    ],
)
def test_a_chat_is_named_as_the_apps_give_it(text, chat):
    assert read_chat(text) == chat


@pytest.mark.parametrize("text", ["", "#general", "https://t.me/+AbCd", "https://discord.gg/AbCd"])
def test_what_names_no_chat_is_refused(text):
    with pytest.raises(SetupError, match="cannot read"):
        read_chat(text)


async def test_the_doctor_refuses_what_run_would(telegram_server, monkeypatch):
    hook = {**telegram_server.env, **webhook_env("http://127.0.0.1:1")}
    assert "needs FOURTEN_PORT" in (await problems(**hook))[0]
    assert "already in use" in (await problems(port=telegram_server.port))[0]
    telegram_server.violations.clear()  # the doctor has asked it for /healthz
    assert "must be https" in (await problems(**webhook_env("http://127.0.0.1")))[0]
    monkeypatch.setenv("FOURTEN_SERVICE_ACCOUNT_NAME", "another program's")
    assert await problems() == []
    monkeypatch.setenv("FOURTEN_DISCORD_TOKEN", "hunter2")
    [problem] = await problems()
    assert problem.endswith("no effect. Is it DISCORD_TOKEN?") and "hunter2" not in problem


async def test_health_shows_stalled_due_work_and_the_loop_goes_on(
    telegram_server, start, monkeypatch
):
    async def fails(*_, **__):
        raise RuntimeError

    def fault():
        return bot.site.probes["telegram"]()

    monkeypatch.setattr(lifecycle, "_STALLED_SECONDS", 1)
    bot = start()
    await telegram_server.user("Ann").ask("/help")
    with monkeypatch.context() as patch:
        patch.setattr(bot.store, "ranked", fails)
        await until(lambda: fault() == "Due work has stalled.", "the stall")
    await until(lambda: not fault(), "the recovery")


async def test_an_update_that_the_library_cannot_read_does_not_end_polling(telegram_server, start):
    start()
    telegram_server.redeliver({"update_id": 1, "message": {}})
    await until(lambda: len(telegram_server.calls_to("getUpdates")) > 1, "another poll")
    assert "/hint" in (await telegram_server.user("Ann").ask("/help")).text
