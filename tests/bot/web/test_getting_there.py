"""The other ways to the board: from Discord and from the terminal; and its setting and doctor."""

import json
import re
import signal
import socket
import sys

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from typer.testing import CliRunner

from fourten_bot.cli.commands import app
from fourten_bot.doctor import board, examine
from fourten_bot.settings import Settings, SetupError, load_settings
from tests.bot.platforms.terminals import FOURTEN, Terminal
from tests.support.redis_server import free_port
from tests.support.waiting import until


async def test_from_discord_by_a_private_link(discord_server, run_bot, visit):
    port = free_port()
    env = {"FOURTEN_PORT": str(port), "FOURTEN_PUBLIC_URL": f"http://127.0.0.1:{port}"}
    ann, channel = discord_server.user("Ann"), discord_server.guild("Club").channel
    await run_bot(discord_server, env=env)
    post = (await ann.slash("puzzle", channel, puzzle="1158")).message
    pressed = await ann.press(post, "Board")
    assert pressed.ephemeral and "link=" not in json.dumps(post.buttons)
    page = await visit(pressed.message.buttons[0]["url"], "keyboard")
    await page.press("Hint")
    await page.enter("8/(1-1/5)\n")
    await page.sees("Solved")
    await until(lambda: "solved `1 1 5 8 = 10` with 1 hint" in channel.messages[-1].content)
    findings = await board.examine(Settings(public_url=env["FOURTEN_PUBLIC_URL"]))
    assert [each.state for each in findings] == ["ok", "problem"]
    assert "/metrics" in findings[1].text


async def test_from_the_terminal_as_the_same_player(run_bot, visit, tmp_path):
    opener = tmp_path / "browser"
    opener.write_text(f'#!/bin/sh\necho "$1" >{tmp_path}/opened\n')
    opener.chmod(0o755)
    command = (FOURTEN, "play", "--web", "--user", "Zoë B", "--chat", "club")
    server = await run_bot(command=command, env={"BROWSER": str(opener)})
    await server.wait_for_log("Ctrl+C")
    printed = server.log.split()[0]
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/play/#link=\S{40,}", printed)
    opened = await until(lambda: "".join(p.read_text() for p in tmp_path.glob("opened")).strip())
    async with Terminal("Zoë B") as terminal:
        await terminal.ask("/puzzle 1158", private=False)
        await terminal.ask("/hint")
        page = await visit(opened, "keyboard")
        await page.sees("Zoë B")
        await page.press(re.compile("Continue"))
        await page.sees("Hint 1")
        await page.enter("8/(1-1/5)\n")
        await terminal.wait_for("Zoë B solved 1 1 5 8 = 10 with 1 hint")

    async def signs_in(url):
        address, _, link = url.partition("#link=")
        async with aiohttp.request("POST", f"{address}api/sign-in", json={"link": link}) as answer:
            return answer.ok

    # Others can read the browser's command line.
    assert (await signs_in(opened), await signs_in(printed)) == (False, True)
    server.send(signal.SIGINT)
    assert await server.wait() == 0 and "Traceback" not in server.log
    port = printed.split(":")[2].partition("/")[0]
    again = await run_bot(command=(*command, "--no-browser", "--port", port))
    await again.wait_for_log("Ctrl+C")
    assert not await signs_in(printed)
    await page.page.reload()
    await page.sees("10 = 8 ÷ (4/5)")
    taken = await run_bot(command=(*command, "--no-browser", "--port", port))
    assert await taken.wait() == 2 and "Cannot listen" in taken.log


@pytest.mark.parametrize("arguments", ["--port 8000", "--no-browser", "--web --json"])
def test_options_that_do_not_go_together(arguments):
    result = CliRunner().invoke(app, ["play", *arguments.split()])
    assert result.exit_code == 2 and "--web" in re.sub(r"\x1b\[[\d;]*m", "", result.output)


@pytest.mark.parametrize("tail", ["", "/", "/play", "/play/", " "])
def test_the_address_as_operators_write_it(tail):
    settings = Settings(public_url=f"https://bot.example.org/ten{tail}")
    assert settings.board_url == "https://bot.example.org/ten/play/"
    assert Settings(public_url="https://play").board_url == "https://play/play/"
    with pytest.raises(SetupError, match="FOURTEN_PORT"):
        settings.require_port()


