"""Discord's guilds, roles and channels, and their form on the wire."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from discord import Permissions

from tests.support.waiting import PATIENCE, bounded

if TYPE_CHECKING:
    from tests.support.discord_api.message import Message
    from tests.support.discord_api.person import Person

TEXT, DM, THREAD, PRIVATE_THREAD = 0, 1, 11, 12
LONG_AGO = "2024-01-01T00:00:00+00:00"
EVERYDAY = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    mention_everyone=True,
    attach_files=True,
    read_message_history=True,
    use_application_commands=True,
)


def user_payload(user_id: int, name: str) -> dict:
    names = {"username": f"user{user_id % 10**6}", "global_name": name, "discriminator": "0"}
    return {"id": str(user_id), "avatar": None, **names}


BOT = user_payload(1410410410410410410, "fourten") | {"username": "fourten", "bot": True}


def member_payload(user: dict) -> dict:
    voice = {"deaf": False, "mute": False}
    return {"user": user, "roles": [], "joined_at": LONG_AGO, "flags": 0, **voice}


@dataclass(frozen=True)
class Role:
    id: int
    name: str
    permissions: int = 0
    mentionable: bool = True

    def payload(self) -> dict:
        look = {"color": 0, "colors": {"primary_color": 0}, "position": 0, "hoist": False}
        rights = {"permissions": str(self.permissions), "managed": False}
        rights["mentionable"] = self.mentionable
        return {"id": str(self.id), "name": self.name, "flags": 0, **look, **rights}


@dataclass(frozen=True)
class Attachment:
    """A file that a person has uploaded for a command."""

    id: int
    url: str
    data: bytes = field(repr=False)

    def payload(self) -> dict:
        links = {"url": self.url, "proxy_url": self.url}
        return {"id": str(self.id), "filename": "file.csv", "size": len(self.data), **links}


@dataclass(eq=False)
class Guild:
    """Without `has_bot`, the app is here only if `has_app`, or through people's own installs."""

    id: int
    name: str
    has_bot: bool
    admins: list[Person] = field(repr=False)
    roles: list[Role] = field(repr=False)
    channels: list[Channel] = field(default_factory=list, repr=False)
    has_app: bool = False
    member_roles: dict[int, list[int]] = field(default_factory=dict, repr=False)

    @property
    def channel(self) -> Channel:
        return self.channels[0]

    @property
    def thread(self) -> Channel:
        return next(channel for channel in self.channels if channel.parent)

    def payload(self) -> dict:
        channels = [channel.payload() for channel in self.channels if channel.is_known_to_bot]
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": "1",
            "unavailable": False,
            "member_count": 1,
            "members": [member_payload(BOT)],
            "roles": [role.payload() for role in self.roles],
            "channels": [channel for channel in channels if channel["type"] == TEXT],
            "threads": [channel for channel in channels if channel["type"] != TEXT],
        }


@dataclass(eq=False)
class Channel:
    """A guild's text channel, a thread (it has a `parent`) or a DM (it has a `recipient`)."""

    id: int
    name: str
    guild: Guild | None = field(default=None, repr=False)
    parent: Channel | None = field(default=None, repr=False)
    recipient: Person | None = field(default=None, repr=False)
    bot_denied: Permissions = field(default_factory=Permissions.none, repr=False)
    private: bool = False
    has_bot: bool = True
    """False in a private thread until the bot is added, which `app_permissions` does not show."""
    deleted: bool = False
    history: list[Message] = field(default_factory=list, repr=False)
    unread: asyncio.Queue[Message] = field(default_factory=asyncio.Queue, repr=False)

    @property
    def is_known_to_bot(self) -> bool:
        return self.has_bot and not self.deleted

    @property
    def app_permissions(self) -> Permissions:
        allowed = EVERYDAY & ~(self.parent or self).bot_denied
        return allowed if allowed.view_channel else Permissions.none()

    @property
    def messages(self) -> list[Message]:
        """What everyone here sees."""
        return self.seen_by(None)

    def seen_by(self, person: Person | None) -> list[Message]:
        """The public messages, and the ephemeral ones that are this person's."""
        return [m for m in self.history if not m.deleted and m.only_for in (None, person)]

    async def next_message(self, within: float = PATIENCE) -> Message:
        """The oldest unread message sent through the channel, not in answer to an interaction."""
        return await bounded(self.unread.get(), f"a message from the bot in {self}", within)

    def payload(self) -> dict:
        if self.guild is None:
            return {"id": str(self.id), "type": DM, "recipients": [self.recipient.profile]}
        data = {"id": str(self.id), "name": self.name, "guild_id": str(self.guild.id)}
        if self.parent is None:
            bot = {"id": BOT["id"], "type": 1, "allow": "0", "deny": str(self.bot_denied.value)}
            return data | {"type": TEXT, "position": 0, "permission_overwrites": [bot]}
        archive = {"archived": False, "auto_archive_duration": 1440, "archive_timestamp": LONG_AGO}
        return data | {
            "type": PRIVATE_THREAD if self.private else THREAD,
            "parent_id": str(self.parent.id),
            "owner_id": "1",
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": archive,
        }
