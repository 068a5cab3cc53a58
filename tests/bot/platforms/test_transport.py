"""Our Telegram bot's HTTP client raises what the library's own would."""

import asyncio

import pytest
from telegram import Bot
from telegram.error import NetworkError, RetryAfter, TimedOut
from telegram.request import HTTPXRequest

from fourten_bot.platforms.telegram import transport
from fourten_bot.platforms.telegram.client import application_for
from fourten_bot.settings import Settings
from tests.support.redis_server import free_port


def bot_for(server, **changes):
    return application_for(server.token, Settings(**server.env | changes)).bot


async def test_each_fault_has_its_error_and_the_next_call_works(telegram_server, monkeypatch):
    async with bot_for(telegram_server) as bot:
        assert isinstance(bot.request, transport.Transport)
        for status, error in ((429, RetryAfter), (502, NetworkError)):
            telegram_server.fail("getMe", status)
            with pytest.raises(error):
                await bot.get_me()
        telegram_server.hang("getMe")
        with monkeypatch.context() as patch, pytest.raises(TimedOut):
            patch.setattr(transport, "_SECONDS", 0.1)
            await bot.get_me()
        assert (await bot.get_me()).is_bot


async def test_a_poll_may_outlast_the_usual_time_out(telegram_server, monkeypatch):
    async with bot_for(telegram_server) as bot:
        monkeypatch.setattr(transport, "_SECONDS", 0.9)
        assert await bot.get_updates(timeout=1) == ()


async def test_a_closed_port_is_a_network_error_without_the_token(telegram_server):
    bot = bot_for(telegram_server, TELEGRAM_API_URL=f"http://127.0.0.1:{free_port()}")
    with pytest.raises(NetworkError, match="Cannot connect") as caught:
        async with bot:
            pass
    assert telegram_server.token not in str(caught.value)


async def test_a_connection_broken_during_an_upload_does_not_show_the_token():
    listener = await asyncio.start_server(
        lambda _, writer: writer.transport.abort(), "127.0.0.1", 0
    )
    request, port = transport.Transport(), listener.sockets[0].getsockname()[1]
    bot = Bot("1:hunter2", f"http://127.0.0.1:{port}/bot", request=request)
    async with listener, request:
        for size in (10, 10_000, 5_000_000):
            with pytest.raises(NetworkError) as caught:
                await bot.send_photo(1, bytes(size))
            assert "hunter2" not in str(caught.value)


def test_behind_a_proxy_the_librarys_client_is_used(telegram_server, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", f"http://127.0.0.1:{free_port()}")
    assert isinstance(bot_for(telegram_server).request, HTTPXRequest)
