"""Everything that exists on the loopback Discord."""

import asyncio
import itertools
from collections.abc import Callable, Iterable

from discord import Permissions
from discord.utils import DISCORD_EPOCH

from tests.support.discord_api.gateway import Gateway
from tests.support.discord_api.interaction import Interaction
from tests.support.discord_api.message import Message
from tests.support.discord_api.model import EVERYDAY, Channel, Guild, Role
from tests.support.discord_api.person import GUILD_INSTALL, USER_INSTALL, Person


class World:
    """Guilds, channels and roles may be added before the bot connects or while it runs."""

    clock: Callable[[], float]

    def __init__(self, token: str, shards: int):
        self.shards = shards
        self.acknowledge_within = 3.0
        self.guilds: list[Guild] = []
        self.gateway = Gateway(token, lambda: self.guilds)
        self.people: dict[int, Person] = {}
        self.channels: dict[int, Channel] = {}
        self.messages: dict[int, Message] = {}
        self.interactions: dict[str, Interaction] = {}
        self.nonces: dict[str, tuple[float, Message]] = {}
        self.dms_opened_too_fast = 0
        """How many of the next DMs are refused with 40003."""
        self.commands: list[dict] = []
        self.installs = {GUILD_INSTALL, USER_INSTALL}
        """A new application allows only the first."""
        self.guild_commands: dict[int, list[dict]] = {}
        self._counter = itertools.count()
        self._announcements: set[asyncio.Task] = set()

    def snowflake(self) -> int:
        """An id that carries the time, as Discord's do."""
        return (int(self.clock() * 1000) - DISCORD_EPOCH) << 22 | next(self._counter) % 2**22

    def user(self, name: str) -> Person:
        person = Person(self, self.snowflake(), name)
        self.people[person.id], self.channels[person.dm.id] = person, person.dm
        return person

    def guild(self, name="Guild", *, admins: Iterable[Person] = (), has_bot=True) -> Guild:
        """A guild with one text channel (`.channel`) and one thread in it (`.thread`)."""
        guild_id = self.snowflake()
        everyone = Role(guild_id, "@everyone", EVERYDAY.value, mentionable=False)
        guild = Guild(guild_id, name, False, list(admins), [everyone])
        self.thread(self.channel(guild, "general"))
        guild.has_bot = has_bot
        self.guilds.append(guild)
        self._announce(guild, "GUILD_CREATE", guild.payload())
        return guild

    def channel(self, guild: Guild, name: str = "channel") -> Channel:
        return self._add(Channel(self.snowflake(), name, guild), "CHANNEL_CREATE")

    def thread(self, parent: Channel, name: str = "thread") -> Channel:
        return self._add(Channel(self.snowflake(), name, parent.guild, parent), "THREAD_CREATE")

    def private_thread(self, parent: Channel) -> Channel:
        """One that the bot has not been added to."""
        thread = Channel(self.snowflake(), "private", parent.guild, parent)
        thread.private, thread.has_bot = True, False
        return self._add(thread, "THREAD_CREATE")

    def role(self, guild: Guild, name: str = "role", *, mentionable=True) -> Role:
        guild.roles.append(role := Role(self.snowflake(), name, mentionable=mentionable))
        created = {"guild_id": str(guild.id), "role": role.payload()}
        self._announce(guild, "GUILD_ROLE_CREATE", created)
        return role

    def deny_bot(self, channel: Channel, *permissions: str) -> None:
        """Take these permissions, such as "attach_files", and give back all others."""
        assert channel.guild and not channel.parent, "A thread has its parent's permissions"
        channel.bot_denied = Permissions(**dict.fromkeys(permissions, True))
        self._announce(channel.guild, "CHANNEL_UPDATE", channel.payload())

    def delete_channel(self, channel: Channel) -> None:
        for other in channel.guild.channels:
            other.deleted |= channel in (other, other.parent)
        event = "THREAD_DELETE" if channel.parent else "CHANNEL_DELETE"
        self._announce(channel.guild, event, channel.payload())

    def add_bot(self, guild: Guild) -> None:
        """A guild that the bot joins, unlike one that comes back, has no `unavailable`."""
        guild.has_bot, payload = True, guild.payload()
        del payload["unavailable"]
        self._announce(guild, "GUILD_CREATE", payload)

    def kick_bot(self, guild: Guild) -> None:
        self._announce(guild, "GUILD_DELETE", {"id": str(guild.id)})
        guild.has_bot = False

    async def drop_gateway(self, *, resumable: bool = True, code: int = 4000) -> None:
        await self.gateway.drop(resumable=resumable, code=code)

    async def redeliver(self, interaction: Interaction) -> None:
        guild = interaction.channel.guild
        await self.gateway.dispatch(guild, "INTERACTION_CREATE", interaction.payload)

    async def announced(self) -> None:
        """Wait until the bot has been sent every change made so far."""
        if self._announcements:
            await asyncio.wait(self._announcements)

    def post(self, message: Message) -> Message:
        self.messages[message.id] = message
        message.channel.history.append(message)
        return message

    def _add(self, channel: Channel, event: str) -> Channel:
        self.channels[channel.id] = channel
        channel.guild.channels.append(channel)
        if channel.has_bot:
            self._announce(channel.guild, event, channel.payload())
        return channel

    def _announce(self, guild: Guild, event: str, data: dict) -> None:
        if guild.has_bot and self.gateway.sessions:
            task = asyncio.create_task(self.gateway.dispatch(guild, event, data))
            self._announcements.add(task)
            task.add_done_callback(self._announcements.discard)
