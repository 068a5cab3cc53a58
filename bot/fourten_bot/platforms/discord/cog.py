"""The game as a cog: the same one in our own bot and in a host's."""

import asyncio
from functools import partial
from typing import Any

import discord
from discord import Interaction
from discord.ext import commands, tasks

from fourten_bot.chat.request import Chat
from fourten_bot.engine.engine import Engine
from fourten_bot.engine.scheduler import TICK, Scheduler
from fourten_bot.features.privacy import retention
from fourten_bot.platforms.discord.guild_list import GuildList
from fourten_bot.platforms.discord.interactions import Interactions
from fourten_bot.platforms.discord.messenger import DiscordMessenger
from fourten_bot.platforms.discord.reading import PLATFORM
from fourten_bot.platforms.discord.rendering import Renderer
from fourten_bot.platforms.discord.slash import slash_commands
from fourten_bot.settings import Settings

AnyBot = commands.Bot | commands.AutoShardedBot


class GameCog(commands.Cog, name="fourten"):
    def __init__(self, bot: AnyBot, engine: Engine, settings: Settings, *, plugin: bool) -> None:
        self._bot, self._engine, self._plugin = bot, engine, plugin
        group = settings.command_group if plugin else ""
        renderer = Renderer(group, settings.pictures)
        self._interactions = Interactions(engine, renderer, plugin=plugin)
        self._scheduler = Scheduler(engine, DiscordMessenger(bot, engine, renderer))
        self._guild_list = GuildList(bot, engine)
        self._one_at_a_time = asyncio.Lock()
        self._commands = slash_commands(self._interactions.slash, group)

    async def cog_load(self) -> None:
        for command in self._commands:
            self._bot.tree.add_command(command)
        self._due_work.start()
        if self._bot.is_ready():  # a host may load us late
            await self._guild_list.call()

    async def cog_unload(self) -> None:
        for command in self._commands:
            self._bot.tree.remove_command(command.name)
        self._due_work.cancel()
        await asyncio.gather(self._interactions.finish(), self._scheduler.stop())
        if self._plugin:
            await self._engine.store.close()

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction[Any]) -> None:
        await self._interactions.component(interaction)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await self._guild_list.call()

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._guild_list.enter(guild.id, joined=True)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        async with self._one_at_a_time:  # thousands come at once when a shard connects
            await self._guild_list.enter(guild.id, joined=False)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._guild_list.left(guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        chat = Chat(PLATFORM, str(channel.guild.id), str(channel.id))
        await self._engine.change(partial(retention.deleted, chat))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        chat = Chat(PLATFORM, str(event.guild_id), str(event.thread_id))
        await self._engine.change(partial(retention.deleted, chat))

    @tasks.loop(seconds=TICK)
    async def _due_work(self) -> None:
        if self._bot.user:  # a host may load us before it logs in
            await self._scheduler.tick()
