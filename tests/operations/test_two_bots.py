"""Two bots of one platform on one store."""

import asyncio

import pytest

from fourten_bot.records.community import community_slot
from fourten_bot.store.base import Rank
from fourten_bot.store.transaction import DAY, Transaction
from tests.bot.platforms.test_dailies import Clock, post_number
from tests.bot.table import GROUP, PLATFORM, Table, Wall
from tests.support.discord_api import DiscordServer
from tests.support.discord_api.model import BOT


@pytest.fixture
async def bots(tmp_path):
    async with Table.on_sqlite(tmp_path) as first:
        second = Table(first.store, first.clock, Wall(first.clock))
        for number, table in enumerate((first, second), 1):
            table.engine.act_as(PLATFORM, lambda number=number: number)
        yield first, second


async def left_at(table):
    return (await Transaction(table.store).get(community_slot(GROUP))).left_at


async def test_each_runs_only_its_own_jobs_and_erasure_covers_both(bots):
    first, second = bots
    await first.seat("Admin", GROUP).say("/daily setup 09:00 UTC")
    await second.seat("Ann").send(command="remind")
    assert [each.chat.community for each in await second.wait(DAY)] == ["@ann"]
    assert [each.chat for each in await first.wait()] == [GROUP]
    first.seat("Ann")
    assert await first.traces_after_erasure() == []


@pytest.mark.parametrize("order", [1, -1])
async def test_a_community_is_kept_until_the_last_bot_leaves(bots, order):
    await bots[0].engine.open()
    staying, visiting = bots[::order]
    await staying.seat("Admin", GROUP).say("/daily setup 09:00 UTC")
    await visiting.engine.notify("joined", GROUP)
    await visiting.engine.notify("left", GROUP)
    assert await visiting.wait(DAY) == [] and len(await staying.wait()) == 1
    assert await left_at(staying) is None
    await staying.engine.notify("left", GROUP)
    assert await left_at(staying)


async def test_an_older_store_belongs_to_the_bot_that_listed_its_servers(bots):
    first, second = bots
    await first.store.commit({}, [Rank(f"servers:{PLATFORM}:1", "club")])
    await second.engine.open()
    await first.engine.open()
    assert (first.engine.bots, second.engine.bots) == ({PLATFORM: ""}, {PLATFORM: "2"})


async def test_a_second_application_leaves_the_first_ones_daily_alone(
    discord_server,
    serving,
    monkeypatch,
    caplog,
):
    admin, clock = discord_server.user("Admin"), Clock()
    channel = discord_server.guild(admins=[admin]).channel
    async with serving(discord_server, clock):
        await admin.slash("daily-admin setup", channel, time="9am", zone="berlin")
        await post_number(channel, 1)
    clock.skipped = DAY
    with monkeypatch.context() as patch:
        patch.setitem(BOT, "id", "2410410410410410410")
        async with DiscordServer() as other, serving(other, clock):
            await other.user("Tester").slash("help")
            await asyncio.sleep(1)
    assert not other.calls_to("create_message") and "Another Discord bot" in caplog.text
    async with serving(discord_server, clock):
        await post_number(channel, 2)
