"""Posting on Discord without an interaction. discord.py itself waits out 429s."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from fourten.message import Message
from fourten_bot.chat.messenger import CHANNEL_DELETED, LaterError, UndeliverableError
from fourten_bot.chat.reply import Reply
from fourten_bot.chat.request import Chat
from fourten_bot.engine.engine import Engine
from fourten_bot.platforms.discord.reading import PLATFORM
from fourten_bot.platforms.discord.rendering import Renderer, as_edit
from fourten_bot.platforms.throttle import Throttle

_IN_FLIGHT = 1.0
"""Seconds that an interaction may take to reach us."""
_REASONS = {
    10003: CHANNEL_DELETED,
    50001: Message("I have lost access to the channel: I need View Channel."),
    50007: Message("You do not accept direct messages from me."),
    50013: Message("I am missing the permission to Send Messages."),
    160005: Message("The thread is locked."),
}
_TOO_MANY_OLD_EDITS = 30046


class DiscordMessenger:
    platform = PLATFORM
    posts_per_second = 46.0  # of 50, leaving room for races
    can_edit = True

    def __init__(self, client: discord.Client, engine: Engine, renderer: Renderer) -> None:
        self._client, self._engine, self._renderer = client, engine, renderer
        self._throttle = Throttle(49)

    @property
    def congested(self) -> bool:
        return self._throttle.congested

    async def send(self, chat: Chat, reply: Reply, nonce: str) -> str:
        async def attempt(*, may_attach: bool) -> str:
            message = await self._renderer.message(reply, may_attach=may_attach)
            await self._throttle.turn()
            return str((await (await self._destination(chat)).send(**message, nonce=nonce)).id)

        with _translated_errors():
            try:
                return await attempt(may_attach=self._may_attach(chat))
            except discord.Forbidden as error:
                # The channel may be on another process's shard, so that we could not know.
                if error.code != 50013 or not reply.picture:
                    raise
                return await attempt(may_attach=False)

    async def edit(self, chat: Chat, message: str, reply: Reply) -> None:
        edit = as_edit(await self._renderer.message(reply, may_attach=False))
        await self._throttle.turn()
        with _translated_errors():
            await self._channel(chat).get_partial_message(int(message)).edit(**edit)

    async def catch_up(self) -> None:
        await asyncio.sleep(_IN_FLIGHT)
        await self._engine.wait_for_requests()

    async def _destination(self, chat: Chat) -> discord.abc.Messageable:
        """A player's private chat has no channel until one is opened."""
        if chat.channel:
            return self._channel(chat)
        return await self._client.create_dm(discord.Object(int(chat.community.removeprefix("@"))))

    def _channel(self, chat: Chat) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(int(chat.channel))

    def _may_attach(self, chat: Chat) -> bool:
        channel = self._client.get_channel(int(chat.channel or 0))
        if isinstance(channel, discord.abc.GuildChannel) and channel.guild.me:
            return channel.permissions_for(channel.guild.me).attach_files
        return True


@contextmanager
def _translated_errors() -> Iterator[None]:
    try:
        yield
    except discord.RateLimited as error:
        raise LaterError(error.retry_after) from error
    except discord.HTTPException as error:
        if error.status >= 500 or error.status in (401, 429) or error.code == _TOO_MANY_OLD_EDITS:
            raise LaterError from error
        raise UndeliverableError(
            _REASONS.get(error.code, Message("Discord said: {error}.", error=error.text))
        ) from error
    except (aiohttp.ClientError, OSError) as error:
        raise LaterError from error
