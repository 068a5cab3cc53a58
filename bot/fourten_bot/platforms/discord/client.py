"""Our own Discord bot, for `fourten run`."""

import asyncio
import logging

import aiohttp
import discord
from discord.ext import commands

from fourten_bot.engine.engine import Engine
from fourten_bot.platforms.discord import direct_messages, identify_limit, internals
from fourten_bot.platforms.discord.cog import GameCog
from fourten_bot.platforms.service import HttpSite, until_stopped
from fourten_bot.settings import Settings, SetupError

log = logging.getLogger(__name__)


class Bot(commands.AutoShardedBot):
    def __init__(self, engine: Engine, settings: Settings) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=settings.discord_shard_count,
            shard_ids=settings.shard_ids,  # type: ignore[arg-type]  # None is its default
        )
        self._engine = engine
        self._connected: set[int] = set()
        self._cog = GameCog(self, engine, settings, plugin=False)

    async def setup_hook(self) -> None:
        await self.add_cog(self._cog)
        if self.shard_ids and 0 not in self.shard_ids:
            return  # the list of commands is global, so one process sends it
        try:
            await self.tree.sync()
        except discord.HTTPException as error:
            log.warning("Discord kept its earlier list of commands: %s", error)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await self._engine.change(identify_limit.spend)
        await super().before_identify_hook(shard_id, initial=initial)

    def is_healthy(self) -> bool:
        return self._connected == set(self.shard_ids or range(self.shard_count or 1))

    async def on_shard_connect(self, shard_id: int) -> None:
        self._connected.add(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._connected.add(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._connected.discard(shard_id)

    async def on_message(self, message: discord.Message) -> None:
        await direct_messages.answer(self._engine, self._cog.renderer, message)

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if event.message.edited_at:
            await self.on_message(event.message)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._cog.greet(guild)

    async def on_ready(self) -> None:
        log.info("Ready on Discord as %s", self.user)


async def serve(
    token: str,
    engine: Engine,
    settings: Settings,
    stop: asyncio.Event,
    site: HttpSite | None = None,
) -> None:
    internals.configure(settings)
    async with Bot(engine, settings) as bot:
        if site:
            site.probes["discord"] = bot.is_healthy
        try:
            await until_stopped(_connect(bot, token, engine), stop)
        except discord.LoginFailure:
            raise SetupError("Discord refused DISCORD_TOKEN.") from None
        except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
            raise SetupError(f"Cannot connect to Discord: {error}") from None
        finally:
            await bot.remove_cog(GameCog.__cog_name__)


async def _connect(bot: Bot, token: str, engine: Engine) -> None:
    await identify_limit.wait(engine)
    await bot.login(token)
    internals.limit_request_time(bot)
    await bot.connect()