@pytest.mark.parametrize(
    "url",
    [
        "bot.example.org",
        "http://bot.example.org",
        "https://bot.example.org/?a=1",
        "https://bot.example.org:http",
        "https://ann:secret@bot.example.org",
        "http://localhost:8080",  # Telegram would refuse every message with a Board button
        "https://localhost",
        "https://localhost server.lan",
    ],
)
def test_a_bad_address_is_refused_by_name(monkeypatch, url):
    monkeypatch.setenv("FOURTEN_PUBLIC_URL", url)
    monkeypatch.setenv("TELEGRAM_TOKEN", "42:TEST" if "localhost" in url else "")
    with pytest.raises(SetupError, match=r"FOURTEN_PUBLIC_URL.*(https|plain|port|Port|a dot)"):
        load_settings()


@pytest.mark.parametrize(
    ("status", "body", "headers", "state", "text"),
    [
        (200, 'id="labels"', {}, "ok", "answers at"),
        (200, 'id="labels"', {"X-Frame-Options": "DENY"}, "problem", "Telegram Web"),
        (200, "Welcome", {}, "problem", "not the board"),
        (301, "", {"Location": "/elsewhere"}, "problem", "no redirect"),
        (502, "", {}, "note", "while it is running"),
    ],
)
async def test_the_doctor_on_a_proxy(status, body, headers, state, text):
    async def respond(_request):
        return web.Response(status=status, text=body, headers=headers)

    proxy = web.Application()
    proxy.router.add_get("/play/", respond)
    proxy.router.add_post("/play/api/trial-stream", respond)
    async with TestServer(proxy, host="127.0.0.1") as server:
        settings = Settings(public_url=f"http://127.0.0.1:{server.port}")
        [finding] = await board.examine(settings)
    assert finding.state == state and text in finding.text
    assert "Nothing answers" in (await board.examine(settings))[0].text


@pytest.mark.parametrize(("is_set_up", "state"), [(True, "ok"), (False, "note")])
async def test_the_doctor_on_botfather(telegram_server, is_set_up, state):
    telegram_server.has_main_web_app, port = is_set_up, free_port()
    settings = Settings(**telegram_server.env, public_url=f"http://127.0.0.1:{port}")
    findings = await examine(settings)
    assert [each.state for each in findings if "Main Mini App" in each.text] == [state]
    assert [each.state for each in findings if "needs FOURTEN_PORT" in each.text] == ["problem"]


async def test_the_doctor_expects_the_boards_command_on_discord(discord_server, run_bot):
    port, channel = free_port(), discord_server.guild("Club").channel
    env = {"FOURTEN_PORT": str(port), "FOURTEN_PUBLIC_URL": f"http://127.0.0.1:{port}"}
    await run_bot(discord_server, env=env)
    await until(lambda: len(discord_server.commands) > 1, "the commands")
    command = (FOURTEN, "doctor", "--live", "--chat", str(channel.id))
    doctor = await run_bot(command=command, env=env | discord_server.env)
    await doctor.wait()
    assert "Discord has this release's commands" in doctor.log


_AS_ON_WINDOWS = """
import asyncio, fourten_bot.cli
del asyncio.SelectorEventLoop.add_signal_handler
fourten_bot.cli.app()
"""


@pytest.mark.parametrize("words", ["run", "serve --port {port}", "play --web --port {port}"])
async def test_ctrl_c_stops_it_where_the_loop_has_no_signal_handlers(
    telegram_server, run_bot, words
):
    port = free_port()
    command = (sys.executable, "-c", _AS_ON_WINDOWS, *words.format(port=port).split())
    env = {"FOURTEN_PORT": str(port), "BROWSER": "true"}
    process = await run_bot(telegram_server, command=command, env=env, ready=False)

    def listens():
        with socket.socket() as probe:
            return not probe.connect_ex(("127.0.0.1", port)) or not process.running

    await until(listens, "the port")
    process.send(signal.SIGINT)
    assert await process.wait() == 0
