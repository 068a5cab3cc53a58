"""A Discord server's records expire even if it removed the bot while the bot was not running."""

import asyncio
from functools import partial

from fourten_bot.chat.request import Chat
from fourten_bot.records.community import community_slot
from fourten_bot.store.transaction import Transaction
from tests.support.discord_api import DiscordServer
from tests.support.waiting import bounded


async def has_left(engine, guild):
    slot = community_slot(Chat("discord", str(guild.id)))
    return (await Transaction(engine.store).get(slot)).left_at is not None


async def roster_becomes(engine, *guilds):
    async def poll():
        while True:
            keys = await engine.store.scan("servers:")
            found = {int(each) for key in keys for each, _ in await engine.store.ranked(key, 99)}
            if found == {guild.id for guild in guilds}:
                return
            await asyncio.sleep(0.05)

    await bounded(poll(), "the roster")


async def test_a_removal_while_away_is_noticed_at_the_next_start(discord_server, serving):
    kept, early = discord_server.guild("Kept"), discord_server.guild("Early")
    async with serving(discord_server) as engine:
        await roster_becomes(engine, kept, early)
        late = discord_server.guild("Late")
        await roster_becomes(engine, kept, early, late)
    early.has_bot = late.has_bot = False
    async with serving(discord_server) as engine:
        await roster_becomes(engine, kept)
        assert [await has_left(engine, each) for each in (kept, early, late)] == [False, True, True]


async def test_a_process_leaves_the_servers_of_other_shards_alone(serving):
    async with DiscordServer(shards=2) as discord:
        shards = {0: [], 1: []}
        while len(shards[0]) < 2 or not shards[1]:
            guild = discord.guild()
            shards[(guild.id >> 22) % 2].append(guild)
        shard = partial(serving, discord, ready=False, discord_shard_count=2)
        async with shard(discord_shard_ids="1") as engine:
            await roster_becomes(engine, *shards[1])
        async with shard(discord_shard_ids="0") as engine:
            await roster_becomes(engine, *shards[0], *shards[1])
        gone = shards[0].pop()
        gone.has_bot = False
        async with shard(discord_shard_ids="0") as engine:
            await roster_becomes(engine, *shards[0], *shards[1])
            assert await has_left(engine, gone) and not await has_left(engine, shards[1][0])
